"""Chains of properties, read left to right: `its opponent pieces worth sum`."""

from collections.abc import Sequence
from typing import NoReturn

from solworld.dsl.checker import built_ins
from solworld.dsl.checker.built_ins import arguments_of
from solworld.dsl.checker.properties import Entry
from solworld.dsl.checker.scope import Scope
from solworld.dsl.checker.trees import between, fold
from solworld.dsl.checker.widening import (
    WHOLE,
    Mapped,
    Term,
    convert,
    describe,
    empty,
    has_no_kind,
    member_type,
    mismatch,
    widen,
)
from solworld.dsl.diagnostics import InputError
from solworld.dsl.hints import CLOSE, fail, listing, nearest, quoted, suggest
from solworld.dsl.model import expressions as x
from solworld.dsl.model.expressions import Expr, FoldKind, Variable
from solworld.dsl.model.types import Kind, NumbersOf, ObjectOf, SetOf
from solworld.dsl.source import Span
from solworld.dsl.syntax import nodes
from solworld.dsl.syntax.tokens import RESERVED, SENTENCE_FORMS, starts_line

# Names from other languages, and how SOL says the same.
_BORROWED_WORDS = {
    "true": "write `yes`",
    "false": "write `no`",
    **dict.fromkeys(("none", "null", "nil"), "write `nothing`"),
    **dict.fromkeys(("count", "length", "len"), "count a set with `size`"),
    **dict.fromkeys(("x", "col"), "a square has a `column` and a `row`"),
    "y": "a square has a `column` and a `row`",
    **dict.fromkeys(
        ("neighbours", "neighbors", "adjacent"),
        "the neighbours of a square are its `step(Straight)` or `step(Direction)`",
    ),
    "distance": "it follows where the way starts: `From distance(each step(Direction), To)`",
    "follow": "it follows where the way starts: `From follow(each step(Direction))`",
    **dict.fromkeys(("pow", "exp"), "2 to the power N is `2 power(N)`"),
    "empty": "compare a set with `= {}`, and an object with `= nothing`",
    "random": "luck is a sentence of its own: `chance die N in 1 to 6 after roll then …`",
}


def check_chain(scope: Scope, node: nodes.Chain) -> Term:
    steps: Sequence[nodes.Step] = node.steps
    if node.head:
        term = scope.term(node.head)
    else:
        term, steps = _of_world(scope, steps[0]), steps[1:]
    for step in steps:
        term = _of_term(scope, term, step, between(node.span, step.span))
    return term


def _of_world(scope: Scope, step: nodes.Step) -> Expr:
    if entry := scope.properties.find(None, step.name.text):
        return _read(scope, entry, None, step, step.span)
    if step.name.text != "repetitions":
        _refuse_unknown(scope, None, step.name)
    arguments_of(scope, step, ())
    return x.Repetitions(WHOLE, step.span)


def _of_term(scope: Scope, term: Term, step: nodes.Step, span: Span) -> Term:
    name = step.name.text
    inner = term.body if isinstance(term, Mapped) else term
    if not isinstance(inner.type, ObjectOf | SetOf):
        if name not in built_ins.OF_NUMBERS:
            _refuse_unknown(scope, term, step.name)
        return built_ins.of_numbers(scope, term, step, span)
    if isinstance(term, Expr) and has_no_kind(term.type):
        term = inner = _given_a_kind(scope, term, name)
    assert isinstance(inner.type, ObjectOf | SetOf)
    kind = inner.type.kind
    is_several = isinstance(term, Mapped) or isinstance(term.type, SetOf)
    entry = scope.properties.find(scope.kinds.key_of(kind), name)
    if name in built_ins.OF_SETS and (is_several or not entry):
        return built_ins.of_set(scope, term, step, span)
    if name in built_ins.FLOODS and not entry:
        return built_ins.flood(scope, term, step, span)
    if not entry and name not in built_ins.names_for(scope, kind):
        _refuse_unknown(scope, term, step.name)
    if isinstance(term, Mapped):
        variable, source, subject = term.variable, term.source, term.body
    elif is_several:
        variable, source = Variable("each", member_type(term)), term
        subject = x.Name(variable.type, term.span, variable)
    else:
        subject = term
    if entry:
        body = _read(scope, entry, subject, step, span)
    else:
        body = built_ins.of_object(scope, subject, step, span)
    return _of_each(variable, source, body, span) if is_several else body


def _of_each(variable: Variable, source: Expr, body: Expr, span: Span) -> Term:
    if isinstance(body.type, NumbersOf):
        mismatch(body, "one value a member", "go through the set: `sum X in SET: X numbers sum`")
    if has_no_kind(body.type):
        return body
    if isinstance(body.type, SetOf):
        return fold(body.type, span, FoldKind.UNION, variable, source, body)
    return Mapped(span, variable, source, body)


def _given_a_kind(scope: Scope, term: Expr, name: str) -> Expr:
    """A bare `nothing` or `{}` takes a kind that has the property asked of it."""
    kinds = scope.kinds
    owners = [owner for owner in scope.properties.owners_of(name) if owner]
    kind: Kind = kinds.directions
    if owners:
        kind = kinds.named(nodes.Token(term.span, "NAME", owners[0]))
    elif name in built_ins.OF_PLAYERS:
        kind = kinds.players
    elif name in built_ins.OF_SQUARES and kinds.grid_sentence:
        kind = kinds.grid(term.span).kind
    return widen(term, SetOf(kind) if isinstance(term.type, SetOf) else ObjectOf(kind))


def _read(scope: Scope, entry: Entry, subject: Expr | None, step: nodes.Step, span: Span) -> Expr:
    checked = entry.checked.get(step.name.span)
    target = checked.target
    if isinstance(target, x.StateVariable):
        arguments_of(scope, step, ())
        return x.ReadState(target.type, span, target, subject)
    variables = [parameter.variable for parameter in target.parameters]
    given = arguments_of(scope, step, [variable.name for variable in variables])
    arguments = [convert(term, v.type) for term, v in zip(given, variables, strict=True)]
    if has_no_kind(checked.type):
        return empty(checked.type, span)
    return x.Call(checked.type, span, target, subject, tuple(arguments))


def _refuse_unknown(scope: Scope, subject: Term | None, name: nodes.Token) -> NoReturn:
    if name.text in scope.context.lost_words:
        raise InputError()
    if name.text in SENTENCE_FORMS and subject and starts_line(name.span):
        line = name.span.source.text[: name.span.start].rstrip().count("\n") + 1
        message = f"the sentence before this `{name.text}` lacks its full stop"
        fail(message, name.span, f"add `.` at the end of line {line}")
    owner = f"{quoted(subject.span.text)}, which is {describe(subject)}" if subject else "the world"
    hint = _hint(scope, subject, name.text)
    fail(f"unknown property `{name.text}` of {owner}", name.span, hint)


def _hint(scope: Scope, subject: Term | None, name: str) -> str:
    available = properties_for(scope, subject)
    for index in (i for i, character in enumerate(name) if character == "-"):
        before, after = name[:index], name[index + 1 :]
        starts_value = after in ("it", "its", "each") or after[0].isdigit() or after[0].isupper()
        ends_value = before in available or before in ("it", "each")
        if ends_value and (starts_value or after in properties_for(scope, None)):
            return f"to subtract, put spaces round the minus: `{before} - {after}`"
    owners = scope.properties.owners_of(name)
    owners += ["Player"] * (name in built_ins.OF_PLAYERS)
    if owners == [None]:
        return f"`{name}` is a property of the world, so it starts a chain; is an operator missing?"
    if owners and subject:
        return f"`{name}` is a property of {listing(owner for owner in owners if owner)}"
    if owners:
        return f"`{name}` needs a {owners[0]} before it, as in `its {name}` or `each {name}`"
    if name in built_ins.OF_SQUARES:
        return f"`{name}` is a property of a grid's squares"
    if name in scope.context.action_names:
        return f"`{name}` is an action: ask whether a player `can({name})`"
    if name in _BORROWED_WORDS:
        return _BORROWED_WORDS[name]
    if name in (*built_ins.OF_SETS, *built_ins.OF_NUMBERS) and not subject:
        value = "{A, B}" if name in built_ins.TOTALS else "(…)"
        return f"`{name}` follows what it is taken of: `{value} {name}`"
    if not subject and not nearest(name, available):
        for spelling in (name.capitalize(), name.upper()):
            if spelling in scope.names or scope.kinds.find(spelling, scope.kinds.span):
                return f"did you mean `{spelling}`?"
    otherwise = f"there are {listing(available)}; a `state`, `fact` or `define` adds one"
    if set(available) <= set(built_ins.OF_NUMBERS):
        otherwise = f"it takes only {listing(available)}; is an operator or a full stop missing?"
    if keyword := nearest(name, sorted(word for word in RESERVED if len(word) > 2), CLOSE):
        otherwise = f"did you mean `{keyword}`?"
    return suggest(name, available, otherwise)


def properties_for(scope: Scope, subject: Term | None) -> list[str]:
    """What may come next in a chain, or with no subject start one. The world's own come first."""
    if subject is None:
        return [*scope.properties.names_of(None), "repetitions"]
    type_ = subject.body.type if isinstance(subject, Mapped) else subject.type
    if isinstance(type_, NumbersOf):
        return [*built_ins.TOTALS, "size"]
    if not isinstance(type_, ObjectOf | SetOf):
        return list(built_ins.TOTALS) if isinstance(subject, Mapped) else ["abs", "sqrt", "power"]
    names = scope.properties.names_of(scope.kinds.key_of(type_.kind))
    names += built_ins.names_for(scope, type_.kind)
    if isinstance(subject, Mapped) or isinstance(type_, SetOf):
        names = [name for name in names if name not in built_ins.OF_SETS]
        names += [name for name in built_ins.OF_SETS if name not in built_ins.TOTALS]
    return list(dict.fromkeys(names))
