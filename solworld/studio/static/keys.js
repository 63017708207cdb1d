// The keyboard.

import { flip } from "./controls.js";
import { $, fill, h } from "./drawing/dom.js";
import { cancel, playBest, redo, restart, step, toggleRunning, undo } from "./play.js";
import { tabletop } from "./stage.js";
import { state, update } from "./store.js";

const dialog = $("#keys");
const KEYS = {
  u: ["Undo", undo],
  r: ["Redo", redo],
  b: ["Make the best move, or the plan's next step", playBest],
  p: ["Let the computer play, or stop it", toggleRunning],
  n: ["Back to the start", restart],
  "/": ["Type a move", () => $("#typed input").focus()],
  t: ["Hints on or off", () => update({ hints: !state.hints })],
  h: ["Heat map on or off", () => update({ heat: !state.heat })],
  f: ["Turn the board round", flip],
  escape: ["Drop a choice, or stop looking ahead", cancel],
  "?": ["These keys", () => dialog.showModal()],
};
// In compass order. The corners are those of a number pad.
const WALKS = [
  "ArrowUp",
  "PageUp",
  "ArrowRight",
  "PageDown",
  "ArrowDown",
  "End",
  "ArrowLeft",
  "Home",
];
const COMPASS = [
  "North",
  "NorthEast",
  "East",
  "SouthEast",
  "South",
  "SouthWest",
  "West",
  "NorthWest",
];

/** Walks, in a world whose moves are only directions. Says whether it took the key. */
function walk(key) {
  const { moves } = state.position;
  const walks = moves.filter(({ direction }) => direction);
  const isWalking =
    walks.length > 0 && moves.every((move) => move.direction || !move.gestures.length);
  if (!isWalking || !WALKS.includes(key)) return false;
  step(COMPASS[(WALKS.indexOf(key) + (state.isFlipped ? 4 : 0)) % 8]);
  return true;
}

addEventListener("keydown", (event) => {
  const { key, target, ctrlKey, metaKey, altKey, shiftKey } = event;
  if (!state.position || dialog.open || altKey || target.matches("option")) return;
  if (target.matches("input[type=number], input:not([type])")) {
    return key === "Escape" && target.blur();
  }
  // Only an open menu takes keys. A closed one would change at each, and play with it.
  const isMenu = target.matches("select");
  if (isMenu && ["Tab", "Enter", " ", "F4"].includes(key)) return;
  if (isMenu && !ctrlKey && !metaKey && (key.length === 1 || WALKS.includes(key))) {
    event.preventDefault();
  }
  const name = key.toLowerCase();
  if (ctrlKey || metaKey) {
    if (name !== "z") return;
    (shiftKey ? redo : undo)();
  } else if (Object.hasOwn(KEYS, name)) KEYS[name][1]();
  else if (target.matches("input[type=range]") || !(walk(key) || tabletop.board.moveFocus(key)))
    return;
  event.preventDefault();
});

$("#show-keys").addEventListener("click", () => dialog.showModal());

const listed = [
  ["Arrows", "Move among the squares, or walk where moves are directions"],
  ["Enter", "Click the square"],
  ...Object.entries(KEYS).map(([key, [text]]) => [key[0].toUpperCase() + key.slice(1), text]),
];
fill(
  dialog.querySelector("dl"),
  listed.map(([key, text]) => [h("dt", {}, h("kbd", {}, key)), h("dd", {}, text)]),
);
