"""Players that look no further than a move or two."""

import random
from collections import defaultdict
from collections.abc import Iterator, Mapping, Sequence
from contextlib import contextmanager

from attrs import frozen

from solworld.dsl.diagnostics import PlayError
from solworld.interpreter.machine import Machine, Packed
from solworld.interpreter.search.games.history import expected_at, outcome_after
from solworld.interpreter.search.games.results import PAYOFFS, Result, result_for

_LEAST_SPLIT = 1 / 2000  # below this likelihood, one outcome is drawn to stand for all


@frozen
class Appraisal:
    """What `greedy` makes of one move: its utility, or else the worlds that it leads to."""

    move: int
    points: float
    result: Result | None = None

    @property
    def rank(self) -> tuple[int, float]:
        sure = int(PAYOFFS[self.result or "draw"])
        return sure, 0.0 if sure else self.points


@contextmanager
def errors_after(machine: Machine, root: Packed, line: Sequence[int]) -> Iterator[None]:
    """Adds the moves from `root` to a run-time error."""
    try:
        yield
    except PlayError as error:
        raise error.after(*machine.spell_line(root, line)) from None


def uses_utilities(machine: Machine, player: int) -> bool:
    return any(
        heuristic.scores_moves and heuristic.player in (None, player)
        for heuristic in machine.world.heuristics
    )


def worlds_after(
    machine: Machine, states: Sequence[Packed], move: int, among: int = 1
) -> dict[Packed, float]:
    """Where a move from the last of `states` leads once chance has had its say, with the odds.

    Where that is too many worlds, as after a new deal, it is a fixed sample of them. The sample is
    smaller if this is one `among` several that will be averaged.
    """
    with errors_after(machine, states[-1], [move]):
        first = machine.play(states[-1], move)
        if not machine.is_chance(first):
            return {first: 1.0}
    settled: defaultdict[Packed, float] = defaultdict(float)
    waiting: list[tuple[Packed, float, tuple[int, ...]]] = [(first, 1.0, (move,))]
    rng = random.Random(first)
    while waiting:
        state, likelihood, line = waiting.pop()
        with errors_after(machine, states[-1], line):
            goes_on = outcome_after(machine, state, states) is None
            chances = machine.chances(state) if goes_on else {}
        if not chances:
            settled[state] += likelihood
        elif likelihood < _LEAST_SPLIT * among * len(chances):
            chances = {machine.draw_outcome(state, rng): 1.0}
        for outcome, share in chances.items():
            with errors_after(machine, states[-1], longer := (*line, outcome)):
                waiting.append((machine.play(state, outcome), likelihood * share, longer))
    return dict(settled)


def appraise_moves(
    machine: Machine, state: Packed, history: Sequence[Packed], among: int = 1
) -> list[Appraisal]:
    """In move order."""
    moves = machine.moves(state)
    if uses_utilities(machine, machine.turn(state)):
        return [Appraisal(move, machine.utility(state, move)) for move in moves]
    states = [*history, state]
    return [_appraise(machine, states, move, among) for move in moves]


def _appraise(machine: Machine, states: Sequence[Packed], move: int, among: int) -> Appraisal:
    player, traits = machine.turn(states[-1]), machine.world.traits
    worlds = worlds_after(machine, states, move, among)
    with errors_after(machine, states[-1], [move]):
        results = {_ending(machine, player, world, states) for world in worlds}
        points = sum(p * expected_at(machine, world, states, player) for world, p in worlds.items())
    is_sure = len(results) == 1 and not traits.payoffs
    return Appraisal(move, points, results.pop() if is_sure else None)


def appraise_over(machine: Machine, worlds: Mapping[Packed, float]) -> list[Appraisal]:
    """Averages over weighted worlds that have the same moves. A move is its place among those."""
    total = sum(worlds.values())
    rows = [
        [weight * appraisal.points for appraisal in appraise_moves(machine, state, (), len(worlds))]
        for state, weight in worlds.items()
    ]
    columns = zip(*rows, strict=True)
    return [Appraisal(place, sum(column) / total) for place, column in enumerate(columns)]


def top_appraisal(appraisals: Sequence[Appraisal], rng: random.Random | None) -> Appraisal:
    """With no `rng`, ties go by move order."""
    highest = max(appraisal.rank for appraisal in appraisals)
    tied = [appraisal for appraisal in appraisals if appraisal.rank == highest]
    return tied[0] if rng is None else rng.choice(tied)


def last_minute_move(
    machine: Machine, state: Packed, history: Sequence[Packed], rng: random.Random
) -> int:
    """Wins at once if it can, and else picks at random among the moves that do not lose at once,
    or let another player make it lose with the next move."""
    player = machine.turn(state)
    moves = machine.moves(state)
    rng.shuffle(moves)
    history = [*history, state]
    results = {move: _results_of(machine, player, history, move) for move in moves}
    for move in moves:
        if results[move] == {"win"}:
            return move
    playable = [move for move in moves if "loss" not in results[move]]
    for move in playable:
        worlds = worlds_after(machine, history, move)
        with errors_after(machine, state, [move]):
            if not any(_can_be_beaten(machine, player, [*history, world]) for world in worlds):
                return move
    return (playable or moves)[0]


def _results_of(
    machine: Machine, player: int, states: Sequence[Packed], move: int
) -> set[Result | None]:
    worlds = worlds_after(machine, states, move)
    with errors_after(machine, states[-1], [move]):
        return {_ending(machine, player, world, states) for world in worlds}


def _ending(
    machine: Machine, player: int, state: Packed, history: Sequence[Packed]
) -> Result | None:
    """A lone player's dead end is a loss, and its count of points neither a win nor a loss."""
    result = result_for(player, outcome_after(machine, state, history))
    if result is None or machine.world.traits.players > 1:
        return result
    if machine.world.traits.payoffs:
        return "draw"
    return "loss" if result == "draw" else result


def _can_be_beaten(machine: Machine, player: int, states: Sequence[Packed]) -> bool:
    """Whether the next move can lose the game for `player`, who may be the one to make it."""
    if outcome_after(machine, states[-1], states[:-1]) is not None:
        return False
    moves = machine.moves(states[-1])
    losses = ("loss" in _results_of(machine, player, states, move) for move in moves)
    return all(losses) if machine.turn(states[-1]) == player else any(losses)
