// What lies under a board's cells: their plates, links, and the names of columns and rows.

import { fill, svg } from "./dom.js";

const RADIUS = 1 / Math.sqrt(3);

export function drawUnderlay(layer, board, view) {
  const hexagon = (cell) => {
    const [x, y] = view.centre(cell);
    const corners = [0, 1, 2, 3, 4, 5].map((at) => (at * Math.PI) / 3);
    const points = corners.map((turn) => [
      x + RADIUS * Math.sin(turn),
      y + RADIUS * Math.cos(turn),
    ]);
    return svg("polygon", { class: "plate", points: points.join(" ") });
  };
  const square = (cell) => {
    const [x, y] = view.place(cell);
    return svg("rect", { class: "plate", x, y, width: 1, height: 1 });
  };
  const link = (cells) => {
    const [[x1, y1], [x2, y2]] = cells.map(view.centre);
    return svg("line", { class: "link", x1, y1, x2, y2 });
  };
  const size = Math.min(0.4, view.columns / 40);
  const label = ({ text, place }) => {
    const [x, y] = view.project(place);
    return svg("text", { class: "edge", x: x + 0.5, y: y + 0.5, "font-size": size }, text);
  };
  layer.setAttribute("viewBox", `0 0 ${view.columns} ${view.rows}`);
  fill(
    layer,
    board.tiles &&
      view
        .cells()
        .filter((cell) => cell < board.tiles.count)
        .map(board.tiles.areHexagons ? hexagon : square),
    board.links.filter((cells) => cells.some((cell) => view.holds(view.place(cell)))).map(link),
    board.labels.map(label),
  );
}
