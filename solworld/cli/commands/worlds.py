"""`solworld worlds`."""

from argparse import ArgumentParser, Namespace
from pathlib import Path

from solworld.cli import flags, output
from solworld.cli.output import Exit
from solworld.dsl.decoding import read_source
from solworld.dsl.loading import shipped_worlds


def add_arguments(parser: ArgumentParser) -> None:
    flags.add_json(parser)


def run(args: Namespace) -> int:
    worlds = [
        {"name": name, "description": _description(path), "path": str(path)}
        for name, path in shipped_worlds().items()
    ]
    if args.json:
        output.say_json({"worlds": worlds})
    else:
        output.say_table(None, [(world["name"], world["description"]) for world in worlds])
    return Exit.DONE


def _description(path: Path) -> str:
    """The comment on the first line."""
    line = read_source(path).text.partition("\n")[0]
    return line.lstrip("# ") if line.startswith("#") else ""
