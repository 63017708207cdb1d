"""Drives the depth-first loop."""

from solworld.interpreter.kernel.memory import WORD_BYTES, allocate_words, words_of
from solworld.interpreter.search.puzzles.findings import Finding
from solworld.interpreter.search.puzzles.kernels import common, depth_first
from solworld.interpreter.search.puzzles.run import NodeTable, Run, reserve_words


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
    ) -> None:
        self._run = run
        stack_bytes = run.memory // (8 if deepens else 2)
        self._stack = reserve_words(stack_bytes // WORD_BYTES, run.kernel.FRAME)
        self._stack[: run.machine.words] = words_of(run.root)
        self._table = NodeTable(run, run.memory - stack_bytes, merges=merges)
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
        )

    def find(self) -> Finding:
        return self._run.conclude(self._run.watch(self._advance), self._line_to)

    def _advance(self) -> int:
        while True:
            status: int = self._run.kernel.advance(self._search, self._run.w)
            if status != common.TABLE_FULL:
                return status
            if not self._table.grow():
                if self._search.needs_table:
                    return status
                self._search.may_use_table = False
                self._search.skipped_table = True

    def _line_to(self, frame: int) -> list[int]:
        stack, below, next_ = self._stack, self._run.kernel.BELOW, self._run.kernel.NEXT
        line = []
        while frame > 0:
            frame = stack[frame + below]
            line.append(stack[stack[frame + next_] - 1])
        return line[::-1]
