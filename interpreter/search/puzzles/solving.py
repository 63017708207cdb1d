"""Finds a plan by a named strategy, and says what may honestly be claimed for it."""

from collections.abc import Callable, Sequence

from attrs import evolve, frozen

from solworld.interpreter.machine import Machine, Packed
from solworld.interpreter.search.budget import Budget
from solworld.interpreter.search.puzzles.best_first import BestFirstSearch
from solworld.interpreter.search.puzzles.depth_first import DepthFirstSearch
from solworld.interpreter.search.puzzles.findings import DEFAULT_SECONDS, Finding, Optimal
from solworld.interpreter.search.puzzles.kernels import best_first, depth_first, levels
from solworld.interpreter.search.puzzles.rounds import RoundsSearch
from solworld.interpreter.search.puzzles.run import (
    Run,
    Watcher,
    frees_its_tables,
    has_pattern_tables,
)

_KERNELS = {
    "bfs": best_first,
    "greedy": best_first,
    "astar": best_first,
    "dfs": depth_first,
    "iddfs": depth_first,
    "idastar": depth_first,
    "prune": levels,
    "reorder": levels,
}
_FILL_MEMORY = {"bfs", "dfs", "greedy", "astar"}
_FEWEST_MOVES = {"bfs", "iddfs"}
_CHEAPEST = {"astar", "idastar"}
_PROOF_NODES = 20_000  # spent on proving a plan that is already in hand


@frozen
class Searches:
    """What makes each sort of search. A trace has its own."""

    best_first: Callable[..., BestFirstSearch] = BestFirstSearch
    depth_first: Callable[..., DepthFirstSearch] = DepthFirstSearch
    rounds: Callable[..., RoundsSearch] = RoundsSearch


@frees_its_tables
def find_plan(
    machine: Machine,
    root: Packed,
    strategy: str = "astar",
    budget: Budget | None = None,
    *,
    history: Sequence[Packed] = (),
    weight: float = 1.0,
    keep: int = 1,
    on_progress: Watcher | None = None,
    searches: Searches | None = None,
) -> Finding:
    """`history` is the worlds before `root`. A run-time error's moves start at `root`."""
    budget = budget or Budget()
    is_bounded = budget.seconds is not None or budget.nodes is not None
    if not is_bounded and (budget.memory_mb is None or strategy not in _FILL_MEMORY):
        budget = evolve(budget, seconds=DEFAULT_SECONDS)
    searches = searches or Searches()
    request = _Request(machine, root, strategy, history, weight, keep, on_progress, searches)
    if request.scores and not has_pattern_tables(machine, budget):
        return Finding("limit", limit="time")
    finding = request.search_within_depth(budget)
    if machine.program.constants["READS_REPETITIONS"]:
        return _allow_for_repetitions(request, budget, finding)
    return finding


@frozen
class _Request:
    machine: Machine
    root: Packed
    strategy: str
    history: Sequence[Packed]
    weight: float
    keep: int
    on_progress: Watcher | None
    searches: Searches

    @property
    def scores(self) -> bool:
        is_blind = self.strategy in _CHEAPEST and self.weight == 0
        return not is_blind and self.strategy not in _FEWEST_MOVES | {"dfs"}

    def search_within_depth(self, budget: Budget) -> Finding:
        """A search that keeps one way to each world may keep one that is too long. So where the
        depth has mattered, it is done again with every way that could be of use."""
        first = self.search(budget)
        if budget.depth is None or not self._may_have_lost_a_way(first, budget.depth):
            return first
        second = self.search(_rest_of(budget, first), minds_depth=True)
        is_usable = first.status == "solved" and len(first.line) <= budget.depth
        return _with_both_efforts(
            first if is_usable and second.status != "solved" else second, first, second
        )

    def _may_have_lost_a_way(self, finding: Finding, depth: int) -> bool:
        is_too_long = len(finding.line) > depth  # as a world on it was reached again, more cheaply
        if self.strategy in ("greedy", "reorder"):
            return finding.limit == "depth"
        if self.strategy not in _CHEAPEST or self.machine.program.constants["UNIT_COSTS"]:
            return False
        return is_too_long or finding.limit == "depth" or (finding.clipped and bool(finding.line))

    def search(self, budget: Budget, *, merges: bool = True, minds_depth: bool = False) -> Finding:
        kernel = self.machine.load(_KERNELS[self.strategy])
        run = Run(
            self.machine,
            kernel,
            self.root,
            budget,
            self.history,
            self.on_progress,
            scores=self.scores,
        )
        finding = self._set_up(run, merges, minds_depth).find()
        return evolve(finding, optimal=self._claim(run, finding))

    def _set_up(
        self, run: Run, merges: bool, minds_depth: bool
    ) -> BestFirstSearch | DepthFirstSearch | RoundsSearch:
        weight, new = self._estimate_weight, self.searches
        match self.strategy:
            case "bfs":
                return new.best_first(run, merges=merges)
            case "greedy":
                return new.best_first(run, estimate_weight=1.0, minds_depth=minds_depth)
            case "astar":
                return new.best_first(run, 1.0, weight, merges=merges, minds_depth=minds_depth)
            case "dfs":
                return new.depth_first(run)
            case "iddfs":
                return new.depth_first(run, deepens=True, merges=merges)
            case "idastar":
                return new.depth_first(
                    run,
                    deepens=True,
                    pays_costs=True,
                    estimate_weight=weight,
                    merges=merges,
                    minds_depth=minds_depth,
                )
        reorders = self.strategy == "reorder"
        return new.rounds(run, self.keep, reorders=reorders, minds_depth=minds_depth)

    @property
    def _estimate_weight(self) -> float:
        return float(self.weight) if self.machine.world.measures else 0.0

    @property
    def _is_surely_admissible(self) -> bool:
        """Tables follow from the rules, so they need no audit unless they are scaled up."""
        world = self.machine.world
        if world.tracking is None or len(world.measures) > 1:
            return False
        return self.weight * self.machine.weights[world.tracking.index] <= 1

    def _claim(self, run: Run, finding: Finding) -> Optimal:
        if finding.status != "solved":
            return "no"
        if finding.cost == 0:
            return "proved"
        if self.strategy in _FEWEST_MOVES and run.has("UNIT_COSTS"):
            return "proved"
        # A plan too long for `--depth` may still be cheaper, unless every move costs the same.
        if self.strategy not in _CHEAPEST or (finding.clipped and not run.has("UNIT_COSTS")):
            return "no"
        if self._estimate_weight == 0 or self._is_surely_admissible:
            return "proved"
        return "if-admissible" if self._estimate_weight <= 1 else "no"


def _allow_for_repetitions(request: _Request, budget: Budget, first: Finding) -> Finding:
    """Where endings read `repetitions`, two ways to one world are not alike.

    A plan found by treating them as alike is still a plan, but nothing has been proved. The
    strategies that promise something then search again, over paths instead of worlds.
    """
    if first.limit not in (None, "depth") or first.cost == 0:
        return first
    solved = first.status == "solved"
    status = "not-found" if first.status == "unsolvable" else first.status
    unproved = evolve(first, status=status, optimal="no")
    if request.strategy not in _FEWEST_MOVES | _CHEAPEST or (solved and first.optimal == "no"):
        return unproved
    rest = _rest_of(budget, first)
    if solved:
        nodes = _PROOF_NODES if rest.nodes is None else min(rest.nodes, _PROOF_NODES)
        rest = evolve(rest, nodes=nodes)
    second = request.search(rest, merges=False)
    return _with_both_efforts(
        unproved if solved and second.status != "solved" else second, first, second
    )


def _rest_of(budget: Budget, first: Finding) -> Budget:
    nodes = None if budget.nodes is None else budget.nodes - first.expanded
    seconds = None if budget.seconds is None else budget.seconds - first.seconds
    return evolve(budget, nodes=nodes, seconds=seconds)


def _with_both_efforts(answer: Finding, first: Finding, second: Finding) -> Finding:
    return evolve(
        answer,
        expanded=first.expanded + second.expanded,
        generated=first.generated + second.generated,
        seconds=first.seconds + second.seconds,
    )
