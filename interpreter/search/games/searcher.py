"""Chooses a move: what the searches share, and the fixed-depth ones."""

import random
import time
from abc import ABC, abstractmethod
from collections.abc import Callable, Collection, Sequence
from types import ModuleType

from attrs import define, evolve

from solworld.interpreter.kernel.memory import allocate_words
from solworld.interpreter.kernel.running import run_interruptibly
from solworld.interpreter.machine import Machine, Packed
from solworld.interpreter.search.allowance import memory_allowance
from solworld.interpreter.search.budget import Budget
from solworld.interpreter.search.games import memory
from solworld.interpreter.search.games.kernels import exact, features, scale
from solworld.interpreter.search.games.kernels.walk import MAX_DEPTH, Search
from solworld.interpreter.search.games.results import Choice

STRATEGIES = ("selective", "alphabeta", "minimax")
DEFAULT_SECONDS = 1.0
TABLE_MEGABYTES = 256

_NO_BOUNDS = Budget()


@define
class Task:
    """One call of `search`, and its best answer so far."""

    state: Packed
    history: Sequence[Packed]
    moves: list[int]
    depth: int
    nodes: int
    open_ended: bool  # something other than the depth may end it
    soft_seconds: float | None
    progress: Callable[[Choice], None] | None
    started: float
    choice: Choice

    @property
    def seconds(self) -> float:
        return time.perf_counter() - self.started

    def report(self, choice: Choice) -> None:
        self.choice = choice
        if self.progress is not None:
            self.progress(choice)


class Searcher(ABC):
    """Keeps its table from move to move. It runs one search at a time."""

    def __init__(self, machine: Machine, kernel: ModuleType, table_buckets: int | None) -> None:
        self.machine = machine
        self._kernel = machine.load(kernel)
        self._stop = allocate_words(1)
        self._fixed_buckets = table_buckets
        self._buckets = -1

    def search(
        self,
        state: Packed,
        history: Sequence[Packed] = (),
        budget: Budget = _NO_BOUNDS,
        *,
        seed: int | None = None,
        progress: Callable[[Choice], None] | None = None,
        exclude: Collection[int] = (),
        soft_seconds: float | None = None,
    ) -> Choice:
        """The best move of an unfinished `state`, which follows the states of `history`.

        `seed` breaks ties, which otherwise go by move order. `progress` is called on the search's
        thread after each depth, and no depth is begun much after `soft_seconds`.
        """
        self._prepare(budget.memory_mb)
        started = time.perf_counter()
        depths = [depth for depth in (budget.depth, budget.max_time_ahead) if depth is not None]
        seconds = budget.seconds
        if seconds is None and budget.nodes is None and not depths:
            seconds = DEFAULT_SECONDS
        deadline = None if seconds is None else time.monotonic() + seconds
        moves = self._root_moves(state, seed, exclude)
        score = self.machine.score(state, self.machine.turn(state))
        task = Task(
            state=state,
            history=history,
            moves=moves,
            depth=max(1, min([*depths, MAX_DEPTH])),
            nodes=memory.ENDLESS if budget.nodes is None else min(budget.nodes, memory.ENDLESS),
            open_ended=seconds is not None or budget.nodes is not None,
            soft_seconds=soft_seconds,
            progress=progress,
            started=started,
            choice=Choice(moves[0], score, None, None, 0, 0, (moves[0],), 0.0),
        )
        self._stop[0] = 0
        nodes = run_interruptibly(
            lambda: self._run(task), self._stop, deadline=deadline, cancel=budget.cancel
        )
        return evolve(task.choice, nodes=nodes, seconds=task.seconds)

    @abstractmethod
    def _run(self, task: Task) -> int:
        """Improves `task.choice` while the budget lasts, and gives the number of nodes."""

    def _prepare(self, memory_mb: int | None) -> None:
        buckets = self._fixed_buckets
        if buckets is None:
            buckets = memory.buckets_in(memory_allowance(memory_mb or TABLE_MEGABYTES))
        if buckets != self._buckets:
            self._buckets = buckets
            table = memory.new_table(self._kernel, buckets, self._stop)
            self._search = memory.new_search(self.machine, self._kernel, table)

    def _root_moves(self, state: Packed, seed: int | None, exclude: Collection[int]) -> list[int]:
        moves = [move for move in self.machine.moves(state) if move not in exclude]
        if not moves:
            raise ValueError("there is no move to search")
        if seed is not None:
            random.Random(seed).shuffle(moves)
        if self.machine.program.constants["HAS_UTILITIES"]:
            moves.sort(key=lambda move: -self.machine.utility(state, move))
        return moves

    def _set_task(self, search: Search, task: Task) -> None:
        memory.set_position(self.machine, self._kernel, search, task.state, task.history)
        search.node_limit = task.nodes
        search.table.age = (search.table.age + 1) & 255
        for at, move in enumerate(task.moves):
            search.moves[at] = move

    def _search_root(
        self,
        search: Search,
        task: Task,
        depth: int,
        alpha: int = -scale.UNBOUNDED,
        beta: int = scale.UNBOUNDED,
    ) -> int:
        value: int = self._kernel.search_root(search, len(task.moves), depth, alpha, beta)
        memory.raise_any_fault(self.machine, search, task.state)
        return value


def found_choice(search: Search, task: Task, depth: int) -> Choice:
    """The root's best line, of which there must be one."""
    line = tuple(search.lines[1 : 1 + search.lines[0]])
    choice = Choice(line[0], None, None, None, depth, search.nodes, line, task.seconds)
    if not scale.is_decisive(search.value):
        return evolve(choice, score=scale.score_of(search.value))
    plies = scale.WIN - abs(search.value)
    return evolve(choice, result="win" if search.value > 0 else "loss", plies=plies)


class ExactSearcher(Searcher):
    """`minimax` and `alphabeta`. With a budget of time or nodes they deepen a ply at a time."""

    def __init__(self, machine: Machine, prunes: bool, table_buckets: int | None = None) -> None:
        super().__init__(machine, exact, table_buckets if prunes else 0)
        self._features = features.PRUNING | features.KILLERS | features.HISTORY if prunes else 0

    def _run(self, task: Task) -> int:
        search = self._search
        self._set_task(search, task)
        for depth in range(1 if task.open_ended else task.depth, task.depth + 1):
            search.features = self._features
            search.horizon_value = 0
            value = self._search_root(search, task, depth)
            if search.halted:
                break
            choice = found_choice(search, task, depth)
            if value == 0 and self._is_proved_draw(task, depth):
                choice = evolve(choice, score=None, result="draw")
            task.report(choice)
            if choice.result is not None and (choice.plies or 0) <= depth:
                break
            if task.soft_seconds is not None and task.seconds > task.soft_seconds:
                break
        return min(search.nodes, task.nodes)

    def _is_proved_draw(self, task: Task, depth: int) -> bool:
        """Whether each side could hold the draw even if every horizon counted against it.

        Asked apart from the search itself, so that the answer does not depend on what it cut off.
        """
        search = self._search
        nodes = search.nodes
        search.features = self._features | features.PRUNING
        search.horizon_value = -1
        # Only the chosen move, which is at the front, may vouch for the draw.
        drawn = self._search_root(search, evolve(task, moves=task.moves[:1]), depth, -1, 0) >= 0
        if drawn:
            search.horizon_value = 1
            drawn = self._search_root(search, task, depth, 0, 1) <= 0
        search.nodes = nodes
        return drawn and not search.halted


def make_searcher(
    machine: Machine,
    strategy: str = "selective",
    *,
    threads: int = 1,
    without: Collection[str] = (),
    table_buckets: int | None = None,
) -> Searcher:
    """`threads` and `without`, the names of features to switch off, are for `selective`.

    `table_buckets`, 0 or a power of two, overrides the budget's memory. A bucket has two entries.
    """
    if strategy == "selective":
        from solworld.interpreter.search.games.selective import SelectiveSearcher

        return SelectiveSearcher(machine, threads, without, table_buckets)
    if strategy not in STRATEGIES:
        raise ValueError(f"no game search is called {strategy!r}")
    return ExactSearcher(machine, strategy == "alphabeta", table_buckets)
