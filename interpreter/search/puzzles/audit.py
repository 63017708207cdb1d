"""Sets a puzzle's heuristics against the true cost of each world.

A census lists the reachable worlds, and Dijkstra's algorithm runs backward from the goals. If the
worlds are too many, the census spreads from a plan and from random walks. The costs are then those
of real plans but perhaps not the cheapest, so an estimate above one is still refuted.
"""

import random
from collections.abc import Sequence

from attrs import evolve, frozen

from solworld.dsl.diagnostics import PlayError
from solworld.interpreter.kernel.memory import WORD_BYTES, allocate_floats, allocate_words
from solworld.interpreter.machine import Machine, Packed
from solworld.interpreter.search.allowance import MEGABYTE, memory_allowance
from solworld.interpreter.search.budget import Budget
from solworld.interpreter.search.puzzles.best_first import BestFirstSearch, new_heap
from solworld.interpreter.search.puzzles.findings import DEFAULT_SECONDS, Limit
from solworld.interpreter.search.puzzles.kernels import best_first, common, truth
from solworld.interpreter.search.puzzles.run import (
    Run,
    Watcher,
    frees_its_tables,
    has_pattern_tables,
)
from solworld.interpreter.search.puzzles.solving import find_plan

DEFAULT_NODES = 2_000_000
_WALKS = 16
_WALK_LENGTH = 200
_HASTY_WEIGHT = 5.0
_NODE_WORDS = 8  # what `Truth` keeps for a node, its place on the frontier included
_EDGE_WORDS = truth.EDGE_STRIDE + 2


@frozen
class Overestimate:
    line: tuple[int, ...]
    estimate: float
    cost: float
    plan: tuple[int, ...]  # from there, at that cost


@frozen
class Drop:
    """A move over which the estimate falls by more than the move costs."""

    line: tuple[int, ...]
    move: int
    cost: float
    before: float
    after: float


@frozen
class Verdict:
    complete: bool  # every reachable world was tested, exactly
    sampled: bool
    worlds: int
    solvable: int
    exact: int
    overestimates: int
    drops: int
    estimate_sum: float  # over the solvable worlds, like `cost_sum`
    cost_sum: float
    overestimate: Overestimate | None  # the one nearest to a goal
    drop: Drop | None  # the one nearest to the start
    comparison: tuple[int, int, int] | None = None  # worlds where ours is higher, equal, lower
    other: "Verdict | None" = None
    seconds: float = 0.0


@frozen
class Subject:
    """A puzzle under one set of heuristics."""

    machine: Machine
    root: Packed
    history: Sequence[Packed] = ()


@frees_its_tables
def audit(
    subject: Subject,
    other: Subject | None = None,
    budget: Budget | None = None,
    *,
    seed: int | None = None,
    on_progress: Watcher | None = None,
) -> Verdict | Limit:
    """The time budget is for the census; judging what it found takes about as long again."""
    budget = budget or Budget()
    if not all(has_pattern_tables(each.machine, budget) for each in (subject, other) if each):
        return "time"
    budget = _share(budget, 2 if other is None else 4)
    census = _Census(subject, budget, (), on_progress)
    seconds = 0.0
    walks: Sequence[Sequence[int]] = ()
    if not census.complete:
        seconds = census.run.seconds
        del census
        walks = _walks(subject, budget, random.Random(seed or 0))
        census = _Census(subject, budget, walks, on_progress)
    verdict = census.judge()
    if isinstance(verdict, str):
        return verdict
    seconds += census.run.seconds
    if other is not None:
        # The same moves in the same order number the worlds alike, whatever their layout.
        same_size = evolve(budget, nodes=census.run.effort.expanded + census.complete, seconds=None)
        second = _Census(other, same_size, walks, on_progress)
        other_verdict = second.judge()
        if isinstance(other_verdict, str):
            return other_verdict
        verdict = evolve(verdict, comparison=census.compare(second), other=other_verdict)
        seconds += second.run.seconds
    return evolve(verdict, seconds=seconds)


def _share(budget: Budget, parts: int) -> Budget:
    """The budget of one census, of which there may be three: all, a sample, and a plan for it."""
    if budget.seconds is None and budget.nodes is None:
        budget = evolve(budget, nodes=DEFAULT_NODES, seconds=DEFAULT_SECONDS)
    return evolve(
        budget,
        depth=None,
        seconds=None if budget.seconds is None else budget.seconds / 4,
        memory_mb=max(1, memory_allowance(budget.memory_mb) // MEGABYTE // parts),
    )


def _walks(subject: Subject, budget: Budget, chance: random.Random) -> list[list[int]]:
    """A plan if one comes easily, and random walks, with each move as its place in move order."""
    machine = subject.machine
    line = find_plan(
        machine, subject.root, "astar", budget, history=subject.history, weight=_HASTY_WEIGHT
    ).line
    state, plan = subject.root, []
    for move in line:
        plan.append(machine.moves(state).index(move))
        state = machine.play(state, move)
    return [plan, *([chance.getrandbits(30) for _ in range(_WALK_LENGTH)] for _ in range(_WALKS))]


class _Census:
    def __init__(
        self,
        subject: Subject,
        budget: Budget,
        walks: Sequence[Sequence[int]],
        on_progress: Watcher | None,
    ) -> None:
        machine = subject.machine
        self._judge = machine.load(truth)
        kernel = machine.load(best_first)
        self.run = Run(machine, kernel, subject.root, budget, subject.history, on_progress)
        self._search = BestFirstSearch(self.run, exhaustive=True)
        self._table = self._search.table
        status = common.OUT_OF_MEMORY
        if self._search.plant_root():
            for walk in walks:
                self._follow(walk)
            status = self._take()
        self.complete = status == common.EXHAUSTED
        self._limit = None if self.complete else self.run.limit_of(status)

    def _follow(self, walk: Sequence[int]) -> None:
        machine = self.run.machine
        node: int | None = 0
        for place in walk:
            if node is None or self._table.is_finished(node):
                return
            state = self._table.state(node)
            try:
                if not (moves := machine.moves(state)):
                    return
                move = moves[place % len(moves)]
                following = machine.play(state, move)
            except PlayError:
                return  # The census reports it, with its moves, when it expands this world.
            parent, node = node, self._search.plant(node, move, following)
            if node is not None and self.run.has_fault:
                self.run.check([*self._table.line_to(parent), move])

    def _take(self) -> int:
        """Goes on in stages, so as to stop while there is still memory to judge the moves."""
        effort, most = self.run.effort, self.run.effort.most_expanded
        while True:
            words = self._table.states.size * _NODE_WORDS + effort.generated * _EDGE_WORDS
            if words * WORD_BYTES > self.run.memory:
                return common.OUT_OF_MEMORY
            effort.most_expanded = min(most, effort.expanded * 9 // 8 + 256)
            status = self.run.watch(self._search.advance)
            self.run.check_at(self._table.line_to)
            if status != common.STOPPED or effort.stop[0] or effort.expanded >= most:
                return status

    def judge(self) -> Verdict | Limit:
        run, size = self.run, self._table.states.size
        if self._limit and run.effort.expanded == 0:
            return self._limit
        run.budget = evolve(run.budget, seconds=None)
        run.effort.stop[0] = 0
        self._truth = found = self._judge.new(
            truth.Truth,
            effort=run.effort,
            nodes=self._table.nodes,
            estimates=allocate_floats(size),
            costs=allocate_floats(size),
            edges=allocate_words((run.effort.generated + 1) * truth.EDGE_STRIDE),
            last_edge=allocate_words(size),
            onward=allocate_words(size),
            onward_move=allocate_words(size),
            frontier=new_heap(run, size + run.effort.generated),
        )
        status = run.watch(self._weigh)
        run.check_at(self._table.line_to)
        if status != common.EXHAUSTED:
            return "time"
        is_exact = not found.reads_clock and not run.has("READS_REPETITIONS")
        return Verdict(
            self.complete and is_exact,
            not self.complete,
            size,
            found.solvable,
            found.exact,
            found.overestimates,
            found.drops,
            found.estimate_sum,
            found.cost_sum,
            self._overestimate() if found.overestimates else None,
            self._drop() if found.drops else None,
        )

    def compare(self, other: "_Census") -> tuple[int, int, int]:
        counts = self._judge.new(truth.Comparison)
        size = min(self._table.states.size, other._table.states.size)
        self._judge.compare(counts, self._truth.estimates, other._truth.estimates, size)
        return counts.higher, counts.equal, counts.lower

    def _weigh(self) -> int:
        status: int = self._judge.estimate_all(self._truth, self.run.w)
        if status == common.EXHAUSTED:
            status = self._judge.trace_moves(self._truth, self.run.w)
        if status == common.EXHAUSTED:
            status = self._judge.find_costs(self._truth)
        return status

    def _overestimate(self) -> Overestimate:
        found = self._truth
        start = node = found.smallest_overestimate
        plan = []
        while not self._table.is_goal(node):
            plan.append(found.onward_move[node])
            node = found.onward[node]
        line = tuple(self._table.line_to(start))
        return Overestimate(line, found.estimates[start], found.costs[start], tuple(plan))

    def _drop(self) -> Drop:
        found = self._truth
        before, after = found.estimates[found.drop_from], found.estimates[found.drop_to]
        cost = self.run.machine.cost(self._table.state(found.drop_from), found.drop_move)
        line = tuple(self._table.line_to(found.drop_from))
        return Drop(line, found.drop_move, cost, before, after)
