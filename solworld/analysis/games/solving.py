"""A game's result under perfect play."""

from collections.abc import Callable
from typing import Any, Literal

from attrs import evolve, frozen

from solworld.core.budgets import budget_for
from solworld.core.needs import Needs
from solworld.core.node import Node
from solworld.core.position import Position, inside
from solworld.dsl.hints import fail
from solworld.dsl.model.world import World
from solworld.interpreter.search.budget import Budget
from solworld.interpreter.search.games.results import Judge, Limit
from solworld.interpreter.search.games.solver import Solver


@frozen
class GameSolution:
    """For the player to act. With the status `limit`, a budget ran out and nothing is claimed.

    With chance there is no `result`, and with chance or payoffs no `plies`: see `value`.
    """

    status: Literal["solved", "limit"]
    result: Literal["win", "loss", "draw"] | None
    plies: int | None  # to the end; None for a draw
    move: str | None  # the quickest win, the slowest loss, or one that holds the draw
    nodes: int
    seconds: float
    safe_plies: int | None = None  # with `limit`: within so many, no side can force a win
    value: tuple[float, ...] | None = None  # each player's expected payoff, where all are known
    wins: tuple[float, ...] | None = None  # with chance: each player's probability of winning
    equilibrium: bool = False  # `value` is that of one equilibrium, and there may be others
    limit: Limit | None = None  # with chance or payoffs: what stopped it


def solving_budget(world: World, **bounds: Any) -> Budget:
    """As `budget_for`, but a world's own `max-time-ahead` is for picking moves, not for proofs."""
    options = {name: value for name, value in world.options.items() if name != "max-time-ahead"}
    return budget_for(evolve(world, options=options), **bounds)


def solver_for(node: Node) -> Judge:
    Needs("this solver", secrets=False, hint="use `solworld solve`").require(node.world)
    if not (node.world.traits.chance or node.world.traits.payoffs):
        return Solver(node.machine)
    from solworld.interpreter.search.chance.solver import ValueSolver

    solver = ValueSolver(node.machine)
    if not solver.has_method:
        message = "this world reads `repetitions`, so its worlds have no values of their own"
        fail(message, None, "`solworld best --agent expectimax --depth N` follows each line")
    return solver


def solve_game(
    position: Position, budget: Budget, on_progress: Callable[[int, int], None] | None = None
) -> GameSolution:
    """`on_progress` is given the plies within which nobody can force a win, and the nodes."""
    node = inside(position)
    solver = solver_for(node)
    with node.locating_faults():
        found = solver.solve(node.packed, node.history, budget, progress=on_progress)
    move = None if found.move is None else node.spell(found.move)
    safe_plies = found.safe_plies if found.status == "limit" and found.limit is None else None
    proof = found.status, found.result, found.plies, move, found.nodes, found.seconds, safe_plies
    return GameSolution(*proof, found.values, found.wins, found.is_equilibrium, found.limit)
