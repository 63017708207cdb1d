"""The agent `mcts`."""

from collections.abc import Callable
from time import monotonic

from attrs import evolve

from solworld.agents.base import Agent, Setup, Thought
from solworld.agents.searching import read_threads, read_without, spelled
from solworld.core.knowledge import Knowledge
from solworld.core.node import Node
from solworld.interpreter.search.budget import Budget
from solworld.interpreter.search.games.results import Choice
from solworld.interpreter.search.sampling.growing import TreeSearch, limits_of
from solworld.interpreter.search.sampling.guessing import InformationSetSearch
from solworld.interpreter.search.sampling.mcts import MonteCarlo
from solworld.interpreter.search.sampling.styles import FEATURES

_FEWEST_WORLDS = 32
_MOST_WORLDS = 20_000
_IMAGINING_SHARE = 0.25  # of the time
_RIVAL_SHARE = 0.8  # of the best move's visits, with which another is as good as can be told


class MonteCarloAgent(Agent):
    keys = ("threads", "without")

    def __init__(self, setup: Setup) -> None:
        super().__init__(setup)
        self._threads = read_threads(setup)
        self._without = read_without(setup, FEATURES, "the Monte Carlo search")
        self._search: TreeSearch | None = None
        self._spell: Callable[[Choice], Thought]
        self._chosen: str | None = None

    @property
    def ranking(self) -> list[Thought]:
        """After a thought: every move, from the one chosen on. `nodes` are a move's visits."""
        return sorted(self.best_moves(None), key=lambda thought: thought.move != self._chosen)

    @property
    def order(self) -> list[int]:
        """After a thought in a world without secrets: every move, best first."""
        assert isinstance(self._search, MonteCarlo)
        return self._search.order()

    def best_moves(self, most: int | None) -> list[Thought]:
        return (
            [self._spell(choice) for choice in self._search.ranking(most)] if self._search else []
        )

    def settle_on(self, thought: Thought) -> Thought:
        """Takes one of the latest search's moves as its answer, with the whole search's counts."""
        assert self._search is not None
        self._chosen = thought.move
        depth = max(self._search.depth, len(thought.line))
        return evolve(thought, nodes=self._search.simulations, depth=depth)

    def think(self, node: Node, budget: Budget) -> Thought:
        search = self._search
        if not isinstance(search, MonteCarlo) or search.machine is not node.machine:
            search = self._search = MonteCarlo(node.machine, self._threads, self._without)
        self._spell = lambda choice: spelled(node, choice)
        with node.locating_faults():
            seed = self.random.getrandbits(64)
            choice = search.search(
                node.packed, node.history, budget, seed=seed, progress=self._progress()
            )
        return self.settle_on(self._spell(choice))

    def think_in_secret(self, view: Knowledge, budget: Budget) -> Thought:
        search = self._search
        if not isinstance(search, InformationSetSearch) or search.machine is not view.machine:
            search = self._search = InformationSetSearch(view.machine, self._threads, self._without)
        beliefs = view.beliefs(self.random.getrandbits(64))
        simulations, seconds = limits_of(budget)
        started = monotonic()
        worlds = beliefs.worlds(_FEWEST_WORLDS, None, budget.cancel)
        deadline = None if seconds is None else monotonic() + _IMAGINING_SHARE * seconds
        if (more := min(simulations, _MOST_WORLDS) - _FEWEST_WORLDS) > 0:
            worlds += beliefs.worlds(more, deadline, budget.cancel)
        self.random.shuffle(worlds)  # Simulations take them in turn, and neighbours are alike.
        if seconds is not None:
            budget = evolve(budget, seconds=max(seconds / 2, seconds + started - monotonic()))
        self._spell = lambda choice: spelled(Node(view.rules, worlds[0]), choice)
        search.search(worlds, budget, seed=self.random.getrandbits(64), progress=self._progress())
        return evolve(self._mixed(search.ranking()), seconds=monotonic() - started)

    def _progress(self) -> Callable[[Choice], None] | None:
        report = self.setup.progress
        return report and (lambda choice: report(self._spell(choice)))

    def _mixed(self, ranking: list[Choice]) -> Thought:
        """A player who always broke a tie one way could be read."""
        rivals = [choice for choice in ranking if choice.nodes >= _RIVAL_SHARE * ranking[0].nodes]
        weights = [max(1, choice.nodes) for choice in rivals]
        thoughts = [self._spell(choice) for choice in rivals]
        shares = [weight / sum(weights) for weight in weights]
        policy = tuple(zip((thought.move for thought in thoughts), shares, strict=True))
        return evolve(self.settle_on(self.random.choices(thoughts, shares)[0]), policy=policy)
