"""Which clicks make each move.

A gesture is a list of picks: a board's cells by number, other objects by name. A move's cell
parameters are its picks. What its other parameters mean is read from what the move changes.
"""

from collections import defaultdict
from typing import Any

from attrs import Factory, asdict, define

from solworld.analysis.scenes.looks import Look
from solworld.analysis.scenes.moments import Moment
from solworld.analysis.scenes.painting import Painter
from solworld.core.node import Node
from solworld.dsl.diagnostics import PlayError
from solworld.dsl.model.board import Grid
from solworld.dsl.model.board_shapes import DIRECTION_KINDS
from solworld.dsl.model.effects import Repeat, While
from solworld.dsl.model.types import Kind, ObjectOf
from solworld.dsl.model.walking import walk
from solworld.dsl.model.world import Action
from solworld.interpreter.values import CHANCE, Move, State

MOST_OFFERS = 3_000
MOST_CHANGED = 4  # cells: two pieces, each going from one to another


@define(eq=False)
class Offer:
    move: Move
    gestures: list[list[Any]] = Factory(list)  # the first is the one to draw
    is_implied: bool = False  # not by the parameters alone
    names_cells: bool = False
    is_sweeping: bool = False  # it moves too much for any one piece to stand for it
    is_by_column: bool = False
    origin: int | None = None  # where an arrow starts
    arrival: Look | None = None  # what comes to stand on the last pick

    def as_json(self) -> dict[str, Any]:
        given = _given(self.move)
        is_a_step = len(given) == 1 and given[0][0] in DIRECTION_KINDS
        return {
            "name": str(self.move),
            "gestures": self.gestures,
            "origin": self.origin,
            "arrival": self.arrival and asdict(self.arrival),
            "direction": self.move.words[1] if is_a_step else None,
        }


def offers(moment: Moment, painter: Painter | None, pickable: set[Kind]) -> list[dict[str, Any]]:
    """`pickable` are the kinds whose objects can be clicked off the board."""
    node = moment.node
    moves = node.moves[:MOST_OFFERS]
    found = _on_boards(node, painter) if painter else [Offer(node.describe(m)) for m in moves]
    for offer in found:
        _add_objects(offer, pickable)
        if moment.is_veiled:  # it would be a guess
            offer.arrival = None
    odds = node.chances if node.actor == CHANCE else {}
    return [
        offer.as_json()
        | {"label": node.rules.notation.spell(node, move) or None, "odds": odds.get(move)}
        for move, offer in zip(moves, found, strict=True)
    ]


def numbers_columns(node: Node, painter: Painter) -> bool:
    """Whether moves name the columns by number."""
    return any(offer.is_by_column for offer in _on_boards(node, painter))


def has_loop(action: Action) -> bool:
    return any(isinstance(part, While | Repeat) for part in walk(action.effect))


def lane_of(grid: Grid, number: int, is_column: bool) -> list[int]:
    """The cells of a column or a row, which count from 1."""
    column = (grid.outline.cell_at(number - 1, row) for row in range(grid.rows))
    return [
        at for at in (column if is_column else grid.outline.cells_of(number - 1)) if at is not None
    ]


def _on_boards(node: Node, painter: Painter) -> list[Offer]:
    state = node.state
    found = [_on_board(node, state, move, painter) for move in node.moves[:MOST_OFFERS]]
    _leave_sweeps_to_buttons(found)
    _yield_to_parameters(found)
    if node.world.grid:
        _widen_to_lanes(found, node.world.grid)
    return found


def _given(move: Move) -> list[tuple[Kind | None, int]]:
    """Each argument that is spelled, with its kind if it is an object."""
    types = (parameter.variable.type for parameter in move.action.parameters)
    return [
        (type_.kind if isinstance(type_, ObjectOf) else None, argument)
        for type_, argument in zip(types, move.arguments, strict=True)
        if argument is not None
    ]


def _add_objects(offer: Offer, kinds: set[Kind]) -> None:
    """They are picked before any cell."""
    names = [kind.objects[value] for kind, value in _given(offer.move) if kind and kind in kinds]
    if names:
        offer.gestures = [[*names, *gesture] for gesture in offer.gestures or [[]]]


def _on_board(node: Node, before: State, number: int, painter: Painter) -> Offer:
    move = node.describe(number)
    given = _given(move)
    picks = [cell for each in given if (cell := painter.cell(*each)) is not None]
    offer = Offer(move, [picks] if picks else [], origin=picks[0] if len(picks) > 1 else None)
    offer.names_cells = bool(picks)
    if picks and len(picks) == len(given):
        return offer
    try:
        after = node.machine.unpack(node.machine.play(node.packed, number))
        touched = sorted(painter.touched(before, after) | set(picks))
        old, new = painter.pieces(before, touched), painter.pieces(after, touched)
    except PlayError:
        return offer  # reported if the move is made
    stride = painter.stride(before, after)
    if stride and not picks:
        offer.gestures, offer.origin = [[stride[1]]], stride[0] if stride[2] else None
    elif len(picks) < 2 and (implied := _implied(picks, touched, old, new)):
        offer.gestures, offer.is_implied = implied, True
        offer.is_sweeping = sum(old.get(at) != new.get(at) for at in touched) > MOST_CHANGED
        offer.origin = implied[0][0] if len(implied[0]) > 1 else None
    offer.arrival = new.get(offer.gestures[0][-1]) if offer.gestures else None
    return offer


def _implied(
    picks: list[int], touched: list[int], old: dict[int, Look], new: dict[int, Look]
) -> list[list[int]]:
    """From each square that a piece left to where it went; or the one square that was filled."""
    left = [
        square for square in picks or touched if square in old and old[square] != new.get(square)
    ]
    filled = [s for s in touched if s in new and new[s] != old.get(s) and s not in picks]
    journeys = [[start, end] for start in left for end in filled if new[end] == old[start]]
    if journeys or len(filled) != 1:
        return journeys
    return [[*picks, *filled]] if left or not picks else []


def _leave_sweeps_to_buttons(found: list[Offer]) -> None:
    """All the moves of an action are made alike. One with a loop may sweep in the next position."""
    actions = {offer.move.action for offer in found if offer.is_implied}
    sweeping = {offer.move.action for offer in found if offer.is_sweeping}
    sweeping |= {a for a in actions if has_loop(a)}
    for offer in found:
        if offer.is_implied and offer.move.action in sweeping and not offer.names_cells:
            offer.gestures, offer.is_implied, offer.origin, offer.arrival = [], False, None, None


def _yield_to_parameters(found: list[Offer]) -> None:
    """A move of two pieces is not offered by the one whose journey is a move in its own right."""
    taken = {tuple(gesture) for o in found if not o.is_implied for gesture in o.gestures}
    for offer in found:
        if offer.is_implied and (free := [g for g in offer.gestures if tuple(g) not in taken]):
            offer.gestures = free
            offer.origin = free[0][0] if len(free[0]) > 1 else None


def _widen_to_lanes(found: list[Offer], grid: Grid) -> None:
    """Where an action's number is the column (or row) that it fills, all of that lane is a pick."""
    by_action: dict[object, list[tuple[Offer, int, int]]] = defaultdict(list)
    for offer in found:
        given = _given(offer.move)
        if offer.is_implied and len(given) == 1 and given[0][0] is None and offer.origin is None:
            by_action[offer.move.action].append((offer, given[0][1], offer.gestures[0][0]))
    for group in by_action.values():
        if any(cell >= grid.kind.size for _, _, cell in group):
            continue
        in_columns = all(grid.column(cell) == lane for _, lane, cell in group)
        if in_columns or all(grid.row(cell) == lane for _, lane, cell in group):
            for offer, lane, cell in group:
                offer.gestures += [[at] for at in lane_of(grid, lane, in_columns) if at != cell]
                offer.is_by_column = in_columns
