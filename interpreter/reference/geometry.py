"""The built-in properties of a square."""

import math
from collections.abc import Callable

from solworld.dsl.model.expressions import Op
from solworld.dsl.model.types import DIRECTION_STEPS, Value
from solworld.dsl.model.world import Grid

Objects = frozenset[int]


def column(grid: Grid, square: int) -> int:
    return square % grid.columns + 1


def row(grid: Grid, square: int) -> int:
    return square // grid.columns + 1


def shift(grid: Grid, square: int, columns: int, rows: int) -> int | None:
    y, x = divmod(square, grid.columns)
    if 0 <= x + columns < grid.columns and 0 <= y + rows < grid.rows:
        return square + rows * grid.columns + columns
    return None


def step(grid: Grid, square: int, direction: int | None) -> int | None:
    return None if direction is None else shift(grid, square, *DIRECTION_STEPS[direction])


def slide(grid: Grid, square: int, directions: Objects, blockers: Objects) -> Objects:
    reached = set()
    for direction in directions:
        here = step(grid, square, direction)
        while here is not None:
            reached.add(here)
            here = None if here in blockers else step(grid, here, direction)
    return frozenset(reached)


def leap(grid: Grid, square: int, one_way: int, other_way: int) -> Objects:
    landings = (
        shift(grid, square, columns, rows)
        for a in (one_way, -one_way)
        for b in (other_way, -other_way)
        for columns, rows in ((a, b), (b, a))
    )
    return frozenset(landing for landing in landings if landing is not None)


def spread(grid: Grid, square: int, directions: Objects, through: Objects) -> Objects:
    reached = {square} if square in through else set()
    frontier = list(reached)
    while frontier:
        here = frontier.pop()
        for direction in directions:
            there = step(grid, here, direction)
            if there is not None and there in through and there not in reached:
                reached.add(there)
                frontier.append(there)
    return frozenset(reached)


def gaps(grid: Grid, square: int, other: int) -> tuple[int, int]:
    """How many columns and how many rows lie between two squares."""
    columns = column(grid, square) - column(grid, other)
    rows = row(grid, square) - row(grid, other)
    return abs(columns), abs(rows)


# Each takes the grid, a square that is not `nothing`, and the built-in's arguments.
OF_A_SQUARE: dict[Op, Callable[..., Value]] = {
    Op.COLUMN: column,
    Op.ROW: row,
    Op.STEP: step,
    Op.SHIFT: shift,
    Op.SLIDE: slide,
    Op.LEAP: leap,
    Op.SPREAD: spread,
}

DISTANCES: dict[Op, Callable[[int, int], float]] = {
    Op.MANHATTAN: lambda columns, rows: columns + rows,
    Op.EUCLIDEAN: lambda columns, rows: math.sqrt(columns * columns + rows * rows),
    Op.CHEBYSHEV: max,
}
