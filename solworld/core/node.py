"""The inside of a `Position`: a packed state, and the play that led to it."""

import math
import random
from collections.abc import Callable, Iterable, Iterator, Sequence
from contextlib import contextmanager
from functools import cached_property
from typing import TypeVar

from attrs import evolve

from solworld.core.knowledge import Knowledge, OwnMove, with_sets_in_order
from solworld.core.rules import Rules
from solworld.dsl.diagnostics import Diagnostic, InputError, PlayError
from solworld.dsl.model.tracking import DEAD_END
from solworld.dsl.source import Span
from solworld.interpreter.machine import Packed
from solworld.interpreter.notation import match_move, matching_moves, split_moves
from solworld.interpreter.search.stepping.surveys import Menu, Survey
from solworld.interpreter.values import CHANCE, Move, Observation, Outcome, State

T = TypeVar("T")

_FILTER_BITS = 4096
_SHORT_PLAY = 12  # plies, which are walked sooner than a filter is kept


class Node:
    """Never changed once made. A move is the machine's number for it."""

    def __init__(
        self, rules: Rules, packed: Packed, parent: "Node | None" = None, move: int = 0
    ) -> None:
        self.rules, self.machine, self.world = rules, rules.machine, rules.world
        self.packed = packed
        self.key = packed[rules.key_part]
        self.parent, self.move = parent, move
        self.plies: int = 0 if parent is None else parent.plies + 1
        self.actions: int = self.plies  # outcomes are not counted
        if rules.world.chances and parent:
            self.actions = parent.actions + (not parent.is_chance)
        self._survey: Survey | None = None  # what was found out in making the move, if anything

    # The past.

    def lineage(self) -> list["Node"]:
        """Every node of this play, from the first to this one."""
        nodes = [self]
        while parent := nodes[-1].parent:
            nodes.append(parent)
        return nodes[::-1]

    @property
    def history(self) -> tuple[Packed, ...]:
        """The earlier states, oldest first, as searches take them."""
        return self._gathered("_history", lambda before, after: before.packed)

    @cached_property
    def last_move(self) -> str | None:
        return self.parent.spell(self.move) if self.parent else None

    @property
    def line(self) -> tuple[str, ...]:
        return self._gathered("_line", lambda before, after: after.last_move or "")

    def _gathered(self, name: str, of_step: Callable[["Node", "Node"], T]) -> tuple[T, ...]:
        """A value for each move. It is taken over from the node that last had it, so that a long
        game is neither walked at every move nor stored at every node."""
        node, later = self, []
        while (earlier := vars(node).pop(name, None)) is None and node.parent:
            later.append(of_step(node.parent, node))
            node = node.parent
        values: tuple[T, ...] = (earlier or ()) + tuple(reversed(later))
        vars(self)[name] = values
        return values

    @cached_property
    def repetitions(self) -> int:
        earlier = self.parent
        while earlier and earlier.key != self.key:
            earlier = earlier.parent
        if earlier and "repetitions" not in vars(earlier):  # else a long cycle would recurse
            return sum(node.key == self.key for node in self.lineage())
        return earlier.repetitions + 1 if earlier else 1

    @cached_property
    def _keys_met(self) -> int:
        """A Bloom filter of this play's keys, which spares most new worlds a walk through it."""
        return sum({1 << hash(node.key) % _FILTER_BITS for node in self.lineage()})

    def _may_have_met(self, child: "Node") -> bool:
        if self.plies >= _SHORT_PLAY:
            child._keys_met = self._keys_met | 1 << hash(child.key) % _FILTER_BITS
            return child._keys_met == self._keys_met
        earlier: Node | None = self
        while earlier is not None and earlier.key != child.key:
            earlier = earlier.parent
        return earlier is not None

    @contextmanager
    def locating_faults(self) -> Iterator[None]:
        """Puts this play's moves before those of a run-time error met from here."""
        try:
            yield
        except PlayError as error:
            raise error.after(*self.line) from None

    # The present.

    @property
    def state(self) -> State:
        return self.machine.unpack(self.packed)

    @property
    def turn(self) -> int:
        return self._survey.turn if self._survey else self.machine.turn(self.packed)

    @property
    def _repetitions_read(self) -> int:
        return self.repetitions if self.rules.may_read_repetitions else 1

    @property
    def outcome(self) -> Outcome:
        return self._survey.outcome if self._survey else self._outcome

    @cached_property
    def _outcome(self) -> Outcome:
        with self.locating_faults():
            return self.machine.outcome(self.packed, self._repetitions_read)

    @property
    def payoffs(self) -> tuple[float, ...] | None:
        if self.outcome is None:
            return None
        with self.locating_faults():
            return self.machine.payoffs(self.packed, self._repetitions_read)

    @property
    def is_chance(self) -> bool:
        """Whether a chance is due."""
        if not self.world.chances or self.outcome is not None:
            return False
        if self._survey:
            return self._survey.is_chance
        with self.locating_faults():
            return self.machine.is_chance(self.packed)

    @property
    def actor(self) -> int | None:
        """A player or `CHANCE`; None once play has ended."""
        return None if self.outcome is not None else CHANCE if self.is_chance else self.turn

    @property
    def chances(self) -> dict[int, float]:
        """Each outcome's probability."""
        is_due = self.is_chance
        with self.locating_faults():
            return self.machine.chances(self.packed) if is_due else {}

    @property
    def warnings(self) -> tuple[Diagnostic, ...]:
        """The world's own, and one for each `start requires` that this play's start breaks."""
        if not self.world.start_requirements:
            return self.world.warnings
        unmet = self.rules.reference.unmet_requirements(self.lineage()[0].state)
        message, hint = "the start breaks this sentence", "check the picture, and any `--start`"
        return (
            *self.world.warnings,
            *(Diagnostic(message, e.span, hint, "warning") for e in unmet),
        )

    @cached_property
    def moves(self) -> tuple[int, ...]:
        """The legal moves, or the outcomes of a chance that is due. A finished world has none."""
        if self.outcome is not None:
            return ()
        if self._survey:
            return self._survey.moves
        with self.locating_faults():
            return tuple(self.machine.moves(self.packed))

    @property
    def move_numbers(self) -> tuple[int, ...]:
        """The lasting number of each of `moves`."""
        if self._survey:
            return self._survey.numbers
        return tuple(self.machine.move_number(self.packed, move) for move in self.moves)

    @property
    def menu(self) -> Menu:
        if (survey := self._survey) is not None:
            return survey.menu or self.rules.surveyor.menu(survey, self.packed)
        return self._menu

    @cached_property
    def _menu(self) -> Menu:
        return Menu(tuple(map(self.spell, self.moves)), self.moves)

    @property
    def costs(self) -> list[float]:
        """Of each of `moves`. An outcome is free."""
        if self.is_chance or not self.world.traits.costs:
            return [float(not self.is_chance)] * len(self.moves)
        costs = []
        for move in self.moves:
            try:
                costs.append(self.machine.cost(self.packed, move))
            except PlayError as error:
                raise error.after(*self.line, self.spell(move)) from None
        return costs

    @property
    def estimate(self) -> float:
        """A puzzle's cost still to pay; in a game, the score of the player whose turn it is."""
        try:
            score = self.machine.score(self.packed, self.turn)
        except PlayError as error:
            raise error.after(*self.line) from None
        tracking = self.world.tracking
        if tracking and self.machine.measures(self.packed, 0).get(tracking.index) == DEAD_END:
            return math.inf
        return max(0.0, -score) if self.world.is_puzzle else score

    def describe(self, move: int) -> Move:
        return self.machine.describe(self.packed, move)

    def spell(self, move: int) -> str:
        return str(self.describe(move))

    # What a player knows.

    def observation(self, player: int) -> Observation:
        """What the step that led here, or the start, tells a player."""
        return self._news(player)[0]

    def _news(self, player: int) -> tuple[Observation, bytes]:
        """The observation, and the same as the sampler's clue, of which the start has none."""
        news: dict[int, tuple[Observation, bytes]] = vars(self).setdefault("_known_news", {})
        if player not in news:
            seen, clue = self._witnessed(self.parent, player) if self.parent else (None, b"")
            with self.locating_faults():
                seen = seen or self.rules.reference.observe(player, self.state)
            news[player] = with_sets_in_order(seen), clue
        return news[player]

    def _witnessed(self, parent: "Node", player: int) -> tuple[Observation, bytes]:
        earlier = self.history if self.rules.may_read_repetitions else (parent.packed,)
        with self.locating_faults():
            clue, is_told, seen = self.rules.witness.of_step(
                (*earlier, self.packed), self.move, player
            )
        mover = CHANCE if parent.is_chance else parent.turn
        words = parent.describe(self.move).words[: None if is_told else int(mover == CHANCE)]
        moves = self.menu.spellings if self.actor == player else ()
        return Observation(mover, is_told, words, seen, self.actor, moves, self.outcome), clue

    def view(self, player: int) -> Knowledge:
        from solworld.interpreter.search.beliefs.clues import Clues

        def own(move: int, number: int) -> OwnMove:
            described = self.describe(move)
            return OwnMove(number, self.world.actions.index(described.action), described.arguments)

        lineage = self.lineage()
        observations, words = zip(*[node._news(player) for node in lineage], strict=True)
        moves = tuple(map(own, self.moves, self.move_numbers)) if self.actor == player else ()
        clues = Clues(lineage[0].packed, player, self.plies, b"".join(words))
        return Knowledge(self.rules, player, clues.first, observations, moves, clues)

    # The future.

    def child(self, move: int) -> "Node":
        rules = self.rules
        if (made := rules.surveyor.step(self.packed, move, 1)) is None:
            try:
                return Node(rules, self.machine.play(self.packed, move), self, move)
            except PlayError as error:
                raise error.after(*self.line, self.spell(move)) from None
        child = Node(rules, made[0], self, move)
        if rules.may_read_repetitions and self._may_have_met(child):
            made = rules.surveyor.step(self.packed, move, child.repetitions)
        child._survey = made[1] if made else None
        return child

    def follow(self, moves: Iterable[int]) -> "Node":
        node = self
        for move in moves:
            node = node.child(move)
        return node

    def read_move(self, text: str, span: Span | None = None) -> int:
        """The one legal move that a text spells, in the language's notation or the field's."""
        if (move := self.menu.moves.get(text)) is not None:
            return move
        notation = self.rules.notation
        text = notation.respell(self, text)
        described = [self.describe(move) for move in self.moves]
        matches = matching_moves(text, described, self.world)
        if len(matches) == 1:
            return self.moves[described.index(matches[0])]
        if (move := notation.read(self, text, span)) is not None:
            return move
        try:
            return self.moves[described.index(match_move(text, described, self.world, span))]
        except InputError as error:
            is_open, reference = not matches and self.outcome is None, self.rules.reference
            if not (reason := is_open and reference.reason_against(self.state, text)):
                raise
            found = error.diagnostics[0]
            raise InputError(evolve(found, message=f"{found.message}: {reason}")) from None

    def replay(self, text: str, span: Span | None = None) -> "Node":
        """Makes a move of an earlier play, which may have passed an unclaimed draw."""
        if self.outcome == () and self.rules.notation.draws_are_claimed:
            for move in self.machine.moves(self.packed):
                if self.spell(move) == text:
                    return self.child(move)
        return self.child(self.read_move(text, span))

    def read_line(self, text: str, span: Span | None = None) -> "Node":
        """Makes each move of a text. An error points into `span`, if that holds the text."""
        node, cursor = self, 0
        for piece in self._split(text):
            place = span
            if span and (found := span.text.find(piece, cursor)) >= 0:
                cursor = found + len(piece)
                place = Span(span.source, span.start + found, span.start + cursor)
            node = node.child(node.read_move(piece, place))
        return node

    def _split(self, text: str) -> list[str]:
        if pieces := self.rules.notation.split(self, text):
            return pieces
        return split_moves(text, [self.describe(move) for move in self.moves], self.world)

    def with_weights(self, weights: Sequence[float]) -> "Node":
        """This play under other weights of the same heuristics, with nothing compiled again."""
        first, *rest = self.lineage()
        node = Node(self.rules.with_weights(weights), first.packed)
        for step in rest:
            node = Node(node.rules, step.packed, node, step.move)
        return node

    def under(self, rules: Rules, known: "tuple[Node, Node] | None" = None) -> "Node":
        """This play in a world that differs only in heuristics.

        `known` is an earlier node and its counterpart, from which to go on.
        """
        lineage = self.lineage()
        if known and known[0].plies <= self.plies and lineage[known[0].plies] is known[0]:
            node = known[1]
        else:
            node = Node(rules, rules.machine.pack(lineage[0].state))
        for step in lineage[node.plies + 1 :]:
            node = node.replay(step.last_move or "")
        return node


def draw_outcome(node: Node, seed: int | None) -> int:
    """With a seed it turns on that and the play's length alone, so no undoing changes the luck."""
    generator = random.Random(None if seed is None else f"luck {seed} {node.plies}")
    with node.locating_faults():
        return node.machine.draw_outcome(node.packed, generator)


def past_chance(node: Node, seed: int | None) -> Node:
    """The next position in which a player acts, or play has ended."""
    while node.is_chance:
        node = node.child(draw_outcome(node, seed))
    return node


def imagine(view: Knowledge, seed: int) -> Node:
    """A play that the player thinks possible."""
    return Node(view.rules, view.first).follow(view.beliefs(seed).play())
