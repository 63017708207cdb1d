// What a look is drawn as, and the players' colours.

import { h } from "./dom.js";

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
// The place in the palette that each of those could be taken for.
const ALIKE = { blue: 0, red: 1, orange: 1, green: 2, purple: 3, pink: 3, yellow: 4, gold: 4 };
const PALE = new Set(["white", "yellow", "gold", "silver"]);
const HOLLOW_MEN = /^[♔-♙]$/u;
const MEN = /^[♔-♟]$/u;
const AS_TEXT = "\uFE0E"; // or a pawn may come out as an emoji

const MOST_SEEDS = 16;
const GOLDEN_ANGLE = 137.5;

/** No two players share a colour: with a named one about, the others go round the wheel. */
function paintOf(players, player) {
  const named = players.map((name) => NAMED.get(name.toLowerCase()));
  if (named[player]) return named[player];
  const taken = players.flatMap((name) => ALIKE[name.toLowerCase()] ?? []);
  const free = PALETTE.filter((_, at) => !taken.includes(at));
  const place = named.slice(0, player).filter((paint) => !paint).length;
  return free[place] ?? `oklch(0.55 0.13 ${place * GOLDEN_ANGLE})`;
}

export function colours(players, player) {
  if (player == null) return {};
  return {
    "--paint": paintOf(players, player),
    "--on-paint": PALE.has(players[player].toLowerCase()) ? "#262b38" : "#fff",
  };
}

/** A symbol of several characters may sketch walls: `_` along the south, and `|` down a side. */
function unwalled(look) {
  const isSketch = look.text.length > 1 && /^[ _|]|[ _|]$/.test(look.text);
  if (!isSketch) return { ...look, walls: [] };
  const sides = { south: /_/, west: /^\|/, east: /\|$/ };
  const walls = Object.keys(sides).filter((side) => sides[side].test(look.text));
  const text = look.text.replace(/[ _|.]/g, "");
  return { ...look, text, shape: text ? null : "blank", walls };
}

export function shapeOf(players, look) {
  const { text, layer, player, shape } = unwalled(look);
  if (shape) return shape;
  if (/^[#█]$/u.test(text)) return "solid";
  if (/^[ _]*$/.test(text)) return layer === "ground" ? "blank" : "hollow";
  if (layer === "ground") return "spot";
  if (MEN.test(text)) return "man";
  if (/^[●○•o]$/u.test(text)) return "disc";
  if (/^\p{Extended_Pictographic}/u.test(text)) return "picture";
  if (player === null) return "tile";
  const name = players[player];
  if (text === name && players.length > 1) return NAMED.has(name.toLowerCase()) ? "disc" : "letter";
  return "token";
}

export function drawLook(players, whole) {
  const look = unwalled(whole);
  return [drawPiece(players, look), look.walls.map((side) => h(`span.wall.${side}`))];
}

function drawPiece(players, look) {
  const shape = shapeOf(players, look);
  const length = Math.max([...look.text].length, 1);
  const element = h(`span.look.${shape}`, {
    style: { ...colours(players, look.player), "--length": length, "--hue": look.hue },
  });
  element.classList.toggle("tinted", look.hue != null);
  if (shape === "man") {
    const isHollow = HOLLOW_MEN.test(look.text);
    const filled = isHollow ? String.fromCodePoint(look.text.codePointAt(0) + 6) : look.text;
    if (isHollow) element.append(h("span.body", {}, filled + AS_TEXT));
    element.append(h("span", {}, look.text + AS_TEXT));
  } else if (shape === "heap") {
    element.append(...seeds(Number(look.text)), h("b", {}, look.text));
  } else if (!["solid", "blank", "hollow", "disc"].includes(shape) && look.text !== ".") {
    element.append(look.text);
  }
  return element;
}

/** In a ring round their number. */
function seeds(count) {
  const length = count > MOST_SEEDS ? 0 : Math.max(0, count);
  return Array.from({ length }, (_, at) => h("i", { style: { "--turn": at / length } }));
}

export const swatch = (players, player) => h("span.swatch", { style: colours(players, player) });
