// The faces of cards and dice. A card's is read from the words of its name.

import { h } from "./dom.js";

const SUITS = { club: "♣", diamond: "♦", heart: "♥", spade: "♠" };
const INKS = {
  diamond: "#d6303f",
  heart: "#d6303f",
  red: "#d6303f",
  blue: "#2b63d9",
  green: "#178a54",
  yellow: "#c28a00",
  orange: "#e0701a",
  purple: "#8447d0",
};
const NUMBERS = "zero one two three four five six seven eight nine ten".split(" ");
const COURTS = { jack: "J", queen: "Q", king: "K", ace: "A" };
const AS_TEXT = "\uFE0E";
// Of a three by three grid, in reading order.
const PIPS = ["", "4", "26", "246", "0268", "02468", "023568"];

const own = (table, key) => (Object.hasOwn(table, key) ? table[key] : undefined);

function shortened(word) {
  const lower = word.toLowerCase();
  return NUMBERS.includes(lower) ? String(NUMBERS.indexOf(lower)) : (own(COURTS, lower) ?? word);
}

/** `words` are a paired card's two names, or else its one. With none it lies face down. */
export function cardFace(words) {
  if (!words) return h("span.face.back", { "aria-label": "a card, face down" });
  const key = (word) => word.toLowerCase().replace(/s$/, "");
  const suit =
    words.length > 1 &&
    (words.find((word) => own(INKS, key(word))) ??
      words.find((word) => own(SUITS, key(word))) ??
      words[1]);
  const rank = shortened(words.find((word) => word !== suit) ?? words[0]);
  const sign = suit && (own(SUITS, key(suit))?.concat(AS_TEXT) ?? suit.slice(0, 2));
  const middle = sign || rank;
  return h(
    "span.face",
    {
      "aria-label": words.join(" "),
      style: { "--ink": suit ? own(INKS, key(suit)) : null, "--length": sign ? 1 : middle.length },
    },
    h("span.corner", {}, h("b", {}, rank.slice(0, 3)), sign && h("span", {}, sign)),
    h("span.middle", {}, middle),
  );
}

/** A die whose `value` is null is under its cup. */
export function dieFace(value) {
  if (value === null) return h("span.die.cupped", { "aria-label": "a hidden die" }, "?");
  const pips = PIPS[value];
  const spot = (at) =>
    h("i", { style: { "grid-area": `${Math.floor(at / 3) + 1} / ${(at % 3) + 1}` } });
  const properties = { "aria-label": `a die showing ${value}`, "data-value": value };
  return pips
    ? h("span.die.pipped", properties, [...pips].map(spot))
    : h("span.die", properties, String(value));
}
