"""How the computer plays on a page: its levels, and the searches that it tries in turn."""

from typing import Any

from solworld.agents.equilibrium import SOLVABLE, quickly_solved
from solworld.core.node import Node
from solworld.dsl.model.world import World
from solworld.interpreter.machine import Machine
from solworld.interpreter.search.games.kernels.walk import MAX_DEPTH
from solworld.interpreter.search.sampling.points import scored_by_points

# `depth` bounds a deepening search, and `simulations` one that samples.
LEVELS = [
    {"name": "Beginner", "seconds": 1, "depth": 1, "simulations": 20},
    {"name": "Casual", "seconds": 1, "depth": 2, "simulations": 300},
    {"name": "Keen", "seconds": 1, "depth": 4, "simulations": 5_000},
    {"name": "Strong", "seconds": 1, "depth": MAX_DEPTH, "simulations": None},
    {"name": "Strongest", "seconds": 5, "depth": MAX_DEPTH, "simulations": None},
]
_USUAL_LEVEL, _HINT_LEVEL = 2, 3
_PROBE_SHARE = 0.25

# What the cost so far and the estimate count for, and the seconds. The last is greedy.
_PLANNERS = [(1.0, 1.0, 4), (1.0, 3.0, 4), (0.0, 1.0, 12)]


def machine_for(node: Node) -> Machine:
    """As for `auto`, a lead in points is the score of a game that has no other."""
    world = node.world
    by_points = not world.measures and not _asks_for_mcts(world) and scored_by_points(node.machine)
    return by_points or node.machine


def searches_for(world: World) -> list[str]:
    return list(dict.fromkeys(stage["search"] for stage in _stages(world)))


def described(node: Node, world: World) -> dict[str, Any]:
    return {
        "levels": LEVELS,
        "usualLevel": _USUAL_LEVEL,
        "hintLevel": _HINT_LEVEL,
        "stages": _stages(world),
        "strategy": _strategy(node),
    }


def _stages(world: World) -> list[dict[str, Any]]:
    """Each has a `share` of a level's seconds. The first with a proof, or the last, decides."""
    if world.traits.is_puzzle:
        return [
            {"search": "astar", "share": seconds, "weights": [cost, estimate]}
            for cost, estimate, seconds in (_PLANNERS if world.measures else [(1.0, 0.0, 20)])
        ]
    if world.traits.secrets:
        return [{"search": "guessing", "share": 1, "samples": True}]
    deepener = "expectimax" if world.traits.chance else "selective"
    if world.measures and not _asks_for_mcts(world):
        return [{"search": deepener, "share": 1}]
    return [
        {"search": deepener, "share": _PROBE_SHARE},
        {"search": "mcts", "share": 1 - _PROBE_SHARE, "samples": True},
    ]


def _asks_for_mcts(world: World) -> bool:
    return world.options.get("search") == "mcts"


def _strategy(node: Node) -> dict[str, dict[str, float]] | None:
    """Of a small world with secrets: from a hash of what is known, to each move number's odds."""
    first = node.lineage()[0].packed
    if not (solver := SOLVABLE.are_met_by(node.world) and quickly_solved(node.machine, first)):
        return None
    return {
        str(known): {str(number): round(odds, 4) for number, odds in policy.items()}
        for known, policy in solver.policies_by_knowledge()
    }
