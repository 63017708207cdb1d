"""How squares look, worked out from a world's symbols, or with none from its states."""

from collections.abc import Sequence
from typing import Any, Literal

from attrs import frozen

from solworld.core.drawing import player_named_by
from solworld.dsl.checker.usage import walk
from solworld.dsl.model.expressions import Constant, StateVariable
from solworld.dsl.model.types import ObjectOf, Scalar, SetOf
from solworld.dsl.model.world import Symbol, World
from solworld.interpreter.usage import states_read

# A state that says something of a square: its value there, or which of its subjects lie there.
Mark = tuple[StateVariable, Any]


@frozen
class Look:
    """`ground` never changes in play, and pieces stand on it."""

    text: str
    layer: Literal["ground", "piece"]
    player: int | None
    title: str


def symbol_look(world: World, symbol: Symbol, changing: set[StateVariable]) -> Look:
    moves = not changing.isdisjoint(states_read(symbol.condition))
    constants = [part for part in walk(symbol.condition) if isinstance(part, Constant)]
    names = [
        part.type.kind.objects[part.value]
        for part in constants
        if isinstance(part.type, ObjectOf) and isinstance(part.value, int)
    ]
    return Look(
        symbol.display,
        "piece" if moves else "ground",
        player_named_by(symbol, world),
        " ".join(dict.fromkeys(names)) or symbol.display,
    )


def marks_look(
    world: World, marks: Sequence[Mark], layer: Literal["ground", "piece"]
) -> Look | None:
    """For a world with no symbols: a player's colour, and initials for whatever else holds."""
    if not marks:
        return None
    player, letters, words = None, [], []
    for state, value in marks:
        kind = state.subject
        if world.grid and kind is world.grid.kind:
            kind = state.type.kind if isinstance(state.type, ObjectOf | SetOf) else None
        if kind is None:
            is_number = state.type is Scalar.WHOLE and state.subject is not None
            letters.append(str(value) if is_number else state.name[0])
            words.append(f"{state.name} {value}" if is_number else state.name)
            continue
        members = sorted(value) if isinstance(value, frozenset) else [value]
        words += [f"{state.name} {kind.objects[member]}" for member in members]
        if kind is world.players and player is None and len(members) == 1:
            player = members[0]
        else:
            letters += [kind.objects[member][0] for member in members]
    return Look("".join(letters) or "●", layer, player, ", ".join(words))
