"""`solworld new`."""

import os
import shlex
from argparse import ArgumentParser, Namespace
from pathlib import Path

from solworld.cli import flags, output
from solworld.cli.output import Exit
from solworld.dsl.decoding import read_source
from solworld.dsl.hints import fail
from solworld.dsl.loading import find_world
from solworld.support.files import Destination


def add_arguments(parser: ArgumentParser) -> None:
    parser.add_argument("world", metavar="WORLD", help="see `solworld worlds`")
    parser.add_argument("file", metavar="FILE", type=Path, help="the copy, which must not exist")
    flags.add_json(parser)


def run(args: Namespace) -> int:
    original = find_world(args.world)
    path = args.file / original.name if os.path.isdir(args.file) else args.file
    if os.path.lexists(path):
        fail(f"{path} already exists", None, "choose another name, or delete that file first")
    Destination(path).write(read_source(original).text)
    if args.json:
        output.say_json({"path": str(path)})
    else:
        output.say(f"Wrote {path}. Edit it, then try: solworld play {shlex.quote(str(path))}")
    return Exit.DONE
