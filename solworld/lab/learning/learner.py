"""`learn`: heuristics written from a world's rules alone."""

import math
import os
from collections.abc import Callable
from pathlib import Path

from solworld.core.needs import Needs, refuse_arguments
from solworld.core.position import Position, inside
from solworld.dsl.hints import fail
from solworld.lab.learning.clock import Clock
from solworld.lab.learning.results import Learning as Learning
from solworld.lab.learning.results import LearntHeuristic
from solworld.lab.running import Conditions, Progress, check_conditions, require_game, require_whole
from solworld.lab.tuning import refuse_inputs
from solworld.support.extras import require
from solworld.support.files import Destination

MINUTES = 5.0
SENTENCES = 12


def learn(
    position: Position,
    *,
    output: str | os.PathLike[str] | None = None,
    minutes: float = MINUTES,
    sentences: int = SENTENCES,
    keep: bool = False,
    time: float | None = None,
    memory: int | None = None,
    seed: int | None = None,
    opening: int | None = None,
    max_moves: int | None = None,
    workers: int | None = None,
    scheduler: str | None = None,
    record: str | os.PathLike[str] | None = None,
    on_progress: Callable[[Progress], None] | None = None,
) -> Learning:
    """Finds at most so many heuristics, and writes them to `output` if they help.

    With `keep` it adds to the position's heuristics, which are otherwise not read. `time` is for
    each move of the final match. `on_progress` counts in seconds. At Ctrl-C, `output` gets the
    best so far.

    >>> solworld.learn(solworld.load("othello"), output="learnt.sol").verdict  # doctest: +SKIP
    """
    if not (isinstance(minutes, int | float) and 0 <= minutes < math.inf):
        fail(f"`minutes` cannot be {minutes!r}", None, "give a number from 0 up")
    require_whole("sentences", sentences, 1)
    conditions = Conditions(time=time, memory=memory, seed=seed, record=record)
    conditions |= Conditions(opening=opening, max_moves=max_moves, on_progress=on_progress)
    conditions |= Conditions(workers=workers, scheduler=scheduler)
    check_conditions(conditions)
    if output is not None:
        refuse_inputs(Path(output), [position], record, "learning")
    destination = None if output is None else Destination(output)

    def write(text: str) -> None:
        if destination and text:
            destination.write(text)

    world = inside(position).world
    if world.is_puzzle:
        for_games = ("time", "opening", "max_moves", "workers", "scheduler", "record")
        given = {name: conditions.get(name) for name in for_games}
        refuse_arguments(world, Needs("", is_puzzle=False), **given)
        return _derive(position, 60 * minutes, sentences, keep, conditions, write)
    require_game(position, "learning", "")
    if not (world.goals or world.rankings or world.payoff):
        fail("this world has no `goal`, so there is nothing to learn", None, "add one")
    require("learn", "sklearn")
    from solworld.lab.learning.games import learn_game

    found = learn_game(position, 60 * minutes, sentences, keep, conditions, write)
    write(found.text)
    return found


def _derive(
    position: Position,
    seconds: float,
    sentences: int,
    keep: bool,
    conditions: Conditions,
    write: Callable[[str], None],
) -> Learning:
    from solworld.analysis.puzzles.deriving import derive_heuristics

    clock = Clock(seconds, conditions.get("on_progress"))
    derived = derive_heuristics(
        position,
        sentences=sentences,
        seconds=seconds,
        keep=keep,
        memory=conditions.get("memory"),
        seed=conditions.get("seed"),
        on_progress=clock.report,
    )
    write(derived.text)
    if derived.interrupted:
        raise KeyboardInterrupt
    heuristics = tuple(LearntHeuristic(source, worth) for source, worth in derived.heuristics)
    verdict = "The estimate is never too high." if heuristics else "Nothing helped."
    return Learning(derived.text, heuristics, verdict, seconds=clock.elapsed)
