// The board: a button for each square.

import { boardView } from "./camera.js";
import { $, fill, h, style } from "./dom.js";
import { columnName, scoreText, squareName } from "./format.js";
import { heatColour } from "./heat.js";
import { drawOverlay } from "./overlay.js";
import { pick, targets } from "./picking.js";
import { drawLook, shapeOf } from "./pieces.js";
import { TURN, shown, state, watchPlay } from "./store.js";

const STEPS = { ArrowLeft: [-1, 0], ArrowRight: [1, 0], ArrowUp: [0, -1], ArrowDown: [0, 1] };
const MANY_SQUARES = 16;
const calm = matchMedia("(prefers-reduced-motion: reduce)");
const board = $("#board");
let cells = new Map();
let laidOut = {};
let drawn = null;

const lookAt = (position, square) => position.looks[position.pieces[square]];
const nameOf = (look) => (look ? `${look.text} ${look.title}` : "");

function layOut(view) {
  const { grid } = state.world;
  const hadFocus = board.contains(document.activeElement);
  cells = new Map();
  for (let y = 0; y < view.rows; y++) {
    for (let x = 0; x < view.columns; x++) {
      const square = view.squareAt(x, y);
      cells.set(square, makeCell(square, grid));
    }
  }
  style($("#frame"), { "--columns": view.columns, "--rows": view.rows });
  $("#frame").classList.toggle("dense", Math.max(view.columns, view.rows) > 12);
  board.classList.toggle("chequered", grid.chequered);
  fill(board, [...cells.values()]);
  const labels = (count, name) => Array.from({ length: count }, (_, at) => h("span", {}, name(at)));
  fill(
    $("#files"),
    labels(view.columns, (x) => columnName(view.squareAt(x, 0) % grid.columns)),
  );
  fill(
    $("#ranks"),
    labels(view.rows, (y) => Math.floor(view.squareAt(0, y) / grid.columns) + 1),
  );
  const first = cells.get(shown().standing) ?? board.firstChild;
  first.tabIndex = 0;
  if (hadFocus && !board.contains(document.activeElement)) first.focus({ preventScroll: true });
}

function makeCell(square, { columns, ground }) {
  const floor = ground.looks[ground.squares[square]];
  const isDark = ((square % columns) + Math.floor(square / columns)) % 2 === 0;
  const cell = h(
    `button.cell.${isDark ? "dark" : ""}`,
    { "data-key": squareName(square), tabindex: -1, onclick: () => pick(square) },
    floor && drawLook(floor),
    h("span.holder"),
    h("span.label"),
  );
  return Object.assign(cell, { square, floor, look: "" });
}

function draw() {
  $("#frame").hidden = !state.world.grid;
  if (!state.world.grid) return;
  const [view, position, open] = [boardView(), shown(), targets()];
  if (laidOut.grid !== state.world.grid || laidOut.name !== view.name) {
    [laidOut, drawn] = [{ grid: state.world.grid, name: view.name }, null];
    layOut(view);
  }
  const changed = new Set(position.changed);
  const usual = usualWarmth(open);
  for (const [square, cell] of cells) {
    drawPiece(cell, lookAt(position, square));
    drawTarget(cell, open.get(square));
    cell.classList.toggle("usual", open.get(square)?.score?.warmth === usual);
    cell.classList.toggle("changed", changed.has(square));
    cell.classList.toggle("picked", state.picks.includes(square));
  }
  if (drawn?.plies === position.plies - 1 && !calm.matches) animate(drawn, position, view);
  drawn = position;
  drawOverlay($("#surface .overlay"), view);
}

/** A score that most of a crowded board shares is drawn pale, so that the others stand out. */
function usualWarmth(open) {
  const warmths = [...open.values()].map(({ score, isLane }) => !isLane && score?.warmth);
  const middle = warmths.toSorted((a, b) => a - b)[warmths.length >> 1];
  const count = warmths.filter((warmth) => warmth === middle).length;
  return count > Math.max(MANY_SQUARES, warmths.length / 2) ? (middle ?? null) : null;
}

function drawPiece(cell, look) {
  if (cell.look !== nameOf(look)) fill(cell.querySelector(".holder"), look && drawLook(look));
  cell.look = nameOf(look);
  cell.dataset.piece = look?.text ?? "";
  const what = [look, cell.floor].filter((each) => each && shapeOf(each) !== "blank");
  cell.title = [cell.dataset.key, ...what.map((each) => each.title)].join(" · ");
  cell.setAttribute("aria-label", cell.title);
}

function drawTarget(cell, target) {
  const score = target?.isLane ? undefined : target?.score;
  cell.classList.toggle("target", Boolean(target));
  cell.classList.toggle("landing", Boolean(target?.isLast && !target.isLane));
  cell.classList.toggle("heated", Boolean(score));
  style(cell, { "--heat": score && heatColour(score.warmth) });
  cell.querySelector(".label").textContent = score ? scoreText(score, true) : "";
  if (target) cell.title += `\n${target.move.name}${score ? `: ${scoreText(score)}` : ""}`;
}

/** A piece slides from a square that one like it has left; any other grows where it is. */
function animate(before, after, view) {
  const left = new Set(after.changed);
  for (const square of after.changed) {
    const name = nameOf(lookAt(after, square));
    const from = [...left].find((other) => nameOf(lookAt(before, other)) === name);
    const holder = cells.get(square)?.querySelector(".holder");
    if (!name || !holder) continue;
    left.delete(from);
    let transform = "scale(0.4)";
    if (from !== undefined) {
      const [[x, y], [toX, toY]] = [view.place(from), view.place(square)];
      transform = `translate(${100 * (x - toX)}%, ${100 * (y - toY)}%)`;
    }
    holder.animate({ transform: [transform, "none"] }, { duration: 160, easing: "ease-out" });
  }
}

/** Moves the focus among the squares. Says whether it took the key. */
export function moveFocus(key) {
  if (!STEPS[key] || !state.world.grid) return false;
  const focused = board.contains(document.activeElement) ? document.activeElement : null;
  let next = board.querySelector(".target") ?? board.querySelector('[tabindex="0"]');
  if (focused) {
    const view = boardView();
    const [x, y] = view.place(focused.square).map((at, axis) => at + STEPS[key][axis]);
    const isInside = x >= 0 && x < view.columns && y >= 0 && y < view.rows;
    next = isInside ? cells.get(view.squareAt(x, y)) : focused;
  }
  next.focus();
  return true;
}

board.addEventListener("focusin", ({ target }) => {
  for (const cell of board.querySelectorAll('[tabindex="0"]')) cell.tabIndex = -1;
  target.tabIndex = 0;
});

// Hovering anywhere in a lane lights the square that the move would fill.
board.addEventListener("pointerover", ({ target }) => {
  const offered = targets().get(target.closest(".cell")?.square);
  const landing = offered?.isLane && cells.get(offered.move.gestures[0][state.picks.length]);
  board.querySelector(".aimed")?.classList.remove("aimed");
  if (landing) landing.classList.add("aimed");
});
board.addEventListener("pointerleave", () =>
  board.querySelector(".aimed")?.classList.remove("aimed"),
);

watchPlay(`${TURN} preview picks scores thought plan heat isFlipped lookingAt`, draw);
