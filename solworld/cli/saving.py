"""Starting a play from flags or from a file, and keeping it in one."""

import os
from argparse import Namespace
from collections.abc import Iterator, Mapping
from contextlib import contextmanager, nullcontext
from functools import partial
from pathlib import Path
from typing import Any

from attrs import evolve, field, frozen

from solworld.cli import flags, output
from solworld.core.budgets import budget_for
from solworld.core.node import Node
from solworld.core.position import Position, inside
from solworld.dsl.decoding import decode, read_source
from solworld.dsl.diagnostics import InputError
from solworld.dsl.finding import identity
from solworld.dsl.hints import fail
from solworld.dsl.source import Source
from solworld.formats.loading import holds_chess
from solworld.formats.origin import Origin
from solworld.interpreter.search.budget import Budget
from solworld.storage.records import Entry, Note, is_record, read_record, record_text
from solworld.support.files import Destination, locked

_SET_BY_A_RECORD = ("set", "picture", "level", "fen", "pgn", "start", "scramble")
_TAGS_OF_AN_ENDING = ("Result", "Termination", "PlyCount", "CurrentPosition")


@frozen
class Opening:
    position: Position
    origin: Origin
    seats: Mapping[str, Entry]  # those that were saved
    bounds: Mapping[str, Any]  # the budget flags, as the API's functions take them
    seed: int | None  # a world with chance always has one, so that its record can give it
    resumed: Source | None = None
    notes: tuple[Note, ...] = ()  # of a resumed record
    tags: Mapping[str, str] = field(factory=dict)  # of a resumed PGN game
    has_more_moves: bool = False  # than the file that was resumed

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
    origin, seed = _without_chess_files(args), _seed(position, args.seed)
    origin = origin.with_scramble_spelled(args.engine)
    return Opening(position, origin, {}, flags.budget_keywords(args), seed)


def _seed(position: Position, given: int | None) -> int | None:
    if given is None and inside(position).world.traits.chance:
        return int.from_bytes(os.urandom(4))
    return given


def _without_chess_files(args: Namespace) -> Origin:
    """A record lists every move itself, so of a PGN file it keeps only the first position."""
    origin = flags.origin_from(args)
    if not (args.pgn or (args.picture and holds_chess(read_source(args.picture)))):
        return origin
    from solworld.formats.chess.boards import fen_of

    first = inside(evolve(origin, starts=(), scramble=None).load(args.engine, args.pgn)).lineage()[
        0
    ]
    return evolve(origin, picture=None, level=None, fen=fen_of(first))


def _resume(args: Namespace) -> Opening:
    source = read_source(args.resume)
    if not is_record(source) and _is_pgn(args.resume):
        return _resume_pgn(args, source)
    for name in _SET_BY_A_RECORD:
        if getattr(args, name) not in (None, []):
            fail(f"--{name} cannot go with --resume", None, "the record sets the position")
    record = read_record(source)
    origin = evolve(record.origin, world=args.world or record.origin.world)
    if not args.world and os.path.isabs(origin.world) and not os.path.isfile(origin.world):
        hint = f"if it has moved, name it: `solworld play WORLD --resume {args.resume}`"
        fail(f"the world of this play, {origin.world}, is no longer there", None, hint)
    position, change = evolve(record, origin=origin).resume(args.engine)
    for warning in filter(None, [*inside(position).warnings, change]):
        output.report_diagnostic(warning)
    if args.heuristics:
        node, origin = inside(position), evolve(origin, heuristics=args.heuristics)
        position = Position(node.under(inside(origin.load(args.engine)).rules))
    bounds = flags.budget_keywords(args)
    if all(bound is None for name, bound in bounds.items() if name != "memory"):
        bounds |= record.bounds
    position = flags.after_moves(position, args)
    seed = _seed(position, record.seed if args.seed is None else args.seed)
    return Opening(position, origin, record.seats, bounds, seed, source, record.notes)


def _resume_pgn(args: Namespace, source: Source) -> Opening:
    from solworld.formats.chess.loading import chosen_game

    changes = {"resume": None, "pgn": args.resume, "world": args.world or "chess"}
    opening = open_play(Namespace(**vars(args) | changes))
    given = chosen_game(source, args.level).tag_values()
    tags = {name: value for name, value in given.items() if name not in ("SetUp", "FEN")}
    if tags.get("Result") not in ("1-0", "0-1", "1/2-1/2"):
        tags.pop("Result", None)
    return evolve(opening, resumed=source, tags=tags, has_more_moves=bool(args.moves))


class Scribe:
    """Writes a record, or PGN if the file's name ends so."""

    def __init__(self, opening: Opening, seats: Mapping[str, str]) -> None:
        self._opening, self._seats = opening, seats
        self._destinations: dict[str, Destination] = {}
        self._record: Path | None = None
        self._unsaved: Node | None = None

    @contextmanager
    def recording(self, path: Path | None) -> Iterator[None]:
        """Has the file to itself for the block, and fails afterwards if the file fell behind."""
        if path is None:
            yield
            return
        with locked(path):
            self._record = path
            self.save(inside(self._opening.position), path)
            yield
        if self._unsaved:
            hint = f'the whole play is: --moves "{", ".join(self._unsaved.line)}"'
            fail(f"{path} lacks the last moves, which could not be saved", None, hint)

    def keep(self, node: Node) -> None:
        """Brings the recording up to date. A disk that fills is told of once, and ends no game."""
        if self._record is None:
            return
        try:
            self.save(node, self._record)
        except InputError as error:
            if self._unsaved is None:
                output.report(error)
            self._unsaved = node
        else:
            self._unsaved = None

    def save(self, node: Node, path: Path) -> None:
        text, real = self._text(node, path), identity(str(path))
        if real not in self._destinations:
            self._require_not_read(real, path, node)
            self._destinations[real] = Destination(path, partial(self._is_resumed, path))
        is_held = self._record is not None and identity(str(self._record)) == real
        with nullcontext() if is_held else locked(path):
            self._destinations[real].write(text)

    def _text(self, node: Node, path: Path) -> str:
        opening = self._opening
        if not _is_pgn(path):
            return record_text(
                opening.origin, self._seats, opening.bounds, node, path, opening.notes, opening.seed
            )
        from solworld.formats.chess.pgn import pgn_text

        tags = dict(opening.tags)
        if node.line != inside(opening.position).line or opening.has_more_moves:
            for name in _TAGS_OF_AN_ENDING:
                tags.pop(name, None)
        return pgn_text(node, self._seats, tags)

    def _is_resumed(self, path: Path, held: bytes) -> bool:
        """Whether that is the play that was resumed, all of which the new file says too."""
        resumed = self._opening.resumed
        if resumed is None or identity(resumed.name) != identity(str(path)):
            return False
        try:
            if decode(resumed.name, held).text != resumed.text:
                return False
        except InputError:
            return False
        if not _is_pgn(path):
            return is_record(resumed)
        from solworld.formats.chess.pgn import is_bare_game_of_ours

        return is_bare_game_of_ours(resumed)

    def _require_not_read(self, real: str, path: Path, node: Node) -> None:
        origin = self._opening.origin
        names = [source.name for source in node.rules.checked.sources]
        if real in {identity(str(name)) for name in [*names, origin.picture] if name}:
            message = f"{path} is a file that this play needs, so it cannot hold the record"
            fail(message, None, "choose another name, such as game.txt")


def _is_pgn(path: Path) -> bool:
    return path.suffix.lower() == ".pgn"
