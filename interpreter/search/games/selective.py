"""The driver of the selective search: iterative deepening, aspiration windows, time and threads."""

from collections.abc import Collection
from functools import partial

from attrs import evolve

from solworld.dsl.diagnostics import PlayError
from solworld.interpreter.kernel.memory import allocate_floats, allocate_words
from solworld.interpreter.kernel.running import Worker
from solworld.interpreter.machine import Machine
from solworld.interpreter.search.games import clock, memory
from solworld.interpreter.search.games.kernels import features, scale, selective
from solworld.interpreter.search.games.kernels.margins import GAIN_SLOTS
from solworld.interpreter.search.games.kernels.selective import Selective
from solworld.interpreter.search.games.kernels.table import Table
from solworld.interpreter.search.games.kernels.walk import MAX_DEPTH, MAX_PLY
from solworld.interpreter.search.games.results import Choice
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
}

# When a depth was asked for, those that come this cheaply are searched in full.
_FULL_WIDTH_NODES = 10_000
_GLANCE_NODES = 1000
_QUICKEST_NODES = 5_000_000
_ASPIRATION_DEPTH = 5
_WIDENINGS = (1.0, 4.0, 16.0)


class SelectiveSearcher(MinimaxSearcher):
    def __init__(
        self, machine: Machine, threads: int, without: Collection[str], table_buckets: int | None
    ) -> None:
        super().__init__(machine, selective, table_buckets)
        if unknown := set(without) - FEATURES.keys():
            raise ValueError(f"the selective search has no feature {min(unknown)!r}")
        self._features = features.PRUNING
        self._features |= sum(bit for name, bit in FEATURES.items() if name not in without)
        if not machine.world.options.get("null-move"):
            self._features &= ~features.TRUSTING
        self._threads = threads
        self._helpers: list[Selective] = []

    @property
    def is_zero_sum(self) -> bool:
        """Whether two players' payoffs have cancelled at every ending that was searched."""
        return all(search.is_zero_sum for search in (self._search, *self._helpers))

    def _use_table(self, table: Table) -> None:
        shared = [memory.share_table(self._kernel, table) for _ in range(self._threads - 1)]
        self._search, *self._helpers = map(self._new_search, [table, *shared])

    def _new_search(self, table: Table) -> Selective:
        return memory.new_walk(
            self.machine,
            self._kernel,
            Selective,
            self._stop,
            gains=allocate_floats(GAIN_SLOTS),
            forced=allocate_words(MAX_PLY),
            statics=allocate_words(MAX_PLY),
            table_tags=allocate_words(MAX_PLY),
            **memory.lookahead_fields(self.machine, table),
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

    def _help(self, search: Selective, task: Task, lead: int) -> None:
        search.features = self._features
        depth = 0
        while depth < task.depth and not search.halted:
            depth = min(max(depth + 1, task.choice.depth + 1 + lead), task.depth)
            search.extension_limit = _extension_limit(depth)
            try:
                self._search_root(search, task, depth)
            except PlayError:
                return  # The main thread reports it, if its own search meets it.

    def _deepen(self, task: Task) -> None:
        search = self._search
        scores: list[float] = []
        steady_depths = 0
        for depth in range(1, task.depth + 1):
            search.features = self._features
            if task.depth < MAX_DEPTH and search.nodes < _FULL_WIDTH_NODES:
                search.features &= ~features.NARROWING
            earlier_move = task.choice.move
            exhaustive = self._search_depth(task, depth, scores)
            if search.halted:
                return
            choice = self._found_choice(search, task, depth)
            if exhaustive:
                choice = self._proved(choice)
            if task.choice.result == "win" and not _wins_sooner(choice, task.choice):
                choice = evolve(task.choice, depth=depth, nodes=choice.nodes, seconds=task.seconds)
            task.report(choice)
            if exhaustive:
                return
            if choice.plies is not None and choice.plies <= depth:
                self._find_quickest(task, choice.plies)
                return
            scores = [] if choice.score is None else [*scores, choice.score]
            steady_depths = steady_depths + 1 if choice.move == earlier_move else 0
            if _has_thought_enough(task, steady_depths):
                return

    def _search_depth(self, task: Task, depth: int, scores: list[float]) -> bool:
        """Says whether the value rests on endings alone."""
        search = self._search
        search.extension_limit = _extension_limit(depth)
        lows, highs = self._windows(depth, scores)
        while True:
            search.horizons = 0
            value = self._search_root(search, task, depth, lows[0], highs[0])
            # A move that fails high has no line yet, so it is kept only if it is a new one.
            is_new = search.lines[1] != task.choice.move
            if search.lines[0] > 0 and (is_new if value >= highs[0] else search.halted):
                _keep_unfinished(task, self._found_choice(search, task, task.choice.depth))
            if search.halted or lows[0] < value < highs[0]:
                return search.horizons == 0
            if value <= lows[0]:
                lows = [low for low in lows if low < value]
            else:
                highs = [high for high in highs if high > value]

    def _windows(self, depth: int, scores: list[float]) -> tuple[list[int], list[int]]:
        """Ever wider bounds round the last score, in steps of how much it has been moving."""
        lows, highs = [], []
        if self._features & features.ASPIRATION and depth >= _ASPIRATION_DEPTH and len(scores) > 2:
            recent = scores[-3:]
            step = max(recent) - min(recent)
            for factor in _WIDENINGS:
                low, high = scores[-1] - factor * step, scores[-1] + factor * step
                if abs(low) + abs(high) < float("inf"):
                    lows.append(scale.value_of(low) - 1)
                    highs.append(scale.value_of(high) + 1)
        return [*lows, -scale.UNBOUNDED], [*highs, scale.UNBOUNDED]

    def _find_quickest(self, task: Task, plies: int) -> None:
        """A narrowed search may have passed over a quicker end, so look again at full width.

        That may cost vastly more than the proof did, so it gets only so many nodes.
        """
        search = self._search
        if plies <= 1 or not search.features & features.NARROWING:
            return
        search.features &= ~features.NARROWING
        search.node_limit = min(search.node_limit, 8 * search.nodes + _QUICKEST_NODES)
        known = scale.WIN - plies
        if task.choice.result == "win":
            found = self._search_root(search, task, plies - 1, known, scale.UNBOUNDED) > known
        else:
            found = self._search_root(search, task, plies, -scale.UNBOUNDED, 1 - known) <= -known
        if found and not search.halted:
            task.report(self._found_choice(search, task, task.choice.depth))


def _extension_limit(depth: int) -> int:
    return min(2 * depth, MAX_DEPTH)


def _keep_unfinished(task: Task, choice: Choice) -> None:
    """The former best move is searched first, so a later one that beat it is worth having.

    A loss is not proved until every move has been tried, and a proof outranks a score.
    """
    if _wins_sooner(choice, task.choice) or (choice.result is None and task.choice.result is None):
        task.choice = choice


def _wins_sooner(choice: Choice, former: Choice) -> bool:
    if choice.result != "win":
        return False
    return former.result != "win" or (choice.plies or 0) < (former.plies or 0)


def _has_thought_enough(task: Task, steady_depths: int) -> bool:
    if task.soft_seconds is None:
        return False
    return len(task.moves) == 1 or task.seconds > clock.stretched(task.soft_seconds, steady_depths)
