"""The driver of the selective search: reports, time and threads."""

from collections.abc import Collection
from functools import partial

from attrs import evolve

from solworld.interpreter.kernel.loading import Kernel
from solworld.interpreter.kernel.memory import allocate_floats, allocate_words
from solworld.interpreter.kernel.running import Worker
from solworld.interpreter.kernel.world import FAULT
from solworld.interpreter.machine import Machine
from solworld.interpreter.search.games import clock, memory
from solworld.interpreter.search.games.dependence import scores_read_clocks
from solworld.interpreter.search.games.kernels import deepening, features
from solworld.interpreter.search.games.kernels.deepening import Deepening
from solworld.interpreter.search.games.kernels.margins import GAIN_SLOTS
from solworld.interpreter.search.games.kernels.quiescence import KNOWN_SCORES
from solworld.interpreter.search.games.kernels.table import Table
from solworld.interpreter.search.games.kernels.walk import MAX_PLY
from solworld.interpreter.search.games.task import MinimaxSearcher, Task

FEATURES = {
    "history": features.HISTORY,
    "pvs": features.PRINCIPAL_VARIATION,
    "aspiration": features.ASPIRATION,
    "reductions": features.REDUCTIONS,
    "shallow-first": features.SHALLOW_FIRST,
    "null-move": features.NULL_MOVE,
    "futility": features.FUTILITY,
    "poor-moves": features.POOR_MOVES,
    "small-gains": features.SMALL_GAINS,
    "extensions": features.EXTENSIONS,
    "early-repetition": features.EARLY_REPETITION,
    "clock-sharing": features.CLOCK_SHARING,
    "exchanges": features.EXCHANGES,
    "late-moves": features.LATE_MOVES,
    "score-memory": features.SCORE_MEMORY,
}

_GLANCE_NODES = 1000


def features_of(machine: Machine, without: Collection[str] = ()) -> int:
    if unknown := set(without) - FEATURES.keys():
        raise ValueError(f"the selective search has no feature {min(unknown)!r}")
    allowed = features.PRUNING | sum(bit for name, bit in FEATURES.items() if name not in without)
    if scores_read_clocks(machine.world):
        allowed &= ~features.SCORE_MEMORY
    return allowed if machine.world.options.get("null-move") else allowed & ~features.TRUSTING


def new_search(machine: Machine, kernel: Kernel, table: Table, allowed: int) -> Deepening:
    return memory.new_walk(
        machine,
        kernel,
        Deepening,
        table.stop,
        gains=allocate_floats(GAIN_SLOTS),
        known_scores=allocate_words(2 * KNOWN_SCORES),
        forced=allocate_words(MAX_PLY),
        statics=allocate_words(MAX_PLY),
        table_tags=allocate_words(MAX_PLY),
        allowed=allowed,
        recent=allocate_floats(deepening.RECENT_SCORES),
        chosen=allocate_words(MAX_PLY),
        **memory.lookahead_fields(machine, table),
    )


class SelectiveSearcher(MinimaxSearcher):
    def __init__(
        self, machine: Machine, threads: int, without: Collection[str], table_buckets: int | None
    ) -> None:
        super().__init__(machine, deepening, table_buckets)
        self._features = features_of(machine, without)
        self._threads = threads
        self._helpers: list[Deepening] = []

    @property
    def is_zero_sum(self) -> bool:
        """Whether two players' payoffs have cancelled at every ending that was searched."""
        return all(search.is_zero_sum for search in (self._search, *self._helpers))

    def _use_table(self, table: Table) -> None:
        shared = [memory.share_table(self._kernel, table) for _ in range(self._threads - 1)]
        self._search, *self._helpers = (
            new_search(self.machine, self._kernel, handle, self._features)
            for handle in [table, *shared]
        )

    def _run(self, task: Task) -> int:
        """The other threads only fill the table, each a little ahead of this one."""
        searches = [self._search, *self._helpers]
        task.nodes //= len(searches)
        for search in searches:
            self._set_task(search, search.table, task)
        workers = [
            Worker(partial(self._help, helper, task, 1 + index % 2))
            for index, helper in enumerate(self._helpers)
        ]
        try:
            for worker in workers:
                worker.start()
            self._deepen(task)
            self._glance_if_starved(task)
        finally:
            self._stop[0] = 1
        for worker in workers:
            worker.result()
        return sum(min(search.nodes, task.nodes) for search in searches)

    def _glance_if_starved(self, task: Task) -> None:
        """On a busy machine the time can pass before this thread has run at all."""
        search = self._search
        limit = min(task.nodes, _GLANCE_NODES)
        if not search.halted or search.nodes >= limit or self.machine.engine != "native":
            return
        earlier = task.choice
        search.stop, search.node_limit, search.halted = allocate_words(1), limit, False
        try:
            self._deepen(evolve(task, progress=partial(setattr, task, "choice")))
        finally:
            search.stop = self._stop
        if task.choice.depth < earlier.depth:
            task.choice = earlier

    def _help(self, search: Deepening, task: Task, lead: int) -> None:
        """A run-time error halts it. The main thread reports that, if its own search meets it."""
        depth = 0
        while depth < task.depth and not search.halted:
            depth = min(max(depth + 1, task.choice.depth + 1 + lead), task.depth)
            self._kernel.fill_table(search, len(task.moves), depth)
        search.w[FAULT] = 0

    def _deepen(self, task: Task) -> None:
        search, steady_depths = self._search, 0
        self._kernel.aim(search, len(task.moves), task.depth)
        while search.stage != deepening.FINISHED:
            earlier_move = task.choice.move
            is_news = self._kernel.step(search)
            memory.raise_any_fault(self.machine, search, task.state)
            if search.chosen[0]:
                found = search.chosen, search.chosen_value, search.chosen_depth, search.nodes
                choice = self._found_choice(task, *found)
                task.choice = self._proved(choice) if search.is_exhaustive else choice
            if is_news:
                task.report(task.choice)
            steady_depths = steady_depths + 1 if task.choice.move == earlier_move else 0
            if search.stage == deepening.DEEPER and _has_thought_enough(task, steady_depths):
                return


def _has_thought_enough(task: Task, steady_depths: int) -> bool:
    if task.soft_seconds is None:
        return False
    return len(task.moves) == 1 or task.seconds > clock.stretched(task.soft_seconds, steady_depths)
