// The legal moves, best first once they are scored.

import { $, fill, h } from "./drawing/dom.js";
import { counted, oddsText } from "./format.js";
import { ranked } from "./heat.js";
import { play } from "./play.js";
import { TURN, bestMove, state, watchPlay } from "./store.js";
import { isChanceDue, mayMove, seesActor } from "./turns.js";

const BASES = {
  utility: "by their utility",
  estimate: "by their cost and the estimate after them",
  playouts: "by their share of the playouts",
  policy: "by the odds with which the move shown was drawn",
};

let listed = {};

function caption() {
  const { position, scores } = state;
  const unlisted = position.moveCount - position.moves.length;
  if (!seesActor()) return "What others may do is secret.";
  return [
    counted(position.moveCount, isChanceDue() ? "outcome" : "move"),
    scores && `scored for ${state.world.players[position.turn]}`,
    scores && (BASES[scores.by] ?? `each searched to depth ${scores.by}`),
    unlisted > 0 && `of which ${unlisted.toLocaleString("en")} are not listed, but can be typed`,
  ]
    .filter(Boolean)
    .join(", ");
}

/** The order stands while the pointer is over the list, or a click could land on another move. */
function ordered(position, scores) {
  if (listed.position !== position || !$("#moves .list:hover")) {
    const order = new Map([...scores.keys()].map((name, at) => [name, at]));
    const rank = ({ name }) => order.get(name) ?? order.size;
    listed = { position, moves: position.moves.toSorted((a, b) => rank(a) - rank(b)) };
  }
  return listed.moves;
}

function draw() {
  if (state.tab !== "moves") return;
  const { position, hints } = state;
  const [scores, best, disabled] = [ranked(), hints && bestMove(), !mayMove()];
  const button = ({ name, label, odds }) => {
    const score = scores.get(name);
    return h(
      `button.move.${name === best ? "best" : ""}`,
      {
        "data-key": name,
        title: name,
        disabled,
        style: { "--heat": score?.colour },
        onclick: () => play(name, position),
      },
      h("span", {}, label ?? name),
      (score || odds !== null) && h("b", {}, score?.text ?? oddsText(odds)),
    );
  };
  $("#moves-note").textContent = caption();
  fill($("#moves .list"), ordered(position, scores).map(button));
}

watchPlay(`${TURN} scores thought plan hints tab`, draw);
$("#moves .list").addEventListener("mouseleave", ({ buttons }) => buttons || draw());
