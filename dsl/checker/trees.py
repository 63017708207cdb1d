"""Builds long series of operands as shallow trees, since engines recurse on depth."""

from collections.abc import Callable, Sequence

from solworld.dsl.checker.widening import TRUTH, empty, has_no_kind
from solworld.dsl.model import expressions as x
from solworld.dsl.model.expressions import Expr, FoldKind, Op, Variable
from solworld.dsl.model.types import Type
from solworld.dsl.source import Span

# A series no longer than this is nested plainly, in the order written.
LONG_SERIES = 16


def between(first: Span, last: Span) -> Span:
    if first.source is not last.source or last.end < first.start:
        return first
    return Span(first.source, first.start, last.end)


def connect(connective: type[x.And] | type[x.Or], parts: Sequence[Expr]) -> Expr:
    if len(parts) == 1:
        return parts[0]
    middle = (len(parts) + 1) // 2
    left, right = connect(connective, parts[:middle]), connect(connective, parts[middle:])
    return connective(TRUTH, between(left.span, right.span), left, right)


def first_that_holds(cases: Sequence[tuple[Expr, Expr]], otherwise: Expr, span: Span) -> Expr:
    """A chain of `If`s. A long one is halved by asking if any guard of its first half holds."""
    if len(cases) > LONG_SERIES:
        middle = len(cases) // 2
        in_first_half = connect(x.Or, [guard for guard, _ in cases[:middle]])
        first_half = first_that_holds(cases[: middle - 1], cases[middle - 1][1], span)
        second_half = first_that_holds(cases[middle:], otherwise, span)
        return x.If(otherwise.type, span, in_first_half, first_half, second_half)
    for guard, value in reversed(cases):
        otherwise = x.If(value.type, span, guard, value, otherwise)
    return otherwise


def fold(
    type_: Type, span: Span, kind: FoldKind, variable: Variable, source: Expr, body: Expr
) -> Expr:
    """A `Fold`, unless it is over `{}` or gives `{}`, which have no kind for an engine to use."""
    if has_no_kind(source.type) and kind is FoldKind.EVERY:
        return x.Constant(TRUTH, span, True)
    if has_no_kind(source.type) or has_no_kind(type_):
        return empty(type_, span)
    return x.Fold(type_, span, kind, variable, source, body)


def sharing(value: Expr, build: Callable[[Expr], Expr]) -> Expr:
    """What `build` makes of a value that it uses more than once, evaluated only once."""
    if isinstance(value, x.Name | x.Constant):
        return build(value)
    variable = Variable("shared", value.type)
    body = build(x.Name(value.type, value.span, variable))
    return x.Let(body.type, body.span, variable, value, body)


def compare(op: Op, left: Expr, right: Expr, span: Span) -> Expr:
    return x.Apply(TRUTH, span, op, (left, right))


def negation(condition: Expr, span: Span) -> Expr:
    return x.Apply(TRUTH, span, Op.NOT, (condition,))


def is_player(subject: Variable, player: int, span: Span) -> Expr:
    it = x.Name(subject.type, span, subject)
    return compare(Op.EQUAL, it, x.Constant(subject.type, span, player), span)
