"""Budgets from a world's options, from flags and from agents' keys, each over the one before."""

import math
from typing import Any

from attrs import evolve

from solworld.dsl.hints import fail
from solworld.dsl.model.types import WHOLE_MAX
from solworld.dsl.model.world import World
from solworld.interpreter.search.budget import Budget


def budget_for(
    world: World,
    *,
    depth: int | None = None,
    max_time_ahead: int | None = None,
    time: float | None = None,
    nodes: int | None = None,
    memory: int | None = None,
) -> Budget:
    """The bounds given, checked, over the world's `option`s."""
    given = {"depth": depth, "max-time-ahead": max_time_ahead, "time": time, "nodes": nodes}
    for name, bound in [*given.items(), ("memory", memory)]:
        if bound is not None and not 0 <= bound <= WHOLE_MAX and bound != math.inf:
            fail(f"`{name}` cannot be {bound}", None, "give a number from 0 up, below 2^63")
    options: Any = world.options
    defaults = Budget(*map(options.get, given))
    return overlaid(defaults, Budget(depth, max_time_ahead, time, nodes, memory), world)


def overlaid(under: Budget, over: Budget, world: World) -> Budget:
    """Each bound of `over` replaces the one under it, and any that would undo its purpose."""
    if over.depth is not None or over.nodes is not None:
        under = evolve(under, seconds=None)  # a clock would make the result vary from run to run
    if not world.is_puzzle and (over.depth, over.max_time_ahead) != (None, None):
        under = evolve(under, depth=None, max_time_ahead=None)  # in a game these are one bound
    names = ("depth", "max_time_ahead", "seconds", "nodes", "memory_mb", "cancel")
    changes = {name: getattr(over, name) for name in names if getattr(over, name) is not None}
    return evolve(under, **changes)
