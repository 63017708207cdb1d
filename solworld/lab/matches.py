"""Matches between two agents, and round robins among more."""

import math
import time
from collections import Counter, defaultdict
from collections.abc import Iterator, Sequence
from itertools import combinations, permutations
from typing import TypeAlias, Unpack

from attrs import evolve, field, frozen

from solworld.agents.table import AgentLike
from solworld.core.position import Position
from solworld.dsl.hints import fail
from solworld.lab.payoffs import Estimate, Ledger, Moments, lead_in, payoff_of
from solworld.lab.running import Conditions, Runner, require_game, require_whole, running
from solworld.lab.statistics import LLR_BOUND, Score, Sprt, Tally, sequential_test
from solworld.lab.tournaments.forfeits import Forfeit, RefereedArena, files_of, forfeits_in, settled
from solworld.lab.tournaments.seats import dismiss_keepers, entrants_for, script_in
from solworld.storage.games import Fixture, Game, Weights, points_of, seatings

GAMES = 100
SPRT_GAMES = 20_000
SPRT_BOUNDS = (0.0, 20.0)

_WIDEST_BOUND = 1000

Pairing: TypeAlias = tuple[int, int]


@frozen
class Match:
    """`elo` and `elo_interval` are the first agent's, against the rest.

    With one player no agent meets another: they are NaN, and there are no standings.
    """

    agents: tuple[str, ...]
    wins: tuple[int, ...]  # by agent
    draws: int  # with the games that were cut off
    elo: float = field(eq=False)
    elo_interval: tuple[float, float] = field(eq=False)
    standings: tuple[Score, ...] = field(repr=False)  # each agent against the rest
    table: tuple[tuple[Score | None, ...], ...] = field(repr=False)  # one against another
    games: tuple[Game, ...] = field(repr=False)
    sprt: Sprt | None
    opening: int
    seed: int
    seconds: float = field(eq=False)
    seats: tuple[int, ...] = ()  # wins by player
    # The rest are by agent, in a world with payoffs or with one player.
    payoffs: tuple[float, ...] | None = None  # the means
    payoff_intervals: tuple[tuple[float, float], ...] | None = None
    leads: tuple[float, ...] | None = None  # of the first agent's payoff, on the same luck
    lead_intervals: tuple[tuple[float, float], ...] | None = None
    forfeits: tuple[Forfeit, ...] | None = field(default=None, repr=False)  # where files play

    @property
    def points(self) -> tuple[float, ...]:
        """By agent: 1 for a win, and a half for a draw."""
        return tuple(s.wins + s.draws / 2 for s in self.standings) or self.wins

    @property
    def ranks(self) -> tuple[int, ...]:
        """By agent, from 1: by mean payoff where there is one, else by points. Equals share one."""
        merits = self.payoffs or self.points
        return tuple(1 + sum(other > merit for other in merits) for merit in merits)

    def payoff(self, agent: int) -> Estimate | None:
        return _estimate(self.payoffs, self.payoff_intervals, agent)

    def lead_over(self, agent: int) -> Estimate | None:
        return _estimate(self.leads, self.lead_intervals, agent)


def _estimate(
    means: Sequence[float] | None, intervals: Sequence[tuple[float, float]] | None, agent: int
) -> Estimate | None:
    return Estimate(means[agent], intervals[agent]) if means and intervals else None


def match(
    position: Position,
    *agents: AgentLike,
    games: int | None = None,
    sprt: bool | tuple[float, float] = False,
    **conditions: Unpack[Conditions],
) -> Match:
    """Each two agents play `games` games, swapping seats on each opening and run of luck.

    In a world of one player, each agent plays `games` games, and all have the same luck.
    With `sprt`, which may give its bounds in Elo, two agents stop once the answer is clear.
    An agent given as `FILE.py` plays in a process of its own, and its mistakes are `forfeits`.

    >>> game = solworld.load("tictactoe")
    >>> solworld.match(game, "alphabeta", "alphabeta", depth=9, games=4, workers=1).draws
    4
    """
    require_game(position, "a match", "compare strategies with `solworld solve --strategy all`")
    if len(agents) < min(2, len(position.players)):
        least = "two agents" if len(position.players) > 1 else "an agent"
        fail(f"a match needs {least} or more", None, "name them, as in `auto random`")
    bounds = _bounds(sprt, len(agents))
    games = (SPRT_GAMES if bounds else GAMES) if games is None else games
    require_whole("games", games, 1)
    entrants = entrants_for(position, agents)
    try:
        with running("match", entrants, conditions, RefereedArena, files_of(entrants)) as runner:
            pairings = list(combinations(range(len(agents)), 2))
            runner.expect(games_in(runner, pairings, games))
            return play_match(runner, fixtures_of(runner, pairings, games), bounds)
    finally:
        dismiss_keepers()


def games_in(runner: Runner, pairings: Sequence[Pairing], games: int) -> int:
    return games * len(pairings if len(runner.players) > 1 else runner.arena.entrants)


def fixtures_of(
    runner: Runner,
    pairings: Sequence[Pairing],
    games: int,
    stage: str = "",
    weights: tuple[Weights, ...] = (),
) -> Iterator[Fixture]:
    """Round by round, so that a longer match starts as a shorter one does."""
    if (players := len(runner.players)) == 1:
        for luck in range(games):
            for agent in range(len(runner.arena.entrants)):
                yield Fixture(stage or "alone", luck, (agent,), weights)
        return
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
    scoring = _Scoring(runner)
    test = bounds and Sprt(bounds, 0.0, "undecided")
    for fixture, game in runner.play(fixtures):
        scoring.add(fixture, game)
        if test and len(scoring.games) % 2 == 0:
            test = scoring.test_after_pair(test.bounds)
        llr = f", LLR {test.llr:+.2f} of ±{LLR_BOUND:.2f}" if test else ""
        runner.report(f"{stage} {scoring.standing()}{llr}".strip())
        if test and test.verdict != "undecided":
            break
    return scoring.result(test, time.perf_counter() - started)


class _Scoring:
    """A match so far."""

    def __init__(self, runner: Runner) -> None:
        self._runner, self._agents = runner, range(len(runner.arena.entrants))
        self._is_alone = len(runner.players) == 1
        self.games: list[Game] = []
        self._overall = [Tally() for _ in self._agents if not self._is_alone]
        self._against = defaultdict[Pairing, Tally](Tally)
        self._ledger, self._first_payoffs, self._leads = Ledger(), Moments(), Moments()

    def add(self, fixture: Fixture, game: Game) -> None:
        pair = fixture.series, fixture.pair
        self.games.append(game)
        self._ledger.groups[pair].append(game)
        if game.payoffs and 0 in game.seats:
            self._first_payoffs.add(payoff_of(0, game))
        for agent, other in permutations(set(game.seats), 2):
            for tally in (self._overall[agent], self._against[agent, other]):
                tally.add(pair, points_of(agent, game, self._runner.players))

    def test_after_pair(self, bounds: tuple[float, float]) -> Sprt:
        if not self._runner.counts_payoffs:
            return sequential_test(self._overall[0].sample, bounds)
        self._leads.add(lead_in(settled(self.games[-2:], self.games), 0, 1) or 0.0)
        return self._leads.sequential_test(bounds)

    def standing(self) -> str:
        if self._runner.counts_payoffs:
            return f"mean payoff {self._first_payoffs.mean:+.4g}"
        points = self._overall[0].points
        return f"+{points[1]} ={points[0.5]} -{points[0]}"

    def result(self, test: Sprt | None, seconds: float) -> Match:
        arena, agents, against = self._runner.arena, self._agents, self._against
        standings = tuple(tally.score() for tally in self._overall)
        won_alone = Counter(game.seats[0] for game in self.games if game.winners)
        wins = tuple(score.wins for score in standings) or tuple(won_alone[a] for a in agents)
        won = Counter(player for game in self.games for player in game.winners or ())
        played = Match(
            agents=tuple(entrant.setup.spec for entrant in arena.entrants),
            wins=wins,
            draws=len(self.games) - sum(wins),
            elo=standings[0].elo if standings else math.nan,
            elo_interval=standings[0].elo_interval if standings else (math.nan, math.nan),
            standings=standings,
            table=tuple(
                tuple(against[a, b].score() if (a, b) in against else None for b in agents)
                for a in range(len(standings))
            ),
            games=tuple(self.games),
            sprt=test,
            opening=arena.opening,
            seed=arena.seed,
            seconds=seconds,
            seats=tuple(won[player] for player in self._runner.players),
            forfeits=forfeits_in(self.games) if any(map(script_in, arena.entrants)) else None,
        )
        return self._with_payoffs(played) if self._runner.counts_payoffs else played

    def _with_payoffs(self, played: Match) -> Match:
        if played.forfeits:
            played = evolve(played, games=tuple(settled(self.games, self.games)))
            paid = dict(zip(map(id, self.games), played.games, strict=True))
            for games in self._ledger.groups.values():
                games[:] = [paid[id(game)] for game in games]
        payoffs = [self._ledger.payoff(agent) for agent in self._agents]
        leads = [Estimate(0.0, (0.0, 0.0)), *(self._ledger.lead(0, a) for a in self._agents[1:])]
        return evolve(
            played,
            payoffs=tuple(payoff.mean for payoff in payoffs),
            payoff_intervals=tuple(payoff.interval for payoff in payoffs),
            leads=tuple(lead.mean for lead in leads),
            lead_intervals=tuple(lead.interval for lead in leads),
        )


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
