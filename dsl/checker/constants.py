"""Works out the constants that the checker itself needs: sizes, ranges, keys and symbols."""

import math
from collections.abc import Callable, Mapping
from typing import TYPE_CHECKING, Any

from solworld.dsl.hints import fail
from solworld.dsl.limits import MAX_CONSTANT_WORK
from solworld.dsl.model import expressions as x
from solworld.dsl.model.expressions import FoldKind, Op
from solworld.dsl.model.operations import (
    ARITHMETIC,
    DISTANCES,
    OF_A_CELL,
    OF_AN_OBJECT,
    PLAIN,
    follow,
)
from solworld.dsl.model.types import (
    WHOLE_MAX,
    WHOLE_MIN,
    ObjectOf,
    Scalar,
    SetOf,
    Value,
    empty_value,
)
from solworld.dsl.source import Span

if TYPE_CHECKING:
    from solworld.dsl.checker.kinds import Kinds

Bindings = Mapping[x.Variable, Any]

# Python does set operations about this many members for each step of evaluation.
_MEMBERS_A_STEP = 16

_OF_OPERANDS: dict[Op, Callable[..., Any]] = {**PLAIN, **ARITHMETIC}


class Evaluator:
    """Takes only expressions that read no state, and that have passed the depth limit."""

    def __init__(self, kinds: "Kinds") -> None:
        self._kinds = kinds
        self._work = 0
        self._known: dict[x.Define | x.Fact, Value] = {}

    def evaluate(self, expr: x.Expr) -> Value:
        value: Value = expr.value if isinstance(expr, x.Constant) else self._value(expr, {})
        return value

    def _spend(self, steps: int, span: Span) -> None:
        self._work += steps
        if self._work > MAX_CONSTANT_WORK:
            message = f"constants take more than the limit of {MAX_CONSTANT_WORK:,} steps"
            fail(message, span, "write the value itself, or a formula with no long sum")

    def _value(self, expr: x.Expr, bound: Bindings) -> Any:
        self._spend(1, expr.span)
        match expr:
            case x.Constant():
                return expr.value
            case x.Name():
                return bound[expr.variable]
            case x.AllOf():
                self._spend(expr.kind.size // _MEMBERS_A_STEP, expr.span)
                return frozenset(range(expr.kind.size))
            case x.Apply(op=Op.SIZE, operands=(x.AllOf(kind=kind),)):
                return kind.size
            case x.Apply():
                return self._apply(expr, [self._value(part, bound) for part in expr.operands])
            case x.And():
                return self._value(expr.left, bound) and self._value(expr.right, bound)
            case x.Or():
                return self._value(expr.left, bound) or self._value(expr.right, bound)
            case x.If():
                holds = self._value(expr.condition, bound)
                return self._value(expr.then if holds else expr.otherwise, bound)
            case x.Let():
                value = self._value(expr.value, bound)
                return self._value(expr.body, {**bound, expr.variable: value})
            case x.Fold():
                return _in_range(self._fold(expr, bound), expr)
            case x.Flood(source=x.Expr(type=SetOf(kind))):
                return follow(
                    kind,
                    self._value(expr.source, bound),
                    lambda member: self._value(expr.neighbours, {**bound, expr.variable: member}),
                    self._value(expr.goal, bound) if expr.goal else None,
                )
        assert isinstance(expr, x.Call)
        if expr.subject or expr.arguments:
            return self._call(expr, bound)
        if expr.callee not in self._known:
            self._known[expr.callee] = self._call(expr, bound)
        return self._known[expr.callee]

    def _call(self, call: x.Call, bound: Bindings) -> Any:
        callee = call.callee
        inner = {}
        if callee.subject and call.subject:
            inner[callee.subject] = self._value(call.subject, bound)
        arguments = [self._value(argument, bound) for argument in call.arguments]
        if None in inner.values():
            return empty_value(call.type)
        for parameter, argument in zip(callee.parameters, arguments, strict=True):
            if (bounds := parameter.bounds) and not bounds.low <= argument <= bounds.high:
                message = f"{argument} is outside the range of `{parameter.variable.name}`"
                fail(message, call.span, f"it takes {bounds.low} to {bounds.high}")
            inner[parameter.variable] = argument
        body = callee.body if isinstance(callee, x.Define) else callee.rows.get((*inner.values(),))
        return self._value(body, inner) if body else empty_value(call.type)

    def _fold(self, fold: x.Fold, bound: Bindings) -> Any:
        source = self._value(fold.source, bound)
        members = sorted(source) if isinstance(source, frozenset) else source
        values = []
        for member in members:
            value = self._value(fold.body, {**bound, fold.variable: member})
            if fold.kind is (FoldKind.SOME if value else FoldKind.EVERY):
                return value
            values.append(value)
        match fold.kind:
            case FoldKind.SOME | FoldKind.EVERY:
                return fold.kind is FoldKind.EVERY
            case FoldKind.UNION:
                return frozenset().union(*values)
            case FoldKind.WHERE:
                kept = [member for member, holds in zip(members, values, strict=True) if holds]
                return frozenset(kept) if isinstance(fold.type, SetOf) else tuple(kept)
            case FoldKind.MAP:
                return tuple(values)
            case FoldKind.MIN | FoldKind.MAX:
                best = min if fold.kind is FoldKind.MIN else max
                return best(values, default=empty_value(fold.type))
        total: Any = empty_value(fold.type)
        for value in values:  # not `sum`, which would compensate for rounding
            total = _in_range(total + value, fold)
        return total

    def _apply(self, expr: x.Apply, operands: list[Any]) -> Any:
        members = sum(len(operand) for operand in operands if isinstance(operand, frozenset))
        if expr.op not in (Op.IN, Op.SIZE):
            self._spend(members // _MEMBERS_A_STEP, expr.span)
        if expr.op in _OF_OPERANDS:
            try:
                return _in_range(_OF_OPERANDS[expr.op](*operands), expr)
            except ZeroDivisionError:
                fail("division by zero", expr.span, "check the divisor")
            except ValueError:
                if expr.op is Op.POWER:
                    fail("a negative power", expr.span, "for a fraction, divide: `1 / X power(N)`")
                fail("a negative number has no `sqrt`", expr.span, "take its `abs` first")
        if expr.op in DISTANCES and None in operands:
            fail("there is no distance from or to `nothing`", expr.span, "name two squares")
        if operands[0] is None:
            return empty_value(expr.type)
        subject = expr.operands[0].type
        assert isinstance(subject, ObjectOf)
        if expr.op in OF_AN_OBJECT:
            return OF_AN_OBJECT[expr.op](operands[0], subject.kind)
        if expr.op is Op.SQUARES:
            return frozenset(self._kinds.lines_of(subject.kind).squares[operands[0]])
        result = OF_A_CELL[expr.op](self._kinds.grid(expr.span), *operands)
        if isinstance(result, frozenset):
            self._spend(len(result), expr.span)
        return result


def _in_range(value: Any, expr: x.Expr) -> Any:
    if (expr.type is Scalar.WHOLE and not WHOLE_MIN <= value <= WHOLE_MAX) or (
        expr.type is Scalar.DECIMAL and not math.isfinite(value)
    ):
        fail("this overflows", expr.span, "whole numbers and decimals have 64 bits")
    return value
