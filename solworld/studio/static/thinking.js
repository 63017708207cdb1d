// The search card: its settings, its depth and score, and the line that it expects.

import { options } from "./controls.js";
import { $, fill, h } from "./dom.js";
import { brief, counted, many, number, scoreText } from "./format.js";
import { swatch } from "./pieces.js";
import { preview } from "./play.js";
import { isPuzzle, planStep, played, state, update, watchPlay } from "./store.js";

const MOST_IN_LINE = 14;
const MOST_DEPTHS = 24;

function gameReport() {
  const { thought, position, isThinking, hints } = state;
  if (position.outcome) return { choice: "Play is over" };
  if (!thought) return { choice: isThinking ? "Thinking…" : hints ? "" : "Hints are off" };
  const isScored = thought.score !== null || thought.result;
  return {
    choice: [swatch(thought.position.turn), thought.move],
    score: isScored && scoreText(thought),
    tone: thought.result ?? "",
    effort: [
      thought.depth !== null ? `depth ${thought.depth}` : thought.agent,
      thought.nodes && `${many(thought.nodes)} positions`,
      thought.seconds !== null && `${thought.seconds.toFixed(2)} s`,
    ],
    from: thought.from,
    line: thought.line,
    isOld: thought.position !== position,
  };
}

function puzzleReport() {
  const { plan, progress, position, hints } = state;
  const effort = ({ expanded, seconds }) => [
    `${many(expanded)} expanded`,
    `${seconds.toFixed(2)} s`,
  ];
  if (progress) {
    const reached = progress.reached !== null && `reached ${number(progress.reached)}`;
    return { choice: "Searching…", effort: [reached, ...effort(progress)] };
  }
  if (planStep() === null)
    return { choice: position.outcome ? "Play is over" : hints ? "" : "Hints are off" };
  if (plan.status !== "solved") {
    return {
      choice: plan.status === "unsolvable" ? "There is no plan" : "No plan found",
      effort: effort(plan),
    };
  }
  const line = plan.moves.slice(planStep());
  return {
    choice: line[0] ?? "Solved",
    score: line.length > 0 && `${line.length.toLocaleString("en")} to go`,
    tone: "win",
    effort: [counted(plan.moves.length, "move"), `cost ${number(plan.cost)}`, ...effort(plan)],
    from: played(),
    line,
  };
}

/** The score at each depth, as columns up or down from a middle line. */
function drawDepths() {
  const isShown = !isPuzzle() && !state.position.outcome && state.depths.length > 1;
  const depths = isShown ? state.depths.slice(-MOST_DEPTHS) : [];
  const most = Math.max(...depths.map(({ score }) => Math.abs(score ?? 0))) || 1;
  fill(
    $("#depths"),
    depths.map((each) => {
      const height = { win: 1, loss: -1 }[each.result] ?? (each.score ?? 0) / most;
      const title = `depth ${each.depth}: ${each.move}, ${scoreText(each)}`;
      return h(`i.${height < 0 ? "down" : "up"}`, {
        title,
        style: { "--height": Math.abs(height) },
      });
    }),
  );
}

watchPlay("position thought isThinking plan progress hints preview", () => {
  const {
    choice,
    score,
    tone,
    effort = [],
    from,
    line = [],
    isOld,
  } = isPuzzle() ? puzzleReport() : gameReport();
  $("#thinking").setAttribute("aria-busy", state.isThinking || state.progress !== null);
  $("#thinking").classList.toggle("old", Boolean(isOld));
  fill($("#choice"), choice);
  fill($("#score"), score).className = tone ?? "";
  fill($("#effort"), effort.filter(Boolean).join(" · "));
  fill(
    $("#line"),
    line.length > 0 && h("span.note", {}, isPuzzle() ? "Plan" : "Expects"),
    line.slice(0, MOST_IN_LINE).map((move, at) => {
      const moves = [...from, ...line.slice(0, at + 1)];
      const kind = `${state.preview?.moves}` === `${moves}` ? "now" : "";
      const properties = {
        "data-key": at,
        title: move,
        disabled: isOld,
        onclick: () => preview(moves),
      };
      return h(`button.chip.${kind}`, properties, brief(move));
    }),
    line.length > MOST_IN_LINE && h("span.note", {}, "…"),
  );
  drawDepths();
});

watchPlay("analyst seconds depth", () => {
  fill($("#analyst"), options(state.world.agents, state.analyst));
  $("#seconds").value = state.seconds ?? "";
  $("#depth").value = state.depth ?? "";
  $("#depth").placeholder = isPuzzle() ? "3" : "any";
  $("#depth-name").textContent = isPuzzle() ? "Max time ahead" : "Depth";
});

$("#analyst").addEventListener("change", ({ target }) =>
  update({ analyst: target.value, problems: [] }),
);

for (const key of ["seconds", "depth"]) {
  $(`#${key}`).addEventListener("change", ({ target }) => {
    if (target.reportValidity())
      update({ [key]: target.value === "" ? null : target.valueAsNumber });
  });
}
