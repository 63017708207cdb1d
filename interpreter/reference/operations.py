"""Operators and built-ins: what each makes of operands that are already evaluated."""

import math
import operator
from collections.abc import Callable, Sequence
from typing import Any

from solworld.dsl.model.expressions import Apply, Op
from solworld.dsl.model.types import DIRECTION, Kind, ObjectOf, Value, empty_value
from solworld.dsl.model.world import World
from solworld.interpreter.reference import geometry
from solworld.interpreter.reference.errors import failure, within_limits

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
}

# Each takes an object that is not `nothing`, and its kind.
OF_AN_OBJECT: dict[Op, Callable[[int, Kind], Value]] = {
    Op.NUMBER: lambda index, kind: index + 1,
    Op.NEXT: lambda index, kind: index + 1 if index + 1 < kind.size else None,
    Op.PREVIOUS: lambda index, kind: index - 1 if index > 0 else None,
    Op.OPPOSITE: lambda index, kind: (index + DIRECTION.size // 2) % DIRECTION.size,
    Op.OPPONENT: lambda index, kind: (index + 1) % kind.size,
}


def operate(world: World, expr: Apply, operands: Sequence[Any]) -> Value:
    if plain := PLAIN.get(expr.op):
        return plain(*operands)
    if expr.op in ARITHMETIC:
        return _calculate(expr, operands)
    if expr.op in geometry.DISTANCES:
        return _distance(world, expr, *operands)
    if operands[0] is None:
        return empty_value(expr.type)
    if of_a_square := geometry.OF_A_SQUARE.get(expr.op):
        return of_a_square(world.grid, *operands)
    subject = expr.operands[0].type
    assert isinstance(subject, ObjectOf)
    if expr.op is Op.SQUARES:
        lines = next(lines for lines in world.lines if lines.kind is subject.kind)
        return frozenset(lines.squares[operands[0]])
    return OF_AN_OBJECT[expr.op](operands[0], subject.kind)


def _calculate(expr: Apply, operands: Sequence[float]) -> float:
    if expr.op in (Op.DIVIDE, Op.DIV, Op.MOD) and operands[1] == 0:
        raise failure(expr.span, "division by zero", "test the divisor first, with `if` or `when`")
    if expr.op is Op.SQRT and operands[0] < 0:
        raise failure(
            expr.span,
            f"the square root of a negative number, {operands[0]:g}",
            "take `abs` first, or test the number with `if` or `when`",
        )
    return within_limits(ARITHMETIC[expr.op](*operands), expr.span)


def _distance(world: World, expr: Apply, square: int | None, other: int | None) -> float:
    if square is None or other is None:
        raise failure(
            expr.span,
            f"a distance {'from' if square is None else 'to'} `nothing`",
            "check that the picture or a `start` sets this square, or test it with `!= nothing`",
        )
    assert world.grid is not None
    return geometry.DISTANCES[expr.op](*geometry.gaps(world.grid, square, other))
