"""What each plain operation makes of evaluated operands, in a constant and in play alike."""

import math
import operator
from collections.abc import Callable, Iterable

from solworld.dsl.model.board import Cells, Grid
from solworld.dsl.model.expressions import Op
from solworld.dsl.model.types import Kind, Value

# Operations that cannot fail and need nothing but their operands.
PLAIN: dict[Op, Callable[..., Value]] = {
    Op.TO_WHOLE: int,
    Op.TO_DECIMAL: float,
    Op.TO_SET: lambda member: frozenset(() if member is None else (member,)),
    Op.NOT: operator.not_,
    Op.EQUAL: operator.eq,
    Op.NOT_EQUAL: operator.ne,
    Op.LESS: operator.lt,
    Op.LESS_OR_EQUAL: operator.le,
    Op.GREATER: operator.gt,
    Op.GREATER_OR_EQUAL: operator.ge,
    Op.UNION: frozenset.union,
    Op.INTERSECTION: operator.and_,
    Op.DIFFERENCE: operator.sub,
    Op.IN: lambda member, members: member in members,
    Op.WITHIN: operator.le,
    Op.MEETS: lambda left, right: not left.isdisjoint(right),
    Op.SIZE: len,
    Op.FIRST: lambda members: min(members, default=None),
    Op.LAST: lambda members: max(members, default=None),
    Op.AT: lambda members, n: sorted(members)[n - 1] if 1 <= n <= len(members) else None,
    Op.RANGE: lambda low, high: range(low, high + 1),
    Op.LIST: lambda *numbers: numbers,
}

# Any base but -1, 0 and 1 overflows at this power, so a higher one need not be worked out.
OVERFLOWING_POWER = 64


def _power(base: int, exponent: int) -> int:
    if exponent < 0:
        raise ValueError(exponent)
    return int(base ** min(exponent, OVERFLOWING_POWER + exponent % 2))


ARITHMETIC: dict[Op, Callable[..., float]] = {
    Op.ADD: operator.add,
    Op.SUBTRACT: operator.sub,
    Op.MULTIPLY: operator.mul,
    Op.NEGATE: operator.neg,
    Op.ABS: abs,
    Op.DIVIDE: operator.truediv,
    Op.SQRT: math.sqrt,
    Op.DIV: operator.floordiv,
    Op.MOD: operator.mod,
    Op.POWER: _power,
}

# Each takes an object that is not `nothing`, and its kind.
OF_AN_OBJECT: dict[Op, Callable[[int, Kind], Value]] = {
    Op.NUMBER: lambda index, kind: index + 1,
    Op.NEXT: lambda index, kind: index + 1 if index + 1 < kind.size else None,
    Op.PREVIOUS: lambda index, kind: index - 1 if index > 0 else None,
    Op.OPPOSITE: lambda index, kind: (index + kind.size // 2) % kind.size,
    Op.OPPONENT: lambda index, kind: (index + 1) % kind.size,
}


def flood(
    start: Cells, neighbours: Callable[[int], Iterable[int]], goal: Cells = frozenset()
) -> tuple[Cells, int | None]:
    """All that is reached, wave by wave, and the steps to the goal. It stops there, if it can."""
    reached, wave, steps = set(start), set(start), 0
    while wave and goal.isdisjoint(wave):
        wave = {there for here in sorted(wave) for there in neighbours(here)} - reached
        reached |= wave
        steps += 1
    return frozenset(reached), steps if wave else None


def follow(
    kind: Kind, start: Cells, neighbours: Callable[[int], Cells], goal: Cells | None
) -> Cells | int:
    """The value of a `Flood`."""
    if goal is None:
        return flood(start, neighbours)[0]
    steps = flood(start, neighbours, goal)[1]
    return kind.size if steps is None else steps


def _spread(grid: Grid, cell: int, directions: Cells, through: Cells) -> Cells:
    def onward(here: int) -> Cells:
        return through.intersection(grid.neighbours(here, directions))

    return flood(through & {cell}, onward)[0]


DISTANCES = (Op.MANHATTAN, Op.EUCLIDEAN, Op.CHEBYSHEV)

# Each takes the grid, a cell that is not `nothing`, and the built-in's arguments.
OF_A_CELL: dict[Op, Callable[..., Value]] = {
    Op.COLUMN: Grid.column,
    Op.ROW: Grid.row,
    Op.STEP: Grid.step,
    Op.SHIFT: Grid.shift,
    Op.SLIDE: Grid.slide,
    Op.LEAP: Grid.leap,
    Op.SPREAD: _spread,
    Op.MANHATTAN: Grid.manhattan,
    Op.EUCLIDEAN: Grid.euclidean,
    Op.CHEBYSHEV: Grid.chebyshev,
}
