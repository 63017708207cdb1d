"""Effects: each reads one world and yields writes, which are then made all at once."""

from __future__ import annotations

from collections import defaultdict
from typing import TYPE_CHECKING, Any, TypeAlias

from solworld.dsl.model.effects import Assign, Bind, Effect, ForEach, InOrder, Together, When
from solworld.dsl.model.expressions import StateVariable
from solworld.dsl.model.world import World
from solworld.interpreter.reference.errors import check_range, failure
from solworld.interpreter.reference.expressions import Scope, evaluate, in_order
from solworld.interpreter.values import State

if TYPE_CHECKING:
    from solworld.interpreter.reference.scene import Scene

# For each state and object (None for a state of the world), the write that stands and its origin.
Writes: TypeAlias = defaultdict[StateVariable, dict[int | None, tuple[Any, Assign]]]


def writes_of(effect: Effect, scene: Scene, scope: Scope) -> Writes:
    writes: Writes = defaultdict(dict)
    _collect(effect, scene, scope, writes)
    return writes


def _collect(effect: Effect, scene: Scene, scope: Scope, writes: Writes) -> None:
    match effect:
        case Assign():
            subject = None if effect.subject is None else evaluate(effect.subject, scene, scope)
            if effect.subject is None or subject is not None:
                writes[effect.state][subject] = evaluate(effect.value, scene, scope), effect
        case When():
            if evaluate(effect.condition, scene, scope):
                _collect(effect.effect, scene, scope, writes)
        case ForEach():
            inner = dict(scope)
            for member in in_order(evaluate(effect.source, scene, scope)):
                inner[effect.variable] = member
                _collect(effect.effect, scene, inner, writes)
        case Together():
            for part in effect.parts:
                _collect(part, scene, scope, writes)
        case InOrder():
            for number, step in enumerate(effect.steps, 1):
                step_writes = writes_of(step, scene, scope)
                for variable, places in step_writes.items():
                    writes[variable].update(places)
                if number < len(effect.steps):
                    scene = scene.at(written(scene.world, scene.state, step_writes))
        case Bind():
            value = evaluate(effect.value, scene, scope)
            _collect(effect.effect, scene, scope | {effect.variable: value}, writes)


def written(world: World, state: State, writes: Writes) -> State:
    """The state with the writes checked and made."""
    entries: list[Any] = list(state)
    for variable, places in writes.items():
        for value, origin in places.values():
            if variable.bounds is not None:
                check_range(value, variable.bounds, variable.name, origin.span)
            elif variable is world.turn and value is None:
                raise failure(
                    origin.span,
                    "`turn` becomes `nothing`",
                    "some player must be next; end play with a `goal` or a `draw`",
                )
        if variable.subject is None:
            entries[variable.index] = places[None][0]
        else:
            values = list(entries[variable.index])
            for subject, (value, _) in places.items():
                assert subject is not None
                values[subject] = value
            entries[variable.index] = tuple(values)
    return tuple(entries)
