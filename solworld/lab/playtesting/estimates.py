"""Intervals for shares and means. Each is at 95%, or wider where several claims are weighed."""

import math
from collections import Counter
from collections.abc import Iterable
from statistics import NormalDist
from typing import TypeAlias

from attrs import field, frozen

from solworld.lab.payoffs import Estimate, Moments
from solworld.lab.statistics import ERROR_RATE

Interval: TypeAlias = tuple[float, float]


@frozen
class Spread:
    mean: float
    median: float
    low: int  # the least that was seen
    high: int
    interval: Interval  # of the mean
    counts: tuple[tuple[int, int], ...] = field(repr=False)  # each value, and how often it came


def _deviations(claims: int) -> float:
    return NormalDist().inv_cdf(1 - ERROR_RATE / claims / 2)


def share_of(count: float, total: int, claims: int = 1) -> Estimate:
    """Wilson's interval, which holds up near 0 and 1."""
    if not total:
        return Estimate(0.0, (0.0, 1.0))
    share, z = count / total, _deviations(claims)
    centre = (count + z * z / 2) / (total + z * z)
    margin = z * math.sqrt(count * (1 - share) + z * z / 4) / (total + z * z)
    low, high = centre - margin if count else 0.0, centre + margin if count < total else 1.0
    return Estimate(share, (low, high))


def mean_of(values: Iterable[float], claims: int = 1) -> Estimate:
    return widened(Moments(values).estimate(), claims)


def widened(found: Estimate, claims: int) -> Estimate:
    """So that all of so many claims hold 95% of the time."""
    scale, (low, high) = _deviations(claims) / _deviations(1), found.interval
    mean = found.mean
    return Estimate(mean, (mean - scale * (mean - low), mean + scale * (high - mean)))


def difference(one: Estimate, other: Estimate) -> Estimate:
    """Newcombe's interval, from those of two separate samples."""
    gap = one.mean - other.mean
    below = math.hypot(one.mean - one.interval[0], other.interval[1] - other.mean)
    above = math.hypot(one.interval[1] - one.mean, other.mean - other.interval[0])
    return Estimate(gap, (gap - below, gap + above))


def spread_of(games: Iterable[Iterable[tuple[int, int]]]) -> Spread | None:
    """Each game gives values with their counts. The game is the observation, as its turns agree."""
    counts, sums = Counter[int](), []
    for game in map(dict, games):
        counts.update(game)
        sums.append((sum(value * count for value, count in game.items()), sum(game.values())))
    if not (total := counts.total()):
        return None
    mean, ordered = sum(whole for whole, _ in sums) / total, sorted(counts.elements())
    interval = mean_of(mean + (whole - mean * n) * len(sums) / total for whole, n in sums).interval
    median = (ordered[(total - 1) // 2] + ordered[total // 2]) / 2
    return Spread(mean, median, ordered[0], ordered[-1], interval, tuple(sorted(counts.items())))
