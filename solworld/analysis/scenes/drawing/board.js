// The board: a button for each cell.

import { boardView, cellName, columnName } from "./camera.js";
import { fill, h, style, svg } from "./dom.js";
import { drawOverlay } from "./overlay.js";
import { drawLook, shapeOf } from "./pieces.js";
import { drawUnderlay } from "./underlay.js";

const STEPS = { ArrowLeft: [-1, 0], ArrowRight: [1, 0], ArrowUp: [0, -1], ArrowDown: [0, 1] };
const MANY_SQUARES = 16;
const MOST_ROOMY = 12; // cells across
const calm = matchMedia("(prefers-reduced-motion: reduce)");

const lookAt = (position, square) => position.looks[position.pieces[square]];
const nameOf = (look) => (look ? `${look.text} ${look.title}` : "");

export class Board {
  #cells = new Map();
  #laidOut = {};
  #drawn = null;
  #scene;
  #view;
  #onPick;
  #ranks = h("div", { id: "ranks", "aria-hidden": "true" });
  #files = h("div", { id: "files", "aria-hidden": "true" });
  #board = h("div", { id: "board", role: "group", "aria-label": "Board" });
  #underlay = svg("svg", { class: "underlay", "aria-hidden": "true" });
  #overlay = svg("svg", { class: "overlay", "aria-hidden": "true" });
  element = h(
    "div",
    { id: "frame" },
    this.#ranks,
    h("div", { id: "surface" }, this.#underlay, this.#board, this.#overlay),
    this.#files,
  );

  constructor(onPick) {
    this.#onPick = onPick;
    this.#board.addEventListener("focusin", ({ target }) => {
      for (const cell of this.#board.querySelectorAll('[tabindex="0"]')) cell.tabIndex = -1;
      target.tabIndex = 0;
    });
    this.#board.addEventListener("pointerover", ({ target }) => this.#aim(target.closest(".cell")));
    this.#board.addEventListener("pointerleave", () => this.#aim(null));
  }

  draw(scene) {
    const { board, position, targets, picks } = scene;
    this.element.hidden = !board;
    if (!board) return;
    [this.#scene, this.#view] = [scene, boardView(scene)];
    if (this.#laidOut.board !== board || this.#laidOut.name !== this.#view.name) {
      [this.#laidOut, this.#drawn] = [{ board, name: this.#view.name }, null];
      this.#layOut();
    }
    const [changed, decisive] = [new Set(position.changed), new Set(position.decisive)];
    const usual = usualWarmth(targets);
    for (const [square, cell] of this.#cells) {
      drawPiece(scene.players, cell, lookAt(position, square));
      drawTarget(cell, targets.get(square));
      cell.classList.toggle("usual", targets.get(square)?.score?.warmth === usual);
      cell.classList.toggle("changed", changed.has(square));
      cell.classList.toggle("decisive", decisive.has(square));
      cell.classList.toggle("checked", position.check === square);
      cell.classList.toggle("picked", picks.includes(square));
    }
    const before = this.#drawn;
    if (before && before.plies < position.plies && !calm.matches) this.#animate(before, position);
    this.#drawn = position;
    drawOverlay(this.#overlay, this.#view, scene);
  }

  /** Moves the focus among the cells. Says whether it took the key. */
  moveFocus(key) {
    if (!STEPS[key] || this.element.hidden) return false;
    const [board, { activeElement }] = [this.#board, document];
    const entry = board.querySelector(".target") ?? board.querySelector('[tabindex="0"]');
    (board.contains(activeElement) ? this.#beyond(activeElement, STEPS[key]) : entry).focus();
    return true;
  }

  /** The nearest cell that way, the more directly the better. */
  #beyond(from, [right, down]) {
    const [x, y] = this.#view.place(from.square);
    const away = ({ square }) => {
      const [toX, toY] = this.#view.place(square);
      const along = (toX - x) * right + (toY - y) * down;
      return along < 0.01 ? Infinity : along + 2 * Math.abs((toX - x) * down + (toY - y) * right);
    };
    return [...this.#cells.values()].reduce((a, b) => (away(b) < away(a) ? b : a), from);
  }

  /** Hovering anywhere in a lane lights the square that the move would fill. */
  #aim(cell) {
    const offered = this.#scene.targets.get(cell?.square);
    const landing = offered?.isLane && offered.move.gestures[0][this.#scene.picks.length];
    this.#board.querySelector(".aimed")?.classList.remove("aimed");
    this.#cells.get(landing)?.classList.add("aimed");
  }

  #layOut() {
    const [{ board, position }, view] = [this.#scene, this.#view];
    const hadFocus = this.#board.contains(document.activeElement);
    this.#cells = new Map(view.cells().map((square) => [square, this.#makeCell(square)]));
    style(this.element, { "--columns": view.columns, "--rows": view.rows });
    this.element.className = board.shape;
    this.element.classList.toggle("dense", Math.max(view.columns, view.rows) > MOST_ROOMY);
    this.element.classList.toggle("linked", board.links.length > 0);
    this.#board.classList.toggle("chequered", board.chequered);
    fill(this.#board, [...this.#cells.values()]);
    drawUnderlay(this.#underlay, board, view);
    const labels = (length, name) =>
      board.shape === "square" && Array.from({ length }, (_, at) => h("span", {}, name(at)));
    const column = (at) => (board.numbersColumns ? at + 1 : columnName(at));
    fill(
      this.#files,
      labels(view.columns, (x) => column(view.cellAt(x, 0) % board.columns)),
    );
    fill(
      this.#ranks,
      labels(view.rows, (y) => Math.floor(view.cellAt(0, y) / board.columns) + 1),
    );
    const first = this.#cells.get(position.standing) ?? this.#board.firstChild;
    first.tabIndex = 0;
    if (hadFocus && !this.#board.contains(document.activeElement)) {
      first.focus({ preventScroll: true });
    }
  }

  #makeCell(square) {
    const { board, players } = this.#scene;
    const floor = board.ground.looks[board.ground.squares[square]];
    const isDark = ((square % board.columns) + Math.floor(square / board.columns)) % 2 === 0;
    const [[x, y], name] = [this.#view.place(square), cellName(board, square)];
    const isLaidOut = Boolean(board.places) && square >= (board.tiles?.count ?? 0);
    const cell = h(
      `button.cell.${isDark ? "dark" : ""}.${isLaidOut ? "laid" : ""}`,
      {
        "data-key": name,
        tabindex: -1,
        style: board.places && { "--x": x, "--y": y },
        onclick: () => this.#onPick(square),
      },
      floor && drawLook(players, floor),
      h("span.holder"),
      h("span.label"),
      isLaidOut && h("span.name", {}, name),
    );
    return Object.assign(cell, { square, floor, look: "" });
  }

  /** A piece slides from a square that one like it has left; any other grows where it is. */
  #animate(before, after) {
    const left = new Set(after.changed);
    for (const square of after.changed) {
      const name = nameOf(lookAt(after, square));
      const from = [...left].find((other) => nameOf(lookAt(before, other)) === name);
      const holder = this.#cells.get(square)?.querySelector(".holder");
      if (!name || !holder) continue;
      left.delete(from);
      let transform = "scale(0.4)";
      if (from !== undefined) {
        const [[x, y], [toX, toY]] = [this.#view.place(from), this.#view.place(square)];
        transform = `translate(${100 * (x - toX)}%, ${100 * (y - toY)}%)`;
      }
      holder.animate({ transform: [transform, "none"] }, { duration: 160, easing: "ease-out" });
    }
  }
}

/** A score that most of a crowded board shares is drawn pale, so that the others stand out. */
function usualWarmth(targets) {
  const warmths = [...targets.values()].map(({ score, isLane }) => !isLane && score?.warmth);
  const middle = warmths.toSorted((a, b) => a - b)[warmths.length >> 1];
  const count = warmths.filter((warmth) => warmth === middle).length;
  return count > Math.max(MANY_SQUARES, warmths.length / 2) ? (middle ?? null) : null;
}

function drawPiece(players, cell, look) {
  if (cell.look !== nameOf(look)) {
    fill(cell.querySelector(".holder"), look && drawLook(players, look));
  }
  cell.look = nameOf(look);
  cell.dataset.piece = look && shapeOf(players, look) !== "blank" ? look.text : "";
  const what = [look, cell.floor].filter((each) => each && shapeOf(players, each) !== "blank");
  cell.title = [cell.dataset.key, ...what.map((each) => each.title)].join(" · ");
  cell.setAttribute("aria-label", cell.title);
}

function drawTarget(cell, target) {
  const score = target?.isLane ? undefined : target?.score;
  cell.classList.toggle("target", Boolean(target));
  cell.classList.toggle("landing", Boolean(target?.isLast && !target.isLane));
  cell.classList.toggle("heated", Boolean(score));
  style(cell, { "--heat": score?.colour });
  cell.querySelector(".label").textContent = score?.shortText ?? "";
  if (target) cell.title += `\n${target.move.name}${score ? `: ${score.text}` : ""}`;
}
