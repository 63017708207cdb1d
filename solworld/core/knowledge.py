"""The inside of a `View`: all that one player has been told and shown, and nothing else."""

import io
import pickle
from collections.abc import Callable
from functools import cached_property
from typing import TYPE_CHECKING, Any

from attrs import evolve, frozen

from solworld.core.rules import Rules
from solworld.dsl.hints import fail
from solworld.dsl.model.expressions import Expr, Repetitions
from solworld.dsl.model.types import Value
from solworld.dsl.model.walking import walk
from solworld.dsl.source import Span
from solworld.interpreter.machine import Packed
from solworld.interpreter.notation import match_move
from solworld.interpreter.reference.errors import Concealed
from solworld.interpreter.values import CHANCE, Move, Observation, SeenState

if TYPE_CHECKING:
    from solworld.interpreter.search.beliefs.beliefs import Beliefs
    from solworld.interpreter.search.beliefs.clues import Clues

_UNSEEN_MOVE = "?"


@frozen
class OwnMove:
    """A legal move of the player who knows."""

    number: int  # its lasting one
    action: int
    arguments: tuple[int | None, ...]


class Knowledge:
    """Never changed once made. It holds no position, so nothing hidden can be reached from it."""

    def __init__(
        self,
        rules: Rules,
        player: int,
        first: Packed,
        observations: tuple[Observation, ...],
        own_moves: tuple[OwnMove, ...],
        clues: "Clues",
    ) -> None:
        self.rules, self.machine, self.world = rules, rules.machine, rules.world
        self.player = player
        self.first = first  # the start, which all know as they know the rules
        self.observations = observations  # of the start, then of each step
        self._own_moves = own_moves
        self.clues = clues  # the same knowledge, as compiled code reads it
        now = observations[-1]
        self.seen, self.actor, self.outcome = now.state, now.actor, now.outcome
        self.moves = now.moves  # spelled; none unless this player is to act
        self.plies = len(observations) - 1

    @property
    def turn(self) -> int:
        turn: Any = self.seen[self.world.turn.index]
        return int(turn)

    @property
    def seen_before(self) -> SeenState | None:
        return self.observations[-2].state if self.plies else None

    @cached_property
    def history(self) -> tuple[str, ...]:
        """A text for each step. What the player was not told is `?`."""
        return tuple(map(step_text, self.observations[1:]))

    @property
    def move_numbers(self) -> tuple[int, ...]:
        return tuple(move.number for move in self._own_moves)

    def read_move(self, text: str, span: Span | None = None) -> str:
        """The full spelling. An error names no rule, since which one fails may be a secret."""
        actions = self.world.actions
        moves = [Move(actions[move.action], move.arguments) for move in self._own_moves]
        return str(match_move(text, moves, self.world, span))

    def evaluate(self, expr: Expr) -> Value:
        state: Any = self.seen
        counts = any(isinstance(part, Repetitions) for part in walk(expr, into_defines=True))
        try:
            if counts and self.world.traits.secrets:
                raise Concealed
            repetitions = self._repetitions() if counts else 1
            return self.rules.reference.evaluate(expr, state, repetitions)
        except Concealed:
            name = self.world.players.objects[self.player]
            hint = "ask about what they can see, or ask a position that they think possible"
            fail(f"this reads something that {name} does not see", expr.span, hint)

    def _repetitions(self) -> int:
        compared = [state.index for state in self.world.states if not state.is_clock]
        seen = (observation.state for observation in self.observations)
        return sum(all(state[at] == self.seen[at] for at in compared) for state in seen)

    def beliefs(self, seed: int) -> "Beliefs":
        """Draws plays and worlds that the player thinks possible."""
        from solworld.interpreter.search.beliefs.beliefs import Beliefs

        return Beliefs(self.machine, self.clues, seed)

    def worlds(self, count: int, seed: int) -> list[Packed]:
        return self.beliefs(seed).worlds(count)

    def __eq__(self, other: object) -> bool:
        if not isinstance(other, Knowledge):
            return NotImplemented
        return (self.player, self.observations) == (other.player, other.observations) and (
            self.rules is other.rules or self.rules.identity == other.rules.identity
        )

    def __hash__(self) -> int:
        return hash((self.player, self.observations))

    def __reduce__(self) -> tuple[Callable[[Rules, bytes], "Knowledge"], tuple[Rules, bytes]]:
        pickler = pickle.Pickler(data := io.BytesIO())
        pickler.fast = True  # which objects are shared could tell how the play went
        pickler.dump((self.player, self.first, self.observations, self._own_moves, self.clues))
        return _unpickled, (self.rules, data.getvalue())


def _unpickled(rules: Rules, data: bytes) -> Knowledge:
    return Knowledge(rules, *pickle.loads(data))


def with_sets_in_order(observation: Observation) -> Observation:
    """The order in which a set keeps its members could tell how it was made."""

    def ordered(value: Any) -> Any:
        if type(value) is tuple:
            return tuple(map(ordered, value))
        return frozenset(sorted(value)) if isinstance(value, frozenset) else value

    return evolve(observation, state=ordered(observation.state))


def step_text(step: Observation) -> str:
    if step.is_told:
        return " ".join(step.words)
    return f"{step.words[0]} {_UNSEEN_MOVE}" if step.mover == CHANCE else _UNSEEN_MOVE
