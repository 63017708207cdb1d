// The whole of a large map, a pixel a square. A click moves the close-up.

import { boardView, isLarge, wholeView } from "./camera.js";
import { $, style, svg } from "./dom.js";
import { drawOverlay } from "./overlay.js";
import { colours, shapeOf } from "./pieces.js";
import { shown, state, update, watchPlay } from "./store.js";

const FLOOR = [246, 242, 233, 255];
const GROUND = { solid: [150, 156, 178, 255], spot: [18, 163, 127, 255] };
const MOST_MARKERS = 200; // with more of a sort than this, each is only its pixel
const MOST_CRISP = 130; // squares across; smaller ones are smoothed, or they would shimmer
const box = $("#overview");
const canvas = box.querySelector("canvas");
let painted = {};

function paintGround(grid, view) {
  const inks = grid.ground.looks.map((look) => GROUND[shapeOf(look)] ?? FLOOR);
  const image = new ImageData(grid.columns, grid.rows);
  const spots = [];
  grid.ground.squares.forEach((look, square) => {
    const [x, y] = view.place(square);
    image.data.set(inks[look] ?? FLOOR, 4 * (y * grid.columns + x));
    if (inks[look] === GROUND.spot) spots.push(square);
  });
  [canvas.width, canvas.height] = [grid.columns, grid.rows];
  return { grid, name: view.name, image, spots: spots.length > MOST_MARKERS ? [] : spots };
}

function draw() {
  const { grid } = state.world;
  box.hidden = !grid || !isLarge(grid);
  $("#view").classList.toggle("large", !box.hidden);
  if (box.hidden) return;
  const [view, position] = [wholeView(), shown()];
  if (painted.grid !== grid || painted.name !== view.name) painted = paintGround(grid, view);
  style(box, { "--columns": grid.columns, "--rows": grid.rows });
  box.classList.toggle("coarse", Math.max(grid.columns, grid.rows) <= MOST_CRISP);
  const context = canvas.getContext("2d");
  context.putImageData(painted.image, 0, 0);
  const pieces = Object.entries(position.pieces).map(([square, at]) => {
    const paint = colours(position.looks[at].player)["--paint"] ?? "#d99a1b";
    context.fillStyle = paint;
    context.fillRect(...view.place(Number(square)), 1, 1);
    return [Number(square), paint];
  });
  const scale = Math.max(grid.columns, grid.rows) / 18;
  const marker = ([square, fill]) => {
    const [cx, cy] = view.place(square).map((at) => at + 0.5);
    return svg("circle", { class: "marker", cx, cy, r: 0.26 * scale, fill });
  };
  const closeUp = boardView();
  const [x, y] = view.place(closeUp.squareAt(0, 0));
  drawOverlay(
    box.querySelector(".overlay"),
    view,
    scale,
    painted.spots.map((square) => marker([square, "#12a37f"])),
    pieces.length <= MOST_MARKERS && pieces.map(marker),
    svg("rect", { class: "window", x, y, width: closeUp.columns, height: closeUp.rows }),
  );
}

canvas.addEventListener("click", ({ offsetX, offsetY }) => {
  const at = (offset, size, count) =>
    Math.max(0, Math.min(Math.floor((offset / size) * count), count - 1));
  const x = at(offsetX, canvas.clientWidth, canvas.width);
  update({ lookingAt: wholeView().squareAt(x, at(offsetY, canvas.clientHeight, canvas.height)) });
});

watchPlay("position preview", () => update({ lookingAt: null }));
watchPlay("position preview plan isFlipped lookingAt", draw);
