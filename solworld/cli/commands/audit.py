"""`solworld audit`."""

from argparse import ArgumentParser, Namespace
from pathlib import Path

from solworld.analysis.solving import FOR_GAMES, FOR_PUZZLES
from solworld.cli import flags
from solworld.core.needs import refuse_arguments
from solworld.core.position import inside


def add_arguments(parser: ArgumentParser) -> None:
    flags.add_position(parser)
    add = parser.add_argument_group("for a puzzle").add_argument
    add("--against", metavar="FILE", type=Path, help="a second heuristics file, to compare with")
    add = parser.add_argument_group("for a game").add_argument
    add("--agent", metavar="AGENT", help="whose moves are judged (default: auto)")
    add("--samples", metavar="N", type=flags.whole(1), help="positions, if there are too many")
    flags.add_budget(parser)


def run(args: Namespace) -> int:
    position = flags.position_from(args)
    world = inside(position).world
    refuse_arguments(world, FOR_PUZZLES, **{"--against": args.against})
    for_games = {f"--{name}": getattr(args, name) for name in ("agent", "samples", "depth")}
    refuse_arguments(world, FOR_GAMES, **for_games)
    if world.traits.is_puzzle:
        from solworld.cli.puzzle_audits import audit_puzzle_command

        return audit_puzzle_command(position, args)
    from solworld.cli.game_reports import audit_game_command

    return audit_game_command(position, args)
