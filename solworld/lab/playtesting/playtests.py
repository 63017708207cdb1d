"""`playtest`: has a world played many times, and says what that shows."""

import math
import os
from collections import defaultdict
from collections.abc import Mapping, Sequence
from itertools import chain
from time import monotonic
from typing import Unpack

from attrs import evolve

from solworld.agents.table import AgentLike
from solworld.core.position import Position, inside
from solworld.dsl.hints import fail
from solworld.lab.luck import usual_opening
from solworld.lab.playtesting.findings import Playtest as Playtest
from solworld.lab.playtesting.observing import NOTED, SELF_PLAY, ObservedArena, observe, replayed
from solworld.lab.playtesting.players import VARIED_AGENTS, cast_for, rounds_of, usual_nodes
from solworld.lab.playtesting.proofs import proof_of, route_of
from solworld.lab.playtesting.summing import Series, summed
from solworld.lab.playtesting.variants import variants_of
from solworld.lab.playtesting.verdicts import comparison_of, verdict_on
from solworld.lab.running import Conditions, Runner, require_whole, running
from solworld.storage.games import Fixture, Game

MOST_GAMES = 10_000  # without `games`: more would narrow no share's interval by a point

_MOVES_IN_A_PUZZLE = 200
_GAMES_OF_A_PUZZLE = 200


def playtest(
    position: Position,
    *others: Position,
    games: int | None = None,
    minutes: float = 1.0,
    agent: AgentLike | None = None,
    vary: Mapping[str, Sequence[object]] | None = None,
    skill: bool = True,
    **conditions: Unpack[Conditions],
) -> Playtest:
    """Has an agent play itself `games` times, or else for about `minutes` in all.

    Further positions are variants, as is each choice of `vary`'s values for the world's constants.
    Without `skill`, no ladder of budgets is played.

    >>> game = solworld.load("tictactoe")
    >>> found = solworld.playtest(game, agent="random", games=20, skill=False, workers=1)
    >>> found.choices.high, found.proof.winner
    (9, None)
    """
    if games is not None:
        require_whole("games", games, 1)
    if not 0 <= minutes < math.inf:
        fail(f"`minutes` cannot be {minutes}", None, "give a number from 0 up")
    started, variants = monotonic(), variants_of([position, *others], vary or {})
    for name, start in variants:
        if start.outcome is not None:
            fail(f"play is over at the start of {name}", None, "there is nothing to playtest")
    # One budget for all, or it would be the players that were compared.
    nodes = conditions.get("nodes") or min(usual_nodes(start) for _, start in variants)
    found: list[Playtest] = []
    for at, (name, start) in enumerate(variants):
        own = conditions.copy()
        if found:
            own["seed"] = found[0].seed
            if (record := conditions.get("record")) is not None:
                own["record"] = f"{os.fspath(record)}.{at + 1}"
        seconds = max(0.0, started + 60 * minutes - monotonic()) / (len(variants) - at)
        found.append(_playtest_one(name, start, agent, nodes, skill, games, seconds, own))
    whole = evolve(found[0], seconds=monotonic() - started)
    if len(found) == 1 and not vary:
        return whole
    return evolve(whole, variants=tuple(found), comparison=tuple(comparison_of(found)))


def _playtest_one(
    name: str,
    start: Position,
    agent: AgentLike | None,
    nodes: int,
    skill: bool,
    games: int | None,
    seconds: float,
    conditions: Conditions,
) -> Playtest:
    started, node = monotonic(), inside(start)
    is_puzzle = node.world.is_puzzle
    is_bounded = any(conditions.get(key) is not None for key in ("time", "depth", "max_time_ahead"))
    agent = agent or ("random" if is_puzzle else "mcts")
    cast = cast_for(start, agent, nodes, is_bounded, skill and not is_puzzle)
    if conditions.get("opening") is None:
        is_varied = cast[0].setup.name in VARIED_AGENTS or is_puzzle or node.world.traits.chance
        conditions["opening"] = 0 if is_varied else max(1, usual_opening(node))
    if is_puzzle:
        conditions["max_moves"] = conditions.get("max_moves") or _MOVES_IN_A_PUZZLE
    with running("playtest", cast, conditions, ObservedArena) as runner:
        runner.expect(1)
        route, also_used = None, []
        if is_puzzle:
            route = route_of(start, runner.arena.budget, seconds, runner.report)
            also_used = observe(replayed(node, route.moves))["used"]
        proof = proof_of(start, conditions.get("memory"))
        has_openings = not is_puzzle and cast[0].setup.name != "random"
        most = games or (_GAMES_OF_A_PUZZLE if is_puzzle else MOST_GAMES)
        rounds = list(rounds_of(len(cast), len(start.players), most, has_openings))
        series = _play(runner, name, rounds, None if games else started + seconds)
        found = evolve(summed(name, runner, series, also_used), proof=proof, plan=route)
    return evolve(found, verdict=tuple(verdict_on(found)), seconds=monotonic() - started)


def _play(
    runner: Runner, name: str, rounds: Sequence[Sequence[Fixture]], deadline: float | None
) -> Series:
    """It stops only between rounds, so a timed playtest is one that `games` can repeat."""
    series = defaultdict[str, list[tuple[Fixture, Game]]](list)
    started, planned = monotonic(), sum(map(len, rounds))
    runner.expect(planned)
    results = runner.play(chain.from_iterable(rounds))
    for fixtures in rounds:
        is_late = deadline is not None and monotonic() > deadline
        if series and is_late and not runner.has_recorded(fixtures):
            break
        for _ in fixtures:
            fixture, game = next(results)
            if not game.notes.keys() >= NOTED:
                message = f"the record's game {fixture.pair} of {fixture.series} lacks its notes"
                fail(message, None, "delete its line, and it will be played again")
            series[fixture.series].append((fixture, game))
            if deadline is not None:
                pace = runner.played / max(monotonic() - started, 1e-9)
                guess = runner.played + round(pace * max(0.0, deadline - monotonic()))
                runner.planned = min(planned, guess)
            runner.report(f"{name}: {len(series[SELF_PLAY]):,} of self-play")
    return series
