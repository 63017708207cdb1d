"""LURD for a Sokoban whose moves are pushes: the keeper's walks are put in, or taken out."""

from collections import deque
from collections.abc import Iterable
from typing import Any

from solworld.core.node import Node
from solworld.dsl.hints import fail
from solworld.dsl.model.types import DIRECTION, ObjectOf, Scalar, SetOf
from solworld.dsl.model.world import World
from solworld.formats.lurd import DIRECTIONS

_WAYS = {letter: DIRECTION.objects.index(name) for letter, name in DIRECTIONS.items()}
_LETTERS = {way: letter for letter, way in _WAYS.items()}


def moves_are_pushes(world: World) -> bool:
    if world.grid is None or not world.is_puzzle:
        return False
    square = world.grid.kind
    actions = [(a.name, *(p.variable.type for p in a.parameters)) for a in world.actions]
    states = {(state.name, state.subject, state.type) for state in world.states}
    return actions == [("push", ObjectOf(square), ObjectOf(DIRECTION))] and states >= {
        ("wall", square, Scalar.TRUTH),
        ("boxes", None, SetOf(square)),
        ("position", world.players, ObjectOf(square)),
    }


class _Level:
    def __init__(self, node: Node) -> None:
        assert node.world.grid
        self.grid = node.world.grid
        kinds = (None, node.world.players, self.grid.kind)
        stored: dict[tuple[str, int], Any] = {
            (state.name, kinds.index(state.subject)): node.state[state.index]
            for state in node.world.states
            if state.subject in kinds
        }
        self.boxes = set(stored["boxes", 0])
        self.keeper: int | None = stored["position", 1][0]
        self._walls = stored["wall", 2]

    def step(self, square: int | None, way: int) -> int | None:
        """None at a wall or the edge."""
        there = None if square is None else self.grid.step(square, way)
        return None if there is None or self._walls[there] else there

    def walk_behind(self, box: int, way: int) -> str | None:
        """A shortest way to where this push starts."""
        walks, pending = {self.keeper: ""}, deque([self.keeper])
        while pending:
            if self.step(square := pending.popleft(), way) == box:
                return walks[square]
            for letter, onward in _WAYS.items():
                there = self.step(square, onward)
                if there is not None and there not in walks and there not in self.boxes:
                    walks[there] = walks[square] + letter
                    pending.append(there)
        return None


def lurd_of_pushes(node: Node, line: Iterable[int]) -> str | None:
    """None for no moves, and in a variant whose keeper can get where no walk leads."""
    letters = []
    for move in line:
        box, way = node.machine.describe(node.packed, move).arguments
        if box is None or way not in _LETTERS:
            return None
        if (walk := _Level(node).walk_behind(box, way)) is None:
            return None
        letters.append(walk + _LETTERS[way].upper())
        node = node.follow([move])
    return "".join(letters) or None


def pushes_in(node: Node, letters: Iterable[str]) -> list[str]:
    """A step into a box is a push, whatever its case. A walk after the last push is dropped."""
    level, pushes = _Level(node), []
    for count, letter in enumerate(letters, 1):
        way = _WAYS[letter.lower()]
        if (there := level.step(level.keeper, way)) is None:
            hint = "check the level, and where its keeper stands"
            fail(f"step {count} of this line of LURD, `{letter}`, walks into a wall", None, hint)
        level.keeper = there
        if there in level.boxes:
            level.boxes ^= {there, level.step(there, way)}
            pushes.append(f"push {level.grid.kind.objects[there]} {DIRECTION.objects[way]}")
    if not pushes:
        fail("this line of LURD pushes no box", None, "in this world only a push is a move")
    return pushes
