"""`solve --levels`: a row for each level of a file."""

import math
import re
from argparse import Namespace
from collections.abc import Sequence

from attrs import evolve

from solworld.analysis.puzzles.plans import Plan, plan_as_json
from solworld.analysis.puzzles.wording import verdict_text
from solworld.cli import flags, output
from solworld.cli.output import Exit
from solworld.cli.puzzle_reports import HEADINGS, best_plan, exit_code, plan_cells, watched_plan
from solworld.core.position import Position, inside
from solworld.dsl.decoding import read_source
from solworld.dsl.diagnostics import Diagnostic, InputError, PlayError
from solworld.dsl.hints import counted, fail, place_of, quoted
from solworld.formats.levels import level_file
from solworld.support.text import plain_number

_LEVEL_RUN = re.compile(r"([0-9]{1,9})(?:-([0-9]{1,9})(?:/([1-9][0-9]{0,8}))?)?")
_WIDTHS = (5, -8, -13, 6, 11, -13, 13, 13, 7, 11)  # negative for flush left


class Levels:
    """Those that were asked for, of a file that is read once."""

    def __init__(self, args: Namespace) -> None:
        if args.picture is None:
            fail("--levels needs a file to take them from", None, "add `--picture FILE`")
        if args.level is not None:
            fail("--level and --levels cannot both be given", None, "leave out one")
        self._args, self._origin = args, flags.origin_from(args)
        self._source = read_source(args.picture)
        costs = level_file(self._source).listed_costs()
        self.listed = {level: costs[level - 1] for level in _numbers(args, len(costs))}

    def first(self) -> Position:
        """The first that loads, with its world's warnings. If none does, the first one's error."""
        first_error = None
        for level in self.listed:
            try:
                position = self.load(level)
            except InputError as error:
                if not _is_about_a_level(error.diagnostics[0]):
                    raise
                first_error = first_error or error
                continue
            for warning in inside(position).world.warnings:
                output.report_diagnostic(warning)
            return position
        assert first_error
        raise first_error

    def load(self, level: int) -> Position:
        args = self._args
        position = evolve(self._origin, level=level).load(args.engine, args.pgn, self._source)
        return flags.after_moves(position, args)


def solve_levels_command(levels: Levels, strategies: Sequence[str], args: Namespace) -> int:
    """Rows are printed as they are found. A level's error goes in its row."""
    has_listed = any(listed is not None for listed in levels.listed.values())
    results: list[dict[str, object]] = []
    codes, matches = [], 0
    if not args.json:
        _say_row(["level", "strategy", *HEADINGS, *["listed"] * has_listed], "bold")
    for level, listed in levels.listed.items():
        plans: list[Plan] = []
        try:
            position = levels.load(level)
            budget, label = flags.budget_from(args, position), f"level {level}, "
            for strategy in strategies:
                plan = watched_plan(position, strategy, budget, args.weight, args.keep, label)
                plans.append(plan)
                if args.json:
                    results.append({"level": level, "listed": listed} | plan_as_json(plan))
                else:
                    last = ["" if listed is None else plain_number(listed)] * has_listed
                    _say_row([str(level), strategy, *plan_cells(plan), *last])
            if plans[0].reason:
                output.note(f"level {level}: {verdict_text(plans[0])}")
        except (InputError, PlayError) as error:
            output.report(error)
            words = _error_text(error)
            results.append({"level": level, "listed": listed} | _error_as_json(words))
            if not args.json:
                _say_row([str(level), "", f"error: {words}"])
            codes.append(Exit.BAD_INPUT)
            continue
        codes.append(exit_code(*plans))
        matches += _matches(best_plan(plans).cost, listed)
    solved = codes.count(Exit.DONE)
    if args.json:
        output.say_json({"solved": solved, "levels": len(codes), "results": results})
    else:
        listed_text = f", {matches:,} at the listed cost" if has_listed else ""
        output.say(f"Solved {solved:,} of {counted(len(codes), 'level')}{listed_text}.", "bold")
    return Exit.BAD_INPUT if Exit.BAD_INPUT in codes else max(codes)


def _numbers(args: Namespace, count: int) -> list[int]:
    numbers: list[int] = []
    for run in args.levels.replace("all", f"1-{count}").replace(",", " ").split() or [""]:
        match = _LEVEL_RUN.fullmatch(run)
        first, last = (int(match[1]), int(match[2] or match[1])) if match else (1, 0)
        if match is None or first > last:
            hint = "write `all`, or as in `1-4,9`; `all/10` is every tenth"
            fail(f"--levels {quoted(args.levels)} is not a list of levels", None, hint)
        if first < 1 or last > count:
            holds = f"{args.picture} holds {counted(count, 'level')}"
            message = f"there is no level {last if first else 0}: {holds}"
            fail(message, None, f"give numbers from 1 to {count}, or `all`")
        numbers += range(first, last + 1, int(match[3] or 1))
    return numbers


def _is_about_a_level(diagnostic: Diagnostic) -> bool:
    """And not about the world, which would fail with every level."""
    return diagnostic.span is not None and not diagnostic.span.source.name.endswith(".sol")


def _error_text(error: InputError | PlayError) -> str:
    found = error.diagnostics[0] if isinstance(error, InputError) else error.diagnostic
    return f"{place_of(found.span)}: {found.message}" if found.span else found.message


def _error_as_json(words: str) -> dict[str, object]:
    return {"status": "error", "error": words, "moves": (), "cost": None}


def _matches(cost: float | None, listed: float | None) -> bool:
    """Files give as few as six digits, and some only two decimals."""
    if cost is None or listed is None:
        return False
    return math.isclose(cost, listed, rel_tol=1e-5) or round(cost, 2) == listed


def _say_row(cells: Sequence[str], style: str | None = None) -> None:
    sized = zip(cells, _WIDTHS, strict=False)
    fitted = (cell.rjust(width) if width > 0 else cell.ljust(-width) for cell, width in sized)
    output.say("  ".join(fitted).rstrip(), style)
