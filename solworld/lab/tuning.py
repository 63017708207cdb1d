"""Fits the heuristics' weights by self-play, with CMA-ES."""

import os
import time
from collections.abc import Collection, Iterable
from pathlib import Path
from typing import Unpack

from attrs import field, frozen

from solworld.agents.table import DEFAULT_AGENT, AgentLike
from solworld.core.position import Position, inside
from solworld.dsl.hints import counted, fail
from solworld.dsl.source import Source
from solworld.lab.entrants import Entrant, enter_for_heuristics
from solworld.lab.fitting import fit
from solworld.lab.matches import Match, fixtures_of, games_in, play_match
from solworld.lab.rewriting import heuristics_text
from solworld.lab.running import (
    Conditions,
    budget_of,
    is_unbounded,
    require_game,
    require_whole,
    running,
)
from solworld.lab.weight_space import WeightSpace
from solworld.support.extras import require
from solworld.support.files import Destination

TUNING_GAMES = 2000
FEWEST_GAMES = 8
NODES = 1000  # a move, when nothing bounds it; the usual second would make a run take days

_FEWEST_TEST_GAMES = 20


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
    **conditions: Unpack[Conditions],
) -> Tuning:
    """Fits weights in at most `games` games, and writes them to `output`, if that is given.

    `only` holds the numbers, from 1, of the heuristics whose weights may change.

    >>> found = solworld.tune(solworld.load("connect4"), games=8, nodes=20, workers=1)
    >>> [weight.is_tuned for weight in found.heuristics]
    [True, True, False]
    """
    require_tunable(position)
    started = time.perf_counter()
    games = TUNING_GAMES if games is None else games
    require_whole("games", games, FEWEST_GAMES)
    test_games = max(games // 8 * 2, _FEWEST_TEST_GAMES) if test_games is None else test_games
    require_whole("test_games", test_games, 1)
    entrant = enter_for_heuristics(position, agent)
    start = inside(entrant.start)
    checked, written = start.rules.checked, start.machine.weights
    tuned = _tuned_indices(entrant, only)
    is_beside = output is not None and _vet_output(Path(output), position, entrant, conditions)
    destination = None if output is None else Destination(output)
    # Better to learn now than hours on that the file would not load.
    entrant.with_heuristics(Source("<tuned heuristics>", heuristics_text(checked)))
    if is_unbounded(entrant, budget_of(entrant, conditions)):
        conditions["nodes"] = NODES
    space = WeightSpace(start, tuned)
    with running("tune", [entrant, entrant], conditions) as runner:
        testing = games_in(runner, [(0, 1)], test_games)
        runner.expect(games + testing)
        weights = fit(runner, space, games)
        games = runner.played
        runner.expect(games + testing)
        sides = weights, tuple(map(float, written))
        fixtures = fixtures_of(runner, [(0, 1)], test_games, "test", sides)
        test = play_match(runner, fixtures, stage="new against old:")
    text = heuristics_text(checked, weights, keep_includes=is_beside)
    if destination:
        destination.write(text)
    changes = (
        TunedWeight(h.span.text, h.weight, weights[h.index], h.index in tuned)
        for h in checked.world.heuristics
    )
    return Tuning(text, tuple(changes), games, test, time.perf_counter() - started)


def require_tunable(position: Position) -> None:
    require_game(position, "tuning", "judge a puzzle's heuristics with `solworld audit`")
    require("tune")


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
