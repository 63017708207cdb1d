"""A moment in the play of a world, whole or as one player knows it."""

import random
from collections.abc import Callable, Sequence
from typing import Any, TypeAlias, overload

from solworld.core.drawing import Sight, picture_of
from solworld.core.knowledge import Knowledge
from solworld.core.node import Node, imagine
from solworld.core.rules import Rules
from solworld.dsl.decoding import tidy
from solworld.dsl.hints import fail, listing, quoted, suggest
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
        """The player to act, or whose turn it is while a chance is due."""
        return self._node.world.players.objects[self._node.turn]

    @property
    def moves(self) -> tuple[str, ...]:
        """The legal moves in full spelling, in move order, or the outcomes of a chance that is due.

        A finished position has none.
        """
        return self._node.menu.spellings

    @property
    def costs(self) -> dict[str, float]:
        """From each move to its cost, which is 1 unless its action says. An outcome costs 0."""
        return dict(zip(self.moves, self._node.costs, strict=True))

    @property
    def estimate(self) -> float:
        """What the goal heuristics say, which is 0 if there are none.

        In a puzzle it is the cost still to pay, as `astar` reckons it, and infinite where a pattern
        table proves a dead end. In a game it is the score of the player whose turn it is.
        """
        return self._node.estimate

    @property
    def chances(self) -> dict[str, float]:
        """From outcome to probability; empty when no chance is due."""
        return {self._node.spell(move): odds for move, odds in self._node.chances.items()}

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
    def payoffs(self) -> tuple[float, ...] | None:
        """None while play goes on; else a number for each player, in turn order."""
        return self._node.payoffs

    @property
    def picture(self) -> str:
        """The board in the world's own symbols; with no grid or no symbols, a list of states."""
        return picture_of(self._node)

    def play(self, *moves: str) -> "Position":
        """The position after these moves, each text spelling one or several."""
        node = self._node
        for text in moves:
            if (move := node.menu.moves.get(text)) is not None:
                node = node.child(move)
            else:
                text = tidy(text)
                node = node.read_line(text, Span(Source("<moves>", text), 0, len(text)))
        return Position(node)

    def successors(self) -> dict[str, "Position"]:
        """Each legal move, and the position that it leads to."""
        node = self._node
        return dict(zip(self.moves, map(Position, map(node.child, node.moves)), strict=True))

    def ask(self, expression: str) -> Answer:
        """The value of an expression here. An object is its name, and a set a tuple of names."""
        expr = self._node.rules.expression(expression)
        return _answer(expr, evaluate(self._node, expr))

    def view(self, player: str) -> "View":
        """What that player knows here."""
        return View(self._node.view(player_named(player, self.players)))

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


class View:
    """What one player knows: all that they have been told and shown since the start.

    Equal knowledge gives equal views, and nothing else can be read from one or from its pickle.

    >>> view = solworld.load("kuhn").play("deal King, deal Jack").view("First")
    >>> view.history, view.ask("First card"), view.moves
    (('deal ?', 'deal ?'), 'King', ('pass', 'bet'))
    """

    __slots__ = ("_knowledge",)

    def __init__(self, knowledge: Knowledge) -> None:
        self._knowledge = knowledge

    @property
    def players(self) -> tuple[str, ...]:
        return tuple(self._knowledge.world.players.objects)

    @property
    def player(self) -> str:
        """Whose view it is."""
        return self.players[self._knowledge.player]

    @property
    def turn(self) -> str:
        return self.players[self._knowledge.turn]

    @property
    def moves(self) -> tuple[str, ...]:
        """The player's own legal moves; none unless they are to act."""
        return self._knowledge.moves

    @property
    def history(self) -> tuple[str, ...]:
        """The moves and outcomes so far, with `?` for what the player was not told."""
        return self._knowledge.history

    @property
    def outcome(self) -> tuple[str, ...] | None:
        winners = self._knowledge.outcome
        return None if winners is None else tuple(self.players[at] for at in winners)

    @property
    def picture(self) -> str:
        """As a position's, with `?` for what the player does not see."""
        return picture_of(sight_of(self._knowledge))

    def ask(self, expression: str) -> Answer:
        """As a position's. Reading what the player does not see is an `InputError`."""
        expr = self._knowledge.rules.expression(expression)
        return _answer(expr, self._knowledge.evaluate(expr))

    def sample(self, seed: int | None = None) -> Position:
        """A position that the player thinks possible, with a whole play that leads to it."""
        return Position(imagine(self._knowledge, random.Random(seed).getrandbits(63)))

    def __eq__(self, other: object) -> bool:
        return self._knowledge == other._knowledge if isinstance(other, View) else NotImplemented

    def __hash__(self) -> int:
        return hash(self._knowledge)

    def __str__(self) -> str:
        return self.picture

    def __repr__(self) -> str:
        known = self._knowledge
        return f"<{self.player}'s view of {known.rules.name} at move {known.plies}>"

    def _repr_svg_(self) -> str | None:
        from solworld.core.board_svg import position_svg

        return position_svg(sight_of(self._knowledge))

    def __reduce__(self) -> tuple[type["View"], tuple[Knowledge]]:
        return View, (self._knowledge,)

    def __deepcopy__(self, memo: object) -> "View":
        return self


@overload
def inside(whole: Position) -> Node: ...
@overload
def inside(whole: View) -> Knowledge: ...
def inside(whole: Position | View) -> Node | Knowledge:
    """For solworld's own modules. `Position(node)` and `View(knowledge)` are the way back."""
    return whole._node if isinstance(whole, Position) else whole._knowledge


def sight_of(view: Knowledge) -> Sight:
    name = view.world.players.objects[view.player]
    return Sight(view.world, view.seen, view.seen_before, f"As {name} sees it")


def player_named(name: str, players: Sequence[str], span: Span | None = None) -> int:
    """Letter case may be dropped where that leaves one player."""
    if name in players:
        return players.index(name)
    alike = [at for at, player in enumerate(players) if player.casefold() == name.casefold()]
    if len(alike) != 1:
        hint = suggest(name, players, f"the players are {listing(players)}")
        fail(f"there is no player {quoted(name)}", span, hint)
    return alike[0]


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
