"""What a puzzle search is asked, and what it answers."""

from typing import Literal, TypeAlias

from attrs import frozen

from solworld.interpreter.search.tracing.steps import Steps

Status: TypeAlias = Literal["solved", "unsolvable", "not-found", "limit"]
Optimal: TypeAlias = Literal["proved", "if-admissible", "no"]
Limit: TypeAlias = Literal["time", "nodes", "memory", "depth"]

STRATEGIES = ("bfs", "dfs", "iddfs", "greedy", "astar", "idastar", "prune", "reorder")
DEFAULT_TIME_AHEAD = 3
DEFAULT_SECONDS = 60.0
MOST_SHOWN_WORLDS = 12


@frozen
class Progress:
    """A search so far. `reached` is its depth, bound, priority or horizon, if it has one."""

    expanded: int
    generated: int
    seconds: float
    reached: float | None


@frozen
class Round:
    """One horizon of `prune` or `reorder`."""

    time: int  # the horizon, or when a goal was met
    worlds: int  # how many distinct ones there are at that time
    start: bytes  # the certain world that the pick lies beyond
    start_time: int
    pick: tuple[int, ...] = ()  # the moves from there to the best world or the goal
    picked: bytes | None = None  # that world
    score: float | None = None  # of the best world; None at a goal, or with none to pick
    kept: int = 0  # branches
    resumed: bool = False  # it takes up a branch that had been dropped
    shown: tuple[bytes, ...] = ()  # the worlds, if they are few


@frozen
class Finding:
    status: Status
    line: tuple[int, ...] = ()
    cost: float | None = None
    optimal: Optimal = "no"
    expanded: int = 0
    generated: int = 0
    seconds: float = 0.0
    limit: Limit | None = None  # the budget that ran out
    rounds: tuple[Round, ...] = ()
    clipped: bool = False  # the depth kept it from some world
    steps: Steps | None = None  # if it was traced
