"""Mean payoffs and their intervals, where a game is played for more than a win.

As for Elo, the games that share their luck and their opening are one observation.
"""

import math
from collections import defaultdict
from collections.abc import Hashable, Iterable, Sequence
from statistics import NormalDist, fmean

from attrs import frozen

from solworld.dsl.model.world import World
from solworld.lab.statistics import ERROR_RATE, Sprt, sprt_at
from solworld.storage.games import Game

# Student's t at 95%, where there are too few observations for its series.
_FEW = {1: 12.7062, 2: 4.3027, 3: 3.1824, 4: 2.7764, 5: 2.5706}
# For small leads in games that are won or lost, this makes a lead over its deviation into Elo.
_ELO_PER_DEVIATION = 800 / math.log(10) / math.sqrt(2)


def counts_payoffs(world: World) -> bool:
    """Whether agents are rated by their payoffs, and not only by whom they beat."""
    return world.traits.payoffs or world.traits.players == 1


@frozen
class Estimate:
    mean: float
    interval: tuple[float, float]  # 95%; infinite after one observation


class Moments:
    """Of a stream of observations, by Welford's method."""

    def __init__(self, observations: Iterable[float] = ()) -> None:
        self.count, self.mean, self._squares = 0, 0.0, 0.0
        for observation in observations:
            self.add(observation)

    def add(self, observation: float) -> None:
        self.count += 1
        gap = observation - self.mean
        self.mean += gap / self.count
        self._squares += gap * (observation - self.mean)

    def estimate(self) -> Estimate:
        margin = math.inf
        if self.count > 1:
            freedom = self.count - 1
            margin = _student(freedom) * math.sqrt(self._squares / freedom / self.count)
        return Estimate(self.mean, (self.mean - margin, self.mean + margin))

    def sequential_test(self, bounds: tuple[float, float]) -> Sprt:
        """Of the mean over the deviation, with normal observations of unknown variance."""
        deviation = math.sqrt(self._squares / self.count)
        # A few observations that happen to be alike would pass for certainty.
        ratio = self.mean / max(deviation, abs(self.mean)) if self.mean else 0.0
        low, high = (1 + (ratio - bound / _ELO_PER_DEVIATION) ** 2 for bound in bounds)
        return sprt_at(self.count / 2 * math.log(low / high), bounds)


def _student(freedom: int) -> float:
    z = NormalDist().inv_cdf(1 - ERROR_RATE / 2)
    terms = [z, (z**3 + z) / 4, (5 * z**5 + 16 * z**3 + 3 * z) / 96]
    terms.append((3 * z**7 + 19 * z**5 + 17 * z**3 - 15 * z) / 384)
    return _FEW.get(freedom) or sum(term / freedom**power for power, term in enumerate(terms))


def payoff_of(agent: int, game: Game) -> float:
    """The mean over its seats."""
    return fmean(p for seat, p in zip(game.seats, game.payoffs or (), strict=True) if seat == agent)


def lead_in(games: Sequence[Game], agent: int, other: int) -> float | None:
    """The difference of their mean payoffs in these games, if both played."""
    payoffs = [[payoff_of(a, game) for game in games if a in game.seats] for a in (agent, other)]
    return fmean(payoffs[0]) - fmean(payoffs[1]) if all(payoffs) else None


class Ledger:
    """A match's games, in groups that share their luck."""

    def __init__(self) -> None:
        self.groups = defaultdict[Hashable, list[Game]](list)

    def payoff(self, agent: int) -> Estimate:
        own = (
            [payoff_of(agent, g) for g in games if agent in g.seats]
            for games in self.groups.values()
        )
        return Moments(map(fmean, filter(None, own))).estimate()

    def lead(self, agent: int, other: int) -> Estimate:
        leads = (lead_in(games, agent, other) for games in self.groups.values())
        return Moments(lead for lead in leads if lead is not None).estimate()
