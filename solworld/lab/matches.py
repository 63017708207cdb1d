"""Matches between two agents, and round robins among more."""

import time
from collections import defaultdict
from collections.abc import Iterator, Sequence
from itertools import combinations
from typing import TypeAlias, Unpack

from attrs import field, frozen

from solworld.agents.table import AgentLike
from solworld.core.position import Position
from solworld.dsl.hints import fail
from solworld.lab.entrants import enter
from solworld.lab.running import Conditions, Runner, require_game, require_whole, running
from solworld.lab.statistics import LLR_BOUND, Score, Sprt, Tally, sequential_test
from solworld.storage.games import Fixture, Game, Weights, points_of, seatings

GAMES = 100
SPRT_GAMES = 20_000
SPRT_BOUNDS = (0.0, 20.0)

_WIDEST_BOUND = 1000

Pairing: TypeAlias = tuple[int, int]


@frozen
class Match:
    """`elo` and `elo_interval` are the first agent's, against the rest."""

    agents: tuple[str, ...]
    wins: tuple[int, ...]  # by agent
    draws: int  # with the games that were cut off
    elo: float
    elo_interval: tuple[float, float]
    standings: tuple[Score, ...] = field(repr=False)  # each agent against the rest
    table: tuple[tuple[Score | None, ...], ...] = field(repr=False)  # one against another
    games: tuple[Game, ...] = field(repr=False)
    sprt: Sprt | None
    opening: int
    seed: int
    seconds: float = field(eq=False)


def match(
    position: Position,
    *agents: AgentLike,
    games: int | None = None,
    sprt: bool | tuple[float, float] = False,
    **conditions: Unpack[Conditions],
) -> Match:
    """Each two agents play `games` games, swapping seats on each random opening.

    With `sprt`, which may give its bounds in Elo, two agents stop once the answer is clear.

    >>> game = solworld.load("tictactoe")
    >>> solworld.match(game, "alphabeta", "alphabeta", depth=9, games=4, workers=1).draws
    4
    """
    require_game(position, "a match", "compare strategies with `solworld solve --strategy all`")
    if len(agents) < 2:
        fail("a match needs two agents or more", None, "name them, as in `selective random`")
    bounds = _bounds(sprt, len(agents))
    games = (SPRT_GAMES if bounds else GAMES) if games is None else games
    require_whole("games", games, 1)
    with running("match", [enter(position, agent) for agent in agents], conditions) as runner:
        pairings = list(combinations(range(len(agents)), 2))
        runner.expect(games * len(pairings))
        return play_match(runner, fixtures_of(pairings, games, len(runner.players)), bounds)


def fixtures_of(
    pairings: Sequence[Pairing],
    games: int,
    players: int,
    stage: str = "",
    weights: tuple[Weights, ...] = (),
) -> Iterator[Fixture]:
    """Round by round, so that a longer match starts as a shorter one does."""
    for pair in range((games + 1) // 2):
        for first, second in pairings:
            both = list(seatings(first, second, players, pair))
            for seats in both[: games - 2 * pair]:
                yield Fixture(stage or f"{first}-{second}", pair, seats, weights)


def play_match(
    runner: Runner,
    fixtures: Iterator[Fixture],
    bounds: tuple[float, float] | None = None,
    stage: str = "",
) -> Match:
    started = time.perf_counter()
    agents = range(len(runner.arena.entrants))
    overall = [Tally() for _ in agents]
    against = defaultdict[Pairing, Tally](Tally)
    games: list[Game] = []
    test = bounds and Sprt(bounds, 0.0, "undecided")
    for fixture, game in runner.play(fixtures):
        games.append(game)
        first, second = set(game.seats)
        for agent, other in [(first, second), (second, first)]:
            for tally in (overall[agent], against[agent, other]):
                tally.add((fixture.series, fixture.pair), points_of(agent, game, runner.players))
        if test and len(games) % 2 == 0:
            test = sequential_test(overall[0].sample, test.bounds)
        runner.report(f"{stage} {_standing(overall[0], test)}".strip())
        if test and test.verdict != "undecided":
            break
    standings = tuple(tally.score() for tally in overall)
    return Match(
        agents=tuple(entrant.setup.spec for entrant in runner.arena.entrants),
        wins=tuple(score.wins for score in standings),
        draws=sum(score.draws for score in standings) // 2,
        elo=standings[0].elo,
        elo_interval=standings[0].elo_interval,
        standings=standings,
        table=tuple(
            tuple(against[a, b].score() if (a, b) in against else None for b in agents)
            for a in agents
        ),
        games=tuple(games),
        sprt=test,
        opening=runner.arena.opening,
        seed=runner.arena.seed,
        seconds=time.perf_counter() - started,
    )


def _standing(tally: Tally, test: Sprt | None) -> str:
    counts = f"+{tally.points[1]} ={tally.points[0.5]} -{tally.points[0]}"
    return f"{counts}, LLR {test.llr:+.2f} of ±{LLR_BOUND:.2f}" if test else counts


def _bounds(sprt: bool | tuple[float, float], agents: int) -> tuple[float, float] | None:
    if not sprt:
        return None
    if agents != 2:
        fail("a sequential test compares two agents", None, "name two, or leave out `--sprt`")
    low, high = SPRT_BOUNDS if sprt is True else sprt
    if not -_WIDEST_BOUND <= low < high <= _WIDEST_BOUND:
        hint = f"give the lower first, both within {_WIDEST_BOUND} Elo of 0, as in `--bounds 0 20`"
        fail(f"{low:g} and {high:g} cannot bound a sequential test", None, hint)
    return float(low), float(high)
