"""Effects: each reads one world and yields writes, which are then made all at once."""

from __future__ import annotations

from collections import defaultdict
from collections.abc import Sequence
from typing import TYPE_CHECKING, Any

from solworld.dsl import limits
from solworld.dsl.model import effects as e
from solworld.dsl.model.expressions import StateVariable
from solworld.dsl.model.world import World
from solworld.interpreter.reference.errors import check_range, endless_loop, failure, within_limits
from solworld.interpreter.reference.expressions import Scope, evaluate, in_order
from solworld.interpreter.values import State

if TYPE_CHECKING:
    from solworld.interpreter.reference.scene import Scene


class Writes:
    """What is being written to one state."""

    def __init__(self, world: World, state: State) -> None:
        self._world = world
        self._state: Sequence[Any] = state
        # For each state and object (None for a state of the world), the value and its last write.
        self._places: dict[StateVariable, dict[int | None, tuple[Any, e.Write]]]
        self._places = defaultdict(dict)

    def __contains__(self, variable: StateVariable) -> bool:
        return variable in self._places

    def add(self, write: e.Write, subject: int | None, value: Any) -> None:
        places = self._places[write.state]
        if isinstance(write, e.Grow):
            stored = self._state[write.state.index]
            stored = stored if subject is None else stored[subject]
            value = _grown(places[subject][0] if subject in places else stored, value, write)
        places[subject] = value, write

    def made(self) -> State:
        """The state with the writes that stand checked and made."""
        entries = list(self._state)
        for variable, places in self._places.items():
            if variable.bounds or variable is self._world.turn:
                for value, write in places.values():
                    _check(value, write)
            if variable.subject is None:
                entries[variable.index] = places[None][0]
            else:
                values = list(entries[variable.index])
                for subject, (value, _) in places.items():
                    assert subject is not None
                    values[subject] = value
                entries[variable.index] = tuple(values)
        return tuple(entries)


def _check(value: Any, write: e.Write) -> None:
    if write.state.bounds:
        check_range(value, write.state.bounds, write.state.name, write.span)
    elif value is None:
        raise failure(
            write.span,
            "`turn` becomes `nothing`",
            "some player must be next; end play with a `goal` or a `draw`",
        )


def _grown(old: Any, amount: Any, write: e.Grow) -> Any:
    if isinstance(old, frozenset):
        return old - amount if write.shrinks else old | amount
    return within_limits(old - amount if write.shrinks else old + amount, write.span)


def writes_of(effect: e.Effect, scene: Scene, scope: Scope) -> Writes:
    writes = Writes(scene.world, scene.state)
    _collect(effect, scene, scope, [writes])
    return writes


def _collect(effect: e.Effect, scene: Scene, scope: Scope, targets: list[Writes]) -> None:
    """A write goes to the step that it is in, and to each step around that."""
    if isinstance(effect, e.Write):  # a picture has one for each square, and `match` is slower
        subject = None if effect.subject is None else evaluate(effect.subject, scene, scope)
        if effect.subject is None or subject is not None:
            value = evaluate(effect.value, scene, scope)
            for writes in targets:
                writes.add(effect, subject, value)
        return
    match effect:
        case e.Together():
            for part in effect.parts:
                _collect(part, scene, scope, targets)
        case e.When():
            if evaluate(effect.condition, scene, scope):
                _collect(effect.effect, scene, scope, targets)
        case e.ForEach():
            inner = dict(scope)
            for member in in_order(evaluate(effect.source, scene, scope)):
                inner[effect.variable] = member
                _collect(effect.effect, scene, inner, targets)
        case e.InOrder(steps=(*earlier, last)):
            for step in earlier:
                scene = _step(step, scene, scope, targets)
            _collect(last, scene, scope, targets)
        case e.Repeat():
            for member in in_order(evaluate(effect.source, scene, scope)):
                scene = _step(effect.effect, scene, scope | {effect.variable: member}, targets)
        case e.While():
            _loop(effect, scene, scope, targets)
        case e.Bind():
            value = evaluate(effect.value, scene, scope)
            _collect(effect.effect, scene, scope | {effect.variable: value}, targets)


def _step(effect: e.Effect, scene: Scene, scope: Scope, targets: list[Writes]) -> Scene:
    """The world that an effect leaves for the next to read."""
    writes = Writes(scene.world, scene.state)
    _collect(effect, scene, scope, [writes, *targets])
    return scene.at(writes.made())


def _loop(loop: e.While, scene: Scene, scope: Scope, targets: list[Writes]) -> None:
    """A loop that comes back to a world would reach the limit, so it fails without the wait."""
    passes, landmark = 0, scene.state
    while evaluate(loop.condition, scene, scope):
        if passes == limits.MAX_PASSES or (passes and scene.state == landmark):
            raise endless_loop(loop.span)
        if passes.bit_count() == 1:
            landmark = scene.state
        scene = _step(loop.effect, scene, scope, targets)
        passes += 1
