"""A moment in the play of a world."""

from collections.abc import Callable, Sequence
from typing import Any, TypeAlias

from solworld.core.drawing import picture_of
from solworld.core.node import Node
from solworld.core.rules import Rules
from solworld.dsl.decoding import tidy
from solworld.dsl.hints import fail
from solworld.dsl.model.expressions import Expr
from solworld.dsl.model.types import ObjectOf, SetOf, Value
from solworld.dsl.source import Source, Span
from solworld.interpreter.machine import Packed

Answer: TypeAlias = int | float | bool | str | tuple[str | int | float, ...] | None

MOST_NUMBERS_LISTED = 2_000_000


class Position:
    """A world's state, with the moves that led to it. `solworld.load` gives the first.

    Positions are immutable, hashable and picklable. Two are equal when they come from the same
    texts and all their states are equal; clocks and history do not count.

    >>> position = solworld.load("tictactoe").play("b2")
    >>> position.turn, position.moves[0]
    ('O', 'place A1')
    """

    __slots__ = ("_node",)

    def __init__(self, node: Node) -> None:
        self._node = node

    @property
    def players(self) -> tuple[str, ...]:
        """In turn order. A puzzle has one."""
        return tuple(self._node.world.players.objects)

    @property
    def turn(self) -> str:
        """The player to act."""
        return self._node.world.players.objects[self._node.turn]

    @property
    def moves(self) -> tuple[str, ...]:
        """The legal moves in full spelling, in move order. A finished position has none."""
        return tuple(map(self._node.spell, self._node.moves))

    @property
    def history(self) -> tuple[str, ...]:
        """The moves made so far."""
        return self._node.line

    @property
    def previous(self) -> "Position | None":
        """The position before the last move."""
        return Position(self._node.parent) if self._node.parent else None

    @property
    def outcome(self) -> tuple[str, ...] | None:
        """None while play goes on; else the winners, of whom a draw or a dead end has none."""
        winners = self._node.outcome
        return None if winners is None else tuple(self.players[at] for at in winners)

    @property
    def picture(self) -> str:
        """The board in the world's own symbols; with no grid or no symbols, a list of states."""
        return picture_of(self._node)

    def play(self, *moves: str) -> "Position":
        """The position after these moves, each text spelling one or several."""
        node = self._node
        for text in map(tidy, moves):
            node = node.read_line(text, Span(Source("<moves>", text), 0, len(text)))
        return Position(node)

    def successors(self) -> dict[str, "Position"]:
        """Each legal move, and the position that it leads to."""
        node = self._node
        return {node.spell(move): Position(node.child(move)) for move in node.moves}

    def ask(self, expression: str) -> Answer:
        """The value of an expression here. An object is its name, and a set a tuple of names."""
        expr = self._node.rules.expression(expression)
        return _answer(expr, evaluate(self._node, expr))

    def __eq__(self, other: object) -> bool:
        if not isinstance(other, Position):
            return NotImplemented
        mine, theirs = self._node, other._node
        if mine.rules is theirs.rules:
            return mine.key == theirs.key
        return mine.key == theirs.key and mine.rules.identity == theirs.rules.identity

    def __hash__(self) -> int:
        return hash(self._node.key)

    def __str__(self) -> str:
        return self.picture

    def __repr__(self) -> str:
        return f"<Position of {self._node.rules.name} at move {self._node.plies}>"

    def _repr_svg_(self) -> str | None:
        """How Jupyter draws it."""
        from solworld.core.board_svg import position_svg

        return position_svg(self._node)

    def __reduce__(self) -> tuple[Callable[..., "Position"], tuple[Any, ...]]:
        first, *rest = self._node.lineage()
        return replayed, (first.rules, first.packed, [node.move for node in rest])

    def __deepcopy__(self, memo: object) -> "Position":
        return self

    def __copy__(self) -> "Position":
        return self


def inside(position: Position) -> Node:
    """For solworld's own modules. `Position(node)` is the way back."""
    return position._node


def evaluate(node: Node, expr: Expr) -> Value:
    with node.locating_faults():
        return node.rules.reference.evaluate(expr, node.state, node.repetitions)


def replayed(rules: Rules, first: Packed, moves: Sequence[int]) -> Position:
    return Position(Node(rules, first).follow(moves))


def _answer(expr: Expr, value: Any) -> Answer:
    match expr.type:
        case ObjectOf(kind):
            return None if value is None else kind.objects[int(value)]
        case SetOf(kind):
            return tuple(kind.objects[member] for member in sorted(value))
    if isinstance(value, range) and value.stop - value.start > MOST_NUMBERS_LISTED:
        message = f"these are more than {MOST_NUMBERS_LISTED:,} numbers, too many to list"
        fail(message, expr.span, "ask for their `min` or `max`, or for a shorter range")
    return value if isinstance(value, int | float) else tuple(value)
