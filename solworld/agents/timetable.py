"""How `auto` shares one move's budget among its searches."""

from attrs import evolve

from solworld.agents.base import Thought
from solworld.interpreter.search.budget import Budget
from solworld.interpreter.search.games.searcher import DEFAULT_SECONDS

_LEAST_SHARE = 0.01

# A search takes a millisecond to set up, which counts in less time than this.
_HURRIED_SECONDS = 0.05
_FEWEST_NODES = 3000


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

    def until(self, share: float) -> Budget:
        """For a search that ends when this share of the time is gone."""
        self._granted = max(share - self._used, _LEAST_SHARE)
        return evolve(self._budget, seconds=self._seconds and self._granted * self._seconds)

    def paced(self, share: float, nodes_a_second: float) -> Budget:
        """In a hurry it counts nodes, since on a busy machine the time may pass unused."""
        budget = self.until(share)
        if not self.is_hurried:
            return budget
        nodes = max(_FEWEST_NODES, round(nodes_a_second * (budget.seconds or 0)))
        return evolve(budget, nodes=nodes, seconds=_HURRIED_SECONDS)

    def charge(self, thought: Thought) -> Thought:
        """By the search's own count, which leaves out the wait for the compiler.

        An overrun is not taken from the next search, which a busy machine would leave with nothing.
        """
        seconds = thought.seconds or 0.0
        self.spent += seconds
        self._used += min(self._granted, seconds / (self._seconds or 1.0))
        return thought
