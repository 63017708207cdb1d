"""The states of a world taken together: their size, and the values that they start with."""

from collections.abc import Sequence

from attrs import evolve

from solworld.dsl.checker.choices import check_seen_by
from solworld.dsl.checker.scope import Scope
from solworld.dsl.checker.widening import convert
from solworld.dsl.hints import fail
from solworld.dsl.limits import MAX_STATE_BITS, MAX_STATE_VALUES
from solworld.dsl.model import effects as e
from solworld.dsl.model import expressions as x
from solworld.dsl.model.expressions import StateVariable
from solworld.dsl.model.types import ObjectOf, SetOf
from solworld.dsl.model.world import Secret
from solworld.dsl.syntax import nodes


def check_initially(scope: Scope, state: StateVariable, node: nodes.Expression) -> e.Effect:
    it = x.Variable("it", ObjectOf(state.subject)) if state.subject else None
    value = convert(evolve(scope, it=it).term(node), state.type)
    scope.context.analyser.require_constant(value, "`initially`")
    scope.context.analyser.admit(value)
    bounds, number = state.bounds, value.value if isinstance(value, x.Constant) else None
    if bounds and isinstance(number, int) and not bounds.low <= number <= bounds.high:
        message = f"{number} is outside the range of `{state.name}`"
        fail(message, node.span, f"it takes {bounds.low} to {bounds.high}")
    if not (it and state.subject):
        return e.Assign(node.span, state, None, value)
    everyone = x.AllOf(SetOf(state.subject), node.span, state.subject)
    write = e.Assign(node.span, state, x.Name(it.type, node.span, it), value)
    return e.ForEach(node.span, it, everyone, write)


def check_secret(scope: Scope, state: StateVariable, node: nodes.Expression) -> Secret:
    it = x.Variable("it", ObjectOf(state.subject)) if state.subject else None
    return Secret(state, it, check_seen_by(evolve(scope, it=it), node))


def require_small(states: Sequence[StateVariable]) -> None:
    values = bits = 0
    for state in states:
        count = state.subject.size if state.subject else 1
        values += count
        bits += count * _bits(state)
        if values > MAX_STATE_VALUES or bits > MAX_STATE_BITS:
            limit = f"{MAX_STATE_VALUES:,} values or {MAX_STATE_BITS // 2**23} MB"
            message = f"with `{state.name}`, one position is larger than the limit of {limit}"
            fail(message, state.span, "store less: a `define` or a `fact` takes no room")


def _bits(state: StateVariable) -> int:
    match state.type:
        case SetOf(kind):
            return kind.size
        case ObjectOf(kind):
            return kind.size.bit_length()
    if state.bounds:
        return (state.bounds.high - state.bounds.low).bit_length()
    return 64 if state.is_clock else 1
