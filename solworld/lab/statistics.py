"""Elo, its interval and the sequential test, from pairs of games.

The two games on one opening are not independent, so the pair is the observation. Interval and
test both come from the likelihood of a mean score when nothing is assumed but that scores lie
between 0 and 1. Unlike the normal approximation, that holds up when every pair ends alike.
"""

import math
from collections import Counter, defaultdict
from collections.abc import Hashable, Mapping
from typing import Literal, TypeAlias

from attrs import frozen

Sample: TypeAlias = Mapping[float, float]  # how many pairs had each mean score
Verdict: TypeAlias = Literal["better", "not-better", "undecided"]

ERROR_RATE = 0.05
LLR_BOUND = math.log((1 - ERROR_RATE) / ERROR_RATE)

_HALF_CHI_SQUARED_95 = 3.841459 / 2
_FEW_PAIRS = 1.5  # Bartlett's correction, without which short matches would be overconfident
_PRECISION = 1e-10


@frozen
class Score:
    """One side's results. `elo` is infinite after only wins or only losses, as is one bound."""

    wins: int
    draws: int
    losses: int
    elo: float
    elo_interval: tuple[float, float]  # 95%

    @property
    def games(self) -> int:
        return self.wins + self.draws + self.losses


@frozen
class Sprt:
    """A sequential test of whether the difference in Elo is `bounds[0]` or `bounds[1]`."""

    bounds: tuple[float, float]
    llr: float  # the log-likelihood ratio
    verdict: Verdict


class Tally:
    """Gathers one side's points, 1, ½ or 0 a game."""

    def __init__(self) -> None:
        self.points: Counter[float] = Counter()
        self._pairs: Counter[float] = Counter()
        self._waiting: dict[Hashable, float] = {}

    def add(self, pair: Hashable, points: float) -> None:
        self.points[points] += 1
        if pair in self._waiting:
            self._pairs[(self._waiting.pop(pair) + points) / 2] += 1
        else:
            self._waiting[pair] = points

    @property
    def sample(self) -> Sample:
        """A game without its partner counts as half a pair."""
        sample = defaultdict[float, float](float, self._pairs)
        for points in self._waiting.values():
            sample[points] += 0.5
        return sample

    def score(self) -> Score:
        sample = self.sample
        counts = self.points[1], self.points[0.5], self.points[0]
        return Score(*counts, elo_of(_mean(sample)), elo_interval(sample))


def elo_of(score: float) -> float:
    if not 0 < score < 1:
        return math.copysign(math.inf, score - 0.5)
    return 400 * math.log10(score / (1 - score))


def expected_score(elo: float) -> float:
    return 1 / (1 + math.pow(10, -elo / 400))


def elo_interval(sample: Sample) -> tuple[float, float]:
    if not sample:
        return -math.inf, math.inf
    most = _HALF_CHI_SQUARED_95 * (1 + _FEW_PAIRS / sum(sample.values()))

    def edge(inside: float, outside: float) -> float:
        while abs(outside - inside) > _PRECISION:
            middle = (inside + outside) / 2
            if _surprise(sample, middle) <= most:
                inside = middle
            else:
                outside = middle
        return elo_of(inside)

    return edge(_mean(sample), 0), edge(_mean(sample), 1)


def sequential_test(sample: Sample, bounds: tuple[float, float]) -> Sprt:
    low, high = map(expected_score, bounds)
    return sprt_at(_surprise(sample, low) - _surprise(sample, high), bounds)


def sprt_at(llr: float, bounds: tuple[float, float]) -> Sprt:
    if abs(llr) < LLR_BOUND:
        return Sprt(bounds, llr, "undecided")
    return Sprt(bounds, llr, "better" if llr > 0 else "not-better")


def _mean(sample: Sample) -> float:
    pairs = sum(sample.values())
    return sum(score * count for score, count in sample.items()) / pairs if pairs else 0.5


def _surprise(sample: Sample, mean: float) -> float:
    """How far the best log-likelihood falls when the true mean has to be `mean`.

    By duality, that is the maximum over `tilt` of Σ count · log(1 + tilt · (score − mean)), where
    no score from 0 to 1 may make the bracket negative. The sum is concave.
    """
    gaps = [(score - mean, count) for score, count in sample.items() if score != mean]
    if not gaps:
        return 0.0
    low, high = -(1 - _PRECISION) / (1 - mean), (1 - _PRECISION) / mean
    tilt, step = 0.0, math.inf
    while abs(step) > _PRECISION * (1 + abs(tilt)):
        slope = bend = 0.0
        for gap, count in gaps:
            term = gap / (1 + tilt * gap)
            slope += count * term
            bend += count * term * term
        low, high = (tilt, high) if slope > 0 else (low, tilt)
        newton = tilt + slope / bend
        step = (newton if low <= newton <= high else (low + high) / 2) - tilt
        tilt += step
    return sum(count * math.log1p(tilt * gap) for gap, count in gaps)
