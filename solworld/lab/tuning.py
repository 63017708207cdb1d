"""Fits the heuristics' weights by self-play: with CMA-ES, or from the games' positions."""

import os
import random
import time
from collections.abc import Collection, Iterable
from pathlib import Path
from typing import Unpack

from attrs import field, frozen

from solworld.agents.table import DEFAULT_AGENT, AgentLike
from solworld.core.position import Position, inside
from solworld.dsl.hints import counted, fail, listing
from solworld.dsl.source import Source
from solworld.lab.entrants import Entrant, enter_for_heuristics
from solworld.lab.fitting import fit
from solworld.lab.matches import Match, fixtures_of, games_in, play_match
from solworld.lab.rewriting import heuristics_text
from solworld.lab.running import (
    Conditions,
    budget_of,
    check_conditions,
    is_unbounded,
    require_game,
    require_whole,
    running,
)
from solworld.lab.weight_space import WeightSpace
from solworld.storage.games import Weights
from solworld.support.extras import require
from solworld.support.files import Destination

METHODS = ("matches", "positions")
TUNING_GAMES = 2000
FEWEST_GAMES = 8
NODES = 1000  # a move, when nothing bounds it; the usual second would make a run take days

_FEWEST_TEST_GAMES = 20
_TESTING = "new against old:"


@frozen
class TunedWeight:
    source: str  # the sentence, as it was
    before: float
    after: float
    is_tuned: bool


@frozen
class Tuning:
    """`match` has the new weights play the old, on openings that tuning did not use."""

    text: str = field(repr=False)  # the heuristics file
    heuristics: tuple[TunedWeight, ...]
    games: int  # of self-play
    match: Match
    seconds: float = field(eq=False)


def tune(
    position: Position,
    agent: AgentLike = DEFAULT_AGENT,
    *,
    output: str | os.PathLike[str] | None = None,
    games: int | None = None,
    test_games: int | None = None,
    only: Collection[int] = (),
    by: str = METHODS[0],
    **conditions: Unpack[Conditions],
) -> Tuning:
    """Fits weights in at most `games` games, and writes them to `output`, if that is given.

    `only` holds the numbers, from 1, of the heuristics whose weights may change. By `positions`
    it fits the games' positions to their results, which suits many weights, and tables too.

    >>> found = solworld.tune(solworld.load("connect4"), games=8, nodes=20, workers=1)
    >>> [weight.is_tuned for weight in found.heuristics]
    [True, True, False]
    """
    require_tunable(position, by)
    started = time.perf_counter()
    games = TUNING_GAMES if games is None else games
    require_whole("games", games, FEWEST_GAMES)
    test_games = max(games // 8 * 2, _FEWEST_TEST_GAMES) if test_games is None else test_games
    require_whole("test_games", test_games, 1)
    entrant = enter_for_heuristics(position, agent)
    start = inside(entrant.start)
    checked = start.rules.checked
    tuned = _tuned_indices(entrant, only)
    is_beside = output is not None and _vet_output(Path(output), position, entrant, conditions)
    destination = None if output is None else Destination(output)
    # Better to learn now than hours on that the file would not load.
    entrant.with_heuristics(Source("<tuned heuristics>", heuristics_text(checked)))
    if is_unbounded(entrant, budget_of(entrant, conditions)):
        conditions["nodes"] = NODES
    if by == "positions":
        weights, text, games, test = _by_positions(entrant, tuned, games, test_games, conditions)
    else:
        weights, games, test = _by_matches(entrant, tuned, games, test_games, conditions)
        text = heuristics_text(checked, weights, keep_includes=is_beside)
    if destination:
        destination.write(text)
    changes = (
        TunedWeight(h.span.text, h.weight, weights[h.index], h.index in tuned)
        for h in checked.world.heuristics
    )
    return Tuning(text, tuple(changes), games, test, time.perf_counter() - started)


def _by_matches(
    entrant: Entrant, tuned: list[int], games: int, test_games: int, conditions: Conditions
) -> tuple[Weights, int, Match]:
    start = inside(entrant.start)
    space = WeightSpace(start, tuned)
    with running("tune", [entrant, entrant], conditions) as runner:
        testing = games_in(runner, [(0, 1)], test_games)
        runner.expect(games + testing)
        weights = fit(runner, space, games)
        games = runner.played
        runner.expect(games + testing)
        sides = weights, tuple(map(float, start.machine.weights))
        fixtures = fixtures_of(runner, [(0, 1)], test_games, "test", sides)
        return weights, games, play_match(runner, fixtures, stage=_TESTING)


def _by_positions(
    entrant: Entrant, tuned: list[int], games: int, test_games: int, conditions: Conditions
) -> tuple[Weights, str, int, Match]:
    from solworld.lab.learning.refitting import refit

    check_conditions(conditions)
    if conditions.get("record") is not None:
        fail("tuning by positions keeps no record", None, "leave `--record` out")
    if not any(m.heuristic.index in tuned for m in inside(entrant.start).world.measures):
        fail("positions can tune only heuristics that name a goal", None, "tune by matches")
    if conditions.get("seed") is None:
        conditions["seed"] = random.SystemRandom().randrange(10**9)
    nodes = entrant.setup.budget.nodes or conditions.get("nodes") or NODES
    weights, text, games = refit(entrant.start, tuned, games, nodes, conditions)
    fitted = entrant.with_heuristics(Source("<tuned heuristics>", text))
    with running("tune", [fitted, entrant], conditions) as runner:
        runner.expect(games_in(runner, [(0, 1)], test_games))
        fixtures = fixtures_of(runner, [(0, 1)], test_games, "test")
        return weights, text, games, play_match(runner, fixtures, stage=_TESTING)


def require_tunable(position: Position, by: str) -> None:
    if by not in METHODS:
        fail(f"there is no tuning by {by!r}", None, f"use {listing(METHODS, 'or')}")
    require_game(position, "tuning", "judge a puzzle's heuristics with `solworld audit`")
    require(*(("tune",) if by == "matches" else ("learn", "sklearn")))


def _tuned_indices(entrant: Entrant, only: Collection[int]) -> list[int]:
    """Those that decide the agent's moves: in a search, move heuristics only set the order."""
    heuristics = inside(entrant.start).world.heuristics
    for number in only:
        if number not in range(1, len(heuristics) + 1):
            hint = f"the {counted(len(heuristics), 'sentence')} count from 1, in the order written"
            fail(f"there is no heuristic {number}", None, hint)
    chosen = [h for h in heuristics if not only or h.index + 1 in only]
    prefers_moves = entrant.setup.name == "greedy"
    deciding = [h for h in chosen if h.scores_moves == prefers_moves]
    return [
        heuristic.index for heuristic in chosen if only or not deciding or heuristic in deciding
    ]


def refuse_inputs(output: Path, positions: Iterable[Position], record: object, work: str) -> None:
    """The output may be none of the files that these were loaded from, nor the record."""
    worlds = [inside(position).rules.checked for position in positions]
    sources = [source for world in worlds for source in (*world.sources, world.recipe.picture)]
    inputs = [source.name for source in sources if isinstance(source, Source)]
    for name in [*inputs, record]:
        if isinstance(name, str | os.PathLike) and _is_same(output, Path(name)):
            fail(f"{output} is an input, which {work} never changes", None, "name a new file")


def _vet_output(output: Path, position: Position, entrant: Entrant, conditions: Conditions) -> bool:
    """Says whether it lies beside the heuristics file that it is made from."""
    refuse_inputs(output, [position, entrant.start], conditions.get("record"), "tuning")
    checked = inside(entrant.start).rules.checked
    given = checked.recipe.heuristics
    return given is not None and _is_same(output.parent, Path(given.name).parent)


def _is_same(first: Path, second: Path) -> bool:
    try:
        return first.samefile(second)
    except OSError:
        return os.path.realpath(first) == os.path.realpath(second)
