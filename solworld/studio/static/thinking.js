// The search card: its settings, its depth and score, and the line that it expects.

import { options } from "./controls.js";
import { $, fill, h } from "./drawing/dom.js";
import { brief, counted, many, number, scoreText, swatchOf } from "./format.js";
import { analyse, preview } from "./play.js";
import { isPuzzle, planStep, played, state, update, watchPlay } from "./store.js";
import { isChanceDue, seesActor } from "./turns.js";

const MOST_IN_LINE = 14;
const MOST_DEPTHS = 24;

function gameReport() {
  const { thought, position, isThinking, hints } = state;
  if (position.outcome) return { choice: "Play is over" };
  if (isChanceDue()) return { choice: "A chance is due" };
  if (!hints) return { choice: "Hints are off" };
  if (!seesActor()) return { choice: `${state.world.players[position.turn]} thinks in secret` };
  if (!thought) return { choice: isThinking ? "Thinking…" : "" };
  const isScored = thought.score !== null || thought.result;
  const mover = thought.position.turn;
  return {
    choice: [swatchOf(mover), thought.labels?.[0] ?? thought.move],
    score: isScored && scoreText(thought),
    whose: isScored && `for ${state.world.players[mover]}`,
    reason: thought.agent && `auto picked ${thought.agent}: ${thought.reason}`,
    command: thought.position === position && thought.command,
    labels: thought.labels,
    tone: thought.result ?? "",
    effort: [
      thought.depth !== null ? `depth ${thought.depth}` : thought.spec,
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
      command: plan.command,
    };
  }
  const line = plan.moves.slice(planStep());
  const since = plan.from.length ? ` from move ${plan.from.length}` : "";
  return {
    choice: line[0] ?? "Solved",
    score: line.length > 0 && `${line.length.toLocaleString("en")} to go`,
    tone: "win",
    effort: [
      plan.strategy,
      counted(plan.moves.length, "move") + since,
      `cost ${number(plan.cost)}${since}`,
      ...effort(plan),
    ],
    command: plan.command,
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

function drawCommand(command) {
  $("#repeat").classList.toggle("absent", !command);
  if (!command) return;
  $("#command").textContent = command.text;
  $("#command-note").textContent = command.needsDownload
    ? "It reads the file that Download saves, and is run where the studio was started."
    : "It is run where the studio was started.";
}

watchPlay("position thought isThinking plan progress hints preview viewer seats", () => {
  const report = isPuzzle() ? puzzleReport() : gameReport();
  const { choice, score, whose, tone, reason, command, from, isOld } = report;
  const { effort = [], line = [], labels = [] } = report;
  drawCommand(command);
  fill($("#reason"), reason);
  fill($("#whose"), whose);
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
      return h(`button.chip.${kind}`, properties, labels[at] ?? brief(move));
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

$("#analyst").addEventListener("change", ({ target }) => analyse(target.value));

$("#copy").addEventListener("click", () =>
  navigator.clipboard.writeText($("#command").textContent),
);

for (const key of ["seconds", "depth"]) {
  $(`#${key}`).addEventListener("change", ({ target }) => {
    if (target.reportValidity())
      update({ [key]: target.value === "" ? null : target.valueAsNumber });
  });
}
