"""The last test: `auto` with the learnt file plays `auto` without it, on a clock."""

from collections.abc import Iterator
from time import monotonic

from attrs import evolve, frozen

from solworld.core.position import Position, inside
from solworld.dsl.source import Source
from solworld.lab.entrants import enter
from solworld.lab.learning.clock import Clock
from solworld.lab.learning.practice import is_solitaire
from solworld.lab.matches import Match, fixtures_of, play_match
from solworld.lab.payoffs import Moments, lead_in
from solworld.lab.running import Conditions, Runner, running
from solworld.storage.games import Fixture, points_of

BY_MCTS = "option search mcts.\n"

_MOVE_SECONDS = (0.002, 0.02)
_WANTED_GAMES = 160
_GAMES = (12, 400)
_FEWEST_LONE_GAMES = 3
_FIRST_SHARE = 0.45
_ONE_SIDED = 1.645 / 1.96  # of a 95% interval's margin


@frozen
class Trial:
    match: Match
    seconds: float | None  # a move; None where both looked one move ahead
    option: str  # the sentence that says which search to use, if one is needed
    lead: float
    is_passed: bool
    is_lost: bool  # with the same confidence
    timed: "Trial | None" = None  # the match that left it open, if this one had no clock


def move_seconds(seconds: float, length: float) -> float:
    """So that enough games fit in so much of the workers' time."""
    least, most = _MOVE_SECONDS
    return round(max(least, min(seconds / _WANTED_GAMES / length, most)), 3)


def try_out(start: Position, text: str, conditions: Conditions, clock: Clock) -> Trial:
    """A first match that is unconvincing is followed by another, by `mcts` if it was lost.

    Few of a lone player's long games fit on a clock, so its second match looks one move ahead.
    """
    first = _match(start, text, "", conditions, clock, _FIRST_SHARE)
    if first.is_passed:
        return first
    world = inside(start).world
    if is_solitaire(world.traits) and not first.is_lost:
        untimed = conditions | {"time": None, "depth": 1}
        return evolve(_match(start, text, "", untimed, clock, 1.0), timed=first)
    has_choice = not (world.traits.secrets or "search" in world.options)
    return _match(start, text, BY_MCTS * (has_choice and first.lead <= 0), conditions, clock, 1.0)


def _match(
    start: Position, text: str, option: str, conditions: Conditions, clock: Clock, share: float
) -> Trial:
    plain = enter(start, "auto")
    learnt = plain.with_heuristics(Source("<learnt>", option + text))
    learnt = evolve(learnt, setup=evolve(learnt.setup, spec="auto, with what was learnt"))
    deadline, stage = monotonic() + share * clock.until(1.0), "by mcts " * bool(option)
    conditions = conditions | {"on_progress": lambda progress: clock.report(progress.stage)}
    with running("learn", [learnt, plain], conditions) as runner:
        fixtures = _until(runner, deadline, f"trial-{share}")
        played = play_match(runner, fixtures, stage=f"{stage}against auto:")
    pairs = list(zip(played.games[::2], played.games[1::2], strict=True))
    lead = Moments(
        (lead_in(pair, 0, 1) or 0.0)
        if runner.counts_payoffs
        else sum(points_of(0, game, runner.players) for game in pair) - 1
        for pair in pairs
    ).estimate()
    margin = _ONE_SIDED * (lead.mean - lead.interval[0])
    seconds = conditions.get("time")
    return Trial(played, seconds, option, lead.mean, lead.mean > margin, lead.mean < -margin)


def _until(runner: Runner, deadline: float, series: str) -> Iterator[Fixture]:
    """Whole pairs."""
    fewest, most = _GAMES
    fewest = 2 * _FEWEST_LONE_GAMES if len(runner.players) == 1 else fewest
    for number, fixture in enumerate(fixtures_of(runner, [(0, 1)], most, series)):
        if number >= fewest and number % 2 == 0 and monotonic() > deadline:
            return
        yield fixture
