"""Operators and built-ins: what each makes of operands that are already evaluated."""

from collections.abc import Sequence
from typing import Any

from solworld.dsl.model.expressions import Apply, Op
from solworld.dsl.model.operations import ARITHMETIC, DISTANCES, OF_A_CELL, OF_AN_OBJECT, PLAIN
from solworld.dsl.model.types import WHOLE_MAX, WHOLE_MIN, ObjectOf, Value, empty_value
from solworld.dsl.model.world import World
from solworld.interpreter.reference.errors import failure, within_limits


def operate(world: World, expr: Apply, operands: Sequence[Any]) -> Value:
    if plain := PLAIN.get(expr.op):
        return plain(*operands)
    if expr.op is Op.POWER:
        return _power(expr, *operands)
    if expr.op in ARITHMETIC:
        return _calculate(expr, operands)
    if expr.op in DISTANCES and None in operands:
        raise failure(
            expr.span,
            f"a distance {'from' if operands[0] is None else 'to'} `nothing`",
            "check that the picture or a `start` sets this square, or test it with `!= nothing`",
        )
    if operands[0] is None:
        return empty_value(expr.type)
    if of_a_cell := OF_A_CELL.get(expr.op):
        return of_a_cell(world.grid, *operands)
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


def _power(expr: Apply, base: int, exponent: int) -> float:
    if exponent < 0:
        hint = "for a fraction, divide: `1 / X power(N)`"
        raise failure(expr.span, f"a negative power, {exponent}", hint)
    if not WHOLE_MIN <= (result := ARITHMETIC[Op.POWER](base, exponent)) <= WHOLE_MAX:
        message = f"overflow: {base} to the power {exponent} does not fit in a whole number"
        raise failure(expr.span, message, "whole numbers have 64 bits")
    return result
