"""What the Monte Carlo searches share: their budgets, and a tree for each thread."""

import math
import random
import time
from abc import ABC, abstractmethod
from collections.abc import Callable, Collection
from functools import partial
from types import ModuleType

from attrs import evolve

from solworld.interpreter.kernel.memory import allocate_words
from solworld.interpreter.kernel.running import Worker, run_interruptibly
from solworld.interpreter.machine import Machine
from solworld.interpreter.search.allowance import memory_allowance
from solworld.interpreter.search.budget import Budget
from solworld.interpreter.search.games.results import Choice
from solworld.interpreter.search.games.searcher import DEFAULT_SECONDS
from solworld.interpreter.search.sampling.growers import Grower, Order
from solworld.interpreter.search.sampling.kernels.nodes import LONGEST_PATH
from solworld.interpreter.search.sampling.styles import Style, Stylist

_SIMULATIONS_FOR_A_DEPTH = 20_000
_NO_BOUND = 2**62
_LEAST_SECONDS = 0.004
_MOST_RETRIES = 8


def limits_of(budget: Budget) -> tuple[int, float | None]:
    """Simulations and seconds."""
    if budget.nodes is not None:
        return min(budget.nodes, _NO_BOUND), budget.seconds
    if budget.seconds is not None:
        return _NO_BOUND, budget.seconds
    if budget.depth is not None:
        return _SIMULATIONS_FOR_A_DEPTH, None
    return _NO_BOUND, DEFAULT_SECONDS


class TreeSearch(ABC):
    """Threads share nothing, and their counts are added up, so a number of simulations repeats.

    A budget's `nodes` are simulations. Its `depth` bounds the tree and not the playouts, and when
    it stands alone it allows a fixed number of simulations.
    """

    def __init__(
        self, machine: Machine, kernel: ModuleType, threads: int, without: Collection[str]
    ) -> None:
        self.machine = machine
        self._kernel = machine.load(kernel)
        self._stylist = Stylist(machine, without)
        self._growers = [Grower(machine, self._kernel) for _ in range(threads)]
        self._started = self._ended = 0.0

    @property
    def simulations(self) -> int:
        return sum(grower.tree.simulations for grower in self._growers)

    @property
    def depth(self) -> int:
        """The most actions that a descent made."""
        return max(1, *(grower.tree.depth for grower in self._growers))

    @abstractmethod
    def ranking(self, most: int | None = None) -> list[Choice]:
        """The latest search's best moves, best first. `nodes` are a move's visits."""

    @abstractmethod
    def _plant(self, grower: Grower, order: Order) -> None: ...

    @abstractmethod
    def _grow(self, grower: Grower, simulations: int) -> None: ...

    @abstractmethod
    def _raise_fault(self, grower: Grower) -> None: ...

    @property
    def _seconds(self) -> float:
        return (self._ended or time.monotonic()) - self._started

    def _best(self) -> Choice:
        """With the whole search's counts."""
        best = self.ranking(1)[0]
        return evolve(best, nodes=self.simulations, depth=max(self.depth, best.depth))

    def _run(
        self,
        style: Style,
        budget: Budget,
        seed: int | None,
        progress: Callable[[Choice], None] | None,
    ) -> None:
        self._started, self._ended = time.monotonic(), 0.0
        simulations, seconds = limits_of(budget)
        depth = max(1, min(budget.depth or budget.max_time_ahead or LONGEST_PATH, LONGEST_PATH))
        threads, stop = len(self._growers), allocate_words(1)
        size = memory_allowance(budget.memory_mb) * 7 // 8 // threads  # the rest is for a spare
        seed = random.getrandbits(64) if seed is None else seed
        calls = []
        for place, grower in enumerate(self._growers):
            share = (simulations + threads - 1 - place) // threads
            self._plant(grower, Order(style, seed + place, share, size, depth))
            grower.tree.sampler.stop = stop
            calls.append(partial(self._grow, grower, share))

        def grow_all() -> float:
            """Gives the processor time that its thread got; more than enough if it finished."""
            began = time.thread_time()
            helpers = [Worker(call) for call in calls[1:]]
            for helper in helpers:
                helper.start()
            calls[0]()
            worked = time.thread_time() - began if stop[0] else math.inf
            if seconds is not None and budget.nodes is None:
                stop[0] = 1  # Either the time is up, or there is a proof or a fault.
            for helper in helpers:
                helper.result()
            return worked

        def report() -> None:
            if progress is not None and all(grower.tree.simulations for grower in self._growers):
                progress(self._best())

        run = partial(run_interruptibly, grow_all, stop, cancel=budget.cancel, on_tick=report)
        worked = run(deadline=None if seconds is None else self._started + seconds)
        # On a busy machine a short time can pass before the search has run at all.
        least = min((seconds or 0) / 2, _LEAST_SECONDS)
        for _ in range(_MOST_RETRIES):
            if worked >= least or (budget.cancel is not None and budget.cancel.is_set()):
                break
            stop[0] = 0
            worked += run(deadline=time.monotonic() + least)
        self._ended = time.monotonic()
        for grower in self._growers:
            self._raise_fault(grower)
