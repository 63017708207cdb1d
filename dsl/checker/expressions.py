"""Checks an expression: gives each node its type, and makes every widening explicit."""

import math
from collections.abc import Callable
from typing import Any, NoReturn

from attrs import evolve

from solworld.dsl.checker import operators
from solworld.dsl.checker.chains import check_chain
from solworld.dsl.checker.scope import Scope, use
from solworld.dsl.checker.trees import first_that_holds, fold, negation
from solworld.dsl.checker.widening import (
    DECIMAL,
    TRUTH,
    WHOLE,
    Term,
    as_number,
    as_set,
    as_source,
    as_whole,
    empty,
    has_no_kind,
    member_type,
    mismatch,
    unify,
)
from solworld.dsl.hints import check_each, fail
from solworld.dsl.model import expressions as x
from solworld.dsl.model.expressions import Expr, FoldKind, Op, Variable
from solworld.dsl.model.types import (
    NO_KIND,
    WHOLE_MAX,
    WHOLE_MIN,
    NumbersOf,
    ObjectOf,
    Scalar,
    SetOf,
)
from solworld.dsl.syntax import nodes

_AFTERWARDS_PLACES = "an action's `if`, `rule … requires`, `urgent` and move heuristics"


def checker_for(node: nodes.Expression) -> Callable[[Scope, Any], Term]:
    return _CHECKERS[type(node)]


def _name(scope: Scope, node: nodes.Name) -> Expr:
    if node.text in scope.names:
        return use(scope.names[node.text], node.span)
    found = scope.kinds.find(node.text, node.span)
    return found or scope.kinds.refuse_unknown(node.text, node.span, scope.names)


def check_number(scope: Scope, node: nodes.Number) -> x.Constant:
    if isinstance(node.value, float):
        if not math.isfinite(node.value):
            fail("this number is too large for a decimal", node.span, "the largest is near 1.8e308")
        return x.Constant(DECIMAL, node.span, node.value)
    if not WHOLE_MIN <= node.value <= WHOLE_MAX:
        hint = f"the largest is {WHOLE_MAX}; add `.0` to make it a decimal"
        fail("this number overflows 64 bits", node.span, hint)
    return x.Constant(WHOLE, node.span, node.value)


def _keyword(scope: Scope, node: nodes.Keyword) -> Expr:
    if node.text == "nothing":
        return empty(ObjectOf(NO_KIND), node.span)
    if node.text in ("yes", "no"):
        return x.Constant(TRUTH, node.span, node.text == "yes")
    variable = scope.it if node.text == "it" else scope.each
    return use(variable or _refuse_unbound(scope, node), node.span)


def _refuse_unbound(scope: Scope, node: nodes.Keyword) -> NoReturn:
    if node.text == "it":
        hint = "give the sentence a subject, or name an object; `turn` is the player to act"
        hint = "the square or member in question is `each`" if scope.each else hint
        fail(f"`{node.span.text}` means the subject, and here there is none", node.span, hint)
    hint = "it is the member in `SET where COND`, or a symbol's square; a binder has its own name"
    fail("`each` means nothing here", node.span, hint)


def _braces(scope: Scope, node: nodes.Braces) -> Expr:
    if not node.members:
        return empty(SetOf(NO_KIND), node.span)
    members = check_each(scope.value, node.members)
    for member in members:
        if isinstance(member.type, NumbersOf):
            mismatch(member, "one number", "a range needs no braces: `1 to 7`")
    members = unify(members, "a set's members")
    if not isinstance(members[0].type, Scalar):
        return operators.unite([as_set(member) for member in members], node.span)
    numbers = tuple(as_number(member) for member in members)
    assert isinstance(numbers[0].type, Scalar)
    return x.Apply(NumbersOf(numbers[0].type), node.span, Op.LIST, numbers)


def _brackets(scope: Scope, node: nodes.Brackets) -> Term:
    return scope.term(node.inner)


def _prefix(scope: Scope, node: nodes.Prefix) -> Expr:
    if node.operator == "not":
        return negation(scope.truth(node.operand), node.span)
    if node.operator == "afterwards":
        if scope.no_afterwards:
            fail(scope.no_afterwards, node.span, f"it stands, once, only in {_AFTERWARDS_PLACES}")
        inside = evolve(scope, no_afterwards="`afterwards` cannot be nested")
        return x.Afterwards(TRUTH, node.span, inside.truth(node.operand))
    if isinstance(node.operand, nodes.Number):
        return check_number(scope, nodes.Number(node.span, -node.operand.value))
    operand = as_number(scope.term(node.operand))
    return x.Apply(operand.type, node.span, Op.NEGATE, (operand,))


def _selection(scope: Scope, node: nodes.Selection) -> Expr:
    source = scope.source(node.source)
    each = Variable("each", member_type(source))
    condition = evolve(scope, each=each).truth(node.condition)
    return fold(source.type, node.span, FoldKind.WHERE, each, source, condition)


def _range(scope: Scope, node: nodes.Range) -> Expr:
    ends = as_whole(scope.term(node.low)), as_whole(scope.term(node.high))
    return x.Apply(NumbersOf(WHOLE), node.span, Op.RANGE, ends)


def _conditional(scope: Scope, node: nodes.Conditional) -> Expr:
    cases = [node]
    while isinstance(last := cases[-1].otherwise, nodes.Conditional):
        cases.append(last)
    guards = check_each(scope.truth, [case.condition for case in cases])
    branches = check_each(scope.value, [*(case.then for case in cases), last])
    *values, otherwise = unify(branches, "the branches of `if`")
    if has_no_kind(otherwise.type):
        return empty(otherwise.type, node.span)
    return first_that_holds(list(zip(guards, values, strict=True)), otherwise, node.span)


def _let(scope: Scope, node: nodes.Let) -> Expr:
    value = scope.value(node.value)
    variable = Variable(node.name.text, value.type)
    body = scope.binding(node.name, variable).value(node.body)
    if has_no_kind(value.type) or has_no_kind(body.type):
        return body
    return x.Let(body.type, node.span, variable, value, body)


def _binder(scope: Scope, node: nodes.Binder) -> Expr:
    kind = FoldKind[node.keyword.upper()]
    may_stop_early = kind in (FoldKind.SOME, FoldKind.EVERY)
    source = as_source(scope.term(node.source)) if may_stop_early else scope.source(node.source)
    variable = Variable(node.name.text, member_type(source))
    inside = scope.binding(node.name, variable)
    if may_stop_early:
        body = inside.truth(node.body)
    elif kind is FoldKind.UNION:
        body = as_set(inside.term(node.body))
    else:
        _refuse_unclear_body(node)
        body = as_number(inside.term(node.body))
    return fold(body.type, node.span, kind, variable, source, body)


def _refuse_unclear_body(node: nodes.Binder) -> None:
    body = node.body
    signs = [body.operator] if isinstance(body, nodes.Comparison) else []
    if isinstance(body, nodes.Arithmetic):
        signs = [sign for sign in body.operators if sign.text in ("+", "-")]
    for sign in signs:
        start = f"{node.keyword} {node.name.text} in …:"
        message = f"it is unclear whether this `{sign.text}` is inside the `{node.keyword}`"
        hint = f"add brackets: `{start} (A {sign.text} B)` or `({start} A) {sign.text} B`"
        fail(message, sign.span, hint)


_CHECKERS: dict[type[nodes.Expression], Callable[[Scope, Any], Term]] = {
    nodes.Name: _name,
    nodes.Number: check_number,
    nodes.Keyword: _keyword,
    nodes.Braces: _braces,
    nodes.Brackets: _brackets,
    nodes.Chain: check_chain,
    nodes.Prefix: _prefix,
    nodes.Logic: operators.check_logic,
    nodes.Arithmetic: operators.check_arithmetic,
    nodes.Comparison: operators.check_comparison,
    nodes.Selection: _selection,
    nodes.Range: _range,
    nodes.Conditional: _conditional,
    nodes.Let: _let,
    nodes.Binder: _binder,
}
