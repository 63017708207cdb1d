"""The agents that play by game search, and the two that look only a move or two ahead."""

from collections.abc import Callable, Collection

from solworld.agents.base import Agent, Setup, Thought
from solworld.core.node import Node
from solworld.dsl.hints import fail, listing, quoted, suggest
from solworld.interpreter.search.budget import Budget
from solworld.interpreter.search.games import simple
from solworld.interpreter.search.games.results import Choice
from solworld.interpreter.search.games.searcher import Searcher, make_searcher
from solworld.interpreter.search.games.selective import FEATURES

MOST_THREADS = 256


class SearchAgent(Agent):
    """`minimax` and `alphabeta`. With no seed, ties go by move order."""

    def __init__(self, setup: Setup) -> None:
        super().__init__(setup)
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
    ) -> Thought:
        if self._searcher is None or self._searcher.machine is not node.machine:
            self._searcher = self._new_searcher(node)
        with node.locating_faults():
            choice = self._searcher.search(
                node.packed,
                node.history,
                budget,
                seed=None if self.setup.seed is None else self.random.getrandbits(64),
                progress=progress and (lambda choice: progress(_spelled(node, choice))),
                exclude=exclude,
                soft_seconds=self.soft_seconds,
            )
        return _spelled(node, choice)

    def _new_searcher(self, node: Node) -> Searcher:
        return make_searcher(node.machine, self.setup.name)


class SelectiveAgent(SearchAgent):
    keys = ("threads", "without")

    def __init__(self, setup: Setup) -> None:
        super().__init__(setup)
        threads = setup.options.get("threads", "1")
        if threads not in map(str, range(1, MOST_THREADS + 1)):
            message = f"`threads` in the agent {quoted(setup.spec)} is not a number of threads"
            fail(message, None, f"give a whole number from 1 to {MOST_THREADS}")
        self._threads = int(threads)
        self._without = [name for name in setup.options.get("without", "").split("+") if name]
        for name in self._without:
            if name not in FEATURES:
                hint = suggest(name, FEATURES, f"join with `+` any of {listing(FEATURES)}")
                fail(f"the selective search has no feature {quoted(name)}", None, hint)

    def _new_searcher(self, node: Node) -> Searcher:
        return make_searcher(node.machine, threads=self._threads, without=self._without)


class GreedyAgent(Agent):
    def think(self, node: Node, budget: Budget) -> Thought:
        return self.thought_of(node, self.appraise(node))

    def appraise(self, node: Node) -> list[simple.Appraisal]:
        with node.locating_faults():
            return simple.appraise_moves(node.machine, node.packed, node.history)

    def thought_of(self, node: Node, appraisals: list[simple.Appraisal]) -> Thought:
        top = simple.top_appraisal(appraisals, None if self.setup.seed is None else self.random)
        move = node.spell(top.move)
        return Thought(
            move,
            depth=1,
            score=top.points if top.result is None else None,
            result=top.result,
            plies=1 if top.result in ("win", "loss") else None,
            nodes=len(appraisals),
            line=(move,),
        )


class LastMinuteAgent(Agent):
    def think(self, node: Node, budget: Budget) -> Thought:
        with node.locating_faults():
            move = simple.last_minute_move(node.machine, node.packed, node.history, self.random)
        return Thought(node.spell(move))


def with_threads(spec: str, threads: int | None) -> str:
    """The `--threads` flag, as a key of an agent that can use it and does not set its own."""
    name, _, keys = spec.partition(":")
    if threads is None or name.strip() != "selective" or "threads=" in keys:
        return spec
    return f"selective:threads={threads},{keys}".rstrip(",")


def _spelled(node: Node, choice: Choice) -> Thought:
    line = node.machine.spell_line(node.packed, choice.line)
    return Thought(
        line[0],
        choice.depth,
        choice.score,
        choice.result,
        choice.plies,
        choice.nodes,
        line,
        choice.seconds,
    )
