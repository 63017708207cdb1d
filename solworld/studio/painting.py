"""What stands on each square, quickly enough for a map of a million."""

from collections.abc import Iterable, Iterator
from itertools import repeat
from typing import Any

from attrs import asdict

from solworld.dsl.checker.usage import walk
from solworld.dsl.model.expressions import Apply, Expr, Name, Op, ReadState, StateVariable
from solworld.dsl.model.types import ObjectOf, SetOf
from solworld.dsl.model.world import Grid, Symbol, World
from solworld.interpreter.reference.expressions import evaluate
from solworld.interpreter.reference.scene import Scene
from solworld.interpreter.usage import changing_states
from solworld.interpreter.values import State
from solworld.studio.looks import Look, Mark, marks_look, symbol_look


class Painter:
    def __init__(self, world: World, grid: Grid) -> None:
        self.world, self.grid = world, grid
        self._changing = changing_states(world)
        self._looks = {s: symbol_look(world, s, self._changing) for s in world.symbols}
        self._columns = [state for state in world.states if state.subject is grid.kind]
        self._pointers = [
            state
            for state in world.states
            if state.subject is not grid.kind
            and state.type in (ObjectOf(grid.kind), SetOf(grid.kind))
        ]
        self._is_local = all(_is_local(symbol, self._pointers) for symbol in world.symbols)

    def shows(self, state: StateVariable) -> bool:
        """Whether the board makes a table of this state needless."""
        return state in self._columns or state in self._pointers

    def ground(self, state: State) -> dict[str, Any]:
        """Each square's place in `looks`, or -1."""
        looks = list(self._paint(state, "ground"))
        places = {look: at for at, look in enumerate(filter(None, dict.fromkeys(looks)))}
        return {
            "looks": [asdict(look) for look in places],
            "squares": [places[look] if look else -1 for look in looks],
        }

    def pieces(self, state: State, squares: Iterable[int] | None = None) -> dict[int, Look]:
        squares = None if squares is None else list(squares)
        looks = self._paint(state, "piece", squares)
        numbered = enumerate(looks) if squares is None else zip(squares, looks, strict=True)
        return {square: look for square, look in numbered if look}

    def touched(self, before: State, after: State) -> set[int]:
        """The squares of which some state says something new."""
        squares: set[int] = set()
        for state in self._columns:
            if state in self._changing:
                old: Any = before[state.index]
                new: Any = after[state.index]
                squares.update(at for at, value in enumerate(old) if value != new[at])
        for _, old, new in self._pointer_changes(before, after):
            squares |= _members(old) ^ _members(new)
        return squares

    def stride(self, before: State, after: State) -> tuple[int, int, bool] | None:
        """A state that went from one square to another, and whether it is a player's."""
        strides = [
            (old, new, state.subject is self.world.players)
            for state, old, new in self._pointer_changes(before, after)
            if isinstance(old, int) and isinstance(new, int)
        ]
        return max(strides, key=lambda stride: stride[2], default=None)

    def place_of(self, state: State, player: int) -> int | None:
        """Where a player stands, in a world that says so."""
        for pointer in self._pointers:
            if pointer.subject is self.world.players and isinstance(pointer.type, ObjectOf):
                square: int | None = dict(_values(pointer, state))[player]
                return square
        return None

    def _pointer_changes(
        self, before: State, after: State
    ) -> Iterator[tuple[StateVariable, Any, Any]]:
        for state in self._pointers:
            if state in self._changing:
                pairs = zip(_values(state, before), _values(state, after), strict=True)
                yield from ((state, old, new) for (_, old), (_, new) in pairs if old != new)

    def _paint(
        self, state: State, layer: Any, squares: list[int] | None = None
    ) -> Iterator[Look | None]:
        """Squares of which the states say the same look the same, so only one is worked out."""
        pointed: dict[int, tuple[Mark, ...]] = {}
        for pointer in self._pointers:
            for subject, value in _values(pointer, state):
                for square in _members(value):
                    pointed[square] = (*pointed.get(square, ()), (pointer, subject))
        columns: list[Any] = [state[column.index] for column in self._columns]
        if squares is not None:
            columns = [[column[square] for square in squares] for column in columns]
        scene = Scene(self.world, state)
        known: dict[object, Look | None] = {}
        for square, values in zip(
            range(self.grid.kind.size) if squares is None else squares,
            zip(*columns, strict=True) if columns else repeat(()),
            strict=False,
        ):
            key = (values, pointed.get(square)) if self._is_local else square
            if key in known:
                yield known[key]
            elif self._looks:
                yield known.setdefault(key, self._by_symbols(scene, square, layer))
            else:
                marks = [*self._column_marks(values), *pointed.get(square, ())]
                marks = [m for m in marks if (m[0] in self._changing) == (layer == "piece")]
                yield known.setdefault(key, marks_look(self.world, marks, layer))

    def _column_marks(self, values: tuple[Any, ...]) -> Iterator[Mark]:
        for state, value in zip(self._columns, values, strict=True):
            if value is not None if isinstance(state.type, ObjectOf) else value:
                yield state, value

    def _by_symbols(self, scene: Scene, square: int, layer: str) -> Look | None:
        for symbol, look in self._looks.items():
            if layer == "ground" and look.layer != layer:
                continue
            if evaluate(symbol.condition, scene, {symbol.square: square}):
                return look if look.layer == layer else None
        return None


def _values(state: StateVariable, whole: State) -> Iterable[tuple[int | None, Any]]:
    entry: Any = whole[state.index]
    return enumerate(entry) if state.subject else [(None, entry)]


def _members(value: Any) -> frozenset[int]:
    return value if isinstance(value, frozenset) else frozenset([] if value is None else [value])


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
