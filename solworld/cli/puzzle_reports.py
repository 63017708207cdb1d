"""`solve`, for a puzzle: one plan, or a table of strategies or levels."""

import math
import sys
from argparse import Namespace
from collections.abc import Callable, Iterator, Sequence
from shutil import get_terminal_size

from solworld.analysis.puzzles.plans import Plan, plan_as_json, solve_puzzle
from solworld.analysis.puzzles.wording import round_text, verdict_text
from solworld.cli import flags, output
from solworld.cli.output import Exit
from solworld.core.position import Position
from solworld.dsl.hints import counted
from solworld.interpreter.search.budget import Budget
from solworld.interpreter.search.puzzles.findings import Progress
from solworld.support.text import plain_number

_MOST_ROUNDS_SHOWN = 200
_MOST_MOVES_SHOWN = 10_000
_WIDEST_LINE = 100
_SECONDS_BETWEEN_NOTES = 10  # of progress, where standard error is not a terminal

_REACHED = {
    "bfs": "depth",
    "iddfs": "depth",
    "greedy": "estimate",
    "astar": "bound",
    "idastar": "bound",
    "prune": "horizon",
    "reorder": "horizon",
}
_CHEAPEST = {"proved": "yes", "if-admissible": "if admissible", "no": "maybe not"}
_HEADINGS = ("status", "moves", "cost", "cheapest", "expanded", "generated", "seconds")
_LEVEL_WIDTHS = (5, -8, -13, 6, 11, -13, 13, 13, 7, 11)  # negative for flush left
_ALIGNMENT = "lrrlrrr"


def exit_code(*plans: Plan) -> Exit:
    """Of several strategies' plans for one puzzle, the most conclusive decides."""
    statuses = {plan.status for plan in plans}
    if "solved" in statuses:
        return Exit.DONE
    return Exit.OUT_OF_BUDGET if "limit" in statuses and "unsolvable" not in statuses else Exit.NO


def watched_plan(
    position: Position,
    strategy: str,
    budget: Budget,
    weight: float | None = None,
    keep: int | None = None,
    label: str = "",
) -> Plan:
    """Searches, with its progress on standard error."""
    with output.status_line() as draw:
        watcher = progress_watcher(draw, label + strategy, _REACHED.get(strategy))
        weight, keep = 1.0 if weight is None else weight, keep or 1
        return solve_puzzle(
            position, strategy, budget, weight=weight, keep=keep, on_progress=watcher
        )


def progress_watcher(
    draw: Callable[[str], None], doing: str, measure: str | None
) -> Callable[[Progress], None]:
    notes = 0

    def watch(progress: Progress) -> None:
        nonlocal notes
        has_reached = measure is not None and progress.reached is not None
        reached = f", {measure} {progress.reached:.6g}" if has_reached else ""
        text = f"{doing}: {progress.expanded:,} expanded{reached}, {progress.seconds:.0f} s"
        draw(text)
        if progress.seconds >= (notes + 1) * _SECONDS_BETWEEN_NOTES:
            notes += 1
            if not output.is_terminal(sys.stderr):
                output.note(text)

    return watch


def solve_puzzle_command(position: Position, strategies: Sequence[str], args: Namespace) -> int:
    budget = flags.budget_from(args, position)
    plans: list[Plan] = []
    try:
        for strategy in strategies:
            plans.append(watched_plan(position, strategy, budget, args.weight, args.keep))
    finally:  # After Ctrl-C, the strategies that did finish are still worth seeing.
        if len(strategies) > 1 and plans and not args.json:
            rows = ([plan.strategy, *_cells(plan)] for plan in plans)
            output.say_table(["strategy", *_HEADINGS], rows, "l" + _ALIGNMENT)
    if args.json and len(plans) > 1:
        output.say_json(plan_as_json(_best(plans)) | {"results": list(map(plan_as_json, plans))})
    elif args.json:
        output.say_json(plan_as_json(plans[0]))
    elif len(plans) == 1:
        _show_plan(plans[0])
    return exit_code(*plans)


def solve_levels_command(
    levels: Sequence[tuple[int, float | None]],
    load: Callable[[int], Position],
    strategies: Sequence[str],
    args: Namespace,
) -> int:
    """Each level comes with the cost that its file lists. Rows are printed as they are found."""
    has_listed = any(listed is not None for _, listed in levels)
    results, bests, matches = [], [], 0
    if not args.json:
        _say_row(["level", "strategy", *_HEADINGS, *["listed"] * has_listed], "bold")
    for level, listed in levels:
        position = load(level)
        budget = flags.budget_from(args, position)
        plans = []
        for strategy in strategies:
            plan = watched_plan(
                position, strategy, budget, args.weight, args.keep, f"level {level}, "
            )
            plans.append(plan)
            if args.json:
                results.append({"level": level, "listed": listed} | plan_as_json(plan))
            else:
                last = ["" if listed is None else plain_number(listed)] * has_listed
                _say_row([str(level), strategy, *_cells(plan), *last])
        bests.append(exit_code(*plans))
        matches += _matches(_best(plans).cost, listed)
    solved = bests.count(Exit.DONE)
    if args.json:
        output.say_json({"solved": solved, "levels": len(levels), "results": results})
    else:
        listed_text = f", {matches:,} at the listed cost" if has_listed else ""
        output.say(f"Solved {solved:,} of {counted(len(levels), 'level')}{listed_text}.", "bold")
    return max(bests)


def _matches(cost: float | None, listed: float | None) -> bool:
    """Files give as few as six digits, and some only two decimals."""
    if cost is None or listed is None:
        return False
    return math.isclose(cost, listed, rel_tol=1e-5) or round(cost, 2) == listed


def _say_row(cells: Sequence[str], style: str | None = None) -> None:
    sized = zip(cells, _LEVEL_WIDTHS, strict=False)
    fitted = (cell.rjust(width) if width > 0 else cell.ljust(-width) for cell, width in sized)
    output.say("  ".join(fitted).rstrip(), style)


def _best(plans: Sequence[Plan]) -> Plan:
    """The cheapest plan with the strongest claim, or else the most conclusive failure."""

    def rank(plan: Plan) -> tuple[int, float, int]:
        status = ["solved", "unsolvable", "limit", "not-found"].index(plan.status)
        return status, round(plan.cost or 0, 9), list(_CHEAPEST).index(plan.optimal)

    return min(plans, key=rank)


def _cells(plan: Plan) -> list[str]:
    found = ["-"] * 3
    if plan.cost is not None:
        found = [f"{len(plan.moves):,}", plain_number(plan.cost), _CHEAPEST[plan.optimal]]
    status = f"limit: {plan.limit}" if plan.limit else plan.status
    return [status, *found, f"{plan.expanded:,}", f"{plan.generated:,}", f"{plan.seconds:.3f}"]


def _show_plan(plan: Plan) -> None:
    show_rounds(plan)
    output.say(verdict_text(plan), "bold")
    for line in wrapped(plan.moves):
        output.say(line)
    if plan.lurd:
        output.say(f"  LURD: {plan.lurd}")
    show_effort(plan)


def show_rounds(plan: Plan) -> None:
    """All of them, unless they are very many; the last is always shown."""
    skipped = len(plan.rounds) - _MOST_ROUNDS_SHOWN
    for number, round_ in enumerate(plan.rounds, 1):
        if number == len(plan.rounds) and skipped > 0:
            output.say(f"({counted(skipped, 'more round')}; --json lists them)", "dim")
        if number < _MOST_ROUNDS_SHOWN or number == len(plan.rounds):
            output.say(round_text(number, round_))


def show_effort(plan: Plan) -> None:
    work = f"{plan.expanded:,} expanded, {plan.generated:,} generated, {plan.seconds:.3f} s"
    output.say(f"  {plan.strategy}: {work}", "dim")


def wrapped(moves: Sequence[str]) -> Iterator[str]:
    """Indented lines that never split a move, and that `--moves` reads."""
    width = min(get_terminal_size().columns, _WIDEST_LINE) if output.is_terminal() else _WIDEST_LINE
    line = " "
    for number, move in enumerate(moves[:_MOST_MOVES_SHOWN], 1):
        piece = f" {move}{',' * (number < len(moves))}"
        if len(line) + len(piece) > width and line.strip():
            yield line
            line = " "
        line += piece
    if moves:
        yield line
    if len(moves) > _MOST_MOVES_SHOWN:
        yield f"  and {len(moves) - _MOST_MOVES_SHOWN:,} more; --json lists them"
