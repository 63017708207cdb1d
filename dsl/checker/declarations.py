"""Checks the sentences that declare one property: a state, a fact, a define or a goal."""

from collections.abc import Sequence
from typing import Any

from attrs import evolve, frozen

from solworld.dsl.checker.scope import Scope
from solworld.dsl.checker.trees import first_that_holds
from solworld.dsl.checker.widening import (
    TRUTH,
    WHOLE,
    convert,
    describe_type,
    empty,
    unify,
    wider,
)
from solworld.dsl.hints import (
    check_each,
    counted,
    fail,
    listing,
    place_of,
    quoted,
    suggest,
    warning,
)
from solworld.dsl.limits import MAX_RANGE_WIDTH
from solworld.dsl.model import expressions as x
from solworld.dsl.model.expressions import Expr, Parameter, Variable
from solworld.dsl.model.types import Bounds, Kind, ObjectOf, SetOf, Type, Value
from solworld.dsl.syntax import nodes

_NAMED_TYPES = {"truth": TRUTH, "number": WHOLE}
_TYPES = "a type is a `Kind`, `set of Kind`, a range `A to B` or `truth`"

Parameterised = nodes.Define | nodes.Fact | nodes.NamedEffect


@frozen
class CheckedProperty:
    target: x.StateVariable | x.Define | x.Fact
    type: Type


def check_property(
    scope: Scope, kind: Kind | None, sentences: Sequence[Any], state_index: int
) -> CheckedProperty:
    """The sentences are all of one sort, in the order written."""
    first = sentences[0]
    name = first.name.text
    if isinstance(first, nodes.Clock):
        clock = x.StateVariable(name, state_index, None, WHOLE, None, True, first.span)
        return CheckedProperty(clock, WHOLE)
    if isinstance(first, nodes.State):
        type_, bounds = _stored_type(scope, first.type)
        state = x.StateVariable(name, state_index, kind, type_, bounds, False, first.span)
        return CheckedProperty(state, type_)
    inside = evolve(scope, it=Variable("it", ObjectOf(kind))) if kind else scope
    callee: x.Define | x.Fact
    if isinstance(first, nodes.Fact):
        callee = _fact(inside, sentences)
    elif isinstance(first, nodes.PartFact):
        callee = _part_fact(inside, first)
    elif isinstance(first, nodes.Goal):
        callee = scope.context.check_goal(sentences)
    else:
        callee = _define(inside, sentences)
    scope.context.analyser.declare(callee)
    value = callee.body if isinstance(callee, x.Define) else next(iter(callee.rows.values()))
    return CheckedProperty(callee, value.type)


def check_setting(scope: Scope, own: CheckedProperty, node: nodes.Expression) -> CheckedProperty:
    """The value that `--set` gives in place of the world's own."""
    name = own.target.name
    value = scope.value(node)
    if wider(own.type, value.type) is None or (value.type is TRUTH) != (own.type is TRUTH):
        message = f"`{name}` is {describe_type(own.type)}, not {describe_type(value.type)}"
        fail(message, node.span, f"it is declared at {place_of(own.target.span)}")
    _, value = unify([empty(own.type, node.span), value], "values")
    scope.context.analyser.require_constant(value, "a setting")
    define = x.Define(name, None, (), value, own.target.span)
    scope.context.analyser.declare(define)
    return CheckedProperty(define, value.type)


def _stored_type(
    scope: Scope, node: nodes.SetType | nodes.Expression
) -> tuple[Type, Bounds | None]:
    type_, bounds = _type(scope, node)
    if type_ is WHOLE and bounds is None:
        fail("a stored number needs its range", node.span, "write, for instance, `0 to 100`")
    if bounds and bounds.high - bounds.low > MAX_RANGE_WIDTH:
        message = f"this range is wider than the limit of {MAX_RANGE_WIDTH}"
        fail(message, node.span, "give the least and the most that play can reach")
    return type_, bounds


def _type(scope: Scope, node: nodes.SetType | nodes.Expression) -> tuple[Type, Bounds | None]:
    while isinstance(node, nodes.Brackets):
        node = node.inner
    match node:
        case nodes.SetType():
            return SetOf(scope.kinds.named(node.kind)), None
        case nodes.Name():
            return ObjectOf(scope.kinds.named(nodes.Token(node.span, "NAME", node.text))), None
        case nodes.Range():
            outside = scope.properties.scope
            low, high = (outside.whole_constant(end, "a range") for end in (node.low, node.high))
            if low > high:
                fail(f"the range {low} to {high} is empty", node.span, "put the lower end first")
            return WHOLE, Bounds(low, high)
    word = node.span.text
    if word not in _NAMED_TYPES:
        fail(f"{quoted(word)} is not a type", node.span, _type_hint(node))
    return _NAMED_TYPES[word], None


def _type_hint(node: nodes.Expression) -> str:
    word = node.span.text
    if word in ("bool", "boolean", "flag", "yes or no", "yes", "no"):
        return "yes or no is a `truth`"
    if word in ("int", "integer") or isinstance(node, nodes.Number | nodes.Arithmetic):
        return "a whole number's type is its range, as in `0 to 9`"
    if isinstance(node, nodes.Comparison):
        return "the first value follows `initially`"
    if isinstance(node, nodes.Braces):
        return "declare these objects as a `kind`, and name the kind here"
    if word.endswith(" or nothing"):
        return "name just the kind: it may always be `nothing`"
    return suggest(word, _NAMED_TYPES, _TYPES)


def check_parameters(scope: Scope, sentences: Sequence[Parameterised]) -> tuple[Parameter, ...]:
    """The parameters that all the sentences share, whatever each calls them."""
    first = sentences[0]
    typed = check_each(lambda s: [_type(scope, p.type) for p in s.parameters], sentences)
    for sentence, types in zip(sentences, typed, strict=True):
        if [type_ for type_, _ in types] != [type_ for type_, _ in typed[0]]:
            message = f"the sentences for `{first.name.text}` differ in their parameters"
            hint = f"give it the same types as at {place_of(first.span)}, or another name"
            fail(message, sentence.name.span, hint)
    return tuple(
        Parameter(Variable(node.name.text, column[0][0]), _hull([bounds for _, bounds in column]))
        for node, column in zip(first.parameters, zip(*typed, strict=True), strict=True)
    )


def _hull(ranges: Sequence[Bounds | None]) -> Bounds | None:
    known = [bounds for bounds in ranges if bounds]
    if len(known) < len(ranges):
        return None
    return Bounds(min(bounds.low for bounds in known), max(bounds.high for bounds in known))


def with_parameters(
    scope: Scope, sentence: Parameterised, parameters: Sequence[Parameter]
) -> Scope:
    for node, parameter in zip(sentence.parameters, parameters, strict=True):
        scope = scope.binding(node.name, parameter.variable)
    return scope


def _define(scope: Scope, sentences: Sequence[nodes.Define]) -> x.Define:
    name, span = sentences[0].name.text, sentences[0].span
    parameters = check_parameters(scope, sentences)

    def clause(sentence: nodes.Define) -> tuple[Expr | None, Expr]:
        inside = with_parameters(scope, sentence, parameters)
        value = inside.value(sentence.value)
        return inside.truth(sentence.guard) if sentence.guard else None, value

    clauses = check_each(clause, sentences)
    values = unify([value for _, value in clauses], f"the clauses of `{name}`")
    cases: list[tuple[Expr, Expr]] = []
    otherwise: Expr = empty(values[0].type, span)
    for index, ((guard, _), value) in enumerate(zip(clauses, values, strict=True)):
        if guard is None:
            otherwise = value
            _warn_of_hidden(scope, sentences[index], sentences[index + 1 :])
            break
        cases.append((guard, value))
    return x.Define(name, scope.it, parameters, first_that_holds(cases, otherwise, span), span)


def _warn_of_hidden(scope: Scope, clause: nodes.Define, hidden: Sequence[nodes.Define]) -> None:
    if not hidden:
        return
    included = hidden[0].span.source is not clause.span.source
    message = (
        f"this clause of `{clause.name.text}` has no `when`, so it hides the "
        f"{'included' if included else 'later'} one at {place_of(hidden[0].span)}"
    )
    hint = "add `when COND` to replace only some cases; the first clause that holds is the one used"
    scope.context.warnings.append(warning(message, clause.name.span, hint))


def _fact(scope: Scope, sentences: Sequence[nodes.Fact]) -> x.Fact:
    name = sentences[0].name.text
    parameters = check_parameters(scope, sentences)
    columns = ([Parameter(scope.it)] if scope.it else []) + list(parameters)
    scopes = check_each(lambda sentence: with_parameters(scope, sentence, parameters), sentences)

    def check_row(item: tuple[Scope, nodes.Row]) -> tuple[tuple[Value, ...], Expr]:
        inside, row = item
        return _keys(scope.properties.scope, row, columns), inside.value(row.value)

    written = [
        (s, row) for s, sentence in zip(scopes, sentences, strict=True) for row in sentence.rows
    ]
    checked = check_each(check_row, written)
    values = unify([value for _, value in checked], f"the rows of `{name}`")
    rows: dict[tuple[Value, ...], Expr] = {}
    for (_, row), (keys, _), value in zip(written, checked, values, strict=True):
        earlier = rows.setdefault(keys, value)
        if earlier is not value and earlier.span.source is row.span.source:
            message = f"this row of `{name}` repeats the keys of line {earlier.span.line}"
            scope.context.warnings.append(warning(message, row.span, "the first is used: drop one"))
    return x.Fact(name, scope.it, parameters, rows, sentences[0].span)


def _part_fact(scope: Scope, sentence: nodes.PartFact) -> x.Fact:
    """The first part varies fastest."""
    first, second = map(scope.kinds.named, sentence.parts)
    part = (first, second)[sentence.place]
    values = [x.Constant(ObjectOf(part), sentence.span, index) for index in range(part.size)]
    rows: dict[tuple[Value, ...], Expr] = {
        (index,): values[(index % first.size, index // first.size)[sentence.place]]
        for index in range(first.size * second.size)
    }
    return x.Fact(sentence.name.text, scope.it, (), rows, sentence.span)


def _keys(scope: Scope, row: nodes.Row, columns: Sequence[Parameter]) -> tuple[Value, ...]:
    if len(row.keys) != len(columns):
        message = f"this row has {counted(len(row.keys), 'key')}, but needs {len(columns)}"
        names = listing(column.variable.name for column in columns)
        hint = f"give one key each for {names}, and put commas between rows"
        fail(message, row.span, hint if columns else "write `fact NAME is VALUE.`")
    keys = []
    for node, column in zip(row.keys, columns, strict=True):
        key = scope.evaluate(convert(scope.term(node), column.variable.type), "a key")
        bounds = column.bounds
        if bounds and isinstance(key, int) and not bounds.low <= key <= bounds.high:
            message = f"the key {key} is outside the range of `{column.variable.name}`"
            fail(message, node.span, f"it takes {bounds.low} to {bounds.high}")
        keys.append(key)
    return tuple(keys)
