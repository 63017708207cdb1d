"""What game searches give back. Results are for the player to act."""

from collections.abc import Callable, Sequence
from typing import Literal, Protocol, TypeAlias

from attrs import frozen

from solworld.interpreter.machine import Machine, Packed
from solworld.interpreter.search.budget import Budget
from solworld.interpreter.values import Outcome

Result: TypeAlias = Literal["win", "loss", "draw"]
Limit: TypeAlias = Literal["time", "nodes", "memory", "depth", "unsettled"]

PAYOFFS = {"win": 1.0, "draw": 0.0, "loss": -1.0}


@frozen
class Choice:
    """A move, with either its score or, once the end is proved, its result."""

    move: int
    score: float | None
    result: Result | None
    plies: int | None  # to a win or a loss
    depth: int
    nodes: int
    line: tuple[int, ...]  # starts with `move`
    seconds: float
    value: float | None = None  # the expected payoff, where the search has one
    proved: bool = False  # that value rests on endings alone


@frozen
class Solution:
    """The result under perfect play, unless a budget ran out first."""

    status: Literal["solved", "limit"]
    result: Result | None
    plies: int | None  # None for a draw
    move: int | None  # None in a finished world
    nodes: int
    seconds: float
    safe_plies: int = 0  # with `limit`: within so many, no side can force a win
    values: tuple[float, ...] | None = None  # each player's expected payoff, where all are known
    wins: tuple[float, ...] | None = None  # each player's chance of winning, where that follows
    is_equilibrium: bool = False  # one player's gain need not be the others' loss
    limit: Limit | None = None  # what stopped a solver of values


class Judge(Protocol):
    """A solver of wins and losses, or one of expected payoffs."""

    machine: Machine

    def solve(
        self,
        state: Packed,
        history: Sequence[Packed],
        budget: Budget,
        *,
        player: int | None = None,
        progress: Callable[[int, int], None] | None = None,
    ) -> Solution: ...


def result_for(player: int, outcome: Outcome) -> Result | None:
    if outcome is None:
        return None
    if not outcome:
        return "draw"
    return "win" if player in outcome else "loss"
