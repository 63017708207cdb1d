"""A score for every move, which never puts another above the one that was chosen."""

import math
from collections.abc import Iterator
from time import monotonic
from typing import Any

from attrs import evolve

from solworld.agents.base import Agent, Thought
from solworld.agents.monte_carlo import MonteCarloAgent
from solworld.agents.searching import GreedyAgent, SearchAgent
from solworld.core.node import Node
from solworld.interpreter.search.budget import Budget
from solworld.interpreter.search.games.kernels.walk import MAX_DEPTH
from solworld.interpreter.search.games.searcher import DEFAULT_SECONDS
from solworld.interpreter.search.games.simple import uses_utilities

Scores = dict[str, Any]

_SCORING_TIMES = 3  # as long as the search for the best move
_LEAST_SCORING_SECONDS = 0.5
_DEPTH_PAST_A_PROOF = 20


def scores(node: Node, agent: Agent, thought: Thought, budget: Budget) -> Iterator[Scores]:
    """Each from the agent that had the thought, and better than the last."""
    if thought.policy:
        shares = dict.fromkeys(map(node.spell, node.moves), 0.0) | dict(thought.policy)
        yield {"by": "policy", "moves": {move: _share(share) for move, share in shares.items()}}
    elif isinstance(agent, MonteCarloAgent):
        total = sum(each.nodes or 0 for each in agent.ranking) or 1
        moves = {
            each.move: _scored(each) if each.result else _share((each.nodes or 0) / total)
            for each in agent.ranking
        }
        yield {"by": "playouts", "moves": moves}
    elif node.world.traits.secrets:  # the rest would read the true position
        return
    elif isinstance(agent, GreedyAgent):
        moves = {
            node.spell(found.move): {"score": found.points, "result": found.result}
            for found in agent.appraise(node)
        }
        yield {"by": "utility" if uses_utilities(node.machine, node.turn) else 1, "moves": moves}
    elif isinstance(agent, SearchAgent):
        yield from _search_each_move(node, agent, thought, budget)


def _share(share: float) -> Scores:
    return {"score": share, "result": None, "isShare": True}


def _scored(thought: Thought) -> Scores:
    score = thought.value if thought.score is None else thought.score
    return {"score": score, "result": thought.result, "plies": thought.plies}


def _worth(thought: Thought) -> tuple[float, int]:
    if thought.result in ("win", "loss"):
        sign = 1 if thought.result == "win" else -1
        return sign * math.inf, -sign * (thought.plies or 0)
    return _scored(thought)["score"] or 0.0, 0


def _search_each_move(
    node: Node, agent: SearchAgent, thought: Thought, budget: Budget
) -> Iterator[Scores]:
    """A search shows only that other moves are no better, so each is searched by itself.

    The depth rises by twos to that of `thought`, or past it if that ended early on a proof. Where
    a move then looks better than the chosen one, the whole search's word stands, as a bound.
    """
    seconds = DEFAULT_SECONDS if budget.seconds is None else budget.seconds
    deadline = monotonic() + max(_SCORING_TIMES * seconds, _LEAST_SCORING_SECONDS)
    has_deadline = budget.seconds is not None or budget.depth is None
    deepest = max(1, thought.depth or 1)
    if thought.result:
        deepest = budget.depth or deepest + _DEPTH_PAST_A_PROOF
    every_move, chosen = set(node.moves), node.read_move(thought.move)
    bound = _scored(thought) | {"isBound": True}
    for depth in sorted({1, *range(min(deepest, MAX_DEPTH), 0, -2)}):
        others = []
        for move in (move for move in node.moves if move != chosen):
            left = max(0.0, deadline - monotonic()) if has_deadline and depth > 1 else None
            each = evolve(budget, depth=depth, max_time_ahead=None, seconds=left, nodes=None)
            found = agent.search(node, each, exclude=every_move - {move})
            is_unfinished = (found.depth or 0) < depth and not _is_settled(found)
            if is_unfinished or (budget.cancel and budget.cancel.is_set()):
                return
            others.append(found)
        moves = {o.move: bound if _worth(o) > _worth(thought) else _scored(o) for o in others}
        yield {"by": depth, "moves": {thought.move: _scored(thought)} | moves}
        if all(map(_is_settled, others)):
            return


def _is_settled(thought: Thought) -> bool:
    return thought.result is not None or thought.proved
