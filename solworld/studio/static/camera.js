// Which squares the board shows, and where. A large map shows a close-up of one part.

import { shown, state } from "./store.js";

const LARGEST_WHOLE = 32;
const CLOSE_UP = 11;

export const isLarge = ({ columns, rows }) => Math.max(columns, rows) > LARGEST_WHOLE;

export function wholeView() {
  const { columns, rows } = state.world.grid;
  return view(0, 0, columns, rows);
}

export function boardView() {
  const { grid } = state.world;
  if (!isLarge(grid)) return wholeView();
  const position = shown();
  const action = position.standing ?? position.changed[0] ?? position.moves[0]?.gestures[0]?.[0];
  const centre = state.lookingAt ?? action ?? 0;
  const [columns, rows] = [Math.min(CLOSE_UP, grid.columns), Math.min(CLOSE_UP, grid.rows)];
  const from = (at, size, whole) => Math.max(0, Math.min(at - (size >> 1), whole - size));
  const left = from(centre % grid.columns, columns, grid.columns);
  return view(left, from(Math.floor(centre / grid.columns), rows, grid.rows), columns, rows);
}

/** `x` and `y` count from the top left of the screen. */
function view(left, bottom, columns, rows) {
  const width = state.world.grid.columns;
  const turned = ([x, y]) => (state.isFlipped ? [columns - 1 - x, y] : [x, rows - 1 - y]);
  return {
    columns,
    rows,
    name: [left, bottom, columns, rows, state.isFlipped].join(),
    place: (square) => turned([(square % width) - left, Math.floor(square / width) - bottom]),
    squareAt(x, y) {
      const [column, row] = turned([x, y]);
      return (bottom + row) * width + left + column;
    },
  };
}
