"""How `auto` shares one move's budget among its searches."""

from collections.abc import Callable
from time import process_time

from attrs import evolve

from solworld.agents.base import Thought
from solworld.interpreter.search.budget import Budget
from solworld.interpreter.search.games.searcher import DEFAULT_SECONDS

_PROBE_SHARE = 0.12
_LEAST_SHARE = 0.01

# A search takes a millisecond to set up, which counts in less time than this.
_HURRIED_SECONDS = 0.05
_HURRIED_PROBE_NODES = 3000
_HURRIED_TRIES = 3
_FAIR_SHARE = 0.75  # of a search's time, spent on a processor


class Timetable:
    """Each search gets all the nodes, since a simulation costs many times what a node does."""

    def __init__(self, budget: Budget) -> None:
        is_open = budget.seconds is None and budget.nodes is None
        self._seconds = DEFAULT_SECONDS if is_open else budget.seconds
        self.is_timed = budget.nodes is None
        self.is_hurried = self.is_timed and (self._seconds or 0) < _HURRIED_SECONDS
        self.spent = 0.0
        self._used = self._granted = 0.0  # shares of the time
        memory_mb = budget.memory_mb and max(1, budget.memory_mb // 2)  # a table and a tree
        self._budget = evolve(budget, memory_mb=memory_mb)

    def for_probe(self) -> Budget:
        """In a hurry it is counted in nodes, since so short a time would tell nothing."""
        if self.is_hurried:
            return evolve(self._budget, nodes=_HURRIED_PROBE_NODES, seconds=_HURRIED_SECONDS)
        return self.until(_PROBE_SHARE)

    def until(self, share: float) -> Budget:
        """For a search that ends when this share of the time is gone."""
        self._granted = max(share - self._used, _LEAST_SHARE)
        return evolve(self._budget, seconds=self._seconds and self._granted * self._seconds)

    def finish(self, search: Callable[[Budget], Thought]) -> Thought:
        """Runs it for the rest of the time, and again if a busy machine hardly let it run."""
        budget, began = self.until(1.0), process_time()
        for _ in range(_HURRIED_TRIES if self.is_hurried else 1):
            thought = self.charge(search(budget))
            if thought.proved or process_time() - began >= _FAIR_SHARE * (budget.seconds or 0):
                break
        return thought

    def charge(self, thought: Thought) -> Thought:
        """By the search's own count, which leaves out the wait for the compiler.

        An overrun is not taken from the next search, which a busy machine would leave with nothing.
        """
        seconds = thought.seconds or 0.0
        self.spent += seconds
        self._used += min(self._granted, seconds / (self._seconds or 1.0))
        return thought
