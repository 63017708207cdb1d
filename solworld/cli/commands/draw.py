"""`solworld draw`."""

from argparse import ArgumentParser, Namespace
from pathlib import Path

from solworld.analysis.drawing import as_seen_by, draw
from solworld.cli import flags, output
from solworld.cli.board import show
from solworld.cli.output import Exit
from solworld.core.drawing import picture_of
from solworld.core.position import inside
from solworld.dsl.decoding import tidy


def add_arguments(parser: ArgumentParser) -> None:
    flags.add_position(parser)
    formats = "a .svg, .png or .pdf file, or an .html page to step through the moves"
    parser.add_argument("--output", metavar="FILE", type=Path, help=formats)
    flags.add_viewer(parser)
    flags.add_seed(parser)


def run(args: Namespace) -> int:
    position = flags.position_from(args)
    seen = as_seen_by(inside(position), flags.viewer_from(args, position))
    if args.output:
        draw(position, args.output, viewer=args.viewer and tidy(args.viewer))
    if args.json:
        output.say_json({"output": args.output and str(args.output), "picture": picture_of(seen)})
    elif args.output:
        output.say(f"Wrote {args.output}.")
    else:
        show(seen)
    return Exit.DONE
