"""`solworld uci`."""

import sys
from argparse import ArgumentParser, Namespace
from pathlib import Path

from solworld.cli import output
from solworld.cli.output import Exit
from solworld.core.node import Node
from solworld.core.position import inside
from solworld.dsl.loading import shipped_worlds
from solworld.formats.loading import ENGINES, load
from solworld.uci.engine import Engine


def add_arguments(parser: ArgumentParser) -> None:
    add = parser.add_argument
    add("world", metavar="WORLD", nargs="?", help="a chess world (default: chess-strong)")
    add_loading(parser)


def add_loading(parser: ArgumentParser) -> None:
    """For a command whose positions come from elsewhere than its flags."""
    add = parser.add_argument
    add("--heuristics", metavar="FILE", type=Path, help="heuristics in place of the world's")
    add("--engine", choices=ENGINES, default="native", help="the results are the same")


def start_of(world: str | Path, args: Namespace) -> Node:
    start = inside(load(Path(world), heuristics=args.heuristics, engine=args.engine))
    for warning in start.warnings:
        output.report_diagnostic(warning)
    return start


def run(args: Namespace) -> int:
    world = shipped_worlds()["chess-strong"] if args.world is None else args.world
    Engine(start_of(world, args), output.say).serve(sys.stdin)
    return Exit.DONE
