// Errors and warnings: above the page, and at their lines in the source.

import { $, fill, h, reveal } from "./drawing/dom.js";
import { counted, withCode } from "./format.js";
import { highlighted } from "./highlight.js";
import { state, update, watch } from "./store.js";

const MOST_PROBLEMS = 5;
const MOST_LINES = 3000; // of one file

const isError = ({ severity }) => severity === "error";
const marked = (problem) => [problem.before, h("mark", {}, problem.marked || " "), problem.after];

function card(problem) {
  const { severity, file, line, column, message, hint, moves } = problem;
  return h(
    `div.problem.${severity}`,
    {},
    h(
      "p",
      {},
      file && h("span.where", {}, `${file}:${line}:${column}`),
      h("b", {}, withCode(message)),
    ),
    file && h("pre", {}, marked(problem)),
    hint && h("p.hint", {}, withCode(hint)),
    moves &&
      h("p.hint", {}, moves.length ? `after the moves: ${moves.join(", ")}` : "at the start"),
  );
}

watch("faults problems world", () => {
  const all = [...state.faults.filter(isError), ...state.problems];
  const more = all.length - MOST_PROBLEMS;
  fill(
    $("#problems"),
    all.slice(0, MOST_PROBLEMS).map(card),
    more > 0 && h("p.note", {}, `and ${counted(more, "more error")}`),
    state.problems.length > 0 &&
      h("button.quiet", { onclick: () => update({ problems: [] }) }, "Dismiss"),
  );
});

watch("faults isOffline world", () => {
  const { faults, isOffline, world } = state;
  let [tone, text] = ["good", "Reloads when you save"];
  if (isOffline) [tone, text] = ["bad", "The studio has stopped"];
  else if (faults.some(isError))
    [tone, text] = ["bad", world ? "Showing the last good world" : "Mend the file and save it"];
  else if (faults.length)
    [tone, text] = ["warned", `${counted(faults.length, "warning")}, in Source`];
  fill($("#watching"), text).className = `pill ${tone}`;
});

function listing({ path, file, text }) {
  const here = [...state.faults, ...state.problems].filter((problem) => problem.path === path);
  let isInPicture = false;
  const lines = text.trimEnd().split("\n");
  const drawn = lines.slice(0, MOST_LINES).flatMap((line, at) => {
    const found = here.filter((problem) => problem.line === at + 1);
    const words = found.length ? marked(found[0]) : isInPicture ? line : highlighted(line);
    if (line.split('"""').length % 2 === 0) isInPicture = !isInPicture;
    const notes = found.map(({ severity, message, hint }) =>
      h(`div.remark.${severity}`, {}, withCode(message), hint && h("div.hint", {}, withCode(hint))),
    );
    return [h("div.row", { "data-line": at + 1 }, words), notes];
  });
  const more =
    lines.length > MOST_LINES &&
    h("p.note", {}, `and ${counted(lines.length - MOST_LINES, "more line")}`);
  return [h("p.note", { title: path }, file), h("div.listing", {}, drawn), more];
}

watch("sources faults problems tab", () => {
  if (state.tab !== "source") return;
  fill($("#source"), state.sources.map(listing));
  reveal($("#source"), $("#source .remark"));
});
