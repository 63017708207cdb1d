"""Terms for numbers. A check is made only where the operands' ranges leave an error possible.

A function that takes no span is for the compiler's own sums, which are known to be small.
"""

import math
import sys
from typing import Any

from solworld.dsl.model.types import WHOLE_MAX, WHOLE_MIN
from solworld.dsl.source import Span
from solworld.interpreter.compiler import faults
from solworld.interpreter.compiler import operations as ops
from solworld.interpreter.compiler.faults import Fault
from solworld.interpreter.compiler.logic import all_of, guard, negation, select
from solworld.interpreter.compiler.operations import Operation
from solworld.interpreter.compiler.tables import fold, narrowed
from solworld.interpreter.compiler.terms import (
    BOOL,
    FALSE,
    FLOAT,
    INT,
    NOTHING,
    ONE,
    TRUE,
    ZERO,
    Term,
    constant,
    make,
    whole,
)

_LARGEST_FLOAT = sys.float_info.max
_WRAPPING = {
    ops.ADD: (ops.WRAPPING_ADD, ops.ADD_OVERFLOWS),
    ops.SUBTRACT: (ops.WRAPPING_SUBTRACT, ops.SUBTRACT_OVERFLOWS),
    ops.MULTIPLY: (ops.WRAPPING_MULTIPLY, ops.MULTIPLY_OVERFLOWS),
}


def zero_like(term: Term) -> Term:
    return constant(0.0, FLOAT) if term.sort == FLOAT else ZERO


def add(left: Term, right: Term, span: Span | None = None) -> Term:
    if left.is_constant:
        left, right = right, left
    if right is zero_like(right):
        return left
    if left.op is ops.ADD and left.sort == INT and right.is_constant and left.args[1].is_constant:
        offset = left.args[1].data + right.data
        if WHOLE_MIN <= offset <= WHOLE_MAX:
            return add(left.args[0], whole(offset), span)
    return _checked(ops.ADD, left, right, span)


def subtract(left: Term, right: Term, span: Span | None = None) -> Term:
    if right.is_constant and right.sort == INT and right.data != WHOLE_MIN:
        return add(left, whole(-right.data), span)
    return _checked(ops.SUBTRACT, left, right, span)


def multiply(left: Term, right: Term, span: Span | None = None) -> Term:
    if left.is_constant:
        left, right = right, left
    return left if right is ONE else _checked(ops.MULTIPLY, left, right, span)


def _corners(op: Operation, left: Term, right: Term) -> tuple[Any, Any]:
    assert op.evaluate
    corners = [op.evaluate(a, b) for a in (left.low, left.high) for b in (right.low, right.high)]
    if any(corner != corner for corner in corners):
        return -math.inf, math.inf
    return min(corners), max(corners)


def _checked(op: Operation, left: Term, right: Term, span: Span | None) -> Term:
    low, high = _corners(op, left, right)
    if left.sort == FLOAT:
        result = fold(op, FLOAT, left, right, within=(low, high))
        return finite(result, span) if span else result
    if low >= WHOLE_MIN and high <= WHOLE_MAX:
        return fold(op, INT, left, right, within=(low, high))
    wrapping, overflows = _WRAPPING[op]
    result = fold(wrapping, INT, left, right)
    if span is None:
        return result
    return guard(negation(fold(overflows, BOOL, left, right)), result, faults.overflow(span))


def finite(number: Term, span: Span) -> Term:
    if math.isfinite(number.low) and math.isfinite(number.high):
        return number
    fits = is_finite(number)
    value = narrowed(select(fits, number, zero_like(number)), -_LARGEST_FLOAT, _LARGEST_FLOAT)
    return guard(fits, value, faults.overflow(span))


def is_finite(number: Term) -> Term:
    return at_most(fold(ops.ABS, FLOAT, number), constant(_LARGEST_FLOAT, FLOAT))


def negate(number: Term, span: Span | None = None) -> Term:
    return subtract(zero_like(number), number, span)


def absolute(number: Term, span: Span | None = None) -> Term:
    if number.low >= 0:
        return number
    if number.sort == INT and number.low == WHOLE_MIN:
        assert span
        number = in_range(number, WHOLE_MIN + 1, WHOLE_MAX, faults.overflow(span))
    within = (max(zero_like(number).data, -number.high), max(-number.low, number.high))
    return fold(ops.ABS, number.sort, number, within=within)


def _divisor(number: Term, span: Span) -> Term:
    is_zero = equal(number, zero_like(number))
    if number.low > 0 or number.high < 0:
        return number
    one = constant(1.0, FLOAT) if number.sort == FLOAT else ONE
    return guard(negation(is_zero), select(is_zero, one, number), faults.division_by_zero(span))


def divide(left: Term, right: Term, span: Span) -> Term:
    right = _divisor(right, span)
    within = _corners(ops.DIVIDE, left, right) if right.low > 0 or right.high < 0 else None
    return finite(fold(ops.DIVIDE, FLOAT, left, right, within=within), span)


def quotient(left: Term, right: Term, span: Span | None = None) -> Term:
    right = _divisor(right, span) if span else right
    if right.low > 0:
        op = ops.NATURAL_QUOTIENT if left.low >= 0 else ops.QUOTIENT
        return fold(op, INT, left, right, within=_corners(op, left, right))
    assert span
    overflows = all_of(equal(left, whole(WHOLE_MIN)), equal(right, NOTHING))
    right = guard(negation(overflows), select(overflows, ONE, right), faults.overflow(span))
    reach = max(-left.low, left.high)
    return fold(
        ops.QUOTIENT, INT, left, right, within=(-reach, reach) if left.low > WHOLE_MIN else None
    )


def remainder(left: Term, right: Term, span: Span | None = None) -> Term:
    right = _divisor(right, span) if span else right
    if left.low == WHOLE_MIN:
        # The machine traps on the least number over -1; over 1 the remainder is the same.
        right = select(equal(right, NOTHING), ONE, right)
    op = ops.NATURAL_REMAINDER if left.low >= 0 and right.low > 0 else ops.REMAINDER
    return fold(op, INT, left, right, within=(min(0, right.low + 1), max(0, right.high - 1)))


def square_root(number: Term, span: Span) -> Term:
    if number.low < 0:
        zero = zero_like(number)
        number = guard(at_most(zero, number), maximum(number, zero), faults.negative_root(span))
    return fold(ops.SQRT, FLOAT, number, within=(math.sqrt(number.low), math.sqrt(number.high)))


def minimum(left: Term, right: Term) -> Term:
    if left.high <= right.low and not right.fallible:
        return left
    if right.high <= left.low and not left.fallible:
        return right
    return fold(ops.MIN, left.sort, left, right, within=_corners(ops.MIN, left, right))


def maximum(left: Term, right: Term) -> Term:
    if left.low >= right.high and not right.fallible:
        return left
    if right.low >= left.high and not left.fallible:
        return right
    return fold(ops.MAX, left.sort, left, right, within=_corners(ops.MAX, left, right))


def clamp(number: Term, low: int, high: int) -> Term:
    return minimum(maximum(number, whole(low)), whole(high))


def between(number: Term, low: int, high: int) -> Term:
    return all_of(at_most(whole(low), number), at_most(number, whole(high)))


def in_range(number: Term, low: int, high: int, fault: Fault) -> Term:
    if low <= number.low and number.high <= high:
        return number
    return guard(between(number, low, high), clamp(number, low, high), fault, number)


def to_whole(truth: Term) -> Term:
    return fold(ops.TO_INT, INT, truth, within=(int(truth.low), int(truth.high)))


def to_decimal(number: Term) -> Term:
    if number.sort == FLOAT:
        return number
    return fold(ops.TO_FLOAT, FLOAT, number, within=(float(number.low), float(number.high)))


def _comparison(op: Operation, left: Term, right: Term, always: bool, never: bool) -> Term:
    return fold(op, BOOL, left, right, within=(always, not never))


def less(left: Term, right: Term) -> Term:
    return _comparison(ops.LESS, left, right, left.high < right.low, left.low >= right.high)


def at_most(left: Term, right: Term) -> Term:
    return _comparison(ops.AT_MOST, left, right, left.high <= right.low, left.low > right.high)


def equal(left: Term, right: Term) -> Term:
    """Of two numbers, objects or truths."""
    if left.is_constant:
        left, right = right, left
    if left is right and not left.fallible:
        return TRUE
    if right.is_constant and not left.is_constant and (simpler := _equal_constant(left, right)):
        return simpler
    return _comparison(
        ops.EQUAL, left, right, False, left.high < right.low or right.high < left.low
    )


def _equal_constant(term: Term, value: Term) -> Term | None:
    if term.sort == BOOL:
        return term if value.data else negation(term)
    if term.op is ops.ONLY_IF and value is NOTHING:
        return negation(term.args[1])
    if term.op in (ops.FIRST, ops.LAST) and value is NOTHING:
        return negation(fold(ops.OCCUPIED, BOOL, term.args[0]))
    if term.op is ops.COUNT and value is ZERO:
        return negation(fold(ops.OCCUPIED, BOOL, term.args[0]))
    if term.op is ops.SELECT and (term.args[1].is_constant or term.args[2].is_constant):
        condition, then, otherwise = term.args
        return select(condition, equal(then, value), equal(otherwise, value))
    if term.op is ops.FIELD and term.low <= value.data <= term.high:
        _, subject, *holders = term.args
        return fold(ops.HAS_BIT, BOOL, holders[value.data - term.low], subject, data=tuple(holders))
    return None


def exists(item: Term) -> Term:
    """Whether an object is not `nothing`."""
    return TRUE if item.low >= 0 else negation(equal(item, NOTHING))


def or_first(item: Term) -> Term:
    """An object that is safe as an index: `nothing` becomes the first of its kind."""
    return maximum(item, ZERO)


def only_if(condition: Term, item: Term, size: int) -> Term:
    """`item` or `nothing`, where the condition ensures that it is one of `size` objects."""
    if condition is FALSE or item.high < 0 or item.low >= size:
        return select(condition, NOTHING, NOTHING)
    chosen = select(condition, item, NOTHING)
    if chosen.op is not ops.SELECT:
        return narrowed(chosen, -1, size - 1)
    return make(ops.ONLY_IF, INT, (chosen, condition), within=(-1, min(item.high, size - 1)))
