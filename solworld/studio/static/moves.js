// The legal moves, best first once they are scored.

import { $, fill, h } from "./dom.js";
import { counted, scoreText } from "./format.js";
import { heatColour, ranked } from "./heat.js";
import { play } from "./play.js";
import { bestMove, state, watchPlay } from "./store.js";

function caption() {
  const { position, scores } = state;
  const unlisted = position.moveCount - position.moves.length;
  const by = { utility: "by their utility", estimate: "by their cost and the estimate after them" };
  return [
    counted(position.moveCount, "move"),
    scores && (by[scores.by] ?? `each searched to depth ${scores.by}`),
    unlisted > 0 && `of which ${unlisted.toLocaleString("en")} are not listed, but can be typed`,
  ]
    .filter(Boolean)
    .join(", ");
}

watchPlay("position scores thought plan tab", () => {
  if (state.tab !== "moves") return;
  const scores = ranked();
  const names = scores.size ? [...scores.keys()] : state.position.moves.map(({ name }) => name);
  const best = bestMove();
  const button = (name) => {
    const score = scores.get(name);
    return h(
      `button.move.${name === best ? "best" : ""}`,
      {
        "data-key": name,
        style: { "--heat": score && heatColour(score.warmth) },
        onclick: () => play(name),
      },
      h("span", {}, name),
      score && h("b", {}, scoreText(score)),
    );
  };
  fill($("#moves"), h("p.note", {}, caption()), h("div.list", {}, names.map(button)));
});
