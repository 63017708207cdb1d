"""`solve`, for a puzzle: one plan, or a table of strategies or levels."""

import sys
from argparse import Namespace
from collections.abc import Callable, Iterator, Sequence
from functools import partial
from shutil import get_terminal_size

from solworld.analysis.puzzles.plans import Plan, plan_as_json, solve_puzzle
from solworld.analysis.puzzles.wording import round_text, verdict_text
from solworld.cli import flags, output
from solworld.cli.board import show_position
from solworld.cli.output import Exit
from solworld.core.position import Position
from solworld.dsl.hints import counted
from solworld.interpreter.search.budget import Budget
from solworld.interpreter.search.puzzles.findings import Progress
from solworld.interpreter.search.puzzles.solving import Searches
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
HEADINGS = ("status", "moves", "cost", "cheapest", "expanded", "generated", "seconds")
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
    searches: Searches | None = None,
) -> Plan:
    """Searches, with its progress on standard error."""
    with output.status_line() as draw:
        watcher = progress_watcher(draw, label + strategy, _REACHED.get(strategy))
        weight, keep = 1.0 if weight is None else weight, keep or 1
        return solve_puzzle(
            position,
            strategy,
            budget,
            weight=weight,
            keep=keep,
            on_progress=watcher,
            searches=searches,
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
            search = partial(watched_plan, position, strategy, budget, args.weight, args.keep)
            plans.append(search() if args.trace is None else _traced(search, position, args))
    finally:  # After Ctrl-C, the strategies that did finish are still worth seeing.
        if len(strategies) > 1 and plans and not args.json:
            rows = ([plan.strategy, *plan_cells(plan)] for plan in plans)
            output.say_table(["strategy", *HEADINGS], rows, "l" + _ALIGNMENT)
    if args.json and len(plans) > 1:
        output.say_json(
            plan_as_json(best_plan(plans)) | {"results": list(map(plan_as_json, plans))}
        )
    elif args.json:
        output.say_json(plan_as_json(plans[0]))
    elif len(plans) == 1:
        _show_plan(plans[0])
    return exit_code(*plans)


def _traced(search: Callable[..., Plan], position: Position, args: Namespace) -> Plan:
    from solworld.analysis.traces.tracing import TraceFile

    file = TraceFile(args.trace, args.trace_steps)
    plan = search(searches=file.searches)
    output.note(f"Wrote {args.trace}: {file.write(position, plan, args.weight).extent}.")
    return plan


def best_plan(plans: Sequence[Plan]) -> Plan:
    """The cheapest plan with the strongest claim, or else the most conclusive failure."""

    def rank(plan: Plan) -> tuple[int, float, int]:
        status = ["solved", "unsolvable", "limit", "not-found"].index(plan.status)
        return status, round(plan.cost or 0, 9), list(_CHEAPEST).index(plan.optimal)

    return min(plans, key=rank)


def plan_cells(plan: Plan) -> list[str]:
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
    if plan.end is not None:
        output.say()
        show_position(plan.end)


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
