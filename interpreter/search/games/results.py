"""What game searches give back. Results are for the player to act."""

from typing import Literal, TypeAlias

from attrs import frozen

from solworld.interpreter.values import Outcome

Result: TypeAlias = Literal["win", "loss", "draw"]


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


def result_for(player: int, outcome: Outcome) -> Result | None:
    if outcome is None:
        return None
    if not outcome:
        return "draw"
    return "win" if player in outcome else "loss"
