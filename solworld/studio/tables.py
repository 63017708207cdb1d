"""States as rows of text, and as piles and counters to look at and click on."""

from collections.abc import Iterator
from typing import Any

from solworld.core.drawing import state_table
from solworld.core.node import Node
from solworld.dsl.model.expressions import StateVariable
from solworld.dsl.model.names import NumberedNames
from solworld.dsl.model.types import Kind, ObjectOf, Scalar, SetOf
from solworld.dsl.model.world import World
from solworld.studio.painting import Painter

_MOST_DRAWN = 32  # objects of a kind


def rows(node: Node, painter: Painter | None) -> list[tuple[str, str]]:
    """Each state that the board, if there is one, does not show."""
    states = node.world.states[2:]
    return [
        row
        for state, row in zip(states, state_table(node), strict=True)
        if not (painter and painter.shows(state))
    ]


def pickable_kinds(world: World) -> set[Kind]:
    return {kind for state in _drawn(world) for kind in _kinds(state)}


def figures(node: Node) -> list[dict[str, Any]]:
    """States whose values are of one kind share a figure, which has a pile for each value."""
    whole = node.state
    piles: dict[Kind, dict[str, Any]] = {}
    counters = []
    for state in _drawn(node.world):
        entry: Any = whole[state.index]
        values = entry if state.subject else [entry]
        names = list(state.subject.objects) if state.subject else [state.name]
        if isinstance(state.type, ObjectOf | SetOf):
            kind = state.type.kind
            places = [{"name": name, "things": []} for name in kind.objects]
            figure = piles.setdefault(kind, {"shape": "piles", "places": places})
            for at, value in enumerate(values):
                for place in value if isinstance(value, frozenset) else {value} - {None}:
                    figure["places"][place]["things"].append(_thing(node.world, state, names, at))
        else:
            high = state.bounds.high if state.bounds else 1
            places = [
                {"name": name, "value": value} for name, value in zip(names, values, strict=True)
            ]
            counters.append({"shape": "counters", "of": state.name, "most": high, "places": places})
    return [*piles.values(), *counters]


def _thing(world: World, state: StateVariable, names: list[str], at: int) -> dict[str, Any]:
    """Numbered objects are drawn in sizes."""
    subject = state.subject
    is_numbered = subject is not None and isinstance(subject.objects, NumberedNames)
    return {
        "name": names[at],
        "size": (at + 1) / len(names) if is_numbered else None,
        "player": at if subject is world.players else None,
    }


def _drawn(world: World) -> Iterator[StateVariable]:
    for state in world.states[2:]:
        is_countable = state.type in (Scalar.WHOLE, Scalar.TRUTH) and not state.is_clock
        is_small = all(kind.size <= _MOST_DRAWN for kind in _kinds(state))
        if is_small and (is_countable or isinstance(state.type, ObjectOf | SetOf)):
            yield state


def _kinds(state: StateVariable) -> list[Kind]:
    kinds = [state.subject, getattr(state.type, "kind", None)]
    return [kind for kind in kinds if kind is not None]
