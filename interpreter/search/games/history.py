"""Endings, which may depend on the game so far, and what worlds are worth."""

from collections.abc import Sequence

from solworld.interpreter.machine import Machine, Packed
from solworld.interpreter.search.games.kernels.scale import squashed
from solworld.interpreter.search.games.results import Solution, result_for
from solworld.interpreter.values import Outcome


def repetitions_of(machine: Machine, state: Packed, history: Sequence[Packed]) -> int:
    """`history` holds the earlier states."""
    if not machine.constants["READS_REPETITIONS"]:
        return 1
    key = machine.key(state)
    return 1 + sum(earlier.startswith(key) for earlier in history)


def outcome_after(machine: Machine, state: Packed, history: Sequence[Packed]) -> Outcome:
    return machine.outcome(state, repetitions_of(machine, state, history))


def payoffs_after(
    machine: Machine, state: Packed, history: Sequence[Packed]
) -> tuple[float, ...] | None:
    return machine.payoffs(state, repetitions_of(machine, state, history))


def finished_solution(
    machine: Machine, state: Packed, history: Sequence[Packed], player: int
) -> Solution | None:
    """None while play goes on."""
    if (result := result_for(player, outcome_after(machine, state, history))) is None:
        return None
    values = payoffs_after(machine, state, history)
    return Solution("solved", result, None if result == "draw" else 0, None, 0, 0.0, values=values)


def worth_of(machine: Machine, state: Packed, player: int) -> float:
    """At a horizon: the player's score, and in a payoff world its payoff as it stands."""
    score = machine.score(state, player)
    return score + machine.payoff(state, player) if machine.world.traits.payoffs else score


def expected_at(machine: Machine, state: Packed, history: Sequence[Packed], player: int) -> float:
    """What a world counts for in an average: its payoff, or else its worth on that scale."""
    if (payoffs := payoffs_after(machine, state, history)) is not None:
        return payoffs[player]
    worth, traits = worth_of(machine, state, player), machine.world.traits
    is_averaged = (traits.chance or traits.secrets) and not traits.payoffs
    return squashed(worth, traits.players) if is_averaged else worth
