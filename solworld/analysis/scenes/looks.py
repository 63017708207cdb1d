"""How cells look, worked out from a world's symbols, or with none from its states."""

from collections.abc import Iterable, Sequence
from functools import lru_cache
from os.path import commonprefix
from typing import Any, Literal

from attrs import evolve, frozen

from solworld.core.drawing import player_named_by
from solworld.dsl.model.board import Board, LaidOut
from solworld.dsl.model.expressions import Constant, StateVariable
from solworld.dsl.model.names import PatternedNames
from solworld.dsl.model.types import Kind, ObjectOf, Scalar, SetOf
from solworld.dsl.model.walking import walk
from solworld.dsl.model.world import Symbol, World
from solworld.interpreter.usage import states_read
from solworld.interpreter.values import HIDDEN

Layer = Literal["ground", "piece"]
# A state that says something of a cell: its value there, or which of its subjects lie there.
Mark = tuple[StateVariable, Any]

_FIRST_HUE, _HUE_STEP = 80, -27  # degrees; from pale yellow toward red, and on round


@frozen
class Look:
    """`ground` never changes in play, and pieces stand on it."""

    text: str
    layer: Layer
    player: int | None
    title: str
    shape: str | None = None  # where the text alone does not tell
    hue: int | None = None


UNSEEN_LOOK = Look("?", "piece", None, "hidden", "unseen")


def values_of(state: StateVariable, whole: Any) -> Iterable[tuple[int | None, Any]]:
    """Each subject, or None, with the state's value for it."""
    entry = whole[state.index]
    return enumerate(entry) if state.subject else [(None, entry)]


def members(value: Any) -> frozenset[int]:
    """Of an object or a set, as far as it is seen."""
    if isinstance(value, frozenset):
        return value
    return frozenset() if value is None or value is HIDDEN else frozenset([value])


def symbol_looks(world: World, changing: set[StateVariable]) -> dict[Symbol, Look]:
    """Numbers in pits are heaps. Tiles that only count up are alike; others each have a hue."""
    looks = {symbol: _symbol_look(world, symbol, changing, None) for symbol in world.symbols}
    tiles = [s for s, look in looks.items() if look.layer == "piece" and look.player is None]
    tiles = [symbol for symbol in tiles if symbol.display.isalnum()]
    if isinstance(world.board, LaidOut) and all(symbol.display.isdigit() for symbol in tiles):
        looks |= {symbol: evolve(looks[symbol], shape="heap") for symbol in tiles}
    elif len(tiles) > 2 and any(s.display != str(at) for at, s in enumerate(tiles, 1)):
        for at, symbol in enumerate(tiles):
            looks[symbol] = _symbol_look(world, symbol, changing, _FIRST_HUE + at * _HUE_STEP)
    return looks


def _symbol_look(
    world: World, symbol: Symbol, changing: set[StateVariable], hue: int | None
) -> Look:
    moves = not changing.isdisjoint(states_read(symbol.condition))
    constants = [part for part in walk(symbol.condition) if isinstance(part, Constant)]
    names = [
        part.type.kind.objects[part.value]
        for part in constants
        if isinstance(part.type, ObjectOf) and isinstance(part.value, int)
    ]
    title = " ".join(dict.fromkeys(names)) or symbol.display
    layer: Layer = "piece" if moves else "ground"
    return Look(symbol.display, layer, player_named_by(symbol, world), title, hue=hue)


class Marker:
    """For a board with no symbols: a player's colour, and initials that tell the rest apart."""

    def __init__(self, world: World, board: Board, states: Sequence[StateVariable]) -> None:
        self._world, self._board = world, board
        self._initials = dict(zip(states, initials(tuple(s.name for s in states)), strict=True))
        self._kinds = {state: self.kind_told_by(state) for state in states}

    def kind_told_by(self, state: StateVariable) -> Kind | None:
        if state.subject is not self._board.kind:
            return state.subject
        return state.type.kind if isinstance(state.type, ObjectOf | SetOf) else None

    def look(self, marks: Sequence[Mark], layer: Layer) -> Look | None:
        if any(value is HIDDEN for _, value in marks):
            return UNSEEN_LOOK
        if not marks:
            return None
        player, letters, words, counts = None, [], [], 0
        for state, value in marks:
            kind = self._kinds[state]
            if kind is None:
                is_number = state.type is Scalar.WHOLE and state.subject is not None
                letters.append(str(value) if is_number else self._initials[state])
                words.append(f"{state.name} {value}" if is_number else state.name)
                counts += is_number
                continue
            there = sorted(members(value))
            words += [f"{state.name} {kind.objects[member]}" for member in there]
            if list(self._kinds.values()).count(kind) > 1:
                letters.append(self._initials[state])
            if kind is self._world.players and player is None and len(there) == 1:
                player = there[0]
            else:
                letters += [_initial(kind, member) for member in there]
        is_heap = counts == len(marks) == 1 and isinstance(self._board, LaidOut)
        shape = "heap" if is_heap and layer == "piece" else None
        return Look("".join(letters) or "●", layer, player, ", ".join(words), shape)


def _initial(kind: Kind, member: int) -> str:
    if isinstance(kind.objects, PatternedNames):
        return kind.objects[member].removeprefix(kind.name)
    return initials(tuple(kind.objects))[member]


@lru_cache
def initials(names: tuple[str, ...]) -> list[str]:
    """Each name's first letter, and where others start so, the letters that tell it from them."""
    found = []
    for name in names:
        shared = {len(commonprefix([name, other])) for other in names if other != name}
        found.append("".join(name[at : at + 1] for at in sorted({0, *shared})))
    return found
