"""`solworld tree`."""

from argparse import ArgumentParser, Namespace
from pathlib import Path

from attrs import asdict

from solworld.analysis.games.trees import MOST_WORLDS, tree
from solworld.cli import flags, output
from solworld.cli.output import Exit
from solworld.dsl.decoding import tidy


def add_arguments(parser: ArgumentParser) -> None:
    flags.add_position(parser)
    add = parser.add_argument
    formats = "a .svg, .png, .pdf, .dot or .txt file, or an .html page to step through"
    add("--output", metavar="FILE", type=Path, help=formats)
    add("--no-cut-offs", action="store_true", help="search every branch, as minimax does")
    add("--in-order", action="store_true", help="try moves in written order, not by utility")
    add("--nodes", metavar="N", type=flags.whole(1), help=f"the most worlds ({MOST_WORLDS:,})")
    flags.add_viewer(parser)
    flags.add_budget(parser, without=["--time", "--nodes", "--memory"])


def run(args: Namespace) -> int:
    grown = tree(
        flags.position_from(args),
        args.depth,
        max_time_ahead=args.max_time_ahead,
        cut_offs=not args.no_cut_offs,
        boards=args.json or (args.output is not None and args.output.suffix.lower() != ".txt"),
        nodes=args.nodes,
        viewer=args.viewer and tidy(args.viewer),
        in_order=args.in_order,
        output=args.output,
    )
    if args.json:
        legend = {"player": grown.player, "notes": grown.notes}
        output.say_json({"tree": asdict(grown.root), "seconds": grown.seconds} | legend)
    elif args.output:
        output.say(f"Wrote {args.output}: {grown.summary()}")
    else:
        output.say(grown.text().rstrip())
    return Exit.DONE
