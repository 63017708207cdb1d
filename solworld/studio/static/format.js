// Numbers, moves and scores in words.

import { h } from "./drawing/dom.js";
import { swatch } from "./drawing/pieces.js";
import { isPuzzle, state } from "./store.js";

const MOST_PARTS = 64;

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

/** A score that `isBound` is the best that its move can be. */
export function scoreText({ score, result, plies, isBound, isShare }, isShort = false) {
  if (isShare) return `${Math.round(100 * score)}%`;
  if (isPuzzle()) return result ? "dead end" : (isBound ? "≥" : "") + number(-score);
  const text = !result ? signed(score) : plies && !isShort ? `${result} in ${plies}` : result;
  return isBound ? `≤${text}` : text;
}

/** As a fraction, where a small one is exact. */
export function oddsText(odds) {
  for (let whole = 1; whole <= MOST_PARTS; whole++) {
    const parts = Math.round(odds * whole);
    if (parts && Math.abs(odds * whole - parts) < 1e-9) return `${parts}/${whole}`;
  }
  return `${number(100 * odds)}%`;
}

export const swatchOf = (player) => swatch(state.world.players, player);
export const withCode = (text) =>
  text.split("`").map((part, at) => (at % 2 ? h("code", {}, part) : part));

/** A move without its action's name, in a world where that says nothing. */
export function brief(move) {
  const [action, ...words] = move.split(" ");
  const isClear = action === state.world.usualAction && /^\p{L}/u.test(words[0] ?? "");
  return isClear ? words.join(" ") : move;
}
