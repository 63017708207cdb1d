"""What a search can settle outright: a small game's result, and a puzzle's plan and dead ends."""

from collections.abc import Callable
from time import monotonic

from attrs import evolve

from solworld.analysis.games.solving import solve_game
from solworld.analysis.puzzles.plans import solve_puzzle
from solworld.core.needs import Needs
from solworld.core.node import Node
from solworld.core.position import Position, inside
from solworld.interpreter.search.budget import Budget
from solworld.lab.playtesting.estimates import spread_of
from solworld.lab.playtesting.findings import Proof, Route
from solworld.lab.playtesting.observing import replayed

_SOLVABLE = Needs("a proof", False, False, False, False, fewest_players=2, most_players=2)
_NODES_FOR_A_PROOF = 200_000
_NODES_FOR_A_TURNING = 50_000


def proof_of(start: Position, memory: int | None) -> Proof | None:
    node = inside(start)
    if not _SOLVABLE.are_met_by(node.world):
        return None
    found = solve_game(start, Budget(nodes=_NODES_FOR_A_PROOF, memory_mb=memory))
    if found.result is None:
        return None
    winner = start.players[node.turn if found.result == "win" else 1 - node.turn]
    return Proof(None if found.result == "draw" else winner, found.plies, found.move)


def route_of(
    start: Position, budget: Budget, seconds: float, report: Callable[[str], None]
) -> Route:
    """Half of `seconds` is for the plan, unless the budget has a bound, and half for dead ends."""
    is_bounded = budget.seconds is not None or budget.nodes is not None
    budget = budget if is_bounded else evolve(budget, seconds=seconds / 2)
    plan = solve_puzzle(start, "astar", budget, on_progress=lambda _: report("finding a plan"))
    way = replayed(inside(start), plan.moves)
    alive, deadline = {node.key for node in way}, monotonic() + seconds / 2
    turnings = [
        child
        for node in way[:-1]
        for child in map(node.child, node.moves)
        if child.key not in alive
    ]
    fates = []
    for child in turnings:
        report("looking for dead ends")
        left = Budget(None, None, deadline - monotonic(), _NODES_FOR_A_TURNING, budget.memory_mb)
        fates.append(_can_be_solved(child, alive, left))
    dead = [child for child, fate in zip(turnings, fates, strict=True) if fate is False]
    choices = spread_of([(len(node.moves), 1)] for node in way[:-1])
    first = dead[0].line[way[0].plies :] if dead else None
    counts = len(turnings), len(dead), fates.count(None)
    return Route(plan.status, plan.moves, plan.cost, plan.optimal, choices, *counts, first)


def _can_be_solved(node: Node, alive: set[bytes], budget: Budget) -> bool | None:
    if node.outcome is not None:
        return bool(node.outcome)
    has_no_clock = node.machine.exact_words == node.machine.key_words
    if has_no_clock and any(node.child(move).key in alive for move in node.moves):
        return True
    if budget.seconds is not None and budget.seconds <= 0:
        return None
    status = solve_puzzle(Position(node), "greedy", budget).status
    return True if status == "solved" else False if status == "unsolvable" else None
