"""`solworld tree`."""

from argparse import ArgumentParser, Namespace
from pathlib import Path

from attrs import asdict

from solworld.analysis.games.tree_formats import is_a_drawn_tree
from solworld.analysis.games.trees import MOST_WORLDS, Tree, tree
from solworld.cli import flags, output
from solworld.cli.output import Exit
from solworld.dsl.decoding import tidy
from solworld.dsl.hints import fail, quoted
from solworld.support.files import Destination

_WRITERS = {".svg": Tree.svg, ".dot": Tree.dot, ".gv": Tree.dot, ".txt": Tree.text}


def add_arguments(parser: ArgumentParser) -> None:
    flags.add_position(parser)
    add = parser.add_argument
    add("--output", metavar="FILE", type=Path, help="a .svg, .dot or .txt file to write")
    add("--no-cut-offs", action="store_true", help="search every branch, as minimax does")
    add("--nodes", metavar="N", type=flags.whole(1), help=f"the most worlds ({MOST_WORLDS:,})")
    flags.add_viewer(parser)
    flags.add_budget(parser, without=["--time", "--nodes", "--memory"])


def run(args: Namespace) -> int:
    suffix = args.output.suffix.lower() if args.output else ".txt"
    if suffix not in _WRITERS:
        message = f"--output {quoted(str(args.output))} names no format that a tree has"
        fail(message, None, "end the name in .svg, .dot or .txt")
    destination = Destination(args.output, is_a_drawn_tree) if args.output else None
    grown = tree(
        flags.position_from(args),
        args.depth,
        max_time_ahead=args.max_time_ahead,
        cut_offs=not args.no_cut_offs,
        boards=args.json or suffix != ".txt",
        nodes=args.nodes,
        viewer=args.viewer and tidy(args.viewer),
    )
    if destination:
        destination.write(_WRITERS[suffix](grown))
    if args.json:
        legend = {"player": grown.player, "notes": grown.notes}
        output.say_json({"tree": asdict(grown.root), "seconds": grown.seconds} | legend)
    elif args.output:
        output.say(f"Wrote {args.output}: {grown.summary()}")
    else:
        output.say(grown.text().rstrip())
    return Exit.DONE
