"""What the searches that choose a move share: a budget, a table and the root's moves."""

import random
import time
from abc import ABC, abstractmethod
from collections.abc import Callable, Collection, Sequence
from types import ModuleType

from attrs import define, evolve

from solworld.interpreter.kernel.intrinsics import Words
from solworld.interpreter.kernel.memory import allocate_words
from solworld.interpreter.kernel.running import run_interruptibly
from solworld.interpreter.machine import Machine, Packed
from solworld.interpreter.search.allowance import memory_allowance
from solworld.interpreter.search.budget import Budget
from solworld.interpreter.search.games import memory
from solworld.interpreter.search.games.history import worth_of
from solworld.interpreter.search.games.kernels import deepening, scale
from solworld.interpreter.search.games.kernels.table import Table
from solworld.interpreter.search.games.kernels.walk import MAX_DEPTH, Walk
from solworld.interpreter.search.games.results import PAYOFFS, Choice, Result

DEFAULT_SECONDS = 1.0
TABLE_MEGABYTES = 256

_NO_BOUNDS = Budget()


def depth_bound(budget: Budget) -> int | None:
    """In a game, a depth and `max-time-ahead` are one bound."""
    return min((d for d in (budget.depth, budget.max_time_ahead) if d is not None), default=None)


def is_counted(budget: Budget) -> bool:
    """Whether something other than a clock bounds it."""
    return depth_bound(budget) is not None or budget.nodes is not None


def depth_limit(budget: Budget) -> int:
    depth = depth_bound(budget)
    return MAX_DEPTH if depth is None else max(1, min(depth, MAX_DEPTH))


def node_limit(budget: Budget) -> int:
    return memory.ENDLESS if budget.nodes is None else min(budget.nodes, memory.ENDLESS)


def buckets_for(memory_mb: int | None) -> int:
    return memory.buckets_in(memory_allowance(memory_mb or TABLE_MEGABYTES))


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

    @property
    def is_late(self) -> bool:
        return self.soft_seconds is not None and self.seconds > self.soft_seconds

    def report(self, choice: Choice) -> None:
        self.choice = choice
        if self.progress is not None:
            self.progress(choice)


class Searcher(ABC):
    """Keeps its table from move to move. It runs one search at a time."""

    def __init__(self, machine: Machine, kernel: ModuleType, table_buckets: int | None) -> None:
        self.machine = machine
        self._kernel = machine.load(kernel, is_light=kernel is deepening)
        self._stop = allocate_words(1)
        self._fixed_buckets = table_buckets
        self._buckets = -1
        self._has_payoffs = machine.world.traits.payoffs

    def warm_up(self) -> None:
        """Has tuned code from the first search on."""
        self._kernel.warm_up(tuned=True)

    def search(
        self,
        state: Packed,
        history: Sequence[Packed] = (),
        budget: Budget = _NO_BOUNDS,
        *,
        seed: int | None = None,
        progress: Callable[[Choice], None] | None = None,
        exclude: Collection[int] = (),
        order: Sequence[int] = (),
        soft_seconds: float | None = None,
    ) -> Choice:
        """The best move of an unfinished `state`, which follows the states of `history`.

        Ties go by `order`, which lists every move, or else by `seed`, or else by move order.
        `progress` is called on the search's thread after each depth, and no depth is begun much
        after `soft_seconds`.
        """
        seconds = budget.seconds
        if seconds is None and not is_counted(budget):
            seconds = DEFAULT_SECONDS
        # Under a clock slower code would find another move, so only a counted search starts on it.
        self._kernel.warm_up(tuned=seconds is not None or soft_seconds is not None)
        self._prepare(budget.memory_mb)
        started = time.perf_counter()
        deadline = None if seconds is None else time.monotonic() + seconds
        moves = list(order) or self._root_moves(state, seed, exclude)
        score = worth_of(self.machine, state, self.machine.turn(state))
        task = Task(
            state=state,
            history=history,
            moves=moves,
            depth=depth_limit(budget),
            nodes=node_limit(budget),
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

    @abstractmethod
    def _use_table(self, table: Table) -> None:
        """Makes the search's record."""

    def _prepare(self, memory_mb: int | None) -> None:
        buckets = self._fixed_buckets
        if buckets is None:
            buckets = buckets_for(memory_mb)
        if buckets != self._buckets:
            self._buckets = buckets
            self._use_table(memory.new_table(self._kernel, buckets, self._stop))

    def _root_moves(self, state: Packed, seed: int | None, exclude: Collection[int]) -> list[int]:
        moves = [move for move in self.machine.moves(state) if move not in exclude]
        if not moves:
            raise ValueError("there is no move to search")
        if seed is not None:
            random.Random(seed).shuffle(moves)
        if self.machine.constants["HAS_UTILITIES"]:
            moves.sort(key=lambda move: -self.machine.utility(state, move))
        return moves

    def _set_task(self, search: Walk, table: Table, task: Task) -> None:
        memory.set_position(self.machine, self._kernel, search, task.state, task.history)
        search.node_limit = task.nodes
        memory.grow_older(table)
        search.tops[1] = len(task.moves)
        for at, move in enumerate(task.moves):
            search.moves[at] = move


class MinimaxSearcher(Searcher):
    """Those whose values are on the scale of `kernels.scale`."""

    def _found_choice(self, task: Task, lines: Words, value: int, depth: int, nodes: int) -> Choice:
        """`lines` starts with the length of the root's best line, of which there must be one."""
        line = tuple(lines[1 : 1 + lines[0]])
        choice = Choice(line[0], None, None, None, depth, nodes, line, task.seconds)
        if scale.is_decisive(value):
            choice = evolve(choice, plies=scale.WIN - abs(value))
            return self._ending_in(choice, "win" if value > 0 else "loss")
        score = scale.score_of(value)
        return evolve(choice, score=score, value=score if self._has_payoffs else None)

    def _proved(self, choice: Choice) -> Choice:
        """The same choice, once its score is known to rest on endings alone."""
        if self._has_payoffs:
            return evolve(choice, proved=True)
        return self._ending_in(choice, "draw") if choice.score == 0 else choice

    def _ending_in(self, choice: Choice, result: Result) -> Choice:
        is_dead_end = result == "loss" and self.machine.world.traits.players == 1
        value = 0.0 if is_dead_end else PAYOFFS[result]
        return evolve(choice, score=None, result=result, value=value, proved=True)
