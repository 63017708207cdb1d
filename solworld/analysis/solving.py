"""`solve`, for puzzles and games alike."""

from typing import TYPE_CHECKING, Any

from solworld.core.budgets import budget_for
from solworld.core.position import Position, inside
from solworld.dsl.hints import fail
from solworld.dsl.model.world import World

if TYPE_CHECKING:
    from solworld.analysis.games.solving import GameSolution
    from solworld.analysis.puzzles.plans import Plan


def solve(
    position: Position,
    strategy: str | None = None,
    *,
    weight: float | None = None,
    keep: int | None = None,
    depth: int | None = None,
    max_time_ahead: int | None = None,
    time: float | None = None,
    nodes: int | None = None,
    memory: int | None = None,
) -> "Plan | GameSolution":
    """A puzzle's `Plan`, by `astar` unless told otherwise; or a game's result under perfect play.

    The arguments are the command line's flags.

    >>> solworld.solve(solworld.load("eight")).cost
    31
    >>> solworld.solve(solworld.load("tictactoe")).result
    'draw'
    """
    world = inside(position).world
    refuse_for_other_worlds(world, True, strategy=strategy, weight=weight, keep=keep)
    bounds: dict[str, Any] = {
        "depth": depth,
        "max_time_ahead": max_time_ahead,
        "time": time,
        "nodes": nodes,
        "memory": memory,
    }
    if not world.is_puzzle:
        from solworld.analysis.games.solving import solve_game, solving_budget

        return solve_game(position, solving_budget(world, **bounds))
    from solworld.analysis.puzzles.plans import solve_puzzle

    weight, keep = 1.0 if weight is None else weight, 1 if keep is None else keep
    return solve_puzzle(position, strategy, budget_for(world, **bounds), weight=weight, keep=keep)


def refuse_for_other_worlds(world: World, are_for_puzzles: bool, **given: object) -> None:
    """An argument that would be ignored is an error."""
    for name, value in given.items():
        if value is not None and world.is_puzzle != are_for_puzzles:
            wanted, this = ("puzzles", "game") if are_for_puzzles else ("games", "puzzle")
            fail(f"`{name}` is for {wanted}, and this world is a {this}", None, "leave it out")
