"""Checks effects."""

from collections.abc import Callable, Sequence
from functools import partial
from typing import NoReturn

from attrs import evolve

from solworld.dsl.checker.accumulating import check_accumulating
from solworld.dsl.checker.built_ins import arguments_of
from solworld.dsl.checker.declarations import check_parameters, with_parameters
from solworld.dsl.checker.lazy import Lazy
from solworld.dsl.checker.scope import NamedEffect, Scope
from solworld.dsl.checker.trees import between, compare
from solworld.dsl.checker.widening import (
    WHOLE,
    Mapped,
    Term,
    as_set,
    as_whole,
    convert,
    describe_type,
    empty,
    has_no_kind,
    member_type,
    mismatch,
)
from solworld.dsl.diagnostics import InputError
from solworld.dsl.hints import check_each, fail, quoted, suggest
from solworld.dsl.model import effects as e
from solworld.dsl.model import expressions as x
from solworld.dsl.model.effects import Effect
from solworld.dsl.model.expressions import Expr, FoldKind, Variable
from solworld.dsl.model.types import ObjectOf, SetOf
from solworld.dsl.source import Span
from solworld.dsl.syntax import nodes


def check_effect(scope: Scope, node: nodes.Effect) -> Effect:
    nesting = scope.context.nesting
    nesting.enter(node.span)
    try:
        return _effect(scope, node)
    finally:
        nesting.leave()


def in_order(steps: Sequence[Effect], span: Span) -> Effect:
    if not steps:
        return e.Together(span, ())
    return steps[0] if len(steps) == 1 else e.InOrder(span, tuple(steps))


def assign(state: x.StateVariable, subjects: Expr | None, value: Expr, span: Span) -> Effect:
    """Writes the state of the world, of one object, or of each member of a set."""
    return _on_each(subjects, lambda one: e.Assign(span, state, one, value))


def _on_each(subjects: Expr | None, write_to: Callable[[Expr | None], Effect]) -> Effect:
    if subjects is None or isinstance(subjects.type, ObjectOf):
        return write_to(subjects)
    each = Variable("each", member_type(subjects))
    write = write_to(x.Name(each.type, subjects.span, each))
    return e.ForEach(write.span, each, subjects, write)


def written_place(term: Term) -> tuple[x.StateVariable, Expr | None] | None:
    """The state that a chain ends in, and the object or set whose state it is."""
    if isinstance(term, x.ReadState):
        return term.state, term.subject
    # A state of each member of a set: still mapped, or united because its values are sets.
    is_united = isinstance(term, x.Fold) and term.kind is FoldKind.UNION
    if isinstance(term, Mapped | x.Fold) and (is_united or isinstance(term, Mapped)):
        read = term.body
        if isinstance(read, x.ReadState) and read.subject:
            if isinstance(read.subject, x.Name) and read.subject.variable is term.variable:
                return read.state, term.source
            return read.state, as_set(Mapped(term.span, term.variable, term.source, read.subject))
    return None


def _effect(scope: Scope, node: nodes.Effect) -> Effect:
    span = node.span
    match node:
        case nodes.Becomes() | nodes.Grows():
            return _write(scope, node)
        case nodes.Do():
            return _do(scope, node)
        case nodes.While():
            return e.While(span, scope.truth(node.condition), check_effect(scope, node.effect))
        case nodes.When():
            effect = check_effect(scope, node.effect)
            return e.When(span, scope.truth(node.condition), effect)
        case nodes.ForEach():
            return _for_each(scope, node)
        case nodes.Together():
            return e.Together(span, tuple(check_each(lambda n: check_effect(scope, n), node.parts)))
        case nodes.Bind():
            value = scope.value(node.value)
            variable = Variable(node.name.text, value.type)
            effect = check_effect(scope.binding(node.name, variable), node.effect)
            return effect if has_no_kind(value.type) else e.Bind(span, variable, value, effect)
    steps = []
    while isinstance(node, nodes.InOrder):
        steps.append(node.first)
        node = node.rest
    return in_order(check_each(lambda step: check_effect(scope, step), [*steps, node]), span)


def _write(scope: Scope, node: nodes.Becomes | nodes.Grows) -> Effect:
    target, value = check_each(scope.term, (node.place, node.value))
    chain, place = _unbracketed(node.place), written_place(target)
    if not (
        place and isinstance(chain, nodes.Chain) and chain.steps[-1].name.text == place[0].name
    ):
        hint = "only a chain that ends in a `state` or `clock` can change"
        if isinstance(target, x.Call):
            hint = f"`{target.callee.name}` is worked out, not stored: change the states it reads"
        fail(f"{quoted(node.place.span.text)} is not a state", node.place.span, hint)
    state, subjects = place
    if isinstance(node, nodes.Becomes):
        return assign(state, subjects, convert(value, state.type), node.span)
    if state.type is not WHOLE and not isinstance(state.type, SetOf):
        message = f"`{state.name}` is {describe_type(state.type)}, so it cannot grow or shrink"
        fail(message, node.place.span, "only numbers and sets can: write `becomes`")
    amount = as_whole(value) if state.type is WHOLE else convert(value, state.type)
    return _on_each(subjects, lambda one: e.Grow(node.span, state, one, amount, node.shrinks))


def _unbracketed(node: nodes.Expression) -> nodes.Expression:
    while isinstance(node, nodes.Brackets):
        node = node.inner
    return node


def _for_each(scope: Scope, node: nodes.ForEach) -> Effect:
    source = scope.source(node.source)
    member = Variable(node.name.text, member_type(source))
    effect = check_effect(scope.binding(node.name, member), node.effect)
    if has_no_kind(source.type):
        return e.Together(node.span, ())
    if isinstance(node, nodes.Repeat):
        return e.Repeat(node.span, member, source, effect)
    return _all_together(scope, e.ForEach(node.span, member, source, effect))


def _all_together(scope: Scope, loop: e.ForEach) -> Effect:
    scope.context.analyser.usage(loop.effect)
    scope.context.warnings += check_accumulating(loop.effect, loop.variable)
    return loop


def _do(scope: Scope, node: nodes.Do) -> Effect:
    """The named effect, written out: its subject and arguments are taken once, as by `let`."""
    chain, span = _unbracketed(node.call), node.span
    if not isinstance(chain, nodes.Chain):
        hint = "an effect's name comes last: `do P lift(2)`"
        fail(f"{quoted(chain.span.text)} names no effect", chain.span, hint)
    *steps, step = chain.steps
    head = chain.head
    if steps:
        head = nodes.Chain(between(chain.span, steps[-1].span), head, tuple(steps))
    subjects = scope.value(head) if head else None
    if subjects and not isinstance(subjects.type, ObjectOf | SetOf):
        mismatch(subjects, "an object or a set", "give a number as an argument: `do lift(2)`")
    named = _named_effect(scope, subjects, step.name)
    names = [parameter.variable.name for parameter in named.parameters]
    effect = named.effect
    given = zip(named.parameters, arguments_of(scope, step, names), strict=True)
    for parameter, argument in reversed(list(given)):
        effect = e.Bind(span, parameter.variable, _argument(scope, parameter, argument), effect)
    if not (subjects and named.subject):
        return effect
    if has_no_kind(subjects.type):
        return e.Together(span, ())
    if isinstance(subjects.type, SetOf):
        return _all_together(scope, e.ForEach(span, named.subject, subjects, effect))
    it = x.Name(subjects.type, span, named.subject)
    exists = compare(x.Op.NOT_EQUAL, it, empty(it.type, span), span)
    return e.Bind(span, named.subject, subjects, e.When(span, exists, effect))


def _argument(scope: Scope, parameter: x.Parameter, term: Term) -> Expr:
    """A number passes through a define, which tests it against the parameter's range."""
    value, variable = convert(term, parameter.variable.type), parameter.variable
    if not parameter.bounds:
        return value
    own = Variable(variable.name, variable.type)
    body = x.Name(own.type, value.span, own)
    in_range = x.Define(own.name, None, (x.Parameter(own, parameter.bounds),), body, value.span)
    scope.context.analyser.declare(in_range)
    return x.Call(own.type, value.span, in_range, None, (value,))


def _named_effect(scope: Scope, subjects: Expr | None, name: nodes.Token) -> NamedEffect:
    effects = scope.context.effects
    owners = [owner for owner, key in effects if key == name.text]
    owner = None
    if subjects:
        assert isinstance(subjects.type, ObjectOf | SetOf)
        owner = scope.kinds.key_of(subjects.type.kind)
        if has_no_kind(subjects.type):
            owner = next(filter(None, owners), owner)
    if owner not in owners:
        _refuse_unknown(scope, subjects, owner, name)
    return effects[owner, name.text].get(name.span)


def _refuse_unknown(
    scope: Scope, subjects: Expr | None, owner: str | None, name: nodes.Token
) -> NoReturn:
    effects = scope.context.effects
    owners = [of for of, key in effects if key == name.text]
    if name.text in scope.context.lost_words:
        raise InputError()
    known = [key for of, key in effects if of == owner]
    hint = suggest(name.text, known, f"declare it: `effect {name.text} is EFFECTS.`")
    if owners:
        hint = f"it has no subject: write `do {name.text}`"
        if owners[0]:
            hint = f"it is an effect of a {owners[0]}, which stands before it: `do X {name.text}`"
    elif name.text in scope.context.action_names:
        hint = f"`{name.text}` is an action: name its effects in an `effect` sentence to share them"
    of = quoted(subjects.span.text) if subjects else "the world"
    fail(f"unknown effect `{name.text}` of {of}", name.span, hint)


def declare_effect(scope: Scope, sentence: nodes.NamedEffect) -> Lazy[NamedEffect]:
    key = scope.properties.owner(sentence), sentence.name.text
    if key in scope.context.effects:
        hint = "rename one, or join them with `when`: an effect has no clauses"
        fail(f"the effect `{key[1]}` is declared twice", sentence.name.span, hint)
    build = partial(_check_named, scope, sentence, key[0])
    return scope.context.effects.setdefault(key, Lazy(key[1], scope.context.nesting, build))


def _check_named(scope: Scope, sentence: nodes.NamedEffect, owner: str | None) -> NamedEffect:
    if owner:
        kind = scope.kinds.named(nodes.Token(sentence.name.span, "NAME", owner))
        scope = evolve(scope, it=Variable("it", ObjectOf(kind)))
    parameters = check_parameters(scope, [sentence])
    effect = check_effect(with_parameters(scope, sentence, parameters), sentence.effect)
    scope.context.analyser.admit(effect, compiled=False)
    return NamedEffect(scope.it, parameters, effect)
