"""`solworld tree`."""

from argparse import ArgumentParser, Namespace
from pathlib import Path

from attrs import asdict

from solworld.analysis.games.tree_formats import summary
from solworld.analysis.games.trees import MOST_WORLDS, Tree, tree
from solworld.cli import flags, output
from solworld.cli.output import Exit
from solworld.dsl.hints import fail, quoted
from solworld.support.files import write_by_rename

_WRITERS = {".svg": Tree.svg, ".dot": Tree.dot, ".gv": Tree.dot, ".txt": Tree.text}


def add_arguments(parser: ArgumentParser) -> None:
    flags.add_position(parser)
    add = parser.add_argument
    add("--output", metavar="FILE", type=Path, help="a .svg, .dot or .txt file to write")
    add("--no-cut-offs", action="store_true", help="search every branch, as minimax does")
    add("--nodes", metavar="N", type=flags.whole(1), help=f"the most worlds ({MOST_WORLDS:,})")
    flags.add_budget(parser, without=["--time", "--nodes", "--memory"])


def run(args: Namespace) -> int:
    suffix = args.output.suffix.lower() if args.output else ".txt"
    if suffix not in _WRITERS:
        message = f"--output {quoted(str(args.output))} names no format that a tree has"
        fail(message, None, "end the name in .svg, .dot or .txt")
    grown = tree(
        flags.position_from(args),
        args.depth,
        max_time_ahead=args.max_time_ahead,
        cut_offs=not args.no_cut_offs,
        boards=args.json or suffix != ".txt",
        nodes=args.nodes,
    )
    if args.output:
        write_by_rename(args.output, _WRITERS[suffix](grown))
    if args.json:
        output.say_json({"tree": asdict(grown.root), "seconds": grown.seconds})
    elif args.output:
        output.say(f"Wrote {args.output}: {summary(grown.root, grown.is_puzzle)}")
    else:
        output.say(grown.text().rstrip())
    return Exit.DONE
