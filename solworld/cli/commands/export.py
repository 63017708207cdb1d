"""`solworld export`."""

from argparse import ArgumentParser, Namespace
from pathlib import Path

from solworld.cli import flags, output
from solworld.cli.output import Exit
from solworld.core.position import inside
from solworld.exporting.exporting import export


def add_arguments(parser: ArgumentParser) -> None:
    flags.add_position(parser)
    help_ = "the .html file to write; by default, one named after the world"
    parser.add_argument("--output", metavar="FILE", type=Path, help=help_)
    flags.add_seed(parser)


def run(args: Namespace) -> int:
    position = flags.position_from(args)
    path = args.output or Path(f"{inside(position).rules.name}.html")
    size = len(export(position, path).encode())
    if args.json:
        output.say_json({"output": str(path), "bytes": size})
    else:
        output.say(f"Wrote {path}, {size / 1000:,.0f} kB. It plays in a browser, with no network.")
    return Exit.DONE
