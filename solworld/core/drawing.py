"""A position, or what one player sees of it, as plain text."""

from collections.abc import Iterable, Iterator, Mapping, Sequence
from contextlib import AbstractContextManager, nullcontext
from functools import lru_cache
from typing import Any, TypeAlias

from attrs import frozen

from solworld.core.board_text import (
    Legend,
    Line,
    coordinate_labels,
    hexagon_lines,
    legend_of,
    plain,
    plot_lines,
)
from solworld.core.node import Node
from solworld.dsl.model.board import Board, Grid, Point
from solworld.dsl.model.expressions import Constant, StateVariable
from solworld.dsl.model.types import Kind, ObjectOf, Scalar, SetOf, Type, empty_value
from solworld.dsl.model.walking import walk
from solworld.dsl.model.world import Symbol, World
from solworld.interpreter.reference.scene import Scene
from solworld.interpreter.reference.symbols import symbol_at
from solworld.interpreter.usage import changing_states
from solworld.interpreter.values import HIDDEN, SeenState
from solworld.support.text import padded, width_of

Rows = list[list[Symbol | None]]

_MOST_LISTED = 64


@frozen
class Sight:
    """What one player sees. It holds no hidden value, so no drawing of it can give one away."""

    world: World
    state: SeenState
    before: SeenState | None = None  # as they saw it before the last move
    caption: str = ""

    @property
    def parent(self) -> "Sight | None":
        return None if self.before is None else Sight(self.world, self.before)

    def locating_faults(self) -> AbstractContextManager[None]:
        """An error names no moves, since the player may not know them."""
        return nullcontext()


Drawn: TypeAlias = Node | Sight


@frozen
class Spot:
    """One cell of a board that is drawn by its positions."""

    position: Point
    name: str
    symbol: Symbol | None
    states: str  # what it shows where its board takes no symbols

    def text(self, as_displayed: bool) -> str:
        if self.symbol:
            return self.symbol.display if as_displayed else self.symbol.spelling
        return self.states or "."


def has_board(drawn: Drawn) -> bool:
    """Whether it has a grid with symbols, for `board_of` to give."""
    return drawn.world.grid is not None and bool(drawn.world.symbols)


def boards_shown(world: World) -> list[Board]:
    """A grid with no symbols would show nothing."""
    boards = [board for board in world.boards if board.kind.size]
    return [board for board in boards if world.symbols or not isinstance(board, Grid)]


def _symbols(drawn: Drawn, board: Board) -> list[Symbol | None]:
    state: Any = drawn.state
    scene = Scene(drawn.world, state)
    with drawn.locating_faults():
        return [symbol_at(cell, scene) for cell in range(board.kind.size)]


def board_of(drawn: Drawn) -> Rows:
    """Each cell's symbol, top row first. The rows of a triangle or hexagon differ in length."""
    grid = drawn.world.grid
    symbols = _symbols(drawn, grid) if grid else []
    return [symbols[row.start : row.stop] for row in (grid.rows_from_top() if grid else ())]


def spots_of(drawn: Drawn, boards: Sequence[Board]) -> list[Spot]:
    """The cells of one board after another."""
    spots = []
    for board in boards:
        cells, names = range(board.kind.size), board.kind.objects
        if board is drawn.world.board and drawn.world.symbols:
            symbols, states = _symbols(drawn, board), [""] * len(cells)
        else:
            symbols, states = [None] * len(cells), _states_at(drawn, board.kind)
        spots += [Spot(board.position(at), names[at], symbols[at], states[at]) for at in cells]
    return spots


def links_of(boards: Sequence[Board]) -> list[tuple[int, int]]:
    """As places among their `spots_of`."""
    links, first = [], 0
    for board in boards:
        links += [(first + cell, first + other) for cell, other in board.links]
        first += board.kind.size
    return links


def _states_at(drawn: Drawn, kind: Kind) -> list[str]:
    """Each object's own states, and the names of whatever stands at it."""
    parts: list[list[str]] = [[] for _ in range(kind.size)]
    state, drawn_kinds = drawn.state, [board.kind for board in boards_shown(drawn.world)]
    for variable in declared_states(drawn.world):
        if not _is_about(variable, kind):
            continue
        for subject, value in enumerate(_values(variable, state[variable.index])):
            if variable.subject is kind:
                if value is HIDDEN or variable.bounds or value != empty_value(variable.type):
                    text = variable.name if value is True else value_text(variable.type, value)
                    parts[subject].append(text)
            elif value not in (HIDDEN, None) and variable.subject not in drawn_kinds:
                owner = variable.subject.objects[subject] if variable.subject else variable.name
                for cell in value if isinstance(value, frozenset) else [value]:
                    parts[cell].append(owner)
    return [" ".join(texts) for texts in parts]


def plotted(
    spots: Sequence[Spot], boards: Sequence[Board], texts: Sequence[str], is_labelled: bool
) -> list[Line] | None:
    """Laid-out kinds, labelled with their names, or a grid with links and its coordinates."""
    positions, legend = [spot.position for spot in spots], Legend()
    if is_labelled and isinstance(grid := boards[0], Grid):
        labels = coordinate_labels(grid)
        legend = Legend(around=[(grid.position_at(*place), text) for *place, text in labels])
    elif is_labelled:
        legend = legend_of(positions, [spot.name for spot in spots])
    return plot_lines(positions, texts, links_of(boards), legend)


def picture_of(drawn: Drawn) -> str:
    """A grid comes out as `picture` and `--picture` read it."""
    world = drawn.world
    if world.grid and world.symbols:
        rows = [[symbol.spelling if symbol else "." for symbol in row] for row in board_of(drawn)]
        if any(symbol.spelling == " " for symbol in world.symbols):
            return "\n".join("".join(row) for row in rows)
        width = max(map(width_of, {cell for row in rows for cell in row}))
        rows = [[padded(cell, width, True) for cell in row] for row in rows]
        if world.grid.shape.is_hexagonal:
            return plain(hexagon_lines(world.grid, [c for row in rows[::-1] for c in row], False))
        return "\n".join(map(" ".join, rows))
    spots = spots_of(drawn, boards := boards_shown(world))
    lines = plotted(spots, boards, [spot.text(False) for spot in spots], False) if spots else None
    entries = state_table(drawn, boards if lines else ())
    return "\n".join([*([plain(lines)] if lines else []), *[f"{n}: {v}" for n, v in entries]])


def state_table(drawn: Drawn, beside: Sequence[Board] = ()) -> Iterator[tuple[str, str]]:
    """Each declared state's name and value; `beside` boards, those that they leave out."""
    state = drawn.state
    for variable in declared_states(drawn.world):
        if not any(variable.is_clock or _is_about(variable, board.kind) for board in beside):
            yield variable.name, _entry_text(variable, state[variable.index])


def places_of(drawn: Drawn) -> dict[str, str]:
    """The value in each place that moves can change, clocks aside: `{"Robot position": "B3"}`."""
    state, places = drawn.state, {}
    for variable in _changing(drawn.world):
        owners = [f"{name} " for name in variable.subject.objects] if variable.subject else [""]
        for owner, value in zip(owners, _values(variable, state[variable.index]), strict=True):
            places[owner + variable.name] = value_text(variable.type, value)
    return places


@lru_cache(maxsize=1)
def _changing(world: World) -> list[StateVariable]:
    changing = changing_states(world)
    return [state for state in declared_states(world) if state in changing and not state.is_clock]


def varying_places(worlds: Iterable[Mapping[str, str]]) -> list[str]:
    """Those of `places_of` that are not the same in all these worlds."""
    first, *others = [*worlds] or [{}]
    return [name for name, value in first.items() if any(o[name] != value for o in others)]


def declared_states(world: World) -> list[StateVariable]:
    """Not `turn` and `time`, nor those that only the engines know of."""
    return [state for state in world.states[2:] if state not in (world.pending, world.streak)]


def _is_about(variable: StateVariable, kind: Kind) -> bool:
    return variable.subject is kind or variable.type in (ObjectOf(kind), SetOf(kind))


def _values(variable: StateVariable, entry: Any) -> Sequence[Any]:
    """One for each subject."""
    if variable.subject is None:
        return [entry]
    return [HIDDEN] * variable.subject.size if entry is HIDDEN else list(entry)


def _entry_text(variable: StateVariable, entry: Any) -> str:
    if variable.subject is None or entry is HIDDEN:
        return value_text(variable.type, entry)
    names, is_long = variable.subject.objects, variable.subject.size > _MOST_LISTED
    empty = empty_value(variable.type)
    shown = [at for at, value in enumerate(entry) if not is_long or value != empty]
    pairs = [f"{names[at]} {value_text(variable.type, entry[at])}" for at in shown[:_MOST_LISTED]]
    return _listed(pairs, len(shown)) or "none set"


def value_text(type_: Type, value: Any) -> str:
    if value is HIDDEN:
        return "?"
    match type_:
        case ObjectOf(kind):
            return "nothing" if value is None else kind.objects[int(value)]
        case SetOf(kind):
            names = [kind.objects[member] for member in sorted(value)[:_MOST_LISTED]]
            return "{" + _listed(names, len(value)) + "}"
        case Scalar.TRUTH:
            return "yes" if value else "no"
    return str(value)


def _listed(shown: list[str], total: int) -> str:
    return ", ".join(shown) + (f" and {total - len(shown):,} more" if total > len(shown) else "")


def player_named_by(symbol: Symbol, world: World) -> int | None:
    """If its condition names just one."""
    players = {
        part.value
        for part in walk(symbol.condition)
        if isinstance(part, Constant) and part.type == ObjectOf(world.players)
    }
    player = players.pop() if len(players) == 1 else None
    return player if isinstance(player, int) else None
