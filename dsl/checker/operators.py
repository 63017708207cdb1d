"""Logic, comparisons, and the operators of numbers and sets."""

from collections.abc import Sequence
from itertools import groupby

from solworld.dsl.checker.scope import Scope
from solworld.dsl.checker.trees import (
    LONG_SERIES,
    between,
    compare,
    connect,
    fold,
    negation,
    sharing,
)
from solworld.dsl.checker.widening import (
    DECIMAL,
    TRUTH,
    WHOLE,
    Mapped,
    Term,
    as_number,
    as_set,
    describe,
    empty,
    has_no_kind,
    member_type,
    mismatch,
    settle,
    unify,
    widen,
)
from solworld.dsl.hints import check_each, fail, quoted
from solworld.dsl.model import expressions as x
from solworld.dsl.model.expressions import Expr, FoldKind, Op, Variable
from solworld.dsl.model.types import NO_KIND, NumbersOf, ObjectOf, Scalar, SetOf
from solworld.dsl.source import Span
from solworld.dsl.syntax import nodes

_OF_NUMBERS = {
    "+": Op.ADD,
    "-": Op.SUBTRACT,
    "*": Op.MULTIPLY,
    "/": Op.DIVIDE,
    "div": Op.DIV,
    "mod": Op.MOD,
}
_OF_SETS = {"|": Op.UNION, "&": Op.INTERSECTION, "-": Op.DIFFERENCE}
_ORDERINGS = {"<": Op.LESS, "<=": Op.LESS_OR_EQUAL, ">": Op.GREATER, ">=": Op.GREATER_OR_EQUAL}


def check_logic(scope: Scope, node: nodes.Logic) -> Expr:
    for operand, sign in zip(node.operands, node.operators, strict=False):
        if _ends_in_afterwards(operand):
            word = sign.text
            message = f"it is unclear whether this `{word}` is inside the `afterwards`"
            hint = f"add brackets: `afterwards (A {word} B)` or `(afterwards A) {word} B`"
            fail(message, sign.span, hint)
    parts = check_each(scope.truth, node.operands)
    return connect(x.And if node.operators[0].text == "and" else x.Or, parts)


def _ends_in_afterwards(node: nodes.Expression) -> bool:
    while isinstance(node, nodes.Prefix | nodes.Run | nodes.Comparison):
        if isinstance(node, nodes.Prefix):
            if node.operator == "afterwards":
                return True
            node = node.operand
        else:
            node = node.operands[-1] if isinstance(node, nodes.Run) else node.right
    return False


def check_arithmetic(scope: Scope, node: nodes.Arithmetic) -> Expr:
    terms = check_each(scope.term, node.operands)
    signs = [sign.text for sign in node.operators]
    ends = [between(node.span, operand.span) for operand in node.operands[1:]]
    if signs[0] not in _OF_NUMBERS or (signs[0] == "-" and _holds_objects(terms[0])):
        return _combine_sets(terms, node.operators, ends)
    for sign in node.operators:
        if sign.text not in _OF_NUMBERS:
            hint = "numbers take `+ - * / div mod`, and truths `and` and `or`"
            fail(f"`{sign.text}` takes sets, but follows a number", sign.span, hint)
    if signs[0] == "+" and _holds_objects(terms[0]) and _holds_objects(terms[1]):
        mismatch(terms[0], "a number", "unite sets with `|`")
    numbers = check_each(as_number, terms)
    if len(numbers) > LONG_SERIES and signs[0] in "+-":
        return _long_sum(numbers, signs, node.span)
    result = numbers[0]
    for text, number, span in zip(signs, numbers[1:], ends, strict=True):
        result = _calculate(_OF_NUMBERS[text], result, number, span)
    return result


def _holds_objects(term: Term) -> bool:
    return isinstance(settle(term).type, ObjectOf | SetOf)


def _calculate(op: Op, left: Expr, right: Expr, span: Span) -> Expr:
    if op in (Op.DIV, Op.MOD):
        for operand in (left, right):
            if operand.type is DECIMAL:
                mismatch(operand, "a whole number", "`div` and `mod` take no decimals; `/` does")
    type_ = DECIMAL if op is Op.DIVIDE or DECIMAL in (left.type, right.type) else WHOLE
    return x.Apply(type_, span, op, (widen(left, type_), widen(right, type_)))


def _long_sum(numbers: Sequence[Expr], signs: Sequence[str], span: Span) -> Expr:
    """The same additions in the same order, but flat. Leading whole numbers add up as such."""
    signed = [
        x.Apply(number.type, number.span, Op.NEGATE, (number,)) if sign == "-" else number
        for sign, number in zip(["+", *signs], numbers, strict=True)
    ]
    whole = next((i for i, number in enumerate(signed) if number.type is DECIMAL), len(signed))
    if whole == len(signed):
        return _total(signed, WHOLE, span)
    leading = [_total(signed[:whole], WHOLE, span)] if whole > 1 else signed[:whole]
    return _total(leading + signed[whole:], DECIMAL, span)


def _total(numbers: Sequence[Expr], type_: Scalar, span: Span) -> Expr:
    listed = x.Apply(NumbersOf(type_), span, Op.LIST, tuple(widen(n, type_) for n in numbers))
    each = Variable("each", type_)
    return x.Fold(type_, span, FoldKind.SUM, each, listed, x.Name(type_, span, each))


def _combine_sets(
    terms: Sequence[Term], signs: Sequence[nodes.Token], ends: Sequence[Span]
) -> Expr:
    if isinstance(terms[0], Expr) and terms[0].type is TRUTH:
        mismatch(terms[0], "a set", "join truths with `and` and `or`")
    result, *others = unify(check_each(as_set, terms), f"the sides of `{signs[0].text}`")
    for sign in signs:
        if sign.text not in _OF_SETS:
            hint = "sets take `|`, `&` and `-`; count one with `size`"
            fail(f"`{sign.text}` takes numbers, but follows a set", sign.span, hint)
    if has_no_kind(result.type):
        return empty(result.type, ends[-1])
    steps = zip(signs, others, ends, strict=True)
    for op, group in groupby(steps, lambda step: _OF_SETS[step[0].text]):
        _, operands, spans = zip(*group, strict=True)
        if op is Op.UNION:
            result = unite([result, *operands], spans[-1])
        elif len(operands) > LONG_SERIES:
            rest = (unite if op is Op.DIFFERENCE else _intersect)(operands, spans[-1])
            result = x.Apply(result.type, spans[-1], op, (result, rest))
        else:
            for operand, span in zip(operands, spans, strict=True):
                result = x.Apply(result.type, span, op, (result, operand))
    return result


def unite(sets: Sequence[Expr], span: Span) -> Expr:
    type_ = sets[0].type
    values = [s.value for s in sets if isinstance(s, x.Constant) and isinstance(s.value, frozenset)]
    if len(values) == len(sets):
        return x.Constant(type_, span, frozenset[int]().union(*values))
    return sets[0] if len(sets) == 1 else x.Apply(type_, span, Op.UNION, tuple(sets))


def _intersect(sets: Sequence[Expr], span: Span) -> Expr:
    if len(sets) == 1:
        return sets[0]
    halves = _intersect(sets[: len(sets) // 2], span), _intersect(sets[len(sets) // 2 :], span)
    return x.Apply(sets[0].type, span, Op.INTERSECTION, halves)


def check_comparison(scope: Scope, node: nodes.Comparison) -> Expr:
    sign, span = node.operator.text, node.span
    if _is_open_ended(node.left):
        hint = "join two with `and`, or add brackets"
        if isinstance(node.left, nodes.Selection):
            hint += ": `(SET where COND) size > 2`"
        fail("comparisons don't chain", node.operator.span, hint)
    left, right = check_each(scope.term, (node.left, node.right))
    what = f"the sides of `{sign}`"
    if sign in _ORDERINGS:
        first, second = unify(check_each(as_number, (left, right)), what)
        return compare(_ORDERINGS[sign], first, second, span)
    if sign in ("within", "meets"):
        first, second = unify(check_each(as_set, (left, right)), what)
        if has_no_kind(first.type):
            return x.Constant(TRUTH, span, sign == "within")
        return compare(Op.WITHIN if sign == "within" else Op.MEETS, first, second, span)
    if sign in ("in", "not in"):
        membership = _membership(_single(left, sign), settle(right), span)
        return membership if sign == "in" else negation(membership, span)
    first, second = unify([_single(left, sign), _single(right, sign)], what)
    if has_no_kind(first.type):
        return x.Constant(TRUTH, span, sign == "=")
    return compare(Op.EQUAL if sign == "=" else Op.NOT_EQUAL, first, second, span)


def _is_open_ended(node: nodes.Expression) -> bool:
    """Such a form stops short of a comparison only when it has just taken in another."""
    while isinstance(node, nodes.Run | nodes.Range | nodes.Prefix):
        if isinstance(node, nodes.Prefix):
            if node.operator != "-":
                return True
            node = node.operand
        else:
            node = node.operands[-1] if isinstance(node, nodes.Run) else node.high
    return isinstance(node, nodes.Conditional | nodes.Let | nodes.Binder | nodes.Selection)


def _single(term: Term, sign: str) -> Expr:
    if isinstance(term, Mapped) or isinstance(term.type, NumbersOf):
        others = "`within` or `meets`" if _holds_objects(term) else "`sum`, `min` or `max`"
        message = f"{quoted(term.span.text)} is {describe(term)}, so `{sign}` is unclear"
        fail(message, term.span, f"say which you mean, with `every`, `some`, {others}")
    return term


def _membership(member: Expr, source: Expr, span: Span) -> Expr:
    if isinstance(member.type, SetOf):
        hint = "for all its members write `within`, and for any of them `meets`"
        mismatch(member, "one object", hint)
    if isinstance(member.type, Scalar):
        return _among_numbers(as_number(member), source, span)
    _, members = unify([member, as_set(source)], "the sides of `in`")
    assert isinstance(members.type, SetOf)
    if has_no_kind(members.type):
        return empty(TRUTH, span)
    return compare(Op.IN, widen(member, ObjectOf(members.type.kind)), members, span)


def _among_numbers(number: Expr, source: Expr, span: Span) -> Expr:
    if source.type == SetOf(NO_KIND):
        return empty(TRUTH, span)
    if not isinstance(source.type, NumbersOf):
        mismatch(source, "a range or list of numbers", "write `N in 1 to 7` or `N in {3, 5}`")
    if isinstance(source, x.Apply) and source.op is Op.RANGE and number.type is WHOLE:
        low, high = source.operands
        return sharing(
            number,
            lambda n: x.And(
                TRUTH,
                span,
                compare(Op.GREATER_OR_EQUAL, n, low, span),
                compare(Op.LESS_OR_EQUAL, n, high, span),
            ),
        )
    each = Variable("each", member_type(source))

    def search(wanted: Expr) -> Expr:
        left, right = unify([x.Name(each.type, span, each), wanted], "the sides of `in`")
        return fold(TRUTH, span, FoldKind.SOME, each, source, compare(Op.EQUAL, left, right, span))

    return sharing(number, search)
