"""`tune` from positions: fits the weights and tables that are written, as `learn` fits its own."""

from collections.abc import Collection
from contextlib import closing

import numpy as np
from threadpoolctl import threadpool_limits

from solworld.core.position import Position, inside
from solworld.core.rules import Rules
from solworld.lab.learning.clock import Clock
from solworld.lab.learning.crew import Crew
from solworld.lab.learning.entries import Entries
from solworld.lab.learning.fitting import Target, natural_scale, points_in_a_logit
from solworld.lab.learning.practice import Job, Practice, Side
from solworld.lab.learning.probe import measure_states
from solworld.lab.learning.samples import Array, Plays
from solworld.lab.rewriting import heuristics_text
from solworld.lab.running import Conditions, Progress
from solworld.lab.weight_space import rounded

_STAGES = 5
_JOBS_IN_A_STAGE = 8
_WHIMSY = 0.02
_MOST_ROWS = 300_000
_MOST_CELLS = 60_000_000  # rows times columns
_ROWS_AT_ONCE = 20_000
# What is written is trusted to within this share, or to within so many logits if that is more.
_DOUBT, _LEAST_DOUBT = 0.3, 0.1
_PULL = 2.0  # in rows: those of one game are alike, but their labels are steadier than results


def refit(
    start: Position, tuned: Collection[int], games: int, nodes_a_move: int, conditions: Conditions
) -> tuple[tuple[float, ...], str, int]:
    """The weights, the heuristics file with them and its new tables, and the games played.

    Labels lean on the scores of whoever plays, so each stage is played by the fit of those before.
    """
    fit, report = Refit(inside(start).rules, tuned), conditions.get("on_progress")
    practice, scale = Practice.of(start, conditions), natural_scale(inside(start).world.traits)
    played, pairs = 0, -(-games // (2 * _STAGES))
    rows_in_a_game = max(1, fit.most_rows // (2 * pairs * (_STAGES - 1)))
    crew = Crew(practice, conditions, Clock(0, None), conditions.get("seed") or 0)
    with closing(crew), threadpool_limits(1):
        for _ in range(_STAGES):
            if report:
                report(Progress(played, games, "self-play"))
            job = Job(
                (Side(fit.text, scale),), 0, 0.0, pairs, nodes_a_move, _WHIMSY, rows_in_a_game
            )
            harvests = crew.gather(crew.begin(job, min(pairs, _JOBS_IN_A_STAGE)))
            if not harvests:
                continue
            played += sum(harvest.games for harvest in harvests)
            plays = Plays.joined([harvest.plays for harvest in harvests])
            if scale is None:  # The labels are bare results, whose noise would drown the others.
                scale = fit.scale_of(plays)
            else:
                fit.add(plays)
                fit.solve(scale)
    return tuple(fit.weights), fit.text, played


class Refit:
    """A score is taken to be linear in the weights and entries, about those that are written."""

    def __init__(self, rules: Rules, tuned: Collection[int]) -> None:
        self._rules, world = rules, rules.world
        self.text = heuristics_text(rules.checked)
        self.weights = list(rules.machine.weights)
        self._entries = Entries(rules, self.text, tuned)
        free = {*tuned} - self._entries.readers
        self._free = [m.heuristic.index for m in world.measures if m.heuristic.index in free]
        self._signs = np.array([0 if h.scores_moves else h.sign for h in world.heuristics])
        self._written = np.array([*np.array(self.weights)[self._free], *self._entries.written])
        self.most_rows = min(_MOST_ROWS, _MOST_CELLS // max(1, len(self._written)))
        self._parts: list[tuple[Array, Array, Array]] = []  # labels, scores and columns

    def scale_of(self, plays: Plays) -> float:
        parts = self._in_parts(plays)
        scores = np.concatenate(
            [self._values(part) @ self._rules.machine.weights for part in parts]
        )
        return points_in_a_logit(scores[:, 0], plays.labels[:, 0])

    def add(self, plays: Plays) -> None:
        """Each row is seen by one player, drawn at random."""
        for part in self._in_parts(plays[:: -(-len(plays) // self.most_rows)]):
            rows = np.arange(len(part))
            seen = rows, np.random.default_rng(0).integers(part.labels.shape[1], size=len(part))
            values = self._values(part)[seen]
            slopes = (slope[seen] for slope in self._entries.slopes(part.states))
            columns = np.array([*values.T[self._free], *slopes], np.float32).reshape(-1, len(part))
            self._parts.append((part.labels[seen], values @ self._rules.machine.weights, columns.T))

    def solve(self, scale: float) -> None:
        labels, scores, columns = map(np.concatenate, zip(*self._parts, strict=True))
        # A column's size is taken where it is not 0, or a rare one would be free to fit noise.
        sizes = np.linalg.norm(columns, axis=0) / np.sqrt(
            np.maximum(np.count_nonzero(columns, 0), 1)
        )
        least = _LEAST_DOUBT * scale / np.where(sizes, sizes, np.inf)
        doubts = np.maximum(_DOUBT * np.abs(self._written), least)
        columns *= doubts / scale
        target = Target(labels, scores / scale, not self._rules.world.traits.payoffs)
        fitted = (self._written + doubts * target.solve_near(columns, _PULL)).tolist()
        for index, weight in zip(self._free, fitted, strict=False):
            self.weights[index] = rounded(weight)
        entries = [round(entry) for entry in fitted[len(self._free) :]]
        self.text = self._entries.put_in(
            heuristics_text(self._rules.checked, self.weights), entries
        )

    def _values(self, plays: Plays) -> Array:
        signed: Array = measure_states(self._rules.machine, plays.states) * self._signs
        return signed

    @staticmethod
    def _in_parts(plays: Plays) -> list[Plays]:
        return [plays[at : at + _ROWS_AT_ONCE] for at in range(0, len(plays), _ROWS_AT_ONCE)]
