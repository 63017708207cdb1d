// A puzzle's plan step by step, and the rounds of looking ahead that found it.

import { $, fill, h, reveal } from "./drawing/dom.js";
import { brief, counted } from "./format.js";
import { analyse, goTo, preview } from "./play.js";
import { isPuzzle, planStep, state, watchPlay } from "./store.js";

const MOST_LISTED = 500; // steps on each side of the present

function waiting() {
  if (state.progress) return "Searching…";
  return state.position.outcome ? "Play is over." : "Switch on Hints to see a plan.";
}

function drawPlan() {
  const { plan } = state;
  if (!plan) return fill($("#plan"), h("p.note", {}, waiting()));
  const [made, whole] = [planStep() ?? 0, [...plan.from, ...plan.moves]];
  const first = Math.max(0, made - MOST_LISTED);
  const step = (move, offset) => {
    const count = first + offset + 1;
    const onclick = () => goTo(whole, plan.from.length + count);
    const when = count === made ? "now" : count < made ? "done" : "";
    return h(
      `button.chip.${when}`,
      { "data-key": count, title: move, onclick },
      h("small", {}, count),
      brief(move),
    );
  };
  const before = plan.from.length;
  const since = before > 0 && `After the ${counted(before, "move")} already made: `;
  const steps = plan.moves.slice(first, made + MOST_LISTED).map(step);
  fill(
    $("#plan"),
    h("p.note", {}, since, plan.verdict.replace("with --time", "in the Time field")),
    h("div.steps", {}, steps),
  );
  reveal($("#plan"), $("#plan .now"));
}

function drawRound(round, at) {
  const { plan } = state;
  const whole = [...plan.from, ...plan.moves];
  const moves = Array.isArray(round.start) ? round.start : whole.slice(0, round.start);
  const label = `Round ${at + 1}: ${counted(round.worlds, "possible world")} at time ${round.time}`;
  const [heading, ...details] = round.text.split("\n");
  const isOpen = state.preview?.round === round;
  const pictures = isOpen ? round.possible.filter(({ picture }) => picture !== null) : [];
  return h(
    `button.round.${isOpen ? "now" : ""}`,
    {
      "data-key": at,
      onclick: () => preview(moves, { label, round, trail: round.trail, possible: round.possible }),
    },
    h("b", {}, heading),
    details.map((detail) => h("span", {}, detail.trim())),
    pictures.length > 0 &&
      h(
        "span.glimpses",
        {},
        pictures.map(({ picture, isPicked }) =>
          h(`span.glimpse.${isPicked ? "chosen" : ""}`, {}, picture),
        ),
      ),
  );
}

function drawRounds() {
  const { plan } = state;
  if (!["prune", "reorder"].includes(state.analyst)) {
    const use = (analyst) => h("button", { onclick: () => analyse(analyst) }, `Use ${analyst}`);
    const why =
      "Only prune and reorder work in rounds: each looks ahead, makes one move certain, and looks further.";
    return fill($("#rounds"), h("p.note", {}, why), h("p.steps", {}, use("prune"), use("reorder")));
  }
  if (!plan) return fill($("#rounds"), h("p.note", {}, waiting()));
  const listed = plan.roundCount > plan.rounds.length ? `, of which these are the first` : "";
  const note = `${counted(plan.roundCount, "round")}${listed}. Click one to see what it saw.`;
  fill($("#rounds"), h("p.note", {}, note), plan.rounds.map(drawRound));
}

watchPlay("position plan progress tab preview analyst", () => {
  if (isPuzzle() && state.tab === "plan") drawPlan();
  if (isPuzzle() && state.tab === "rounds") drawRounds();
});
