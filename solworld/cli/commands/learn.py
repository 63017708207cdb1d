"""`solworld learn`."""

from argparse import ArgumentParser, Namespace
from pathlib import Path

from attrs import asdict

from solworld.cli import flags, lab_flags, lab_reports, output
from solworld.cli.output import Exit
from solworld.dsl.hints import fail
from solworld.lab.learning.learner import MINUTES, SENTENCES, Learning, learn
from solworld.lab.running import Progress

_PASSED_ON = ("minutes", "sentences", "keep", "time", "memory", "seed", "output")
_PASSED_ON_FOR_GAMES = ("opening", "max_moves", "workers", "scheduler", "record")


def add_arguments(parser: ArgumentParser) -> None:
    flags.add_position(parser)
    add = parser.add_argument
    add("--output", metavar="FILE", type=Path, help="the heuristics file to write (required)")
    usual = "(default: %(default)g)"
    add("--minutes", metavar="N", type=flags.decimal, default=MINUTES, help=f"to spend {usual}")
    most = f"the most heuristics to add {usual}"
    add("--sentences", metavar="N", type=flags.whole(1), default=SENTENCES, help=most)
    add("--keep", action="store_true", help="add to the heuristics, which are otherwise not read")
    lab_flags.add_conditions(parser, without=("--depth", "--max-time-ahead", "--nodes"))
    parser.epilog = "--time is for each move of the final match (default: up to 0.02)."


def run(args: Namespace) -> int:
    position = flags.position_from(args)
    if args.output is None:
        fail("learning needs a file to write", None, "add `--output learnt.sol`")
    given = {name: getattr(args, name) for name in (*_PASSED_ON, *_PASSED_ON_FOR_GAMES)}
    before = _stamp(args.output)
    with output.status_line() as draw:
        try:
            found = learn(position, on_progress=lambda now: draw(_status(now)), **given)
        except KeyboardInterrupt:
            draw("")
            if _stamp(args.output) != before:
                output.note(f"the best so far is in {args.output}")
            if args.record and args.record.exists():
                output.note(f"the same command goes on from {args.record}")
            raise
    if args.json:
        output.say_json(_json(found, args.output))
    else:
        _show(found, args.output)
    return Exit.DONE


def _stamp(path: Path) -> int | None:
    try:
        return path.stat().st_mtime_ns
    except (OSError, ValueError):
        return None


def _status(progress: Progress) -> str:
    return "{}:{:02} left  {}".format(
        *divmod(progress.planned - progress.played, 60), progress.stage
    )


def _json(found: Learning, path: Path) -> dict[str, object]:
    return {
        "output": str(path) if found.text else None,
        "heuristics": [asdict(heuristic) for heuristic in found.heuristics],
        "verdict": found.verdict,
        "match": found.match and lab_reports.match_json(found.match),
        "games": found.games,
        "seconds": found.seconds,
    }


def _show(found: Learning, path: Path) -> None:
    if not found.text:
        output.say(f"{found.verdict}\n{path} was not written.")
        return
    rows = ([h.worth, h.source.removeprefix("heuristic ")] for h in found.heuristics)
    output.say_table(["worth", "heuristic"], rows, "ll")
    output.say(f"\n{found.verdict}\nWrote {path}. Use it with `--heuristics {path}`.")
