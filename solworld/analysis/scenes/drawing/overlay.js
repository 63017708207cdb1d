// What is drawn over a board: the best move, a path, and a round's possible worlds.

import { fill, svg } from "./dom.js";
import { startsWith } from "./picking.js";

/** `scale` thickens everything, for a map whose squares are tiny. */
export function drawOverlay(layer, view, scene, scale = 1, ...more) {
  const { trail, possible, advised, picks = [] } = scene;
  const { centre } = view;
  layer.setAttribute("viewBox", `0 0 ${view.columns} ${view.rows}`);
  fill(
    layer,
    trail && path(trail.filter((square) => square !== null).map(centre), scale),
    possible?.map((world) => world.square !== null && ghost(centre(world.square), world, scale)),
    scale === 1 && advised && advice(advised, picks, centre, scene.board.shape),
    more,
  );
}

function path(points, scale) {
  if (points.length < 2) return null;
  const inset = ([x, y], [nextX, nextY]) => {
    const part = scale > 1 ? 0 : 0.49 / Math.max(1, Math.hypot(nextX - x, nextY - y));
    return [x + (nextX - x) * part, y + (nextY - y) * part];
  };
  const all = [
    inset(points[0], points[1]),
    ...points.slice(1, -1),
    inset(points.at(-1), points.at(-2)),
  ];
  const kind = scale > 1 ? "trail" : "trail dotted";
  return svg("polyline", { class: kind, points: all.join(" "), "stroke-width": 0.11 * scale });
}

function ghost([cx, cy], { isPicked }, scale) {
  const kind = isPicked ? "ghost chosen" : "ghost";
  return svg("circle", { class: kind, cx, cy, r: 0.27 * scale, "stroke-width": 0.05 * scale });
}

function advice({ gestures: [gesture], origin }, picks, centre, shape) {
  if (!Number.isInteger(gesture?.at(-1)) || !startsWith(gesture, picks)) return null;
  const [x, y] = centre(gesture.at(-1));
  if (origin !== null) return arrow(centre(origin), [x, y]);
  return svg("rect", {
    class: "advice",
    x: x - 0.465,
    y: y - 0.465,
    width: 0.93,
    height: 0.93,
    rx: shape === "square" ? 0.1 : 0.5,
  });
}

function arrow([x, y], [toX, toY]) {
  const length = Math.hypot(toX - x, toY - y);
  const [tail, neck, tip] = [0.36, length - 0.28, length + 0.06];
  const half = [
    [tail, 0.075],
    [neck, 0.075],
    [neck, 0.21],
  ];
  const outline = [
    ...half,
    [tip, 0],
    ...half.toReversed().map(([along, across]) => [along, -across]),
  ];
  const degrees = (Math.atan2(toY - y, toX - x) * 180) / Math.PI;
  const transform = `translate(${x} ${y}) rotate(${degrees})`;
  return svg("polygon", { class: "arrow", points: outline.join(" "), transform });
}
