"""The grid's squares and lines, and its built-ins as far as constants need them."""

import math
from collections.abc import Iterator, Sequence
from typing import Any

from solworld.dsl.model.expressions import Op
from solworld.dsl.model.types import DIRECTION_STEPS, Value
from solworld.dsl.model.world import Grid

# North, NorthEast, East and SouthEast: each line is listed from one end only.
_LINE_STEPS = DIRECTION_STEPS[:4]


def count_lines(grid: Grid, length: int) -> int:
    across, up = max(grid.columns - length + 1, 0), max(grid.rows - length + 1, 0)
    return grid.columns * up + across * grid.rows + 2 * across * up


def list_lines(grid: Grid, length: int) -> tuple[tuple[int, ...], ...]:
    if not count_lines(grid, length):
        return ()
    return tuple(
        tuple(first + i * (rows * grid.columns + columns) for i in range(length))
        for first in range(grid.kind.size)
        for columns, rows in _LINE_STEPS
        if _shift(grid, first, columns * (length - 1), rows * (length - 1)) is not None
    )


def apply_on_grid(grid: Grid, op: Op, operands: Sequence[Any]) -> Value:
    square, *arguments = operands
    row, column = divmod(square, grid.columns)
    match op:
        case Op.COLUMN:
            return int(column + 1)
        case Op.ROW:
            return int(row + 1)
        case Op.STEP:
            (direction,) = arguments
            return None if direction is None else _shift(grid, square, *DIRECTION_STEPS[direction])
        case Op.SHIFT:
            return _shift(grid, square, *arguments)
        case Op.LEAP:
            ways = [(a * i, b * j) for a, b in (arguments, arguments[::-1]) for i, j in _SIGNS]
            return frozenset(to for way in ways if (to := _shift(grid, square, *way)) is not None)
        case Op.SLIDE:
            return frozenset(_slide(grid, square, *arguments))
        case Op.SPREAD:
            return _spread(grid, square, *arguments)
    other_row, other_column = divmod(arguments[0], grid.columns)
    rows, columns = int(abs(row - other_row)), int(abs(column - other_column))
    if op is Op.EUCLIDEAN:
        return math.sqrt(rows * rows + columns * columns)
    return rows + columns if op is Op.MANHATTAN else max(rows, columns)


_SIGNS = ((1, 1), (1, -1), (-1, 1), (-1, -1))


def _shift(grid: Grid, square: int, columns: int, rows: int) -> int | None:
    row, column = square // grid.columns + rows, square % grid.columns + columns
    on_board = 0 <= row < grid.rows and 0 <= column < grid.columns
    return row * grid.columns + column if on_board else None


def _slide(
    grid: Grid, square: int, directions: frozenset[int], blockers: frozenset[int]
) -> Iterator[int]:
    for direction in directions:
        here = _shift(grid, square, *DIRECTION_STEPS[direction])
        while here is not None:
            yield here
            here = None if here in blockers else _shift(grid, here, *DIRECTION_STEPS[direction])


def _spread(
    grid: Grid, square: int, directions: frozenset[int], through: frozenset[int]
) -> frozenset[int]:
    reached: set[int] = set()
    pending: list[int | None] = [square]
    while pending:
        here = pending.pop()
        if here is not None and here in through and here not in reached:
            reached.add(here)
            pending.extend(_shift(grid, here, *DIRECTION_STEPS[way]) for way in directions)
    return frozenset(reached)
