// Numbers, moves and scores in words.

import { isPuzzle, state } from "./store.js";

const compact = new Intl.NumberFormat("en", { notation: "compact", maximumSignificantDigits: 3 });
const minus = (text) => text.replace("-", "−");

export const many = (count) => compact.format(count);
export const counted = (count, noun) =>
  `${count.toLocaleString("en")} ${noun}${count === 1 ? "" : "s"}`;

export function number(value) {
  if (value === null) return "∞";
  const size = Math.abs(value);
  if (size >= 1e6) return minus(many(value));
  return minus(String(size >= 100 ? Math.round(value) : Number(value.toPrecision(3))));
}

export const signed = (value) => (value > 0 ? "+" : "") + number(value);

export function scoreText({ score, result, plies }, isShort = false) {
  if (!result) return isPuzzle() ? number(-score) : signed(score);
  if (isPuzzle()) return "dead end";
  return plies && !isShort ? `${result} in ${plies}` : result;
}

/** A move without its action's name, in a world where that says nothing. */
export function brief(move) {
  const [action, ...words] = move.split(" ");
  const isClear = action === state.world.usualAction && /^\p{L}/u.test(words[0] ?? "");
  return isClear ? words.join(" ") : move;
}

export function columnName(column) {
  const higher = Math.floor(column / 26);
  return (higher ? columnName(higher - 1) : "") + String.fromCharCode(65 + (column % 26));
}

export function squareName(square) {
  const { columns } = state.world.grid;
  return columnName(square % columns) + (Math.floor(square / columns) + 1);
}
