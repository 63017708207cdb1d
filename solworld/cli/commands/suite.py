"""`solworld suite`."""

from argparse import ArgumentParser, Namespace
from collections import Counter
from contextlib import closing
from pathlib import Path
from time import perf_counter

from attrs import asdict

from solworld.agents.table import DEFAULT_AGENT, make_agent
from solworld.analysis.suites import Problem, Verdict, judge, problem_of
from solworld.cli import flags, output
from solworld.cli.commands.uci import add_loading, start_of
from solworld.cli.output import Exit
from solworld.core.node import Node
from solworld.core.position import Position
from solworld.dsl.decoding import read_source
from solworld.dsl.diagnostics import InputError
from solworld.dsl.hints import counted, fail
from solworld.formats.chess import pgn
from solworld.formats.chess.epd import Entry, read_suite
from solworld.formats.chess.men import chess_set
from solworld.formats.text import choose
from solworld.interpreter.search.budget import Budget

_MARKS = {"passed": "ok", "failed": "FAILED", "limit": "limit", "unjudged": "-", "error": "ERROR"}


def add_arguments(parser: ArgumentParser) -> None:
    add = parser.add_argument
    add("world", metavar="WORLD", help="chess, or a world that includes it")
    add("file", metavar="FILE", type=Path, help="EPD, with `bm`, `am`, `dm` or `D1`, `D2`, ...")
    add("--level", metavar="N", type=flags.whole(), help="only that position of the file")
    add("--agent", metavar="AGENT", default=DEFAULT_AGENT, help="who picks the moves")
    add_loading(parser)
    flags.add_json(parser)
    flags.add_budget(parser)


def run(args: Namespace) -> int:
    start, source = start_of(args.world, args), read_source(args.file)
    chess_set(start.rules, "a suite")
    if pgn.recognises(source):
        fail(f"{source.name} holds games, not test positions", None, "load one with `--pgn`")
    entries = list(enumerate(read_suite(source), 1))
    if args.level is not None:
        entries = [choose(entries, args.level, source, "position")]
    # All are read first, so that a fault in the last line does not wait for an hour's searching.
    problems = [_read(level, entry, start) for level, entry in entries]
    budget = flags.budget_from(args, Position(start))
    bounds = Budget(depth=args.depth, seconds=args.time, nodes=args.nodes, memory_mb=args.memory)
    started, verdicts = perf_counter(), []
    with closing(make_agent(args.agent, args.seed)) as agent:
        for problem in problems:
            verdicts.append(
                judge(problem, agent, budget, bounds) if isinstance(problem, Problem) else problem
            )
            if not args.json:
                output.say(_row(verdicts[-1], len(str(problems[-1].level))))
    tally = Counter(verdict.status for verdict in verdicts)
    if args.json:
        totals = {"passed": tally["passed"], "failed": tally["failed"]}
        rows = [asdict(verdict) | _error_of(verdict) for verdict in verdicts]
        output.say_json({**totals, "positions": rows, "seconds": perf_counter() - started})
    else:
        output.say(_summary(tally["passed"], len(verdicts), tally["unjudged"]), "bold")
    if tally["error"]:
        return Exit.BAD_INPUT
    return Exit.NO if tally["failed"] else Exit.OUT_OF_BUDGET if tally["limit"] else Exit.DONE


def _read(level: int, entry: Entry, start: Node) -> Problem | Verdict:
    """A line that cannot be read is reported at once, and costs the others nothing."""
    try:
        return problem_of(level, entry, start)
    except InputError as error:
        output.report(error)
        return Verdict(level, entry.name, "error", "", error.diagnostics[0].message)


def _error_of(verdict: Verdict) -> dict[str, str]:
    return {"error": verdict.found} if verdict.status == "error" else {}


def _row(verdict: Verdict, width: int) -> str:
    found = verdict.found
    if verdict.status in ("failed", "limit"):
        found += f"  (expected {verdict.expected})"
    cells = [f"{verdict.level:{width}}", f"{_MARKS[verdict.status]:6}", verdict.id, found]
    return "  ".join(filter(None, cells)).rstrip()


def _summary(passed: int, total: int, unjudged: int) -> str:
    rest = f"{counted(unjudged, 'position')} had nothing to be judged by."
    if unjudged == total:
        return rest
    return f"{passed:,} of {total - unjudged:,} passed." + f" {rest}" * bool(unjudged)
