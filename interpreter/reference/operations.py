"""Operators and built-ins: what each makes of operands that are already evaluated."""

from collections.abc import Sequence
from typing import Any

from solworld.dsl.model.expressions import Apply, Op
from solworld.dsl.model.operations import ARITHMETIC, OF_AN_OBJECT, PLAIN
from solworld.dsl.model.types import ObjectOf, Value, empty_value
from solworld.dsl.model.world import World
from solworld.interpreter.reference import geometry
from solworld.interpreter.reference.errors import failure, within_limits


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
