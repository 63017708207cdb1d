"""The agent `auto`, which hands each move to the agent that suits the world."""

from collections.abc import Collection, Sequence
from contextlib import suppress
from functools import cached_property
from time import process_time
from typing import TYPE_CHECKING, TypeVar

from attrs import evolve

from solworld.agents.base import Agent, Setup, Thought
from solworld.agents.searching import (
    ExpectimaxAgent,
    SearchAgent,
    SelectiveAgent,
    read_threads,
    read_without,
)
from solworld.agents.timetable import Timetable
from solworld.core.node import Node
from solworld.dsl.diagnostics import PlayError
from solworld.interpreter.machine import Machine
from solworld.interpreter.search.budget import Budget
from solworld.interpreter.search.chance.expectimax import FEATURES as EXPECTIMAX_FEATURES
from solworld.interpreter.search.games.searcher import Searcher, make_searcher
from solworld.interpreter.search.games.selective import FEATURES as SELECTIVE_FEATURES
from solworld.interpreter.search.sampling.styles import FEATURES as SAMPLING_FEATURES

if TYPE_CHECKING:
    from solworld.agents.monte_carlo import MonteCarloAgent
    from solworld.core.knowledge import Knowledge

A = TypeVar("A", bound=Agent)

_FEATURES = (*SELECTIVE_FEATURES, *EXPECTIMAX_FEATURES, *SAMPLING_FEATURES)

# The shares of the time by which the probe is done, `mcts` is first asked, and `mcts` is done.
_PROBE = 0.12
_FIRST_LOOK = 0.3
_LAST_LOOK = 0.92

# A game is narrow where a deep probe's nodes grow by less than this factor a ply.
_NARROW = 1.9
_DEEP_PROBE = 9

_LOPSIDED = 0.6  # an expected payoff at which a win or a loss may be forced

_POINTS = (
    "the world has no goal heuristics, but a lead in points tends to win, so that is the score"
)
_ASKED = "the world asks for it, and a short search proved nothing"
_SECOND_CHOICE = "a short search proved only that the move it liked best would lose"
_NO_PROOF = "the world has no goal heuristics, and a short search proved nothing"


class AutoAgent(Agent):
    """Each deputy has this agent's seed, so it answers as it would if it were named."""

    keys = ("threads", "without")

    def __init__(self, setup: Setup) -> None:
        super().__init__(setup)
        read_threads(setup)
        self._without = read_without(setup, _FEATURES, "`auto`")
        self._acting: Agent = self
        self._reason: str | None = None  # None during a probe, of which nothing is shown
        self._is_narrow: bool | None = None  # by the latest probe
        self._pace = 0.0  # the deepening search's nodes in a second on a processor

    @property
    def acting(self) -> Agent:
        return self._acting

    def think(self, node: Node, budget: Budget) -> Thought:
        deepener = self._expectimax if node.world.traits.chance else self._selective
        if reason := reason_to_deepen(node, budget):
            self._pick(deepener, reason)
            return self._signed(deepener.think(node, budget))
        if node.world.rankings and not _asks_for_mcts(node) and _scored_by_points(node):
            self._pick(self._by_points, _POINTS)
            # Points may fail in an unfinished world. A fault of the rules will be met again.
            with suppress(PlayError):
                return self._signed(self._by_points.think(node, budget))
        return self._think_unaided(node, budget, deepener)

    def think_in_secret(self, view: "Knowledge", budget: Budget) -> Thought:
        from solworld.agents.equilibrium import solves_quickly

        if solves_quickly(view):
            self._pick(self._equilibrium, "the world has secrets, and is small enough to solve")
        else:
            self._pick(self._monte_carlo, "the world has secrets, and cannot be solved quickly")
        return self._signed(self._acting.think_in_secret(view, budget))

    def _think_unaided(self, node: Node, budget: Budget, deepener: SearchAgent) -> Thought:
        """Without heuristics a deepening search knows nothing but what it can prove."""
        timetable, sampler = Timetable(budget), self._monte_carlo
        if not timetable.is_hurried or self._is_narrow is None:
            probe = self._deepen(deepener, node, timetable, _PROBE)
            if _is_proved(probe):
                return self._proved(deepener, probe, timetable)
            depth = probe.depth or 0
            self._is_narrow = depth >= _DEEP_PROBE and (probe.nodes or 0) < _NARROW**depth
        reason = _ASKED if _asks_for_mcts(node) else _NO_PROOF
        self._pick(sampler, reason)
        thought, goes_on = self._sample(node, timetable)
        if goes_on:
            # With the likeliest move first a proof comes soonest, and ties go to that move.
            order = sampler.order
            check = self._deepen(deepener, node, timetable, 1.0, order)
            if _is_proved(check):
                if timetable.is_timed and not timetable.is_hurried:
                    # The table now makes it cheap to find the move that the usual order gives.
                    usual = self._deepen(deepener, node, timetable, 1.0)
                    check = usual if _is_proved(usual) else check
                return self._proved(deepener, check, timetable)
            if check.move != thought.move and not thought.result and _only_proofs_count(node):
                place = order.index(node.read_move(check.move))
                thought = sampler.settle_on(sampler.best_moves(place + 1)[-1])
                reason = _SECOND_CHOICE
            self._pick(sampler, reason)
        return self._signed(evolve(thought, seconds=timetable.spent))

    def _sample(self, node: Node, timetable: Timetable) -> tuple[Thought, bool]:
        """Also says whether the deepening search is to go on, in the time that is left."""

        def until(share: float) -> Thought:
            return timetable.charge(self._monte_carlo.think(node, timetable.until(share)))

        is_checked = _only_proofs_count(node)
        last_look = _LAST_LOOK if is_checked else 1.0
        if not timetable.is_timed:
            return until(last_look), is_checked
        if timetable.is_hurried and not self._is_narrow:
            thought = until(1.0)
            return thought, thought.result is not None
        first = until(_FIRST_LOOK)
        if self._is_narrow or _may_be_proved(node, first):
            return first, True
        thought = until(last_look)
        nodes = (first.nodes or 0) + (thought.nodes or 0)
        return evolve(thought, nodes=nodes), is_checked or thought.result is not None

    def _deepen(
        self,
        deepener: SearchAgent,
        node: Node,
        timetable: Timetable,
        until: float,
        order: Sequence[int] = (),
    ) -> Thought:
        self._reason, began = None, process_time()
        thought = deepener.search(node, timetable.paced(until, self._pace), order=order)
        if (seconds := process_time() - began) > 0:
            self._pace = (thought.nodes or 0) / seconds
        return timetable.charge(thought)

    def _proved(self, deepener: SearchAgent, proof: Thought, timetable: Timetable) -> Thought:
        self._pick(deepener, "its search reached the end of the game")
        return self._signed(evolve(proof, seconds=timetable.spent))

    def _pick(self, deputy: Agent, reason: str) -> None:
        self._acting, self._reason = deputy, reason

    def _signed(self, thought: Thought) -> Thought:
        return evolve(thought, agent=self._acting.setup.name, reason=self._reason)

    @cached_property
    def _selective(self) -> SelectiveAgent:
        return self._deputy(SelectiveAgent, "selective", SELECTIVE_FEATURES)

    @cached_property
    def _by_points(self) -> "_PointsAgent":
        return self._deputy(_PointsAgent, "selective", SELECTIVE_FEATURES)

    @cached_property
    def _expectimax(self) -> ExpectimaxAgent:
        return self._deputy(ExpectimaxAgent, "expectimax", EXPECTIMAX_FEATURES)

    @cached_property
    def _monte_carlo(self) -> "MonteCarloAgent":
        from solworld.agents.monte_carlo import MonteCarloAgent

        return self._deputy(MonteCarloAgent, "mcts", SAMPLING_FEATURES)

    @cached_property
    def _equilibrium(self) -> Agent:
        from solworld.agents.equilibrium import EquilibriumAgent

        return self._deputy(EquilibriumAgent, "equilibrium", ())

    def _deputy(self, kind: type[A], name: str, features: Collection[str]) -> A:
        without = "+".join(feature for feature in self._without if feature in features)
        options = {**self.setup.options, "without": without}
        progress = self.setup.progress and self._report
        return kind(evolve(self.setup, name=name, options=options, progress=progress))

    def _report(self, thought: Thought) -> None:
        if self.setup.progress and self._reason:
            self.setup.progress(self._signed(thought))


class _PointsAgent(SelectiveAgent):
    _last: Searcher | None = None

    def _new_searcher(self, node: Node) -> Searcher:
        machine = _scored_by_points(node)
        assert machine is not None
        if self._last is None or self._last.machine is not machine:
            self._last = make_searcher(machine, threads=self._threads, without=self._without)
        return self._last


def _asks_for_mcts(node: Node) -> bool:
    return node.world.options.get("search") == "mcts"


def reason_to_deepen(node: Node, budget: Budget) -> str | None:
    if node.world.measures and not _asks_for_mcts(node):
        return "the world has goal heuristics"
    if budget.depth is not None or budget.max_time_ahead is not None:
        return "a depth was asked for"
    return "the world is a puzzle" if node.world.is_puzzle else None


def _scored_by_points(node: Node) -> Machine | None:
    from solworld.interpreter.search.sampling.points import scored_by_points

    return scored_by_points(node.machine)


def _only_proofs_count(node: Node) -> bool:
    """Whether a deepening search passes over its first move only when that is proved to lose."""
    traits = node.world.traits
    return traits.players == 2 and not (traits.chance or traits.payoffs or node.world.measures)


def _is_proved(thought: Thought) -> bool:
    return thought.result is not None or thought.proved


def _may_be_proved(node: Node, sampled: Thought) -> bool:
    traits = node.world.traits
    is_lopsided = abs(sampled.value or 0.0) >= _LOPSIDED
    return sampled.result is not None or (is_lopsided and not traits.payoffs and not traits.chance)
