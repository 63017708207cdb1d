"""The best move, and the reasons for it in the world's own sentences."""

from collections import defaultdict
from collections.abc import Mapping, Sequence
from time import perf_counter

from attrs import evolve, field, frozen

from solworld.agents.base import Agent, Thought
from solworld.agents.searching import (
    SAMPLED_WORLDS,
    ExpectimaxAgent,
    GreedyAgent,
    SearchAgent,
    possible_worlds,
)
from solworld.agents.table import DEFAULT_AGENT, AgentLike
from solworld.agents.turns import seated
from solworld.analysis.games.shares import Share, shares_in, shares_of_move
from solworld.core.budgets import budget_for, overlaid
from solworld.core.node import Node, imagine
from solworld.core.position import Position, View, inside
from solworld.dsl.diagnostics import PlayError
from solworld.interpreter.machine import Packed
from solworld.interpreter.search.budget import Budget
from solworld.interpreter.search.games.history import worth_of
from solworld.interpreter.search.games.simple import uses_utilities, worlds_after

_RUNNER_UP_SHARE = 3  # it gets at most a third of what the best move took
_LEAST_SECONDS = 0.1
_LEAST_NODES = 100_000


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
    value: float | None = None  # the mover's expected payoff, where the agent has one
    policy: Mapping[str, float] = field(factory=dict, hash=False)  # by move, where the agent mixes
    proved: bool = False  # `value` rests on endings alone
    worlds: int | None = None  # `heuristics` are averaged over a sample of so many
    agent: str | None = None  # the one that `auto` picked
    reason: str | None = None  # for that pick


def best(
    position: Position | View,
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


def explain(
    position: Position | View, agent: Agent, budget: Budget, runner_up: bool = True
) -> Best:
    """With secrets, all of it rests on the mover's view."""
    started = perf_counter()
    thought = agent.choose(position, budget)
    if thought.seconds is None:
        thought = evolve(thought, seconds=perf_counter() - started)
    here = inside(position)
    node = agent.view(here if isinstance(here, Node) else imagine(here, 0))
    reasons = _Reasons(node, agent.acting)
    found = reasons.of(thought)
    second = reasons.second_thought(thought, budget) if runner_up and len(node.moves) > 1 else None
    found = evolve(found, utilities=reasons.utilities)
    return found if second is None else evolve(found, runner_up=reasons.of(second))


class _Reasons:
    """What stands behind one agent's thoughts at one position."""

    def __init__(self, node: Node, agent: Agent) -> None:
        self._agent, self._machine, self._player = agent, node.machine, node.turn
        self._here = here = node.view(node.turn) if node.world.traits.secrets else node
        self._appraisals = agent.appraise(here) if isinstance(agent, GreedyAgent) else []

    @property
    def utilities(self) -> tuple[tuple[str, float], ...]:
        scored = (appraisal for appraisal in self._appraisals if appraisal.result is None)
        return tuple((self._spell(appraisal.move), appraisal.points) for appraisal in scored)

    def _spell(self, move: int) -> str:
        here = self._here
        return here.spell(move) if isinstance(here, Node) else here.moves[move]

    def of(self, thought: Thought) -> Best:
        here = self._here
        if isinstance(here, Node):
            with here.locating_faults():
                if (ends := self._horizon(here, thought)) is not None:
                    shares = shares_in(self._machine, ends, self._player)
                    return evolve(_with_shares(thought, shares), worlds=SAMPLED_WORLDS)
                return _with_shares(thought, self._shares_at(here, thought))
        place = here.moves.index(thought.move)
        worlds = possible_worlds(here).items()
        moves = {(state, self._machine.moves(state)[place]): count for state, count in worlds}
        return evolve(_with_shares(thought, self._shares_of(moves, ())), worlds=SAMPLED_WORLDS)

    def _horizon(self, node: Node, thought: Thought) -> Mapping[Packed, float] | None:
        """With chance, no one line stands for a score."""
        agent = self._agent
        is_average = node.world.traits.chance and thought.depth and thought.score is not None
        if isinstance(agent, ExpectimaxAgent) and is_average:
            return agent.horizon(node, thought)
        return None

    def _shares_at(self, node: Node, thought: Thought) -> tuple[Share, ...]:
        if isinstance(self._agent, SearchAgent):
            return _shares_at_end(node, thought)
        if not self._appraisals or (thought.result and not self._is_by_utility):
            return ()
        return self._shares_of({(node.packed, node.read_move(thought.move)): 1.0}, node.history)

    @property
    def _is_by_utility(self) -> bool:
        return bool(self._appraisals) and uses_utilities(self._machine, self._player)

    def _shares_of(
        self, moves: Mapping[tuple[Packed, int], float], history: Sequence[Packed]
    ) -> tuple[Share, ...]:
        """Of one move, which is made in each of these worlds."""
        if self._is_by_utility:
            return shares_of_move(self._machine, moves, self._player)
        after: defaultdict[Packed, float] = defaultdict(float)
        for (state, move), weight in moves.items():
            worlds = worlds_after(self._machine, [*history, state], move, len(moves))
            for world, odds in worlds.items():
                after[world] += weight * odds
        return shares_in(self._machine, after, self._player)

    def second_thought(self, thought: Thought, budget: Budget) -> Thought | None:
        agent, here = self._agent, self._here
        if isinstance(agent, GreedyAgent):
            others = [each for each in self._appraisals if self._spell(each.move) != thought.move]
            return agent.thought_of(here, others)
        if isinstance(agent, SearchAgent) and isinstance(here, Node) and thought.depth:
            budget = _second_budget(overlaid(budget, agent.setup.budget, here.world), thought)
            return agent.search(here, budget, exclude=[here.read_move(thought.move)])
        from solworld.agents.monte_carlo import MonteCarloAgent

        ranking = agent.ranking if isinstance(agent, MonteCarloAgent) else []
        return next((other for other in ranking if other.move != thought.move), None)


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
        value=thought.value,
        policy=dict(thought.policy),
        proved=thought.proved,
        agent=thought.agent,
        reason=thought.reason,
    )


def _shares_at_end(node: Node, thought: Thought) -> tuple[Share, ...]:
    # A search that was stopped before its first depth has only the score of where it stands.
    end = end_of_line(node, thought.line) if thought.depth else node
    traits, machine = node.world.traits, node.machine
    if thought.score is None or (end.outcome is not None and not traits.payoffs):
        return ()
    try:
        is_guess = thought.value is None
        if is_guess and worth_of(machine, end.packed, node.turn) != thought.score:
            return ()  # The line goes round in a circle, which counts as a draw.
        return shares_in(machine, {end.packed: 1.0}, node.turn)
    except PlayError as error:
        raise error.after(*end.line[node.plies :]) from None
