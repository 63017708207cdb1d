// Which cells a board shows, and where. A large map shows a close-up of one part.
// In a view, `x` and `y` count cell widths from the top left of the screen.

const LARGEST_WHOLE = 32;
const CLOSE_UP = 11;
const MARGINS = { hex: 0.1, free: 0.2 };

const extents = new WeakMap();

export function columnName(column) {
  const higher = Math.floor(column / 26);
  return (higher ? columnName(higher - 1) : "") + String.fromCharCode(65 + (column % 26));
}

export function cellName({ names, columns }, cell) {
  return names?.[cell] ?? columnName(cell % columns) + (Math.floor(cell / columns) + 1);
}

/** With `y` upward. A board of squares lists no places, as it may have a million. */
const pointOf = ({ places, columns }, cell) =>
  places?.[cell] ?? [cell % columns, Math.floor(cell / columns)];

function extentOf(board) {
  if (!board.places) return { left: 0, bottom: 0, columns: board.columns, rows: board.rows };
  if (!extents.has(board)) {
    const points = [...board.places, ...board.labels.map(({ place }) => place)];
    const margin = MARGINS[board.shape];
    const edge = (axis, outer) =>
      points.reduce((at, point) => outer(at, point[axis]), points[0][axis]);
    const [left, bottom] = [0, 1].map((axis) => edge(axis, Math.min) - margin);
    const [right, top] = [0, 1].map((axis) => edge(axis, Math.max) + margin);
    extents.set(board, { left, bottom, columns: right - left + 1, rows: top - bottom + 1 });
  }
  return extents.get(board);
}

export function isLarge({ places, columns, rows }) {
  return places ? places.length > LARGEST_WHOLE ** 2 : Math.max(columns, rows) > LARGEST_WHOLE;
}

export const wholeView = (board, isFlipped) => view(board, extentOf(board), isFlipped);

/** A close-up is of the cell `lookingAt`, or else of where play is. */
export function boardView({ board, position, isFlipped, lookingAt }) {
  if (!isLarge(board)) return wholeView(board, isFlipped);
  const firstPick = position.moves[0]?.gestures[0]?.find(Number.isInteger);
  const [x, y] = pointOf(
    board,
    lookingAt ?? position.standing ?? position.changed[0] ?? firstPick ?? 0,
  );
  const whole = extentOf(board);
  const [columns, rows] = [Math.min(CLOSE_UP, whole.columns), Math.min(CLOSE_UP, whole.rows)];
  const from = (at, size, first, all) =>
    Math.max(first, Math.min(at - (size >> 1), first + all - size));
  const left = from(x, columns, whole.left, whole.columns);
  const bottom = from(y, rows, whole.bottom, whole.rows);
  return view(board, { left, bottom, columns, rows }, isFlipped);
}

function view(board, { left, bottom, columns, rows }, isFlipped = false) {
  const turned = ([x, y]) => (isFlipped ? [columns - 1 - x, y] : [x, rows - 1 - y]);
  const project = ([x, y]) => turned([x - left, y - bottom]);
  const place = (cell) => project(pointOf(board, cell));
  const holds = ([x, y]) => x > -0.01 && y > -0.01 && x < columns - 0.99 && y < rows - 0.99;

  function cellAt(x, y) {
    if (!board.places) {
      const [column, row] = turned([x, y]);
      return (bottom + row) * board.columns + left + column;
    }
    const away = (cell) => Math.hypot(place(cell)[0] - x, place(cell)[1] - y);
    return cells().reduce((nearest, cell) => (away(cell) < away(nearest) ? cell : nearest));
  }

  /** In reading order. */
  function cells() {
    if (!board.places) {
      const count = { length: columns * rows };
      return Array.from(count, (_, at) => cellAt(at % columns, Math.floor(at / columns)));
    }
    const shown = [...board.places.keys()].filter((cell) => holds(place(cell)));
    return shown.sort((a, b) => place(a)[1] - place(b)[1] || place(a)[0] - place(b)[0]);
  }

  const name = [left, bottom, columns, rows, isFlipped].join();
  const centre = (cell) => place(cell).map((at) => at + 0.5);
  return { columns, rows, name, project, place, centre, holds, cellAt, cells };
}
