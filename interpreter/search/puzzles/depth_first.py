"""Drives the depth-first loop, and the sweeps that take over the passes that it gives up."""

from solworld.interpreter.kernel.intrinsics import Words
from solworld.interpreter.kernel.memory import WORD_BYTES, allocate_words, words_of
from solworld.interpreter.search.puzzles.findings import Finding
from solworld.interpreter.search.puzzles.kernels import common, depth_first, sweep
from solworld.interpreter.search.puzzles.run import NodeTable, Run, reserve_words

# A sweep this many times as long as all the work before it has met the many ways across a room.
_MOST_GROWTH = 64
_CACHE_BYTES = 1 << 18  # what a core keeps near


class DepthFirstSearch:
    """One pass, or with `deepens` many, to a rising bound on moves or on cost and estimate."""

    def __init__(
        self,
        run: Run,
        *,
        deepens: bool = False,
        pays_costs: bool = False,
        estimate_weight: float = 0.0,
        merges: bool = True,
        minds_depth: bool = False,
    ) -> None:
        self._run = run
        stack_bytes = run.memory // (8 if deepens else 2)
        self._stack = reserve_words(stack_bytes // WORD_BYTES, run.kernel.FRAME)
        self._stack[: run.machine.words] = words_of(run.root)
        ways_bytes = run.memory // 4 if minds_depth else 0
        self._table = NodeTable(run, run.memory - stack_bytes - ways_bytes, merges=merges)
        # A single pass with no bound enters each world once, however long its way there.
        counts_moves = deepens or run.budget.depth is not None
        self._search = run.kernel.new(
            depth_first.DepthFirst,
            effort=run.effort,
            nodes=self._table.nodes,
            stack=self._stack,
            stack_size=len(self._stack),
            buckets=allocate_words(1 << depth_first.BUCKET_BITS),
            pays_costs=pays_costs,
            least_step=float(counts_moves),
            estimate_weight=estimate_weight,
            bound=0.0 if deepens else common.UNBOUNDED,
            needs_table=not deepens,
            may_use_table=merges,
            may_give_up=deepens and not (minds_depth or run.has("READS_REPETITIONS")),
            ways=run.new_ways(ways_bytes),
        )
        self._sweeper = None
        if self._search.may_give_up:
            self._sweeper = _Sweeper(run, self._stack, pays_costs, estimate_weight)
        self._ended_in_sweep = False

    def find(self) -> Finding:
        return self._run.conclude(self._run.watch(self._advance), self._line_to)

    def _advance(self) -> int:
        search = self._search
        while True:
            status = self._proceed()
            if status == common.TABLE_FULL and not self._table.grow():
                if search.needs_table:
                    return status
                search.may_use_table = False
                search.skipped_table = True
                status = common.GAVE_UP if search.may_give_up else status
            if status == common.GAVE_UP:
                status = self._sweep()
            if status not in (common.TABLE_FULL, common.GAVE_UP):
                return status

    def _proceed(self) -> int:
        status: int = self._run.kernel.advance(self._search, self._run.w)
        return status

    def _sweep(self) -> int:
        """Does the pass again with no table. GAVE_UP means that the table is to have its turn."""
        assert self._sweeper is not None
        search, effort = self._search, self._run.effort
        while True:
            allowed = effort.expanded * _MOST_GROWTH if search.may_use_table else None
            status = self._sweeper.sweep(search.bound, allowed)
            if status != common.EXHAUSTED or self._sweeper.next_bound == common.UNBOUNDED:
                break
            search.bound = effort.reached = self._sweeper.next_bound
            if search.may_use_table:
                return self._start_afresh()
            search.bound += common.slack(search.bound)
        if status == common.GAVE_UP:
            search.patience = 2 * effort.expanded
            return self._start_afresh()
        if status == common.OUT_OF_MEMORY:  # as on a cycle of moves that cost nothing
            search.may_give_up = False
            return self._start_afresh()
        self._ended_in_sweep = True
        return status

    def _start_afresh(self) -> int:
        self._stack[: self._run.machine.words] = words_of(self._run.root)
        self._search.buckets = allocate_words(1 << depth_first.BUCKET_BITS)
        self._search.is_open = False
        return common.GAVE_UP

    def _line_to(self, frame: int) -> list[int]:
        if self._sweeper is not None and self._ended_in_sweep:
            return self._sweeper.line_to(frame)
        stack, below, next_ = self._stack, self._run.kernel.BELOW, self._run.kernel.NEXT
        line = []
        while frame > 0:
            frame = stack[frame + below]
            line.append(stack[stack[frame + next_] - 1])
        return line[::-1]


class _Sweeper:
    def __init__(self, run: Run, stack: Words, pays_costs: bool, estimate_weight: float) -> None:
        self._run = run
        self._kernel = kernel = run.load(sweep)
        entries = min(_CACHE_BYTES, run.memory // 8) // (kernel.CACHE_STRIDE * WORD_BYTES)
        cache_bits = max(1, entries.bit_length() - 1)
        self._record = kernel.new(
            sweep.Sweep,
            effort=run.effort,
            stack=stack,
            stack_size=len(stack),
            moves=allocate_words(kernel.MOST_LISTED),
            owners=allocate_words(kernel.MOST_LISTED),
            cache=allocate_words(kernel.CACHE_STRIDE << cache_bits),
            cache_bits=cache_bits,
            pays_costs=pays_costs,
            estimate_weight=estimate_weight,
        )

    @property
    def next_bound(self) -> float:
        return float(self._record.next_bound)

    def sweep(self, bound: float, most_expanded: int | None) -> int:
        effort, budget = self._run.effort, self._run.effort.most_expanded
        self._record.bound = bound
        effort.most_expanded = min(budget, most_expanded or budget)
        status: int = self._kernel.sweep(self._record, self._run.w, words_of(self._run.root))
        effort.most_expanded = budget
        is_spent = effort.stop[0] or effort.expanded >= budget
        return common.GAVE_UP if status == common.STOPPED and not is_spent else status

    def line_to(self, node: int) -> list[int]:
        stack, kernel, line = self._record.stack, self._kernel, []
        while node != kernel.START:
            line.append(stack[node + kernel.MOVE])
            node = stack[node + kernel.PARENT]
        return line[::-1]
