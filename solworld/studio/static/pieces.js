// What a look is drawn as, and the players' colours.

import { h } from "./dom.js";
import { isPuzzle, state } from "./store.js";

const PALETTE = ["#4f6bed", "#ef6a4c", "#12a37f", "#b35fd6", "#d99a1b", "#2a9fc4"];
// A player named after a colour has it, in a kinder shade than the browser's.
const NAMED = new Map(
  Object.entries({
    black: "#262b38",
    white: "#fdfcf8",
    red: "#e5484d",
    yellow: "#f7c325",
    green: "#2fa36b",
    blue: "#3b76e8",
    orange: "#f5872a",
    purple: "#9256d9",
    brown: "#96643c",
    pink: "#ee7fb4",
    grey: "#8b90a0",
    gray: "#8b90a0",
    gold: "#e3b341",
    silver: "#c3c8d4",
  }),
);
const PALE = new Set(["white", "yellow", "gold", "silver"]);
const HOLLOW_MEN = /^[♔-♙]$/u;
const MEN = /^[♔-♟]$/u;
const AS_TEXT = "\uFE0E"; // or a pawn may come out as an emoji

export function colours(player) {
  if (player == null) return {};
  const name = state.world.players[player].toLowerCase();
  return {
    "--paint": NAMED.get(name) ?? PALETTE[player % PALETTE.length],
    "--on-paint": PALE.has(name) ? "#262b38" : "#fff",
  };
}

export function shapeOf({ text, layer, player }) {
  if (/^[#█]$/u.test(text)) return "solid";
  if (/^[ _]*$/.test(text)) return layer === "ground" ? "blank" : "hollow";
  if (layer === "ground") return "spot";
  if (MEN.test(text)) return "man";
  if (/^[●○•o]$/u.test(text)) return "disc";
  if (/^\p{Extended_Pictographic}/u.test(text)) return "picture";
  if (player === null) return "tile";
  const name = state.world.players[player];
  const isColour = NAMED.has(name.toLowerCase());
  if (text === name && !isPuzzle()) return isColour ? "disc" : "letter";
  return "token";
}

export function drawLook(look) {
  const shape = shapeOf(look);
  const length = Math.max([...look.text].length, 1);
  const element = h(`span.look.${shape}`, {
    style: { ...colours(look.player), "--length": length },
  });
  if (shape === "man") {
    const isHollow = HOLLOW_MEN.test(look.text);
    const filled = isHollow ? String.fromCodePoint(look.text.codePointAt(0) + 6) : look.text;
    if (isHollow) element.append(h("span.body", {}, filled + AS_TEXT));
    element.append(h("span", {}, look.text + AS_TEXT));
  } else if (["spot", "picture", "tile", "letter", "token"].includes(shape) && look.text !== ".") {
    element.append(look.text);
  }
  return element;
}

export const swatch = (player) => h("span.swatch", { style: colours(player) });
