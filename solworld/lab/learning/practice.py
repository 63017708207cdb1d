"""Self-play in compiled code, which is all that a learning worker does."""

import random
from collections.abc import Iterator, Sequence
from functools import lru_cache
from time import monotonic

import numpy as np
from attrs import field, frozen

from solworld.core.position import Position, inside
from solworld.dsl.model.world import Traits
from solworld.dsl.source import Source
from solworld.interpreter.kernel.running import run_interruptibly
from solworld.interpreter.kernel.world import UNFINISHED
from solworld.interpreter.machine import Machine, Packed
from solworld.interpreter.search.budget import Budget
from solworld.interpreter.search.selfplay.kernels.turns import MILLION, PROVED
from solworld.interpreter.search.selfplay.seats import Board, Player, Seat
from solworld.lab.learning.samples import Array, Plays
from solworld.lab.luck import usual_opening
from solworld.lab.running import MAX_MOVES, MAX_MOVES_ALONE, Conditions
from solworld.storage.games import seatings

_TABLE_MEGABYTES = 1
_PERSISTENCE = 0.85  # how much of a label comes from later in the game than the next search
_FINISHED_STATES = 8


@frozen
class Side:
    text: str  # a heuristics file
    scale: float | None  # the score that is worth one logit, where that is known


@frozen
class Job:
    """Pairs of games with one opening and one luck. With one side, it plays itself."""

    sides: tuple[Side, ...]
    seed: int
    seconds: float
    fewest_pairs: int
    nodes: float  # a move, for the first side; a second gets as many as it can in the same time
    whimsy: float  # the share of moves that are random, so that odd positions are seen too
    rows_in_a_game: int = 16  # the most positions that are kept


@frozen
class Harvest:
    plays: Plays = field(repr=False)
    results: list[tuple[float, float]] = field(repr=False)  # each side's mean payoff, by pair
    finished: list[Packed] = field(repr=False)  # a few games' last states
    games: int
    moves: int
    nodes: int
    seconds: float  # of the processor, in the searches


@frozen(eq=False)
class Practice:
    start: Position
    opening: int
    max_moves: int

    @staticmethod
    def of(start: Position, conditions: Conditions) -> "Practice":
        opening = conditions.get("opening")
        usual = MAX_MOVES if len(start.players) > 1 else MAX_MOVES_ALONE
        opening = usual_opening(inside(start)) if opening is None else opening
        return Practice(start, opening, conditions.get("max_moves") or usual)

    def play(self, job: Job) -> Harvest:
        with inside(self.start).locating_faults():
            bout = _Bout(self, job)
            return run_interruptibly(bout.run, bout.board.stop)


def is_solitaire(traits: Traits) -> bool:
    """One player who plays for a payoff. Such games are long, and are kept whole."""
    return traits.players == 1 and traits.payoffs


@lru_cache(maxsize=4)
def machine_for(practice: Practice, text: str) -> Machine:
    return inside(practice.start).rules.with_heuristics(Source("<learnt>", text)).machine


class _Bout:
    def __init__(self, practice: Practice, job: Job) -> None:
        self._practice, self._job, start = practice, job, inside(practice.start)
        self._traits, self._words = start.world.traits, start.machine.words
        self.board = Board(start.machine, [*start.history, start.packed], is_practice=True)
        self._seats = [[*self._seats_for(side)] for side in job.sides]
        self._nodes = [job.nodes for _ in job.sides]
        self._dice = random.Random(job.seed)
        self._plays: list[Plays] = []
        self._moves = 0

    def _seats_for(self, side: Side) -> Iterator[Seat]:
        machine, budget = machine_for(self._practice, side.text), Budget(memory_mb=_TABLE_MEGABYTES)
        player = Player(machine, "expectimax" if self._traits.chance else "selective", budget)
        return (Seat(self.board, place, player) for place in range(self._traits.players))

    def run(self) -> Harvest:
        job, players, last = self._job, self._traits.players, len(self._job.sides) - 1
        deadline = monotonic() + job.seconds
        results: list[tuple[float, float]] = []
        finished = []
        while len(results) < job.fewest_pairs or monotonic() < deadline:
            luck, payoffs = self._dice.getrandbits(62), np.zeros(2)
            for seating in seatings(0, 1, players, len(results)):
                # A side that plays itself has no use for the same opening twice.
                luck += not last
                final = self._play([min(side, last) for side in seating], luck)
                payoffs += np.bincount(seating, final, 2) / players
                finished.append(self.board.state_at(self.board.game.length))
            if self.board.stop[0]:
                break
            results.append((payoffs[0], payoffs[1]))
            self._even_out()
        seats = [seat for side in self._seats for seat in side]
        return Harvest(
            Plays.joined(self._plays),
            results,
            finished[:_FINISHED_STATES],
            games=len(finished),
            moves=self._moves,
            nodes=sum(seat.record.spent for seat in seats),
            seconds=sum(seat.seconds for seat in seats),
        )

    def _even_out(self) -> None:
        """Gives the second side the nodes that take as long as the first side's."""
        spent = [sum(seat.record.spent for seat in side) for side in self._seats]
        seconds = [sum(seat.seconds for seat in side) for side in self._seats]
        if len(spent) == 2 and all(spent) and all(seconds):
            self._nodes[1] = self._nodes[0] * (seconds[0] / spent[0]) / (seconds[1] / spent[1])

    def _play(self, sides: Sequence[int], luck: int) -> Array:
        board, game = self.board, self.board.game
        game.luck[0], game.fancy[0] = luck, self._dice.getrandbits(62)
        game.opening, game.whimsy = self._practice.opening, round(self._job.whimsy * MILLION)
        seats = [self._seats[side][place] for place, side in enumerate(sides)]
        for seat, side in zip(seats, sides, strict=True):
            seat.record.nodes = round(self._nodes[side])
        board.play(seats, self._practice.max_moves)
        first, end, players = board.first, game.length, self._traits.players
        actors = np.asarray(game.actors[:end])
        plies = first + np.flatnonzero(actors[first:] >= 0)
        standing = np.asarray(game.payoffs[: (end + 1) * players]).reshape(-1, players)
        final = standing[end].copy()
        self._moves += len(plies)
        scales = [self._job.sides[side].scale for side in sides]
        labels = self._labels(plies, actors[plies].tolist(), scales, final) - standing[plies]
        states = np.asarray(game.states[: end * self._words]).reshape(-1, self._words)[plies]
        gains = np.diff(standing[[*plies, end], 0])
        # 1 where the next row follows on, 0 where play ended, and -1 where it was cut off.
        sequels = np.ones(len(plies))
        sequels[-1:] = -(game.ending == UNFINISHED)
        played = Plays(states, labels, gains, sequels)
        if not is_solitaire(self._traits):
            # No heuristic is asked to judge the middle of an exchange.
            quiet = np.flatnonzero(np.asarray(game.louds)[plies] == 0).tolist()
            quiet = quiet or [*range(len(plies))]
            kept = self._dice.sample(quiet, min(len(quiet), self._job.rows_in_a_game))
            played = played[np.array(kept, int)]
        self._plays.append(played)
        return np.asarray(final)

    def _labels(
        self, plies: Array, actors: list[int], scales: Sequence[float | None], final: Array
    ) -> Array:
        """λ-returns: each is a blend of the later searches' values and the result.

        What follows a random move says nothing of the position before it.
        """
        game, traits = self.board.game, self._traits
        scores, whims = np.asarray(game.scores)[plies], np.asarray(game.whims)[plies].tolist()
        scale = np.array([scale or np.nan for scale in scales])[actors]
        is_lone = traits.players == 1 and not traits.payoffs  # who gets 1 or 0
        if traits.payoffs:
            values = scores * scale
        else:
            if traits.chance:  # undoes the squashing
                shares = 2 * scores - 1 if is_lone else scores
                scores = shares / np.maximum(1 - np.abs(shares), 1e-9)
            is_proved = np.abs(scores) == PROVED
            values = np.where(is_proved, np.sign(scores), np.tanh(scores / scale / 2))
        label, labels = (2 * final - 1 if is_lone else final).tolist(), []
        for value, actor, is_whim in zip(
            values.tolist()[::-1], actors[::-1], whims[::-1], strict=True
        ):
            if value == value:  # it is NaN from a side whose scores have no known worth
                label[actor] = value + (0 if is_whim else _PERSISTENCE) * (label[actor] - value)
                if traits.zero_sum:
                    label[1 - actor] = -label[actor]
            labels.append(label[:])
        return np.array(labels[::-1]).reshape(-1, traits.players)
