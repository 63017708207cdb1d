"""A game's result under perfect play."""

from collections.abc import Callable
from typing import Literal

from attrs import frozen

from solworld.interpreter.search.budget import Budget
from solworld.interpreter.search.games.solver import Solver
from solworld.position import Position, inside


@frozen
class GameSolution:
    """For the player to act. With the status `limit`, a budget ran out and nothing is claimed."""

    status: Literal["solved", "limit"]
    result: Literal["win", "loss", "draw"] | None
    plies: int | None  # to the end; None for a draw
    move: str | None  # the quickest win, the slowest loss, or one that holds the draw
    nodes: int
    seconds: float


def solve_game(
    position: Position, budget: Budget, on_progress: Callable[[int, int], None] | None = None
) -> GameSolution:
    """`on_progress` is given the plies within which nobody can force a win, and the nodes."""
    node = inside(position)
    with node.locating_faults():
        found = Solver(node.machine).solve(node.packed, node.history, budget, progress=on_progress)
    move = None if found.move is None else node.spell(found.move)
    return GameSolution(found.status, found.result, found.plies, move, found.nodes, found.seconds)
