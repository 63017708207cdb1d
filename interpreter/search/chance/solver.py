"""Solves a world with chance or payoffs: what each player can expect under best play.

It lists every reachable world, if they fit. Without chance, alpha-beta may prove the value from far
fewer, so the two share the time, and the first answer stands.
"""

import time
from collections.abc import Callable, Sequence
from functools import cached_property

from attrs import define, evolve

from solworld.interpreter.kernel.memory import allocate_words
from solworld.interpreter.kernel.running import run_interruptibly
from solworld.interpreter.machine import Machine, Packed
from solworld.interpreter.search.allowance import MEGABYTE, memory_allowance
from solworld.interpreter.search.budget import Budget
from solworld.interpreter.search.chance.valuation import Valuation
from solworld.interpreter.search.games import memory
from solworld.interpreter.search.games.history import finished_solution
from solworld.interpreter.search.games.kernels import features
from solworld.interpreter.search.games.results import Limit, Result, Solution
from solworld.interpreter.search.games.selective import FEATURES, SelectiveSearcher
from solworld.interpreter.search.games.task import depth_bound

_NO_BOUNDS = Budget()
_FIRST_SLICE = 20_000  # nodes
_GUESSING = features.NARROWING | features.CLOCK_SHARING


@define
class _Attempt:
    state: Packed
    history: Sequence[Packed]
    budget: Budget
    depth: int | None
    size: int  # in bytes, for the graph and for the table alike
    deadline: float | None
    progress: Callable[[int, int], None] | None
    may_search: bool
    graph: Valuation | None = None
    searched: int = 0  # nodes
    limit: Limit = "unsettled"

    @property
    def nodes(self) -> int:
        return self.searched + (self.graph.nodes if self.graph else 0)

    @property
    def nodes_left(self) -> int:
        return (memory.ENDLESS if self.budget.nodes is None else self.budget.nodes) - self.nodes

    @property
    def seconds_left(self) -> float | None:
        if self.budget.cancel is not None and self.budget.cancel.is_set():
            return 0.0
        return None if self.deadline is None else max(0.0, self.deadline - time.monotonic())

    def tick(self) -> None:
        if self.progress is not None:
            self.progress(0, self.nodes)


class ValueSolver:
    """Keeps its graph from one position to the next. It runs one search at a time."""

    def __init__(self, machine: Machine) -> None:
        self.machine = machine
        traits = machine.world.traits
        # A graph has no place for the worlds that came before.
        self._may_list = not machine.program.constants["READS_REPETITIONS"]
        self._may_search = not traits.chance and traits.players <= 2
        self._stop = allocate_words(1)
        self._settled: Valuation | None = None

    @property
    def has_method(self) -> bool:
        return self._may_list or self._may_search

    def solve(
        self,
        state: Packed,
        history: Sequence[Packed] = (),
        budget: Budget = _NO_BOUNDS,
        *,
        player: int | None = None,
        progress: Callable[[int, int], None] | None = None,
    ) -> Solution:
        """As `Solver.solve`. There is a result only where chance has no say."""
        machine, started = self.machine, time.perf_counter()
        player = machine.turn(state) if player is None else player
        if ended := finished_solution(machine, state, history, player):
            return ended
        attempt = _Attempt(
            state,
            history,
            budget,
            depth=depth_bound(budget),
            size=memory_allowance(budget.memory_mb) // (1 + self._may_search),
            deadline=None if budget.seconds is None else time.monotonic() + budget.seconds,
            progress=progress,
            may_search=self._may_search,
        )
        found = self._find(attempt) or Solution("limit", None, None, None, 0, 0.0)
        if found.values is None:
            found = evolve(found, limit=attempt.limit)
        elif not machine.world.traits.chance:
            found = evolve(found, result=_result_by(found.values, player))
        return evolve(found, nodes=attempt.nodes, seconds=time.perf_counter() - started)

    def _find(self, attempt: _Attempt) -> Solution | None:
        if self._settled is not None and self._settled.holds(attempt.state):
            return _read_off(self._settled, attempt.state)
        if self._may_list:
            where = self.machine, attempt.state, self._stop
            attempt.graph = Valuation(*where, attempt.size, attempt.depth)
        graph, nodes = attempt.graph, _FIRST_SLICE
        while attempt.seconds_left != 0 and attempt.nodes_left > 0:
            if graph is not None and self._work_on(graph, attempt, nodes):
                self._settled = graph
                return _read_off(graph, attempt.state)
            if graph is not None and (graph.is_whole or graph.limit):
                attempt.limit, graph = graph.limit or "unsettled", None
            if attempt.may_search and (found := self._search(attempt, nodes)):
                return found
            if graph is None and not attempt.may_search:
                break
            nodes *= 2
        if attempt.seconds_left == 0 or attempt.nodes_left <= 0:
            attempt.limit = "time" if attempt.seconds_left == 0 else "nodes"
        return None

    def _work_on(self, graph: Valuation, attempt: _Attempt, nodes: int) -> bool:
        """Says whether its values are now settled."""

        def work() -> bool:
            graph.explore(min(nodes, attempt.nodes_left))
            return graph.is_whole and graph.settle()

        self._stop[0] = 0
        return run_interruptibly(
            work,
            self._stop,
            deadline=attempt.deadline,
            cancel=attempt.budget.cancel,
            on_tick=attempt.tick,
        )

    @cached_property
    def _searcher(self) -> SelectiveSearcher:
        without = [name for name, bit in FEATURES.items() if bit & _GUESSING]
        return SelectiveSearcher(self.machine, 1, without, None)

    def _search(self, attempt: _Attempt, nodes: int) -> Solution | None:
        """If the endings that it met are zero-sum, each player can hold the other to its value."""
        nodes = max(0, min(nodes, attempt.nodes_left))
        megabytes = max(1, attempt.size // MEGABYTE)
        budget = Budget(
            attempt.depth, None, attempt.seconds_left, nodes, megabytes, attempt.budget.cancel
        )
        choice = self._searcher.search(attempt.state, attempt.history, budget)
        attempt.searched += choice.nodes
        attempt.tick()
        players = self.machine.world.players.size
        applies = players == 1 or self._searcher.is_zero_sum
        attempt.may_search = applies and choice.nodes == nodes
        if not applies or not choice.proved or choice.value is None:
            return None
        mover = self.machine.turn(attempt.state)
        values = tuple(0.0 + (1 if at == mover else -1) * choice.value for at in range(players))
        return Solution("solved", None, None, choice.move, 0, 0.0, values=values)


def _read_off(graph: Valuation, state: Packed) -> Solution | None:
    if (values := graph.values_of(state)) is None:
        return None
    found = Solution("solved", None, None, graph.move_of(state), 0, 0.0, values=values)
    return evolve(found, wins=graph.wins_from(values), is_equilibrium=graph.is_equilibrium)


def _result_by(values: tuple[float, ...], player: int) -> Result | None:
    if len(values) == 1:
        return None
    if min(values) == max(values):
        return "draw"
    return "win" if values[player] == max(values) else "loss"
