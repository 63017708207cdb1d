"""`solve`, for puzzles and games alike."""

from functools import partial
from pathlib import Path
from typing import TYPE_CHECKING, Any

from solworld.core.budgets import budget_for
from solworld.core.needs import Needs, refuse_arguments
from solworld.core.position import Position, inside
from solworld.dsl.hints import fail

if TYPE_CHECKING:
    from solworld.analysis.games.solving import GameSolution
    from solworld.analysis.puzzles.plans import Plan
    from solworld.analysis.secrets.solving import SecretSolution

# What some arguments of `solve` and `audit` need.
FOR_PUZZLES = Needs("this", is_puzzle=True)
FOR_GAMES = Needs("this", is_puzzle=False)
FOR_SECRETS = Needs("this", secrets=True)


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
    within: float | None = None,
    output: str | Path | None = None,
    trace: str | Path | None = None,
    trace_steps: int | None = None,
) -> "Plan | GameSolution | SecretSolution":
    """A puzzle's `Plan`, by `astar` unless told otherwise; or a game's result under perfect play.

    With secrets, it finds strategies that nobody can gain much against.

    The arguments are the command line's flags.

    >>> solworld.solve(solworld.load("eight")).cost
    31
    >>> solworld.solve(solworld.load("tictactoe")).result
    'draw'
    """
    world = inside(position).world
    refuse_arguments(world, FOR_PUZZLES, strategy=strategy, weight=weight, keep=keep, trace=trace)
    if trace is None and trace_steps is not None:
        fail("`trace_steps` is for a trace", None, "add `trace=FILE`")
    refuse_arguments(world, FOR_SECRETS, within=within, output=output)
    bounds: dict[str, Any] = {
        "depth": depth,
        "max_time_ahead": max_time_ahead,
        "time": time,
        "nodes": nodes,
        "memory": memory,
    }
    if not world.traits.is_puzzle:
        from solworld.analysis.games.solving import solve_game, solving_budget

        budget = solving_budget(world, **bounds)
        if not world.traits.secrets:
            return solve_game(position, budget)
        from solworld.analysis.secrets.solving import solve_secrets

        return solve_secrets(position, budget, within, None if output is None else Path(output))
    from solworld.analysis.puzzles.plans import solve_puzzle

    weight, keep = 1.0 if weight is None else weight, 1 if keep is None else keep
    budget = budget_for(world, **bounds)
    search = partial(solve_puzzle, position, strategy, budget, weight=weight, keep=keep)
    if trace is None:
        return search()
    from solworld.analysis.traces.tracing import TraceFile

    file = TraceFile(trace, trace_steps)
    plan = search(searches=file.searches)
    file.write(position, plan, weight)
    return plan
