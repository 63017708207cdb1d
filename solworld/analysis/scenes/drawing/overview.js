// The whole of a large map, a pixel a cell. A click moves the close-up.

import { boardView, isLarge, wholeView } from "./camera.js";
import { h, style, svg } from "./dom.js";
import { drawOverlay } from "./overlay.js";
import { colours, shapeOf } from "./pieces.js";

const FLOOR = [246, 242, 233, 255];
const GROUND = { solid: [150, 156, 178, 255], spot: [18, 163, 127, 255] };
const MOST_MARKERS = 200; // with more of a sort than this, each is only its pixel
const MOST_CRISP = 130; // squares across; smaller ones are smoothed, or they would shimmer

export class Overview {
  #canvas = h("canvas");
  #overlay = svg("svg", { class: "overlay", "aria-hidden": "true" });
  #painted = {};
  element = h("div", { id: "overview" }, this.#canvas, this.#overlay);

  constructor(onLook) {
    const canvas = this.#canvas;
    canvas.addEventListener("click", ({ offsetX, offsetY }) => {
      const at = (offset, size, count) =>
        Math.max(0, Math.min(Math.floor((offset / size) * count), count - 1));
      const x = at(offsetX, canvas.clientWidth, canvas.width);
      onLook(this.#painted.view.cellAt(x, at(offsetY, canvas.clientHeight, canvas.height)));
    });
  }

  draw(scene) {
    const { board, players, position, isFlipped } = scene;
    this.element.hidden = !board || !isLarge(board);
    if (this.element.hidden) return;
    const view = wholeView(board, isFlipped);
    if (this.#painted.board !== board || this.#painted.view.name !== view.name) {
      this.#paintGround(scene, view);
    }
    const across = Math.max(view.columns, view.rows);
    style(this.element, { "--columns": view.columns, "--rows": view.rows });
    this.element.classList.toggle("coarse", across <= MOST_CRISP);
    const context = this.#canvas.getContext("2d");
    context.putImageData(this.#painted.image, 0, 0);
    const pieces = Object.entries(position.pieces).map(([square, at]) => {
      const paint = colours(players, position.looks[at].player)["--paint"] ?? "#d99a1b";
      context.fillStyle = paint;
      context.fillRect(...view.place(Number(square)), 1, 1);
      return [Number(square), paint];
    });
    const scale = across / 18;
    const marker = ([square, fill]) => {
      const [cx, cy] = view.centre(square);
      return svg("circle", { class: "marker", cx, cy, r: 0.26 * scale, fill });
    };
    const closeUp = boardView(scene);
    const corner = closeUp.cellAt(0, 0);
    const [x, y] = view.place(corner).map((at, axis) => at - closeUp.place(corner)[axis]);
    drawOverlay(
      this.#overlay,
      view,
      scene,
      scale,
      this.#painted.spots.map((square) => marker([square, "#12a37f"])),
      pieces.length <= MOST_MARKERS && pieces.map(marker),
      svg("rect", { class: "window", x, y, width: closeUp.columns, height: closeUp.rows }),
    );
  }

  #paintGround({ board, players }, view) {
    const inks = board.ground.looks.map((look) => GROUND[shapeOf(players, look)] ?? FLOOR);
    const image = new ImageData(Math.ceil(view.columns), Math.ceil(view.rows));
    const spots = [];
    board.ground.squares.forEach((look, square) => {
      const [x, y] = view.place(square).map(Math.round);
      image.data.set(inks[look] ?? FLOOR, 4 * (y * image.width + x));
      if (inks[look] === GROUND.spot) spots.push(square);
    });
    [this.#canvas.width, this.#canvas.height] = [image.width, image.height];
    this.#painted = { board, view, image, spots: spots.length > MOST_MARKERS ? [] : spots };
  }
}
