"""`solworld tune`."""

from argparse import ArgumentParser, Namespace
from pathlib import Path

from attrs import asdict

from solworld.agents.table import DEFAULT_AGENT
from solworld.cli import flags, lab_flags, lab_reports, output
from solworld.cli.output import Exit
from solworld.dsl.hints import fail
from solworld.lab.tuning import FEWEST_GAMES, METHODS, NODES, TUNING_GAMES, require_tunable, tune


def add_arguments(parser: ArgumentParser) -> None:
    flags.add_position(parser)
    add = parser.add_argument
    add("--output", metavar="FILE", type=Path, help="the heuristics file to write (required)")
    add("--agent", metavar="AGENT", default=DEFAULT_AGENT, help="who plays (default: %(default)s)")
    games = f"of self-play (default: {TUNING_GAMES})"
    add("--games", metavar="N", type=flags.whole(FEWEST_GAMES), help=games)
    test = "of the new weights against the old (default: a quarter as many)"
    add("--test-games", metavar="N", type=flags.whole(1), help=test)
    only = "tune only these heuristics, counted from 1"
    add("--only", metavar="N,N", type=_numbers, action="extend", default=[], help=only)
    by = "positions suit many weights, and tune tables too (default: %(default)s)"
    add("--by", choices=METHODS, default=METHODS[0], help=by)
    lab_flags.add_conditions(parser)
    parser.epilog = f"With no budget, a move has {NODES} nodes."


def run(args: Namespace) -> int:
    position = flags.position_from(args)
    require_tunable(position, args.by)
    if args.output is None:
        fail("tuning needs a file to write", None, "add `--output tuned.sol`")
    # So that any run can be resumed. A device, such as /dev/null, has no place beside it.
    is_own_record = args.record is None and (args.output.is_file() or not args.output.exists())
    is_own_record &= args.by == "matches"
    if is_own_record:
        args.record = Path(f"{args.output}.games")
    with lab_flags.conditions_from(args) as conditions:
        found = tune(
            position,
            args.agent,
            output=args.output,
            games=args.games,
            test_games=args.test_games,
            only=args.only,
            by=args.by,
            **conditions,
        )
    if is_own_record:
        args.record.unlink(missing_ok=True)
    if args.json:
        test = lab_reports.match_json(found.match)
        output.say_json(
            {
                "output": str(args.output),
                "heuristics": [asdict(weight) for weight in found.heuristics],
                "games": found.games,
                "elo": found.match.elo,
                "elo_interval": found.match.elo_interval,
                "match": test,
                "seconds": found.seconds,
            }
        )
    else:
        lab_reports.show_tuning(found, args.output)
    return Exit.DONE


def _numbers(text: str) -> list[int]:
    return [flags.whole(1)(number) for number in text.split(",")]
