"""Whether a puzzle's heuristics are admissible and consistent, and how well informed."""

from typing import Literal

from attrs import evolve, field, frozen

from solworld.analysis.puzzles.plans import whole_if_exact
from solworld.core.node import Node
from solworld.core.position import Position, inside
from solworld.dsl.source import Source
from solworld.interpreter.search.budget import Budget
from solworld.interpreter.search.puzzles.audit import Subject, Verdict, audit
from solworld.interpreter.search.puzzles.findings import Limit
from solworld.interpreter.search.puzzles.run import Watcher
from solworld.interpreter.search.puzzles.solving import find_plan


@frozen
class Counterexample:
    """After `moves`, `estimate` is more than `cost` plus `next_estimate`.

    `cost` is that of the moves `onward`: a plan to a goal, or the one move that is inconsistent.
    """

    refutes: Literal["admissible", "consistent"]
    moves: tuple[str, ...]
    estimate: float
    onward: tuple[str, ...]
    cost: float
    next_estimate: float
    position: Position = field(repr=False)


@frozen
class Comparison:
    """In how many worlds the estimate is above, equal to and below that of the second file."""

    higher: int
    equal: int
    lower: int


@frozen
class PuzzleAudit:
    """A verdict of None means that nothing refutes it, and nothing proves it."""

    admissible: bool | None = None
    consistent: bool | None = None
    counterexamples: tuple[Counterexample, ...] = ()
    exhaustive: bool = False  # if not, the worlds are a sample
    worlds: int = 0
    solvable: int = 0  # those of them with a known way to a goal
    overestimates: int = 0  # worlds
    inconsistencies: int = 0  # moves
    exact: int = 0  # worlds whose estimate is their true cost
    informed: float | None = None  # the estimates' sum over the true costs', if exhaustive
    expanded: int | None = None  # by `astar`, if exhaustive
    expanded_blind: int | None = None  # by `astar` with no heuristic
    against: "PuzzleAudit | None" = None
    comparison: Comparison | None = None
    limit: Limit | None = None  # the budget that ran out before any world was judged
    seconds: float = field(default=0.0, eq=False)


def audit_puzzle(
    position: Position,
    against: Source | None,
    budget: Budget,
    *,
    seed: int | None = None,
    on_progress: Watcher | None = None,
) -> PuzzleAudit:
    node = inside(position)
    other = None if against is None else node.under(node.rules.with_heuristics(against))
    with node.locating_faults():
        second_subject = None if other is None else _subject(other)
        verdict = audit(_subject(node), second_subject, budget, seed=seed, on_progress=on_progress)
    if isinstance(verdict, str):
        return PuzzleAudit(limit=verdict)
    blind = None if verdict.sampled else _expanded(node, budget, weight=0.0)
    found = _report(node, verdict, budget, blind)
    if other is None or verdict.other is None or verdict.comparison is None:
        return found
    second = _report(other, verdict.other, budget, blind)
    return evolve(found, against=second, comparison=Comparison(*verdict.comparison))


def _subject(node: Node) -> Subject:
    return Subject(node.machine, node.packed, node.history)


def _report(node: Node, verdict: Verdict, budget: Budget, blind: int | None) -> PuzzleAudit:
    unrefuted = True if verdict.complete else None
    has_share = not verdict.sampled and verdict.cost_sum > 0
    return PuzzleAudit(
        admissible=False if verdict.overestimates else unrefuted,
        # A consistent estimate is 0 at a goal, and so is admissible too.
        consistent=False if verdict.overestimates or verdict.drops else unrefuted,
        counterexamples=_counterexamples(node, verdict),
        exhaustive=not verdict.sampled,
        worlds=verdict.worlds,
        solvable=verdict.solvable,
        overestimates=verdict.overestimates,
        inconsistencies=verdict.drops,
        exact=verdict.exact,
        informed=verdict.estimate_sum / verdict.cost_sum if has_share else None,
        expanded=None if verdict.sampled else _expanded(node, budget, weight=1.0),
        expanded_blind=blind,
        seconds=verdict.seconds,
    )


def _expanded(node: Node, budget: Budget, weight: float) -> int | None:
    unclipped = evolve(budget, depth=None)
    with node.locating_faults():
        found = find_plan(
            node.machine, node.packed, "astar", unclipped, history=node.history, weight=weight
        )
    return None if found.status == "limit" else found.expanded


def _counterexamples(root: Node, verdict: Verdict) -> tuple[Counterexample, ...]:
    def example(
        refutes: Literal["admissible", "consistent"],
        line: tuple[int, ...],
        onward: tuple[int, ...],
        *numbers: float,
    ) -> Counterexample:
        node = root.follow(line)
        estimate, cost, next_estimate = map(whole_if_exact, numbers)
        moves, spelled = node.line[root.plies :], node.machine.spell_line(node.packed, onward)
        return Counterexample(
            refutes, moves, estimate, spelled, cost, next_estimate, Position(node)
        )

    found = []
    if over := verdict.overestimate:
        found.append(example("admissible", over.line, over.plan, over.estimate, over.cost, 0.0))
    if drop := verdict.drop:
        numbers = drop.before, drop.cost, drop.after
        found.append(example("consistent", drop.line, (drop.move,), *numbers))
    return tuple(found)
