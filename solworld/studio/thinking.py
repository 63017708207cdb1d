"""A search of a game, told as it goes: each depth, the move, then a score for every move."""

from collections.abc import Iterator
from time import monotonic
from typing import Any

from attrs import asdict, evolve

from solworld.agents.base import Agent, Thought
from solworld.agents.searching import GreedyAgent, SearchAgent
from solworld.analysis.games.explaining import end_of_line
from solworld.core.budgets import overlaid
from solworld.core.node import Node
from solworld.core.position import Position
from solworld.interpreter.search.budget import Budget
from solworld.interpreter.search.games.kernels.walk import MAX_DEPTH
from solworld.interpreter.search.games.searcher import DEFAULT_SECONDS
from solworld.interpreter.search.games.simple import uses_utilities
from solworld.studio.seats import seat
from solworld.studio.streaming import Tell

_SCORING_TIMES = 3  # as long as the search for the best move
_LEAST_SCORING_SECONDS = 0.5
_DEPTH_PAST_A_PROOF = 20


def think(
    node: Node, spec: str, budget: Budget, seed: int | None, scores_all: bool, tell: Tell
) -> None:
    agent = seat(spec, seed, lambda thought: tell({"thought": _explained(node, thought)}))
    thought = agent.choose(Position(node), budget)
    tell({"thought": _explained(node, thought), "chosen": True})
    if scores_all:
        for scores in _scores(node, agent, thought, budget):
            tell({"scores": scores})


def shares(node: Node, end: Node, move: str | None) -> dict[int, dict[str, float]]:
    """By heuristic: those of the player at `node`, measured at `end` or of the move."""
    with end.locating_faults():
        values = end.machine.measures(end.packed, node.turn)
    if move is not None:
        with node.locating_faults():
            values |= node.machine.move_measures(node.packed, node.read_move(move))
    heuristics, weights = node.world.heuristics, node.machine.weights
    return {
        index: {"value": value, "points": heuristics[index].sign * weights[index] * value}
        for index, value in values.items()
        if heuristics[index].player in (None, node.turn)
    }


def _explained(node: Node, thought: Thought) -> dict[str, Any]:
    """Heuristics are measured at the end of the line, or here if play is over there."""
    line = thought.line or (thought.move,)
    end = end_of_line(node, line)
    end = end if end.outcome is None else node
    measured = {"shares": shares(node, end, thought.move), "ahead": end.plies - node.plies}
    return asdict(thought) | {"line": line} | measured


def _scores(node: Node, agent: Agent, thought: Thought, budget: Budget) -> Iterator[dict[str, Any]]:
    if isinstance(agent, GreedyAgent):
        moves = {
            node.spell(found.move): {"score": found.points, "result": found.result}
            for found in agent.appraise(node)
        }
        yield {"by": "utility" if uses_utilities(node.machine, node.turn) else 1, "moves": moves}
        return
    if not isinstance(agent, SearchAgent):  # the others put no number on a move
        agent = seat("selective", None)
        assert isinstance(agent, SearchAgent)
        thought = agent.choose(Position(node), budget)
    yield from _search_each_move(node, agent, thought, budget)


def _search_each_move(
    node: Node, agent: SearchAgent, thought: Thought, budget: Budget
) -> Iterator[dict[str, Any]]:
    """A search proves only that other moves are no better, so each is searched by itself.

    The depth rises by twos to that of `thought`, or past it if that ended early on a proof.
    """
    budget = overlaid(budget, agent.setup.budget, node.world)
    seconds = DEFAULT_SECONDS if budget.seconds is None else budget.seconds
    deadline = monotonic() + max(_SCORING_TIMES * seconds, _LEAST_SCORING_SECONDS)
    has_deadline = budget.seconds is not None or budget.depth is None
    deepest = max(1, thought.depth or 1)
    if thought.result:
        deepest = budget.depth or deepest + _DEPTH_PAST_A_PROOF
    every_move = set(node.moves)
    for depth in sorted({1, *range(min(deepest, MAX_DEPTH), 0, -2)}):
        moves = {}
        for move in node.moves:
            left = max(0.0, deadline - monotonic()) if has_deadline and depth > 1 else None
            each = evolve(budget, depth=depth, max_time_ahead=None, seconds=left, nodes=None)
            found = agent.search(node, each, exclude=every_move - {move})
            is_unfinished = (found.depth or 0) < depth and found.result is None
            if is_unfinished or (budget.cancel and budget.cancel.is_set()):
                return
            moves[found.move] = {"score": found.score, "result": found.result, "plies": found.plies}
        yield {"by": depth, "moves": moves}
        if all(scored["result"] for scored in moves.values()):
            return
