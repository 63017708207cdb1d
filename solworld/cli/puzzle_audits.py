"""`audit`, for a puzzle."""

from argparse import Namespace
from collections.abc import Callable

from attrs import asdict
from attrs.filters import exclude

from solworld.analysis.puzzles.auditing import Counterexample, PuzzleAudit, audit_puzzle
from solworld.cli import flags, output
from solworld.cli.board import show_position
from solworld.cli.output import Exit
from solworld.cli.puzzle_reports import progress_watcher, wrapped
from solworld.core.position import Position, inside
from solworld.dsl.decoding import read_source
from solworld.dsl.hints import counted
from solworld.support.text import plain_number


def audit_puzzle_command(position: Position, args: Namespace) -> int:
    against = None if args.against is None else read_source(args.against)
    with output.status_line() as draw:
        audit = audit_puzzle(
            position,
            against,
            flags.budget_from(args, position),
            seed=args.seed,
            on_progress=progress_watcher(draw, "listing worlds", "depth"),
        )
    if args.json:
        output.say_json(asdict(audit, filter=exclude("position")))
    elif audit.limit:
        output.say(f"The audit stopped at its {audit.limit} limit: raise --{audit.limit}.", "bold")
    else:
        if not inside(position).world.measures:
            output.say("This puzzle has no heuristics for its goal, so every estimate is 0.")
        _show(audit, str(args.heuristics or inside(position).rules.name), str(args.against))
    if audit.limit:
        return Exit.OUT_OF_BUDGET
    return Exit.NO if audit.counterexamples else Exit.DONE


def _show(audit: PuzzleAudit, name: str, other_name: str) -> None:
    output.say(_verdict(audit), "bold")
    output.say(_scope(audit))
    output.say()
    audits = [audit, *filter(None, [audit.against])]
    rows = [[title, *map(cell, audits)] for title, cell in _ROWS.items()]
    headings = ["", name, other_name] if audit.against else None
    output.say_table(headings, [row for row in rows if any(row[1:])])
    if (counts := audit.comparison) is not None:
        output.say(
            f"\nThe estimate of {name} is higher in {counted(counts.higher, 'world')}, "
            f"equal in {counts.equal:,} and lower in {counts.lower:,}."
        )
    for each, whose in zip(audits, (name, other_name), strict=False):
        for example in each.counterexamples:
            _show_counterexample(example, f"{whose} is not" if audit.against else "Not", each)


def _verdict(audit: PuzzleAudit) -> str:
    if audit.admissible is False:
        return "Not admissible, and so not consistent: astar may miss the cheapest plan."
    if audit.admissible is None:
        found = "Not consistent. No overestimate" if audit.counterexamples else "No counterexample"
        return f"{found} was found, which is no proof."
    if audit.consistent:
        return "Admissible and consistent: astar gives the cheapest plan."
    return "Admissible, but not consistent: astar gives the cheapest plan, and may reopen worlds."


def _scope(audit: PuzzleAudit) -> str:
    worlds = counted(audit.worlds, "world")
    if not audit.exhaustive:
        plans = f"{audit.solvable:,} have a known plan"
        if audit.solvable == 0:
            plans = "No plan was found, so admissibility is untested"
        sample = f"The puzzle is too large for the budget, so this is a sample of {worlds}."
        return f"{sample}\n{plans}. A sample can only refute."
    scope = f"Tested every reachable world; {audit.solvable:,} of the {audit.worlds:,} have a plan."
    if audit.admissible is None:
        scope += "\nA heuristic reads a clock, or an ending `repetitions`, so this can only refute."
    return scope


def _holds(verdict: bool | None, failures: str) -> str:
    return {True: "yes", None: "not refuted", False: f"no: {failures}"}[verdict]


def _admissible(audit: PuzzleAudit) -> str:
    return _holds(audit.admissible, f"too high in {counted(audit.overestimates, 'world')}")


def _consistent(audit: PuzzleAudit) -> str:
    falls = f"falls too far over {counted(audit.inconsistencies, 'move')}"
    return _holds(audit.consistent, falls if audit.inconsistencies else "above 0 at a goal")


def _informed(audit: PuzzleAudit) -> str:
    return "" if audit.informed is None else f"{audit.informed:.1%} of the true cost"


def _exact(audit: PuzzleAudit) -> str:
    return f"in {counted(audit.exact, 'world')}" if audit.exhaustive else ""


def _expands(audit: PuzzleAudit) -> str:
    if audit.expanded is None or audit.expanded_blind is None:
        return ""
    return f"{audit.expanded:,}; {audit.expanded_blind:,} with none"


_ROWS: dict[str, Callable[[PuzzleAudit], str]] = {
    "admissible": _admissible,
    "consistent": _consistent,
    "informed": _informed,
    "exact": _exact,
    "astar expands": _expands,
}


def _show_counterexample(example: Counterexample, lead: str, audit: PuzzleAudit) -> None:
    where = f"after {counted(len(example.moves), 'move')}" if example.moves else "at the start"
    output.say(f"\n{lead} {example.refutes}, {where}:", "bold")
    for line in wrapped(example.moves):
        output.say(line)
    output.say()
    show_position(example.position)
    estimate, cost = plain_number(example.estimate), plain_number(example.cost)
    output.say()
    if example.refutes == "consistent":
        after = plain_number(example.next_estimate)
        fall = f"falls from {estimate} to {after} over `{example.onward[0]}`"
        output.say(f"The estimate {fall}, which costs only {cost}.")
    elif not example.onward:
        output.say(f"The estimate is {estimate}, but this is a goal.")
    else:
        plan = "the cheapest plan" if audit.exhaustive else "this plan"
        output.say(f"The estimate is {estimate}, but {plan} from here costs {cost}:")
        for line in wrapped(example.onward):
            output.say(line)
