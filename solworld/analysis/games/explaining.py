"""The best move, and the reasons for it in the world's own sentences."""

from collections.abc import Callable, Mapping
from time import perf_counter

from attrs import evolve, field, frozen

from solworld.agents.base import Agent, Thought
from solworld.agents.searching import GreedyAgent, SearchAgent
from solworld.agents.table import DEFAULT_AGENT, AgentLike
from solworld.agents.turns import seated
from solworld.core.budgets import budget_for, overlaid
from solworld.core.node import Node
from solworld.core.position import Position, inside
from solworld.interpreter.search.budget import Budget
from solworld.interpreter.search.games.simple import uses_utilities

_RUNNER_UP_SHARE = 3  # it gets at most a third of what the best move took
_LEAST_SECONDS = 0.1
_LEAST_NODES = 100_000


@frozen
class Share:
    """One heuristic's part in a score: `points` is `value` times the weight, signed."""

    source: str
    value: float
    points: float


@frozen
class Best:
    """A move, for the player to act. `score` is None once `result` is proved."""

    move: str
    score: float | None
    result: str | None
    plies: int | None  # to a win or a loss
    depth: int | None
    nodes: int | None
    line: tuple[str, ...]
    heuristics: tuple[Share, ...]  # at the end of the line; none if no score is taken there
    seconds: float
    runner_up: "Best | None" = None
    utilities: tuple[tuple[str, float], ...] = field(default=(), repr=False)  # `greedy`'s, by move


def best(
    position: Position,
    agent: AgentLike = DEFAULT_AGENT,
    *,
    depth: int | None = None,
    max_time_ahead: int | None = None,
    time: float | None = None,
    nodes: int | None = None,
    memory: int | None = None,
    seed: int | None = None,
    runner_up: bool = False,
) -> Best:
    """The move that an agent picks, the line it expects, and each heuristic's share there.

    `runner_up` asks for the next best move as well, which takes a second search.

    >>> found = solworld.best(solworld.load("tictactoe").play("b2 b1"), depth=5)
    >>> found.result, found.plies
    ('win', 5)
    """
    budget = budget_for(
        inside(position).world,
        depth=depth,
        max_time_ahead=max_time_ahead,
        time=time,
        nodes=nodes,
        memory=memory,
    )
    with seated([agent], seed) as (player,):
        return explain(position, player, budget, runner_up)


def explain(position: Position, agent: Agent, budget: Budget, runner_up: bool = True) -> Best:
    started = perf_counter()
    thought = agent.choose(position, budget)
    if thought.seconds is None:
        thought = evolve(thought, seconds=perf_counter() - started)
    node = agent.view(inside(position))
    others = len(node.moves) > 1 and runner_up
    if isinstance(agent, GreedyAgent):
        return _explain_greedy(node, agent, thought, others)
    if not isinstance(agent, SearchAgent):
        return _with_shares(thought, ())
    found = _with_shares(thought, _shares_at_end(node, thought))
    if others and thought.depth:
        budget = _second_budget(overlaid(budget, agent.setup.budget, node.world), thought)
        second = agent.search(node, budget, exclude=[node.read_move(thought.move)])
        found = evolve(found, runner_up=_with_shares(second, _shares_at_end(node, second)))
    return found


def end_of_line(node: Node, line: tuple[str, ...]) -> Node:
    for move in line:
        node = node.child(node.read_move(move))
    return node


def _second_budget(budget: Budget, thought: Thought) -> Budget:
    """The same depth, so that the two scores compare, if it can be had quickly."""
    second = evolve(budget, depth=thought.depth, max_time_ahead=None)
    if budget.nodes is not None:
        second = evolve(second, nodes=max(_LEAST_NODES, (thought.nodes or 0) // _RUNNER_UP_SHARE))
    bounds = {budget.depth, budget.max_time_ahead, budget.nodes}
    if budget.seconds is not None or bounds == {None}:
        seconds = max(_LEAST_SECONDS, (thought.seconds or 0) / _RUNNER_UP_SHARE)
        second = evolve(second, seconds=seconds)
    return second


def _explain_greedy(node: Node, agent: GreedyAgent, thought: Thought, runner_up: bool) -> Best:
    by_utility = uses_utilities(node.machine, node.turn)
    shares: Callable[[Node, Thought], tuple[Share, ...]]
    shares = _shares_of_move if by_utility else _shares_at_end
    appraisals = agent.appraise(node)
    utilities = tuple((node.spell(a.move), a.points) for a in appraisals if a.result is None)
    found = evolve(_with_shares(thought, shares(node, thought)), utilities=utilities)
    if runner_up:
        chosen = node.read_move(thought.move)
        second = agent.thought_of(node, [other for other in appraisals if other.move != chosen])
        found = evolve(found, runner_up=_with_shares(second, shares(node, second)))
    return found


def _with_shares(thought: Thought, shares: tuple[Share, ...]) -> Best:
    return Best(
        thought.move,
        thought.score,
        thought.result,
        thought.plies,
        thought.depth,
        thought.nodes,
        thought.line or (thought.move,),
        shares,
        thought.seconds or 0.0,
    )


def _shares_at_end(node: Node, thought: Thought) -> tuple[Share, ...]:
    # A search that was stopped before its first depth has only the score of where it stands.
    end = end_of_line(node, thought.line) if thought.depth else node
    if thought.score is None or end.outcome is not None:
        return ()
    with end.locating_faults():
        if end.machine.score(end.packed, node.turn) != thought.score:
            return ()  # The line goes round in a circle, which counts as a draw.
        return _shares(node, end.machine.measures(end.packed, node.turn))


def _shares_of_move(node: Node, thought: Thought) -> tuple[Share, ...]:
    with node.locating_faults():
        return _shares(node, node.machine.move_measures(node.packed, node.read_move(thought.move)))


def _shares(node: Node, values: Mapping[int, float]) -> tuple[Share, ...]:
    shares = []
    for index, value in sorted(values.items()):
        heuristic = node.world.heuristics[index]
        if heuristic.player in (None, node.turn):
            points = heuristic.sign * node.machine.weights[index] * value
            shares.append(Share(on_one_line(heuristic.span.text), value + 0.0, points + 0.0))
    return tuple(shares)


def on_one_line(sentence: str) -> str:
    """A heuristic holds no text in quotes, so a `#` starts a comment."""
    return " ".join(line.partition("#")[0].strip() for line in sentence.splitlines())
