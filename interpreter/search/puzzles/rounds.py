"""`prune` and `reorder`: look so far ahead, make one move certain, and look further."""

import heapq

from attrs import evolve, frozen

from solworld.interpreter.kernel.memory import allocate_floats, allocate_words
from solworld.interpreter.search.puzzles.findings import (
    DEFAULT_TIME_AHEAD,
    MOST_SHOWN_WORLDS,
    Finding,
    Round,
)
from solworld.interpreter.search.puzzles.kernels import common
from solworld.interpreter.search.puzzles.kernels.nodes import NODE_MASK
from solworld.interpreter.search.puzzles.run import Run
from solworld.interpreter.search.puzzles.tree import Spent, WorldTree, until_spent

_ROUND_BYTES = 1024  # roughly, as Python objects


@frozen(order=True)
class _Branch:
    """Sorts best first, and then in move order."""

    shortfall: float  # its best world's score, negated
    node: int
    best: int


class RoundsSearch:
    def __init__(self, run: Run, keep: int, *, reorders: bool, minds_depth: bool = False) -> None:
        self._run = run
        self._keep = keep
        self._reorders = reorders
        self._minds_depth = minds_depth
        self._time_ahead = run.budget.max_time_ahead or DEFAULT_TIME_AHEAD
        # To promise a plan, `reorder` must tell worlds apart by the clocks that the rules read.
        machine = run.machine
        self._tree = WorldTree(run, machine.exact_words if reorders else machine.key_words)
        self._rounds: list[Round] = []
        self._waiting: list[_Branch] = []
        self._tried: dict[int, int] = {}  # worlds that a round has grown from, and when

    def find(self) -> Finding:
        status = self._run.watch(lambda: until_spent(self._play_rounds))
        if self._tree.goal is not None:
            status, self._run.effort.node = common.FOUND, self._tree.goal
        finding = self._run.conclude(status, self._tree.table.line_to)
        if finding.status == "unsolvable" and not self._reorders:
            finding = evolve(finding, status="not-found")
        return evolve(finding, rounds=tuple(self._rounds))

    def _play_rounds(self) -> int:
        self._tree.plant()
        roots = [0]
        resumed = False
        while roots and self._tree.goal is None:
            if len(self._rounds) * _ROUND_BYTES > self._run.memory // 8:
                return common.OUT_OF_MEMORY
            roots = self._play_round(roots, resumed)
            resumed = not roots
            if resumed:
                roots = self._take_up()
        return common.EXHAUSTED

    def _play_round(self, roots: list[int], resumed: bool) -> list[int]:
        """Gives the branches that stay."""
        tree, table = self._tree, self._tree.table
        start_time = table.depth(roots[0])
        if self._reorders:
            self._tried |= dict.fromkeys(map(self._world_of, roots), start_time)
        horizon = (start_time + 1) * self._time_ahead
        self._run.effort.reached = float(horizon)
        time = self._grow(roots, start_time, horizon)
        if time is None:
            return []
        ranked, kept = ([], []) if tree.goal is not None else self._rank()
        pick = kept[0].best if kept else tree.goal
        start = roots[0] if pick is None else self._ancestor(pick, start_time)
        self._rounds.append(
            Round(
                horizon if tree.goal is None else time,
                tree.record.distinct,
                table.state(start),
                start_time,
                () if pick is None else tuple(table.line_to(pick, start)),
                None if pick is None else table.state(pick),
                0.0 - kept[0].shortfall if kept else None,
                len(kept),
                resumed,
                self._few_worlds(),
            )
        )
        if self._reorders:
            for branch in ranked[len(kept) :]:
                heapq.heappush(self._waiting, branch)
        return sorted(branch.node for branch in kept)

    def _grow(self, roots: list[int], time: int, horizon: int) -> int | None:
        """Grows the tree to the horizon or a goal, and gives the time that it came to.

        None means that these branches hold no plan within the depth.
        """
        tree = self._tree
        if self._is_at_depth(time):
            return None
        tree.sprout(roots)
        time += 1
        while time < horizon and tree.level and tree.goal is None:
            if self._is_at_depth(time):
                return None
            tree.deepen()
            time += 1
        return time

    def _is_at_depth(self, time: int) -> bool:
        effort = self._run.effort
        if time < effort.most_moves:
            return False
        effort.clipped = True
        if not self._minds_depth:
            raise Spent(common.EXHAUSTED)
        return True

    def _is_tried(self, node: int) -> bool:
        """Under a bound on depth, a world that is reached sooner has more to give."""
        when = self._tried.get(self._world_of(node))
        return when is not None and not (self._minds_depth and self._tree.table.depth(node) < when)

    def _rank(self) -> tuple[list[_Branch], list[_Branch]]:
        """The branches with a world to go on from, best first, and those of them that stay."""
        tree, kernel, level = self._tree, self._run.kernel, self._tree.level
        bests = allocate_words(len(tree.branches) + 1)
        scores = allocate_floats(len(level) + 1)
        tree.require(kernel.score_level(tree.record, self._run.w, level.start, bests, scores))
        ranked = sorted(
            _Branch(-scores[best - level.start], node, best)
            for node, best in zip(tree.branches, bests, strict=False)
            if best and not self._is_tried(node)
        )
        kept = ranked[:1]
        for branch in ranked[1 : self._keep]:
            if kernel.count_better(scores, len(level), branch.best - level.start) >= self._keep:
                break
            kept.append(branch)
        return ranked, kept

    def _take_up(self) -> list[int]:
        """The best waiting branch. One from a world already tried could find nothing new."""
        while self._waiting:
            node = heapq.heappop(self._waiting).node
            if not self._is_tried(node):
                return [node]
        return []

    def _few_worlds(self) -> tuple[bytes, ...]:
        if self._tree.record.distinct > MOST_SHOWN_WORLDS:
            return ()
        firsts = {self._world_of(node): node for node in reversed(self._tree.level)}
        return tuple(map(self._tree.table.state, sorted(firsts.values())))

    def _world_of(self, node: int) -> int:
        return self._tree.table.value(node) & NODE_MASK

    def _ancestor(self, node: int, time: int) -> int:
        for _ in range(self._tree.table.depth(node) - time):
            node = self._tree.table.parent(node)
        return node
