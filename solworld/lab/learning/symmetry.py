"""The turns and reflections of a board that the rules respect, found by trying them."""

import cmath
import math
from collections.abc import Iterator, Sequence
from typing import Any

from attrs import frozen

from solworld.dsl.diagnostics import PlayError
from solworld.dsl.model.board import Board
from solworld.dsl.model.types import Kind, ObjectOf, SetOf, Type
from solworld.interpreter.machine import Machine, Packed
from solworld.interpreter.values import State

_TURNS = 12  # which include those of squares and of hexagons
_CHILDREN_TRIED = 3


@frozen
class Symmetry:
    """Where each cell goes, and each player."""

    cells: tuple[int, ...]
    players: tuple[int, ...]

    @property
    def keeps_seats(self) -> bool:
        return self.players[0] == 0


def symmetries_of(machine: Machine, board: Board, states: Sequence[Packed]) -> list[Symmetry]:
    """Those under which each of `states`, some of them finished, has like moves and payoffs."""
    seats = tuple(range(machine.world.players.size))
    seatings = [seats, seats[::-1]] if len(seats) == 2 else [seats]
    identity, *tried = (Symmetry(cells, order) for cells in _motions(board) for order in seatings)
    held = (s for s in tried if all(_holds(machine, board.kind, s, state) for state in states))
    return [identity, *held]


def _motions(board: Board) -> Iterator[tuple[int, ...]]:
    points = [complex(*board.position(cell)) for cell in range(board.kind.size)]
    centre = sum(points) / len(points)
    points = [point - centre for point in points]

    def key(point: complex) -> tuple[int, int]:
        return round(point.real * 1000), round(point.imag * 1000)

    cell_at = {key(point): cell for cell, point in enumerate(points)}
    found = set()
    for source in (points, [point.conjugate() for point in points]):
        for turn in range(_TURNS):
            spin = cmath.rect(1, math.tau * turn / _TURNS)
            cells = tuple(cell_at.get(key(point * spin), -1) for point in source)
            if -1 not in cells and cells not in found:
                found.add(cells)
                yield cells


def _holds(machine: Machine, kind: Kind, symmetry: Symmetry, packed: Packed) -> bool:
    def image_of(packed: Packed) -> State:
        orders = {kind: symmetry.cells, machine.world.players: symmetry.players}
        return _moved(machine, machine.unpack(packed), orders)

    state = image_of(packed)
    image = machine.pack(state)
    if machine.unpack(image) != state:  # it has moved a wall, or something else that is fixed
        return False
    try:
        payoffs, mirrored = machine.payoffs(packed), machine.payoffs(image)
        if payoffs or mirrored:
            return payoffs == (mirrored and tuple(mirrored[at] for at in symmetry.players))
        moves = machine.moves(packed)
        reached = [machine.play(image, move) for move in machine.moves(image)]
        return len(moves) == len(reached) and all(
            machine.pack(image_of(machine.play(packed, move))) in reached
            for move in moves[:: -(-len(moves) // _CHILDREN_TRIED)]
        )
    except PlayError:
        return False


def _moved(machine: Machine, state: State, orders: dict[Kind, tuple[int, ...]]) -> State:
    def value(type_: Type, old: Any) -> Any:
        if old is None or not isinstance(type_, ObjectOf | SetOf) or type_.kind not in orders:
            return old
        order = orders[type_.kind]
        return order[old] if isinstance(type_, ObjectOf) else frozenset(order[at] for at in old)

    entries: list[Any] = list(state)
    for variable in machine.world.states:
        old = entries[variable.index]
        if variable.subject is None:
            entries[variable.index] = value(variable.type, old)
        else:
            order = orders.get(variable.subject, range(len(old)))
            pairs = sorted(zip(order, old, strict=True))
            entries[variable.index] = tuple(value(variable.type, member) for _, member in pairs)
    return tuple(entries)
