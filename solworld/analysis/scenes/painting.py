"""What stands on each cell, quickly enough for a map of a million."""

from collections.abc import Iterable, Iterator, Sequence
from itertools import accumulate, repeat
from typing import Any

from attrs import asdict, evolve

from solworld.analysis.scenes.decks import cards_replace_board
from solworld.analysis.scenes.looks import (
    UNSEEN_LOOK,
    Layer,
    Look,
    Mark,
    Marker,
    members,
    symbol_looks,
    values_of,
)
from solworld.dsl.model.board import Board
from solworld.dsl.model.expressions import Apply, Expr, Name, Op, ReadState, StateVariable
from solworld.dsl.model.types import Kind, ObjectOf, SetOf
from solworld.dsl.model.walking import walk
from solworld.dsl.model.world import Symbol, World
from solworld.interpreter.reference.expressions import evaluate
from solworld.interpreter.reference.scene import Scene
from solworld.interpreter.reference.symbols import UNSEEN, symbol_at
from solworld.interpreter.usage import changing_states
from solworld.interpreter.values import State


def painter_of(world: World) -> "Painter | None":
    return Painter(world) if world.board and not cards_replace_board(world) else None


class Painter:
    """The cells of all a world's boards are numbered on from one board to the next."""

    def __init__(self, world: World) -> None:
        self.world = world
        self.boards = world.boards or ((world.grid,) if world.grid else ())
        firsts = accumulate((board.kind.size for board in self.boards), initial=0)
        self._firsts = {board.kind: at for board, at in zip(self.boards, firsts, strict=False)}
        self.parts = [(BoardPainter(world, b), self._firsts[b.kind]) for b in self.boards]

    def cell(self, kind: Kind | None, member: int) -> int | None:
        """None for an object that is on no board."""
        return self._firsts[kind] + member if kind and kind in self._firsts else None

    def shows(self, state: StateVariable) -> bool:
        """Whether a board makes a table of this state needless."""
        return any(state in part.columns or state in part.pointers for part, _ in self.parts)

    def ground(self, state: State) -> dict[str, Any]:
        """Each cell's place in `looks`, or -1."""
        looks = [look for part, _ in self.parts for look in part.paint(state, "ground")]
        places = {look: at for at, look in enumerate(filter(None, dict.fromkeys(looks)))}
        return {
            "looks": [asdict(look) for look in places],
            "squares": [places[look] if look else -1 for look in looks],
        }

    def pieces(self, state: State, cells: Sequence[int] | None = None) -> dict[int, Look]:
        found: dict[int, Look] = {}
        for part, first in self.parts:
            own = None if cells is None else [c - first for c in cells if c - first in part.cells]
            looks = part.paint(state, "piece", own)
            numbered = zip(part.cells if own is None else own, looks, strict=True)
            found |= {first + cell: look for cell, look in numbered if look}
        return found

    def touched(self, before: State, after: State) -> set[int]:
        """The cells of which some state says something new."""
        return {first + at for part, first in self.parts for at in part.touched(before, after)}

    def stride(self, before: State, after: State) -> tuple[int, int, bool] | None:
        """A state that went from one cell to another, and whether it is a player's."""
        strides = [
            (first + old, first + new, state.subject is self.world.players)
            for part, first in self.parts
            for state, old, new in part.pointer_changes(before, after)
            if isinstance(old, int) and isinstance(new, int)
        ]
        return max(strides, key=lambda stride: stride[2], default=None)

    def place_of(self, state: State, player: int) -> int | None:
        """Where a player stands, in a world that says so."""
        for part, first in self.parts:
            for pointer in part.places_of_players:
                there = members(dict(values_of(pointer, state))[player])
                return min((first + cell for cell in there), default=None)
        return None


class BoardPainter:
    def __init__(self, world: World, board: Board) -> None:
        self.kind = kind = board.kind
        self._world, self.cells = world, range(kind.size)
        # What is secret is never ground, which every viewer is sent.
        self.changing = changing_states(world) | {secret.state for secret in world.secrets}
        self.looks = symbol_looks(world, self.changing) if board is world.board else {}
        self.columns = [state for state in world.states if state.subject is kind]
        self.pointers = [
            state
            for state in world.states[2:]
            if state.subject is not kind and state.type in (ObjectOf(kind), SetOf(kind))
        ]
        self.places_of_players = [
            state
            for state in self.pointers
            if state.subject is world.players and isinstance(state.type, ObjectOf)
        ]
        owners = [state for state in self.columns if state.type == ObjectOf(world.players)]
        self.owner = owners[0] if len(owners) == 1 else None
        self.marker = Marker(world, board, [*self.columns, *self.pointers])
        self._is_local = all(_is_local(symbol, self.pointers) for symbol in self.looks)

    def touched(self, before: Any, after: Any) -> set[int]:
        cells: set[int] = set()
        for state in self.columns:
            if state in self.changing:
                old, new = before[state.index], after[state.index]
                cells.update(at for at, value in enumerate(old) if value != new[at])
        for _, old, new in self.pointer_changes(before, after):
            cells |= members(old) ^ members(new)
        return cells

    def pointer_changes(
        self, before: State, after: State
    ) -> Iterator[tuple[StateVariable, Any, Any]]:
        for state in self.pointers:
            if state in self.changing:
                pairs = zip(values_of(state, before), values_of(state, after), strict=True)
                yield from ((state, old, new) for (_, old), (_, new) in pairs if old != new)

    def paint(
        self, state: State, layer: Layer, cells: list[int] | None = None
    ) -> Iterator[Look | None]:
        """Cells of which the states say the same look the same, so only one is worked out."""
        pointed: dict[int, tuple[Mark, ...]] = {}
        for pointer in self.pointers:
            for subject, value in values_of(pointer, state):
                for cell in members(value):
                    pointed[cell] = (*pointed.get(cell, ()), (pointer, subject))
        columns: list[Any] = [state[column.index] for column in self.columns]
        if cells is not None:
            columns = [[column[cell] for cell in cells] for column in columns]
        scene = Scene(self._world, state)
        known: dict[object, Look | None] = {}
        for cell, values in zip(
            self.cells if cells is None else cells,
            zip(*columns, strict=True) if columns else repeat(()),
            strict=False,
        ):
            key = (values, pointed.get(cell)) if self._is_local else cell
            if key in known:
                yield known[key]
            elif self.looks:
                yield known.setdefault(key, self._by_symbols(scene, cell, layer))
            else:
                marks = [*self._column_marks(values), *pointed.get(cell, ())]
                marks = [m for m in marks if (m[0] in self.changing) == (layer == "piece")]
                yield known.setdefault(key, self.marker.look(marks, layer))

    def _column_marks(self, values: Iterable[Any]) -> Iterator[Mark]:
        for state, value in zip(self.columns, values, strict=True):
            if value is not None if isinstance(state.type, ObjectOf) else value:
                yield state, value

    def _by_symbols(self, scene: Scene, cell: int, layer: Layer) -> Look | None:
        if layer == "ground":
            floors = ((s, look) for s, look in self.looks.items() if look.layer == layer)
            held = (look for s, look in floors if evaluate(s.condition, scene, {s.square: cell}))
            return next(held, None)
        symbol = symbol_at(cell, scene)
        look = UNSEEN_LOOK if symbol is UNSEEN else symbol and self.looks[symbol]
        state: Any = scene.state
        owner = state[self.owner.index][cell] if self.owner else None
        return self.owned(look, owner) if look and look.layer == layer else None

    def owned(self, look: Look, owner: object) -> Look:
        """A piece whose symbol names no player is the cell's owner's, and needs no sign."""
        if look.player is not None or look is UNSEEN_LOOK or not isinstance(owner, int):
            return look
        is_signed = look.text.removeprefix("-").isdigit()
        text = look.text.removeprefix("-") if is_signed else look.text
        return evolve(look, text=text, player=owner, shape=None, hue=None)


def _is_local(symbol: Symbol, pointers: list[StateVariable]) -> bool:
    """Whether the square is used only as in `each p`, `PLACE = each` and `each in PLACE`."""

    def is_each(expr: object) -> bool:
        return isinstance(expr, Name) and expr.variable is symbol.square

    def is_place(expr: Expr) -> bool:
        return isinstance(expr, ReadState) and expr.state in pointers

    parts = list(walk(symbol.condition))
    local = sum(isinstance(part, ReadState) and is_each(part.subject) for part in parts)
    local += sum(
        any(map(is_each, part.operands)) and any(map(is_place, part.operands))
        for part in parts
        if isinstance(part, Apply) and part.op in (Op.EQUAL, Op.NOT_EQUAL, Op.IN)
    )
    return local == sum(map(is_each, parts))
