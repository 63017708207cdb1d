"""The agents that play by game search, and the two that look only a move or two ahead."""

from collections import Counter
from collections.abc import Callable, Collection, Sequence
from typing import TYPE_CHECKING

from solworld.agents.base import Agent, Setup, Thought
from solworld.core.needs import Needs
from solworld.core.node import Node
from solworld.dsl.hints import fail, listing, quoted, suggest
from solworld.interpreter.machine import Packed
from solworld.interpreter.search.budget import Budget
from solworld.interpreter.search.chance import expectimax
from solworld.interpreter.search.games import simple
from solworld.interpreter.search.games.results import Choice
from solworld.interpreter.search.games.searcher import Searcher, make_searcher
from solworld.interpreter.search.games.selective import FEATURES

if TYPE_CHECKING:
    from solworld.core.knowledge import Knowledge

MOST_THREADS = 256
SAMPLED_WORLDS = 200

_THREADED = ("selective", "mcts", "auto")


class SearchAgent(Agent):
    """`minimax` and `alphabeta`. With no seed, ties go by move order."""

    needs: Needs

    def __init__(self, setup: Setup) -> None:
        super().__init__(setup)
        self.needs = Needs(f"`{setup.name}`", chance=False, secrets=False)
        self.soft_seconds: float | None = None  # for play on a clock; see `games.clock`
        self._searcher: Searcher | None = None

    def think(self, node: Node, budget: Budget) -> Thought:
        return self.search(node, budget, progress=self.setup.progress)

    def search(
        self,
        node: Node,
        budget: Budget,
        exclude: Collection[int] = (),
        progress: Callable[[Thought], None] | None = None,
        order: Sequence[int] = (),
    ) -> Thought:
        if self._searcher is None or self._searcher.machine is not node.machine:
            self.needs.require(node.world)
            self._searcher = self._new_searcher(node)
        with node.locating_faults():
            choice = self._searcher.search(
                node.packed,
                node.history,
                budget,
                seed=None if self.setup.seed is None else self.random.getrandbits(64),
                progress=progress and (lambda choice: progress(spelled(node, choice))),
                exclude=exclude,
                order=order,
                soft_seconds=self.soft_seconds,
            )
        return spelled(node, choice)

    def _new_searcher(self, node: Node) -> Searcher:
        return make_searcher(node.machine, self.setup.name)


class SelectiveAgent(SearchAgent):
    keys = ("threads", "without")

    def __init__(self, setup: Setup) -> None:
        super().__init__(setup)
        self._threads = read_threads(setup)
        self._without = read_without(setup, FEATURES, "the selective search")

    def _new_searcher(self, node: Node) -> Searcher:
        return make_searcher(node.machine, threads=self._threads, without=self._without)


class ExpectimaxAgent(SearchAgent):
    keys = ("without",)

    def __init__(self, setup: Setup) -> None:
        super().__init__(setup)
        self.needs = Needs("`expectimax`", secrets=False)
        # `auto` hands on its own keys, which are for other searches.
        is_own = setup.name == "expectimax"
        self._without = read_without(setup, expectimax.FEATURES, "expectimax") if is_own else []

    def _new_searcher(self, node: Node) -> Searcher:
        return expectimax.ExpectimaxSearcher(node.machine, self._without)

    def horizon(self, node: Node, thought: Thought) -> Counter[Packed]:
        """A sample of the worlds that the last search averaged over, for its `thought`."""
        assert isinstance(self._searcher, expectimax.ExpectimaxSearcher)
        move = node.read_move(thought.move)
        return self._searcher.horizon(move, thought.depth or 1, SAMPLED_WORLDS)


class GreedyAgent(Agent):
    """With secrets, it averages over worlds that its player thinks possible."""

    def think(self, node: Node, budget: Budget) -> Thought:
        return self.thought_of(node, self.appraise(node))

    def think_in_secret(self, view: "Knowledge", budget: Budget) -> Thought:
        return self.thought_of(view, self.appraise(view))

    def appraise(self, here: "Node | Knowledge") -> list[simple.Appraisal]:
        """In a view, a move is its place among the view's moves."""
        if not isinstance(here, Node):
            return simple.appraise_over(here.machine, possible_worlds(here))
        with here.locating_faults():
            return simple.appraise_moves(here.machine, here.packed, here.history)

    def thought_of(self, here: "Node | Knowledge", appraisals: list[simple.Appraisal]) -> Thought:
        top = simple.top_appraisal(appraisals, None if self.setup.seed is None else self.random)
        move = here.spell(top.move) if isinstance(here, Node) else here.moves[top.move]
        return Thought(
            move,
            depth=1,
            score=top.points if top.result is None else None,
            result=top.result,
            plies=1 if top.result in ("win", "loss") else None,
            nodes=len(appraisals),
            line=(move,),
        )


def possible_worlds(view: "Knowledge") -> Counter[Packed]:
    """A sample, which is the same for equal views."""
    return Counter(view.worlds(SAMPLED_WORLDS, 0))


class LastMinuteAgent(Agent):
    def think(self, node: Node, budget: Budget) -> Thought:
        with node.locating_faults():
            move = simple.last_minute_move(node.machine, node.packed, node.history, self.random)
        return Thought(node.spell(move))


def read_threads(setup: Setup) -> int:
    threads = setup.options.get("threads", "1")
    if threads not in map(str, range(1, MOST_THREADS + 1)):
        message = f"`threads` in the agent {quoted(setup.spec)} is not a number of threads"
        fail(message, None, f"give a whole number from 1 to {MOST_THREADS}")
    return int(threads)


def read_without(setup: Setup, features: Collection[str], search_name: str) -> list[str]:
    """The features that the key `without` switches off."""
    without = [name for name in setup.options.get("without", "").split("+") if name]
    for name in without:
        if name not in features:
            hint = suggest(name, features, f"join with `+` any of {listing(features)}")
            fail(f"{search_name} has no feature {quoted(name)}", None, hint)
    return without


def with_threads(spec: str, threads: int | None) -> str:
    """The `--threads` flag, as a key of an agent that can use it and does not set its own."""
    name, _, keys = (part.strip() for part in spec.partition(":"))
    if threads is None or name not in _THREADED or "threads=" in keys:
        return spec
    return f"{name}:threads={threads},{keys}".rstrip(",")


def spelled(node: Node, choice: Choice) -> Thought:
    line = node.machine.spell_line(node.packed, choice.line)
    found = choice.depth, choice.score, choice.result, choice.plies, choice.nodes
    return Thought(line[0], *found, line, choice.seconds, choice.value, proved=choice.proved)
