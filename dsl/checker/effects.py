"""Checks effects."""

from collections.abc import Hashable, Mapping, Sequence

from solworld.dsl.checker.scope import Scope
from solworld.dsl.checker.widening import (
    Mapped,
    Term,
    as_set,
    convert,
    has_no_kind,
    member_type,
)
from solworld.dsl.hints import check_each, fail, quoted
from solworld.dsl.model import effects as e
from solworld.dsl.model import expressions as x
from solworld.dsl.model.effects import Effect
from solworld.dsl.model.expressions import Expr, FoldKind, Variable
from solworld.dsl.model.types import ObjectOf, SetOf
from solworld.dsl.model.walking import children, variables_in, walk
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
    if subjects is None or isinstance(subjects.type, ObjectOf):
        return e.Assign(span, state, subjects, value)
    each = Variable("each", member_type(subjects))
    write = e.Assign(span, state, x.Name(each.type, subjects.span, each), value)
    return e.ForEach(span, each, subjects, write)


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
        case nodes.Becomes():
            return _becomes(scope, node)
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


def _becomes(scope: Scope, node: nodes.Becomes) -> Effect:
    target, value = check_each(scope.term, (node.place, node.value))
    chain = node.place
    while isinstance(chain, nodes.Brackets):
        chain = chain.inner
    place = written_place(target)
    if not (
        place and isinstance(chain, nodes.Chain) and chain.steps[-1].name.text == place[0].name
    ):
        hint = "only a chain that ends in a `state` or `clock` can become something"
        if isinstance(target, x.Call):
            hint = f"`{target.callee.name}` is worked out, not stored: change the states it reads"
        fail(f"{quoted(node.place.span.text)} is not a state", node.place.span, hint)
    state, subjects = place
    return assign(state, subjects, convert(value, state.type), node.span)


def _for_each(scope: Scope, node: nodes.ForEach) -> Effect:
    source = scope.source(node.source)
    member = Variable(node.name.text, member_type(source))
    effect = check_effect(scope.binding(node.name, member), node.effect)
    if has_no_kind(source.type):
        return e.Together(node.span, ())
    scope.context.analyser.usage(effect)
    _refuse_accumulating(effect, member, {member})
    return e.ForEach(node.span, member, source, effect)


def _refuse_accumulating(effect: Effect, member: Variable, varying: set[Variable]) -> None:
    """All the members read the same world, so `total becomes total + 1` would add just 1."""
    if isinstance(effect, e.Assign):
        if effect.subject and variables_in(effect.subject) & varying:
            return
        subject = _shape(effect.subject, {}) if effect.subject else None
        if _reads(effect.value, effect.state, subject, {}):
            message = (
                f"this `for` writes `{effect.state.name}` once for each `{member.name}`, but all "
                "the writes read the same old value, and only the last stands"
            )
            is_set = isinstance(effect.state.type, SetOf)
            total = f"| (union {member.name}" if is_set else f"+ (sum {member.name}"
            hint = f"gather them in one effect: `PLACE becomes PLACE {total} in SET: …)`"
            fail(message, effect.span, hint)
        return
    if isinstance(effect, e.ForEach | e.Bind):
        source = effect.source if isinstance(effect, e.ForEach) else effect.value
        if variables_in(source) & varying:
            varying = varying | {effect.variable}
    for part in children(effect):
        if isinstance(part, Effect):
            _refuse_accumulating(part, member, varying)


def _reads(
    value: Expr, state: x.StateVariable, subject: Hashable, bound: Mapping[Variable, Hashable]
) -> bool:
    """Whether a value, or a define in it, reads the state of a subject of that shape."""
    for node in walk(value):
        if isinstance(node, x.ReadState) and node.state is state:
            if node.subject is None or _shape(node.subject, bound) == subject:
                return True
        elif isinstance(node, x.Call) and isinstance(callee := node.callee, x.Define):
            variables = [callee.subject] if callee.subject else []
            variables += [parameter.variable for parameter in callee.parameters]
            shapes = (_shape(part, bound) for part in children(node))
            if _reads(callee.body, state, subject, dict(zip(variables, shapes, strict=True))):
                return True
    return False


def _shape(node: Expr | Effect, bound: Mapping[Variable, Hashable]) -> Hashable:
    """Equal for two expressions that are written alike."""
    if isinstance(node, x.Name):
        return bound.get(node.variable, node.variable)
    details = [getattr(node, name, None) for name in ("op", "state", "callee", "kind")]
    value = repr(node.value) if isinstance(node, x.Constant) else None
    return hash((type(node), value, *details, *[_shape(part, bound) for part in children(node)]))
