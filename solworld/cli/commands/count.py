"""`solworld count`."""

from argparse import ArgumentParser, Namespace

from solworld.analysis.counting import Count, count
from solworld.cli import flags, output
from solworld.cli.output import Exit
from solworld.cli.telling import ending_text
from solworld.core.position import inside

_SWITCHES = {
    "--distinct": "count the worlds first reached at each length, ignoring clocks",
    "--ignore-draws": "skip `draw` sentences",
    "--ignore-endings": "skip goals too",
    "--divide": "split the last length's count by first move",
}


def add_arguments(parser: ArgumentParser) -> None:
    flags.add_position(parser)
    add = parser.add_argument
    add("--depth", metavar="N", type=flags.whole(), required=True, help="the longest length")
    for switch, meaning in _SWITCHES.items():
        add(switch, action="store_true", help=meaning)
    flags.add_budget(parser, without=["--depth", "--max-time-ahead"])


def run(args: Namespace) -> int:
    position = flags.position_from(args)
    with output.status_line() as draw:
        result = count(
            position,
            args.depth,
            distinct=args.distinct,
            ignore_draws=args.ignore_draws,
            ignore_endings=args.ignore_endings,
            divide=args.divide,
            time=args.time,
            nodes=args.nodes,
            memory=args.memory,
            on_progress=lambda moves: draw(f"{moves:,} moves made"),
        )
    if args.json:
        keys = [
            "counts",
            "total",
            "limit",
            "ended",
            "seconds",
            *(["divide"] if args.divide else []),
        ]
        output.say_json({key: getattr(result, key) for key in keys})
    else:
        _show(result, "worlds" if args.distinct else "sequences")
    if result.ended:
        ending = ending_text(inside(position))
        output.note(f"note: play has ended here, so no move is counted: {ending}")
        output.note("  hint: start elsewhere, or count past the end with --ignore-endings")
    if result.limit is None:
        return Exit.DONE
    output.note(f"stopped by --{result.limit} before length {len(result.counts) + 1} was finished")
    return Exit.OUT_OF_BUDGET


def _show(result: Count, counted: str) -> None:
    if result.divide:
        split = ([move, f"{number:,}"] for move, number in result.divide.items())
        output.say_table(["first move", counted], split, align="lr")
        output.say()
    rows = [[str(length), f"{number:,}"] for length, number in enumerate((1, *result.counts))]
    output.say_table(["length", counted], [*rows, ["total", f"{result.total:,}"]], align="rr")
