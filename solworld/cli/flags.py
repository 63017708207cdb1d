"""The flags that commands share, and what they mean."""

import math
import os
from argparse import ArgumentParser, ArgumentTypeError, Namespace
from collections.abc import Callable, Sequence
from pathlib import Path
from typing import Any

from attrs import evolve

from solworld.cli import output
from solworld.core.budgets import budget_for
from solworld.core.position import Position, inside, player_named
from solworld.core.scrambling import is_count
from solworld.dsl.decoding import tidy
from solworld.dsl.finding import shipped_worlds
from solworld.dsl.hints import fail, quoted
from solworld.dsl.model.types import WHOLE_MAX
from solworld.dsl.source import Source, Span
from solworld.formats.loading import ENGINES
from solworld.formats.origin import Origin
from solworld.interpreter.search.budget import Budget


def whole(least: int = 0) -> Callable[[str], int]:
    """An argparse `type`."""

    def read(text: str) -> int:
        try:
            number = int(text)
        except ValueError:
            number = least - 1
        if number > WHOLE_MAX:
            raise ArgumentTypeError(f"{quoted(text)} is too large")
        if number < least:
            raise ArgumentTypeError(f"{quoted(text)} is not a whole number from {least} up")
        return number

    return read


def decimal(text: str) -> float:
    """An argparse `type`: a finite number from 0 up."""
    try:
        number = float(text)
    except ValueError:
        number = math.nan
    if not 0 <= number < math.inf:
        raise ArgumentTypeError(f"{quoted(text)} is not a number from 0 up, such as 0.5")
    return number


def add_position(parser: ArgumentParser, optional_world: bool = False) -> None:
    """WORLD, the flags that set a position, `--heuristics`, `--engine` and `--json`."""
    parser.add_argument(
        "world",
        metavar="WORLD",
        nargs="?" if optional_world else None,
        help="a .sol file, or a shipped world's name",
    )
    add = parser.add_argument_group("position, applied in this order").add_argument
    add("--set", metavar="NAME=VALUE", action="append", default=[], help="override a constant")
    add("--picture", metavar="FILE", type=Path, help="a picture or level, in place of the world's")
    add("--fen", metavar="FEN", help="a chess position")
    add("--pgn", metavar="FILE", type=Path, help="a chess game, whose moves are made")
    add("--level", metavar="N", type=whole(), help="which level, position or game of the file")
    add("--start", metavar="EFFECTS", action="append", default=[], help="run after the world's own")
    add("--scramble", metavar="MOVES|N", help="start after these moves, or N random ones")
    parser.set_defaults(spare_seed=int.from_bytes(os.urandom(3)))  # one for every loading
    add("--moves", metavar="MOVES", action="append", default=[], help='such as "e2e4 e7e5"')
    add = parser.add_argument
    add("--heuristics", metavar="FILE", type=Path, help="heuristics in place of the world's")
    add("--engine", choices=ENGINES, default="native", help="the results are the same")
    add_json(parser)


def add_json(parser: ArgumentParser) -> None:
    parser.add_argument("--json", action="store_true", help="print one JSON object")


def add_seed(parser: ArgumentParser) -> None:
    """For a command with no other luck than a scramble's."""
    parser.add_argument("--seed", metavar="N", type=int, help="of a random --scramble")


def add_viewer(parser: ArgumentParser) -> None:
    parser.add_argument("--as", dest="viewer", metavar="PLAYER", help="only what that player sees")


def viewer_from(args: Namespace, position: Position) -> int | None:
    return None if args.viewer is None else player_named(tidy(args.viewer), position.players)


def add_budget(parser: ArgumentParser, without: Sequence[str] = ()) -> None:
    """The budget flags and `--seed`, but for those that the command defines itself."""
    group = parser.add_argument_group("budget")
    for flag, metavar, type_, help_ in [
        ("--max-time-ahead", "N", whole(1), "how many moves ahead to look at a time"),
        ("--depth", "N", whole(), "the most moves to look ahead"),
        ("--time", "SECONDS", decimal, "the most time for a search"),
        ("--nodes", "N", whole(), "the most positions for a search"),
        ("--memory", "MB", whole(1), "the most memory for a search"),
        ("--seed", "N", int, "with a depth or node budget, the same seed gives the same output"),
    ]:
        if flag not in without:
            group.add_argument(flag, metavar=metavar, type=type_, help=help_)


def position_from(args: Namespace, warn: bool = True) -> Position:
    """Loads the world, prints its warnings on standard error, and makes the moves."""
    position = origin_from(args).load(args.engine, args.pgn)
    for warning in inside(position).warnings if warn else ():
        output.report_diagnostic(warning)
    local = f"{args.world}.sol"
    if warn and args.world in shipped_worlds() and os.path.isfile(local):
        output.note(f"note: this is the shipped {args.world}; for the file here, write {local}")
    if warn and inside(position).machine.engine != args.engine:
        output.note("note: llvmlite is missing, so this runs on the much slower Python engine")
    if warn and args.scramble and is_count(args.scramble) and getattr(args, "seed", None) is None:
        output.note(f"note: to get this scramble again, add --seed {args.spare_seed}")
    return after_moves(position, args)


def origin_from(args: Namespace) -> Origin:
    settings, starts = tuple(map(_setting, args.set)), tuple(args.start)
    origin = Origin(
        args.world, settings, args.picture, args.level, args.fen, starts, args.heuristics
    )
    if args.scramble is None:
        return origin
    seed = getattr(args, "seed", None)
    return evolve(origin, scramble=args.scramble, seed=args.spare_seed if seed is None else seed)


def after_moves(position: Position, args: Namespace) -> Position:
    node = inside(position)
    for text in map(tidy, args.moves):
        node = node.read_line(text, Span(Source("--moves", text), 0, len(text)))
    return Position(node)


def budget_from(args: Namespace, position: Position) -> Budget:
    """The flags, over the world's `option`s."""
    return budget_for(inside(position).world, **budget_keywords(args))


def budget_keywords(args: Namespace) -> dict[str, Any]:
    """The flags, as the API's functions take them."""
    names = ("depth", "max_time_ahead", "time", "nodes", "memory")
    return {name: getattr(args, name, None) for name in names}


def _setting(text: str) -> tuple[str, str]:
    name, _, value = text.partition("=")
    if not (name.strip() and value.strip()):
        fail(f"--set {quoted(text)} is not NAME=VALUE", None, "write it as in `--set disks=8`")
    return name, value
