// What is drawn over a board: the best move, the plan's path, and a round's possible worlds.

import { fill, svg } from "./dom.js";
import { bestMove, planStep, startsWith, state } from "./store.js";

/** `scale` thickens everything, for a map whose squares are tiny. */
export function drawOverlay(layer, view, scale = 1, ...more) {
  const centre = (square) => view.place(square).map((at) => at + 0.5);
  const { preview, plan } = state;
  const trail = preview
    ? preview.trail
    : planStep() !== null && untangled(plan.trail.slice(planStep()));
  layer.setAttribute("viewBox", `0 0 ${view.columns} ${view.rows}`);
  fill(
    layer,
    trail && path(trail.filter((square) => square !== null).map(centre), scale),
    preview?.possible?.map(
      (world) => world.square !== null && ghost(centre(world.square), world, scale),
    ),
    !preview && scale === 1 && advice(centre),
    more,
  );
}

/** A path says little once it crosses itself, so it ends there. */
function untangled(trail) {
  const seen = new Set();
  const end = trail.findIndex((square) => seen.size === seen.add(square).size);
  return end < 0 ? trail : trail.slice(0, end);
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

function advice(centre) {
  const move = state.position.moves.find(({ name }) => name === bestMove());
  if (!move?.gestures.length || !startsWith(move.gestures[0], state.picks)) return null;
  const [x, y] = centre(move.gestures[0].at(-1));
  if (move.origin !== null) return arrow(centre(move.origin), [x, y]);
  return svg("rect", {
    class: "advice",
    x: x - 0.465,
    y: y - 0.465,
    width: 0.93,
    height: 0.93,
    rx: 0.1,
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
