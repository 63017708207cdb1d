"""The search for weights: a race among distant guesses, then CMA-ES from the winner.

Given its games' results it is deterministic, so a record of games is all that resuming needs.
"""

import math
import random
from collections.abc import Iterator, Sequence

from solworld.lab.payoffs import lead_in
from solworld.lab.running import Runner
from solworld.lab.weight_space import Point, WeightSpace
from solworld.storage.games import Fixture, Game, Weights, points_of, seatings

_MOST_GUESSES = 16
_GAMES_FOR_A_GUESS = 60
_CLEAR_LEAD = 0.58


def fit(runner: Runner, space: WeightSpace, games: int) -> Weights:
    dice = random.Random(runner.arena.seed)
    guesses = space.guesses(min(_MOST_GUESSES, games // _GAMES_FOR_A_GUESS), dice)
    start = _race(runner, space, guesses)
    return space.weights_at(_evolve(runner, space, start, games - runner.played))


def _race(runner: Runner, space: WeightSpace, guesses: list[Point]) -> Point:
    """Small steps cannot mend a weight of the wrong sign that drowns the rest, but a guess can.

    Each round the better half go on, if they are beating the weights as written.
    """
    totals, pairs, games = dict.fromkeys(guesses, 0.0), 2, 0
    while totals:
        series = f"guess-{pairs}"
        points = _play(runner, space, series, "trying guesses", [*totals], space.origin, pairs)
        totals = {g: total + new for (g, total), new in zip(totals.items(), points, strict=True)}
        games += 2 * pairs
        best = sorted(totals, key=lambda guess: -totals[guess])[: max(1, len(totals) // 2)]
        if len(best) == 1 and pairs > 2:
            return best[0] if totals[best[0]] > _CLEAR_LEAD * games else space.origin
        totals = {guess: totals[guess] for guess in best if totals[guess] > games / 2}
        pairs *= 2
    return space.origin


def _evolve(runner: Runner, space: WeightSpace, start: Point, games: int) -> Point:
    """Each candidate plays the generation's centre, so the opponent improves with them."""
    import numpy
    from cmaes import CMA

    population = min(8 + 2 * int(3 * math.log(len(start))), games // 2)
    schedule = list(_schedule(games // (2 * population), 1 + len(start) // 12))
    first_step = len(start) ** -0.25  # more weights moving at once must each move less
    seed = runner.arena.seed % 2**32
    # With a fixed learning rate, luck would carry it away from weights that are already good.
    optimiser = CMA(
        numpy.array(start), first_step, seed=seed, population_size=population, lr_adapt=True
    )
    centres = []
    for generation, pairs in enumerate(schedule, 1):
        candidates = [optimiser.ask() for _ in range(population)]
        series, stage = f"tune-{generation}", f"generation {generation} of {len(schedule)}"
        points = _play(runner, space, series, stage, candidates, optimiser.mean, pairs)
        if len(set(points)) > 1:  # else their order would be taken for a preference
            optimiser.tell([(x, -won) for x, won in zip(candidates, points, strict=True)])
        centres.append(optimiser.mean.copy())
    # The centre wanders with the luck of the games, which its later places average out.
    return tuple(numpy.mean(centres[len(centres) * 2 // 3 :], axis=0).tolist())


def _schedule(pairs: int, first: int) -> Iterator[int]:
    """A candidate's pairs in each generation. Later ones differ by less, so need more games."""
    generation = 0
    while pairs:
        yield (share := min(first * (1 + generation // 3), pairs))
        generation, pairs = generation + 1, pairs - share


def _play(
    runner: Runner,
    space: WeightSpace,
    series: str,
    stage: str,
    candidates: Sequence[Point],
    opponent: Point,
    pairs: int,
) -> list[float]:
    """Each candidate's points."""
    sides = [(space.weights_at(point), space.weights_at(opponent)) for point in candidates]
    fixtures = (
        Fixture(series, turn * len(sides) + candidate, seats, weights)
        for turn in range(pairs)
        for candidate, weights in enumerate(sides)
        for seats in seatings(0, 1, len(runner.players), turn)
    )
    games = []
    runner.report(stage)
    for _, game in runner.play(fixtures):
        games.append(game)
        runner.report(stage)
    played = list(zip(games[::2], games[1::2], strict=True))
    points = (
        _points_for_leads(played)
        if runner.counts_payoffs
        else [sum(points_of(0, game, runner.players) for game in pair) for pair in played]
    )
    return [sum(points[candidate :: len(sides)]) for candidate in range(len(sides))]


def _points_for_leads(pairs: Sequence[Sequence[Game]]) -> list[float]:
    """In proportion to each pair's lead, and spread about 1 as the points of two even games are."""
    leads = [lead_in(pair, 0, 1) or 0.0 for pair in pairs]
    spread = math.hypot(*leads) * math.sqrt(2 / len(leads)) or 1.0
    return [1 + lead / spread for lead in leads]
