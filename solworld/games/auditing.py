"""Tests an agent against perfect play."""

import random
import time
from collections.abc import Callable

from attrs import field, frozen

from solworld.agents.table import DEFAULT_AGENT, AgentLike
from solworld.agents.turns import seated
from solworld.interpreter.search.budget import Budget
from solworld.interpreter.search.games.blunders import Reviewer, Route, Slip
from solworld.node import Node
from solworld.position import Position, inside

MOST_WORLDS = 20_000
SAMPLES = 200


@frozen
class Blunder:
    """After `moves`, the agent's `move` turns the result `before` into the worse one `after`."""

    moves: tuple[str, ...]
    move: str
    before: str
    after: str
    better: str
    position: Position = field(repr=False)


@frozen
class GameAudit:
    blunders: tuple[Blunder, ...]  # the fewest moves first
    positions: int  # how many were judged
    exhaustive: bool  # if not, they were a sample, and finding no blunder proves nothing
    seconds: float


def audit_game(
    position: Position,
    agent: AgentLike = DEFAULT_AGENT,
    budget: Budget | None = None,
    *,
    most_worlds: int = MOST_WORLDS,
    samples: int = SAMPLES,
    seed: int | None = None,
    on_progress: Callable[[int], None] | None = None,
) -> GameAudit:
    """Asks the agent for a move, within `budget`, in every position that can follow this one."""
    node = inside(position)
    reviewer = Reviewer(node.machine, node.packed, node.history, budget and budget.memory_mb)
    started = time.perf_counter()
    with seated([agent], seed) as (player,):

        def choose(route: Route) -> int:
            there = node.follow(route.line)
            return there.read_move(player.choose(Position(there), budget).move)

        rng = random.Random(seed or 0)
        review = reviewer.review(choose, most_worlds, samples, rng, on_progress)
    blunders = tuple(_blunder(node, slip) for slip in review.slips)
    return GameAudit(blunders, review.judged, review.exhaustive, time.perf_counter() - started)


def _blunder(root: Node, slip: Slip) -> Blunder:
    node = root.follow(slip.route.line)
    moves, better = node.line[root.plies :], node.spell(slip.better_move)
    return Blunder(moves, node.spell(slip.move), slip.before, slip.after, better, Position(node))
