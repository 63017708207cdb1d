"""A game's result under perfect play."""

from collections.abc import Callable
from typing import Any, Literal

from attrs import evolve, frozen

from solworld.core.budgets import budget_for
from solworld.core.position import Position, inside
from solworld.dsl.model.world import World
from solworld.interpreter.search.budget import Budget
from solworld.interpreter.search.games.solver import Solver


@frozen
class GameSolution:
    """For the player to act. With the status `limit`, a budget ran out and nothing is claimed."""

    status: Literal["solved", "limit"]
    result: Literal["win", "loss", "draw"] | None
    plies: int | None  # to the end; None for a draw
    move: str | None  # the quickest win, the slowest loss, or one that holds the draw
    nodes: int
    seconds: float
    safe_plies: int | None = None  # with `limit`: within so many, no side can force a win


def solving_budget(world: World, **bounds: Any) -> Budget:
    """As `budget_for`, but a world's own `max-time-ahead` is for picking moves, not for proofs."""
    options = {name: value for name, value in world.options.items() if name != "max-time-ahead"}
    return budget_for(evolve(world, options=options), **bounds)


def solve_game(
    position: Position, budget: Budget, on_progress: Callable[[int, int], None] | None = None
) -> GameSolution:
    """`on_progress` is given the plies within which nobody can force a win, and the nodes."""
    node = inside(position)
    with node.locating_faults():
        found = Solver(node.machine).solve(node.packed, node.history, budget, progress=on_progress)
    move = None if found.move is None else node.spell(found.move)
    safe_plies = found.safe_plies if found.status == "limit" else None
    return GameSolution(
        found.status, found.result, found.plies, move, found.nodes, found.seconds, safe_plies
    )
