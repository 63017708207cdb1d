"""Which clicks make each move.

A gesture is a list of picks: squares by number on a board, else objects by name. A move's square
parameters are its picks. What its other parameters mean is read from what the move changes.
"""

from collections import defaultdict
from typing import Any

from attrs import Factory, asdict, define

from solworld.core.node import Node
from solworld.dsl.diagnostics import PlayError
from solworld.dsl.model.types import DIRECTION, Kind, ObjectOf
from solworld.dsl.model.world import Grid
from solworld.interpreter.values import Move, State
from solworld.studio.looks import Look
from solworld.studio.painting import Painter
from solworld.studio.tables import pickable_kinds

MOST_OFFERS = 3_000


@define(eq=False)
class Offer:
    move: Move
    gestures: list[list[Any]] = Factory(list)  # the first is the one to draw
    is_implied: bool = False  # not by the parameters alone
    origin: int | None = None  # where an arrow starts
    arrival: Look | None = None  # what comes to stand on the last pick

    def as_json(self) -> dict[str, Any]:
        given = _given(self.move)
        is_a_step = len(given) == 1 and given[0][0] is DIRECTION
        return {
            "name": str(self.move),
            "gestures": self.gestures,
            "origin": self.origin,
            "arrival": self.arrival and asdict(self.arrival),
            "direction": self.move.words[1] if is_a_step else None,
        }


def offers(node: Node, painter: Painter | None) -> list[Offer]:
    moves = node.moves[:MOST_OFFERS]
    if painter is None:
        kinds = pickable_kinds(node.world)
        return [_by_objects(node.describe(move), kinds) for move in moves]
    state = node.state
    found = [_on_board(node, state, move, painter) for move in moves]
    _yield_to_parameters(found)
    _widen_to_lanes(found, painter.grid)
    return found


def _given(move: Move) -> list[tuple[Kind | None, int]]:
    """Each argument that is spelled, with its kind if it is an object."""
    types = (parameter.variable.type for parameter in move.action.parameters)
    return [
        (type_.kind if isinstance(type_, ObjectOf) else None, argument)
        for type_, argument in zip(types, move.arguments, strict=True)
        if argument is not None
    ]


def _by_objects(move: Move, kinds: set[Kind]) -> Offer:
    names = [kind.objects[value] for kind, value in _given(move) if kind and kind in kinds]
    return Offer(move, [names] if names else [])


def _on_board(node: Node, before: State, number: int, painter: Painter) -> Offer:
    move = node.describe(number)
    given = _given(move)
    picks = [value for kind, value in given if kind is painter.grid.kind]
    offer = Offer(move, [picks] if picks else [], origin=picks[0] if len(picks) > 1 else None)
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
            by_action[offer.move.action].append((offer, given[0][1] - 1, offer.gestures[0][0]))
    for group in by_action.values():
        in_columns = all(square % grid.columns == lane for _, lane, square in group)
        if in_columns or all(square // grid.columns == lane for _, lane, square in group):
            for offer, lane, square in group:
                column = range(lane, grid.kind.size, grid.columns)
                row = range(lane * grid.columns, (lane + 1) * grid.columns)
                offer.gestures += [[at] for at in (column if in_columns else row) if at != square]
