"""How `auto` shares one move's budget among a probe, sampling, and a check of the move found."""

from attrs import evolve

from solworld.agents.base import Thought
from solworld.interpreter.search.budget import Budget
from solworld.interpreter.search.games.searcher import DEFAULT_SECONDS

# The probe's and the check's shares of the time.
_SHARES = (0.12, 0.05)
_NARROW_SHARES = (0.4, 0.35)
_LEAST_SHARE = 0.05

# A search takes a millisecond to set up, which counts in less time than this.
_HURRIED_SECONDS = 0.05


class Timetable:
    """Each search gets all the nodes, since a simulation costs many times what a node does."""

    def __init__(self, budget: Budget, is_narrow: bool) -> None:
        is_open = budget.seconds is None and budget.nodes is None
        self._seconds = DEFAULT_SECONDS if is_open else budget.seconds
        self.is_hurried = budget.nodes is None and (self._seconds or 0) < _HURRIED_SECONDS
        self.spent = 0.0
        self._probe, self._check = _NARROW_SHARES if is_narrow else _SHARES
        memory_mb = budget.memory_mb and max(1, budget.memory_mb // 2)  # a table and a tree
        self._budget = evolve(budget, memory_mb=memory_mb)

    def charge(self, thought: Thought) -> Thought:
        """By the search's own count, which leaves out the wait for the compiler."""
        self.spent += thought.seconds or 0.0
        return thought

    def for_probe(self) -> Budget:
        return self._share(self._probe)

    def for_check(self) -> Budget:
        return self._share(self._check)

    def rest(self, part: float = 1.0) -> Budget:
        """Of what is left, but for the check."""
        left = 1 - self._check - self.spent / (self._seconds or 1.0)
        return self._share(part * max(_LEAST_SHARE, left))

    def _share(self, share: float) -> Budget:
        return evolve(self._budget, seconds=self._seconds and share * self._seconds)
