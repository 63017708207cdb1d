// The line under the board: whose turn it is, and the choices that a click leaves open.

import { $, fill, h } from "./dom.js";
import { counted } from "./format.js";
import { completed } from "./picking.js";
import { drawLook } from "./pieces.js";
import { cancel, goTo, isAgentsTurn, play } from "./play.js";
import { TURN, isPuzzle, state, watchPlay } from "./store.js";

const MOST_CHOICES = 24;

function status() {
  const { position, preview, world, notice } = state;
  if (preview)
    return preview.label ?? `Looking ${counted(preview.moves.length - state.cursor, "move")} ahead`;
  const { outcome, turn, plies } = position;
  let text = `${world.players[turn]} ${isAgentsTurn() && !isPuzzle() ? "is thinking…" : "to move"}`;
  if (outcome && isPuzzle())
    text = outcome.length ? `Solved in ${counted(plies, "move")}` : "A dead end";
  else if (outcome) {
    const names = outcome.map((player) => world.players[player]).join(" and ");
    text = names ? `${names} win${outcome.length > 1 ? "" : "s"}` : "A draw";
  }
  return notice ? `${notice} ${text}` : text;
}

/** Each move is named by the words in which it differs from the others. */
function choices() {
  const moves = completed().slice(0, MOST_CHOICES);
  const spellings = moves.map(({ name }) => name.split(" "));
  const isShared = (word, at) =>
    state.picks.length && moves.length > 1 && spellings.every((words) => words[at] === word);
  const looks = new Set(moves.map(({ arrival }) => arrival?.text));
  return moves.map((move, at) =>
    h(
      "button.choice",
      { "data-key": move.name, title: move.name, onclick: () => play(move.name) },
      looks.size > 1 && move.arrival && h("span.sample", {}, drawLook(move.arrival)),
      spellings[at].filter((word, place) => !isShared(word, place)).join(" ") || move.name,
    ),
  );
}

watchPlay(`${TURN} preview picks notice`, () => {
  const { preview, position, picks } = state;
  $("#status").textContent = status();
  $("#prompt").className = preview ? "previewing" : position.outcome ? "over" : "";
  $("#view").classList.toggle("previewing", Boolean(preview));
  fill(
    $("#choices"),
    preview
      ? [
          h("button", { onclick: () => goTo(preview.moves, preview.moves.length) }, "Go there"),
          h("button", { onclick: cancel }, "Back"),
        ]
      : !isAgentsTurn() && choices(),
  );
  if (picks.length && !$("#view .target")) $("#choices button")?.focus();
});
