"""Players that look no further than a move or two."""

import random
from collections.abc import Iterator, Sequence
from contextlib import contextmanager

from attrs import frozen

from solworld.dsl.diagnostics import PlayError
from solworld.interpreter.machine import Machine, Packed
from solworld.interpreter.search.games.history import outcome_after
from solworld.interpreter.search.games.results import Result, result_for


@frozen
class Appraisal:
    """What `greedy` makes of one move: its utility, or else the world that it leads to."""

    move: int
    points: float
    result: Result | None = None

    @property
    def rank(self) -> tuple[int, float]:
        return {"win": 1, "loss": -1}.get(self.result or "", 0), self.points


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


def appraise_moves(machine: Machine, state: Packed, history: Sequence[Packed]) -> list[Appraisal]:
    """In move order."""
    player = machine.turn(state)
    moves = machine.moves(state)
    if uses_utilities(machine, player):
        return [Appraisal(move, machine.utility(state, move)) for move in moves]
    appraisals = []
    history = [*history, state]
    for move in moves:
        with errors_after(machine, state, [move]):
            successor = machine.play(state, move)
            result = _ending(machine, player, successor, history)
            points = machine.score(successor, player) if result is None else 0.0
        appraisals.append(Appraisal(move, points, result))
    return appraisals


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
    results = {move: _result_of(machine, player, history, move) for move in moves}
    for move in moves:
        if results[move] == "win":
            return move
    playable = [move for move in moves if results[move] != "loss"]
    for move in playable:
        if results[move] == "draw":
            return move
        successor = machine.play(state, move)
        with errors_after(machine, state, [move]):
            if not _can_be_beaten(machine, player, [*history, successor]):
                return move
    return (playable or moves)[0]


def _result_of(machine: Machine, player: int, states: Sequence[Packed], move: int) -> Result | None:
    with errors_after(machine, states[-1], [move]):
        return _ending(machine, player, machine.play(states[-1], move), states)


def _ending(
    machine: Machine, player: int, state: Packed, history: Sequence[Packed]
) -> Result | None:
    """A puzzle's dead end is a loss."""
    result = result_for(player, outcome_after(machine, state, history))
    return "loss" if result == "draw" and machine.world.is_puzzle else result


def _can_be_beaten(machine: Machine, player: int, states: Sequence[Packed]) -> bool:
    """Whether the next move can lose the game for `player`, who may be the one to make it."""
    losses = (
        _result_of(machine, player, states, move) == "loss" for move in machine.moves(states[-1])
    )
    return all(losses) if machine.turn(states[-1]) == player else any(losses)
