"""Tests an agent against perfect play."""

import random
import time
from collections.abc import Callable

from attrs import evolve, field, frozen

from solworld.agents.table import DEFAULT_AGENT, AgentLike
from solworld.agents.turns import seated
from solworld.analysis.games.solving import solver_for
from solworld.core.budgets import budget_for, overlaid
from solworld.core.needs import Needs
from solworld.core.node import Node
from solworld.core.position import Position, inside
from solworld.interpreter.search.budget import Budget
from solworld.interpreter.search.games.blunders import Reviewer, Route, Slip, Verdict

MOST_WORLDS = 20_000
SAMPLES = 200
NODES_A_MOVE = 100_000  # with no budget; play's second a move would take hours here

_NEEDS = Needs(
    "`audit`",
    secrets=False,
    hint="with secrets, no move is a blunder by itself: try `solworld match` against `equilibrium`",
)


@frozen
class Blunder:
    """After `moves`, the agent's `move` turns the result `before` into the worse one `after`.

    With chance or payoffs, those two are the mover's expected payoffs.
    """

    moves: tuple[str, ...]
    move: str
    before: Verdict
    after: Verdict
    better: str
    position: Position = field(repr=False)


@frozen
class GameAudit:
    """The positions in which an agent throws away a win, a draw or some expected payoff."""

    blunders: tuple[Blunder, ...]  # the fewest moves first
    positions: int  # how many were judged
    exhaustive: bool  # if not, they were a sample, and finding no blunder proves nothing
    seconds: float
    default_nodes: int | None = None  # what a move was allowed, if no budget was given


def audit_game(
    position: Position,
    agent: AgentLike = DEFAULT_AGENT,
    budget: Budget | None = None,
    *,
    most_worlds: int = MOST_WORLDS,
    samples: int | None = None,
    seed: int | None = None,
    on_progress: Callable[[int], None] | None = None,
) -> GameAudit:
    """Asks the agent for a move, within `budget`, in every position that can follow this one."""
    node = inside(position)
    _NEEDS.require(node.world)
    budget = budget or budget_for(node.world)
    reviewer = Reviewer(solver_for(node), node.packed, node.history, budget.memory_mb)
    started = time.perf_counter()
    with seated([agent], seed) as (player,):
        own = overlaid(budget, player.setup.budget, node.world)
        unbounded = {own.depth, own.max_time_ahead, own.seconds, own.nodes} == {None}
        allowed = evolve(own, nodes=NODES_A_MOVE) if unbounded else own
        searches = False

        def choose(route: Route) -> int:
            nonlocal searches
            there = node.follow(route.line)
            thought = player.choose(Position(there), allowed)
            searches |= thought.seconds is not None
            return there.read_move(thought.move)

        rng = random.Random(seed or 0)
        review = reviewer.review(choose, most_worlds, samples or SAMPLES, rng, on_progress)
    blunders = tuple(_blunder(node, slip) for slip in review.slips)
    seconds = time.perf_counter() - started
    default_nodes = NODES_A_MOVE if unbounded and searches else None
    return GameAudit(blunders, review.judged, review.exhaustive, seconds, default_nodes)


def _blunder(root: Node, slip: Slip) -> Blunder:
    node = root.follow(slip.route.line)
    moves, better = node.line[root.plies :], node.spell(slip.better_move)
    return Blunder(moves, node.spell(slip.move), slip.before, slip.after, better, Position(node))
