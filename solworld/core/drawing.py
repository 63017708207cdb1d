"""A position as plain text."""

from collections.abc import Iterator
from typing import Any

from solworld.core.node import Node
from solworld.dsl.model.expressions import Constant, StateVariable
from solworld.dsl.model.types import ObjectOf, Scalar, SetOf, Type, empty_value
from solworld.dsl.model.world import Symbol, World
from solworld.interpreter.usage import walk
from solworld.support.text import padded, width_of

Rows = list[list[Symbol | None]]

_MOST_LISTED = 64


def has_board(node: Node) -> bool:
    return node.world.grid is not None and bool(node.world.symbols)


def board_of(node: Node) -> Rows:
    """Each square's symbol, top row first."""
    with node.locating_faults():
        return node.rules.reference.draw(node.state)


def picture_of(node: Node) -> str:
    """A board comes out as `picture` and `--picture` read it."""
    if not has_board(node):
        return "\n".join(f"{name}: {value}" for name, value in state_table(node))
    rows = [[symbol.spelling if symbol else "." for symbol in row] for row in board_of(node)]
    if any(symbol.spelling == " " for symbol in node.world.symbols):
        return "\n".join("".join(row) for row in rows)
    width = max(map(width_of, {cell for row in rows for cell in row}))
    return "\n".join(" ".join(padded(cell, width, True) for cell in row) for row in rows)


def state_table(node: Node, off_board: bool = False) -> Iterator[tuple[str, str]]:
    """Each declared state's name and value; or only those that a board is unlikely to show."""
    state, grid = node.state, node.world.grid
    for variable in node.world.states[2:]:
        kinds = (variable.subject, getattr(variable.type, "kind", None))
        if not (off_board and (variable.is_clock or (grid and grid.kind in kinds))):
            yield variable.name, _entry_text(variable, state[variable.index])


def _entry_text(variable: StateVariable, entry: Any) -> str:
    if variable.subject is None:
        return value_text(variable.type, entry)
    names, is_long = variable.subject.objects, variable.subject.size > _MOST_LISTED
    empty = empty_value(variable.type)
    shown = [at for at, value in enumerate(entry) if not is_long or value != empty]
    pairs = [f"{names[at]} {value_text(variable.type, entry[at])}" for at in shown[:_MOST_LISTED]]
    return _listed(pairs, len(shown)) or "none set"


def value_text(type_: Type, value: Any) -> str:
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
        for part in walk([symbol.condition])
        if isinstance(part, Constant) and part.type == ObjectOf(world.players)
    }
    player = players.pop() if len(players) == 1 else None
    return player if isinstance(player, int) else None
