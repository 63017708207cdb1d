// Colours the words of a line of a world.

import { h } from "./drawing/dom.js";

const SENTENCES =
  "players kind grid lines state clock fact define action rule goal draw heuristic " +
  "urgent symbol picture start option expect include maximize minimize maximise minimise " +
  "chance effect end layout links";
const JOINTS =
  "it its each nothing yes no not and or in within meets to div mod if then else when " +
  "where some every union let be for becomes is by initially costs requires afterwards after " +
  "seen weighted grows shrinks do repeat while most least";
const KINDS = new Map([
  ...SENTENCES.split(" ").map((word) => [word, "keyword"]),
  ...JOINTS.split(" ").map((word) => [word, "joint"]),
]);
const TOKEN = /(#.*|"[^"]*"|\p{L}[\p{L}\p{N}_-]*|\d+(?:\.\d+)?)/u;

function kindOf(token) {
  if (/^\p{Lu}/u.test(token)) return "proper";
  if (/^\d/.test(token)) return "numeral";
  return { "#": "comment", '"': "quote" }[token[0]] ?? KINDS.get(token);
}

export function highlighted(line) {
  return line.split(TOKEN).map((piece, at) => {
    const kind = at % 2 && kindOf(piece);
    return kind ? h(`span.${kind}`, {}, piece) : piece;
  });
}
