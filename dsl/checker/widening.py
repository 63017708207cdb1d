"""Types: which is the wider, how a value comes to serve as another, and what to say if not."""

from collections.abc import Sequence
from typing import NoReturn, TypeAlias

from attrs import frozen

from solworld.dsl.hints import fail, quoted
from solworld.dsl.model.expressions import (
    Apply,
    Constant,
    Expr,
    Fold,
    FoldKind,
    Name,
    Op,
    Variable,
)
from solworld.dsl.model.types import (
    NO_KIND,
    NumbersOf,
    ObjectOf,
    Scalar,
    SetOf,
    Type,
    empty_value,
)
from solworld.dsl.source import Span

TRUTH, WHOLE, DECIMAL = Scalar.TRUTH, Scalar.WHOLE, Scalar.DECIMAL
_NARROWEST_FIRST = (TRUTH, WHOLE, DECIMAL)


@frozen(eq=False)
class Mapped:
    """A property taken of a set: one object, number or truth a member, repeats and all."""

    span: Span
    variable: Variable
    source: Expr
    body: Expr


Term: TypeAlias = Expr | Mapped


def has_no_kind(type_: Type) -> bool:
    return isinstance(type_, ObjectOf | SetOf) and type_.kind is NO_KIND


def empty(type_: Type, span: Span) -> Constant:
    return Constant(type_, span, empty_value(type_))


def member_type(source: Expr) -> Type:
    if isinstance(source.type, NumbersOf):
        return source.type.element
    assert isinstance(source.type, SetOf)
    return ObjectOf(source.type.kind)


def describe_type(type_: Type) -> str:
    match type_:
        case ObjectOf(kind):
            return "`nothing`" if kind is NO_KIND else f"one {kind.name}"
        case SetOf(kind):
            return "an empty set" if kind is NO_KIND else f"a set of {kind.name}"
        case NumbersOf():
            return "several numbers"
    return f"a {type_.value}"


def describe(term: Term) -> str:
    if isinstance(term, Mapped):
        return f"{describe_type(term.body.type)} for each member of a set"
    return describe_type(term.type)


def mismatch(term: Term, wanted: str, hint: str) -> NoReturn:
    message = f"{quoted(term.span.text)} is {describe(term)}, but {wanted} is wanted here"
    fail(message, term.span, hint)


def settle(term: Term) -> Expr:
    """A property of a set as one value: objects fold to a set, and the rest become numbers."""
    if not isinstance(term, Mapped):
        return term
    if isinstance(term.body.type, ObjectOf):
        body = as_set(term.body)
        return Fold(body.type, term.span, FoldKind.UNION, term.variable, term.source, body)
    body = as_number(term.body)
    assert isinstance(body.type, Scalar)
    return Fold(NumbersOf(body.type), term.span, FoldKind.MAP, term.variable, term.source, body)


def wider(first: Type, second: Type) -> Type | None:
    """The narrowest type that both can serve as, if there is one."""
    if isinstance(first, Scalar) and isinstance(second, Scalar):
        return max(first, second, key=_NARROWEST_FIRST.index)
    if isinstance(first, ObjectOf | SetOf) and isinstance(second, ObjectOf | SetOf):
        if NO_KIND not in (first.kind, second.kind) and first.kind is not second.kind:
            return None
        kind = second.kind if first.kind is NO_KIND else first.kind
        both_objects = isinstance(first, ObjectOf) and isinstance(second, ObjectOf)
        return ObjectOf(kind) if both_objects else SetOf(kind)
    numbers, other = (first, second) if isinstance(first, NumbersOf) else (second, first)
    if not isinstance(numbers, NumbersOf):
        return None
    if isinstance(other, NumbersOf):
        return other if other.element is DECIMAL else numbers
    return numbers if other == SetOf(NO_KIND) else None


def unify(values: Sequence[Expr], what: str) -> list[Expr]:
    """The values, widened to one type. `what` says what they are: "the sides of `=`"."""
    type_, example = values[0].type, values[0]
    for value in values[1:]:
        both = wider(type_, value.type)
        if both is None:
            message = (
                f"{what} differ in type: {quoted(example.span.text)} is {describe(example)}, "
                f"but {quoted(value.span.text)} is {describe(value)}"
            )
            fail(message, value.span, _hint(value, type_))
        if both != type_:
            type_, example = both, value
    return [widen(value, type_) for value in values]


def widen(expr: Expr, type_: Type) -> Expr:
    """`type_` must be at least as wide as the expression's."""
    if expr.type == type_:
        return expr
    span = expr.span
    if has_no_kind(expr.type):
        return empty(type_, span)
    if isinstance(type_, NumbersOf):
        number = Variable("each", WHOLE)
        body = widen(Name(WHOLE, span, number), DECIMAL)
        return Fold(type_, span, FoldKind.MAP, number, expr, body)
    if isinstance(expr, Constant):
        if expr.value is None:
            return empty(type_, span)
        assert isinstance(expr.value, int)
        if isinstance(type_, SetOf):
            return Constant(type_, span, frozenset({expr.value}))
        return Constant(type_, span, int(expr.value) if type_ is WHOLE else float(expr.value))
    if isinstance(type_, SetOf):
        return Apply(type_, span, Op.TO_SET, (expr,))
    if type_ is WHOLE:
        return Apply(WHOLE, span, Op.TO_WHOLE, (expr,))
    return Apply(DECIMAL, span, Op.TO_DECIMAL, (widen(expr, WHOLE),))


def convert(term: Term, type_: Type) -> Expr:
    """For a state's value or an argument, where a truth does not serve as a number."""
    expr = settle(term)
    if wider(expr.type, type_) != type_ or (expr.type is TRUTH and type_ is not TRUTH):
        mismatch(term, describe_type(type_), _hint(term, type_))
    return widen(expr, type_)


def as_truth(term: Term) -> Expr:
    return convert(term, TRUTH)


def as_number(term: Term) -> Expr:
    """A whole number or a decimal; a truth serves as 1 or 0."""
    if isinstance(term, Mapped) or not isinstance(term.type, Scalar):
        mismatch(term, "a number", _hint(term, DECIMAL))
    return widen(term, WHOLE) if term.type is TRUTH else term


def as_whole(term: Term) -> Expr:
    return convert(as_number(term), WHOLE)


def as_set(term: Term) -> Expr:
    expr = settle(term)
    if not isinstance(expr.type, ObjectOf | SetOf):
        mismatch(term, "a set of objects", _hint(term, SetOf(NO_KIND)))
    return widen(expr, SetOf(expr.type.kind))


def as_source(term: Term) -> Expr:
    """What a binder, `where` or parameter runs over: a set or numbers."""
    expr = settle(term)
    if isinstance(expr.type, Scalar):
        hint = "write a range, `1 to N`, or a list, `{N}`"
        if expr.type is TRUTH:
            hint = "pick members with `SET where COND`, and bracket a `where` that comes before it"
        mismatch(term, "a set or a range", hint)
    return expr if isinstance(expr.type, NumbersOf) else as_set(expr)


def _hint(term: Term, wanted: Type) -> str:
    found = term.body.type if isinstance(term, Mapped) else term.type
    several = isinstance(term, Mapped) or isinstance(found, SetOf | NumbersOf)
    of_objects = isinstance(found, ObjectOf | SetOf)
    if wanted is TRUTH:
        if several:
            return "ask `some X in SET: …` or `every X in SET: …`, or compare a set with `!= {}`"
        if isinstance(term, Constant):
            return "for one of several values, write `X in {A, B}`; for a truth, `yes` or `no`"
        return f"compare it, as in `… != {'nothing' if of_objects else '0'}`"
    if isinstance(wanted, Scalar):
        if of_objects:
            return "count a set with `size`" if several else "an object's place is its `number`"
        if several:
            return "take their `sum`, `min` or `max`"
        if found is TRUTH:
            return "write `if … then 1 else 0`"
        return "`/` gives a decimal, which no state or range takes; `div` gives a whole number"
    if isinstance(wanted, NumbersOf):
        return "numbers are written `1 to 7` or `{3, 5}`"
    if not of_objects:
        if several:
            return "numbers take only `sum`, `min`, `max`, `size`, `in`, `where` and binders"
        if isinstance(wanted, SetOf) and wanted.kind is not NO_KIND:
            return "count a set with `size`; the empty set is `{}`"
        return "name an object or a set; `KIND at(N)` is the object in place N"
    if wider(found, wanted) is None:
        return "objects of different kinds never mix: check the names and their order"
    return "pick one member with `first`, or go through them with `some`, `every` or `for`"
