"""Starting a play from flags or from a file, and keeping it in one."""

import os
from argparse import Namespace
from collections.abc import Mapping
from pathlib import Path
from typing import Any

from attrs import evolve, frozen

from solworld.cli import flags, output
from solworld.core.budgets import budget_for
from solworld.core.node import Node
from solworld.core.position import Position, inside
from solworld.dsl.finding import identity
from solworld.dsl.hints import fail
from solworld.formats.loading import holds_chess, read_position_file
from solworld.formats.origin import Origin
from solworld.interpreter.search.budget import Budget
from solworld.storage.records import Entry, is_record, may_replace, read_record, record_text
from solworld.support.files import Destination

_SET_BY_A_RECORD = ("set", "picture", "level", "fen", "pgn", "start")


@frozen
class Opening:
    position: Position
    origin: Origin
    seats: Mapping[str, Entry]  # those that were saved
    bounds: Mapping[str, Any]  # the budget flags, as the API's functions take them

    @property
    def budget(self) -> Budget:
        return budget_for(inside(self.position).world, **self.bounds)


def open_play(args: Namespace) -> Opening:
    if args.resume:
        return _resume(args)
    if args.world is None and (args.fen or args.pgn):
        args = Namespace(**vars(args) | {"world": "chess"})
    if args.world is None:
        fail("no world was given", None, "try `solworld play tictactoe`, or see `solworld worlds`")
    position = flags.position_from(args)
    return Opening(position, _without_chess_files(args), {}, flags.budget_keywords(args))


def _without_chess_files(args: Namespace) -> Origin:
    """A record lists every move itself, so of a PGN file it keeps only the first position."""
    origin = flags.origin_from(args)
    if not (args.pgn or (args.picture and holds_chess(read_position_file(args.picture)))):
        return origin
    from solworld.formats.chess.boards import fen_of

    first = inside(evolve(origin, starts=()).load(args.engine, args.pgn)).lineage()[0]
    return evolve(origin, picture=None, level=None, fen=fen_of(first))


def _resume(args: Namespace) -> Opening:
    source = read_position_file(args.resume)
    if not is_record(source) and _is_pgn(args.resume):
        changes = {"resume": None, "pgn": args.resume, "world": args.world or "chess"}
        return open_play(Namespace(**vars(args) | changes))
    for name in _SET_BY_A_RECORD:
        if getattr(args, name) not in (None, []):
            fail(f"--{name} cannot go with --resume", None, "the record sets the position")
    record = read_record(source)
    origin = evolve(record.origin, world=args.world or record.origin.world)
    if not args.world and os.path.isabs(origin.world) and not os.path.isfile(origin.world):
        hint = f"if it has moved, name it: `solworld play WORLD --resume {args.resume}`"
        fail(f"the world of this play, {origin.world}, is no longer there", None, hint)
    position, change = evolve(record, origin=origin).resume(args.engine)
    for warning in filter(None, [*inside(position).world.warnings, change]):
        output.report_diagnostic(warning)
    if args.heuristics:
        node, origin = inside(position), evolve(origin, heuristics=args.heuristics)
        position = Position(node.under(inside(origin.load(args.engine)).rules))
    bounds = flags.budget_keywords(args)
    if all(bound is None for name, bound in bounds.items() if name != "memory"):
        bounds |= record.bounds
    return Opening(flags.after_moves(position, args), origin, record.seats, bounds)


class Scribe:
    """Writes a record, or PGN if the file's name ends so."""

    def __init__(self, opening: Opening, seats: Mapping[str, str], resumed: Path | None) -> None:
        self._origin, self._bounds, self._seats = opening.origin, opening.bounds, seats
        self._resumed = resumed and identity(str(resumed))
        self._written: set[str] = set()
        self._files: dict[str, Destination] = {}

    def save(self, node: Node, path: Path) -> None:
        if _is_pgn(path):
            from solworld.formats.chess.pgn import pgn_text

            text = pgn_text(node, self._seats)
        else:
            text = record_text(self._origin, self._seats, self._bounds, node, path)
        real = identity(str(path))
        if real not in self._written:
            _check_replaceable(path)
        self._files.setdefault(real, Destination(path, lambda held: real == self._resumed))
        self._files[real].write(text)
        self._written.add(real)


def _check_replaceable(path: Path) -> None:
    if _is_pgn(path):
        from solworld.formats.chess.pgn import may_replace as may_replace_pgn

        is_free = may_replace_pgn(path)
    else:
        is_free = may_replace(path)
    if not is_free:
        message = f"{path} exists and is not a play that solworld saved"
        fail(message, None, "choose another name, or delete that file first")


def _is_pgn(path: Path) -> bool:
    return path.suffix.lower() == ".pgn"
