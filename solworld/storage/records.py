"""Saved play: a text file with one `key: value` a line, under a versioned heading."""

import hashlib
import json
import os
import re
from bisect import bisect
from collections.abc import Iterator, Mapping, Sequence
from functools import lru_cache
from pathlib import Path

from attrs import frozen

from solworld.core.node import Node
from solworld.core.position import Position, inside
from solworld.core.rules import Rules
from solworld.core.scrambling import is_count
from solworld.dsl.decoding import tidy
from solworld.dsl.diagnostics import Diagnostic, InputError
from solworld.dsl.finding import shipped_worlds
from solworld.dsl.hints import fail, listing, quoted, suggest, warning
from solworld.dsl.source import Source, Span
from solworld.formats.origin import Origin
from solworld.interpreter.machine import Engine

VERSION = 1

_HEADING = re.compile(r"solworld\s+record\s+([0-9]{1,9})", re.IGNORECASE)
_SINGLE_KEYS = (
    *("world", "folder", "fingerprint", "picture", "level", "fen"),
    *("heuristics", "scramble", "seed"),
)
_REPEATED_KEYS = ("set", "start", "player", "budget", "move")
_BOUNDS = ("depth", "max-time-ahead", "time", "nodes")
_OUR_NOTE = "# Go on with: solworld play --resume FILE"


@frozen
class Entry:
    text: str
    span: Span


@frozen
class Note:
    """A `#` line of the user's."""

    after: int  # so many moves
    text: str


@frozen
class Record:
    origin: Origin
    fingerprint: Entry | None
    seats: Mapping[str, Entry]  # each player's agent
    bounds: Mapping[str, float]  # the budget, by the names of the API's keywords
    moves: tuple[Entry, ...]
    notes: tuple[Note, ...]
    seed: int | None  # from which the luck to come follows

    def resume(self, engine: Engine) -> tuple[Position, Diagnostic | None]:
        """The position reached, and a warning if the world is not the one that was saved."""
        node = inside(self.origin.load(engine))
        change = None
        if self.fingerprint and self.fingerprint.text.lower() != fingerprint_of(node.rules):
            message = f"the world {self.origin.world} has changed since this play was saved"
            hint = "every saved move is still legal, so play goes on under the new sentences"
            change = warning(message, self.fingerprint.span, hint)
        for number, move in enumerate(self.moves, 1):
            try:
                node = node.replay(move.text, move.span)
            except InputError:
                if change is None:
                    raise
                hint = "restore the world, or delete the record's moves from this one on"
                fail(f"{change.message}, and move {number} is no longer legal", move.span, hint)
        return Position(node), change


def fingerprint_of(rules: Rules) -> str:
    """Of the world's and the picture's texts, whatever their line ends and indentation."""
    picture = rules.checked.recipe.picture
    texts = [source.text.split() for source in rules.checked.sources]
    if isinstance(picture, Source):
        texts.append([line.rstrip() for line in picture.text.rstrip().split("\n")])
    elif picture:
        texts.append([" ".join(row) for row in picture.rows])
    return hashlib.sha256(json.dumps(texts).encode()).hexdigest()[:16]


# Writing.


def record_text(
    origin: Origin,
    seats: Mapping[str, str],
    bounds: Mapping[str, float | None],
    node: Node,
    path: Path,
    notes: Sequence[Note] = (),
    seed: int | None = None,
) -> str:
    """Files are named from the folder of `path`, so that they can move together with it."""
    lines = [f"solworld record {VERSION}", _OUR_NOTE]
    entries = [*_origin_entries(origin, node.rules, path.absolute().parent)]
    if seed is not None and node.world.traits.chance:
        entries.append(("seed", str(seed)))
    entries += [("player", f"{player}={spec}") for player, spec in seats.items()]
    for name in _BOUNDS:
        if (bound := bounds.get(name.replace("-", "_"))) is not None:
            entries.append(("budget", f"{name}={bound}"))
    lines += [f"{key}: {_spelled(value)}" for key, value in entries]
    moves, written = [*map(_move_line, node.line)], 0
    for note in notes:
        lines += [*moves[written : note.after], note.text]
        written = note.after
    return "\n".join([*lines, *moves[written:], ""])


@lru_cache(maxsize=2**14)  # every move is written again after each one
def _move_line(move: str) -> str:
    return f"move: {_spelled(move)}"


def _origin_entries(origin: Origin, rules: Rules, folder: Path) -> Iterator[tuple[str, str]]:
    main = rules.checked.recipe.source.name
    is_shipped = Path(main) in shipped_worlds().values()
    yield "world", Path(main).stem if is_shipped else _relative(Path(main), folder)
    if not is_shipped or origin.picture or origin.heuristics:
        yield "folder", os.path.realpath(folder)
    yield "fingerprint", fingerprint_of(rules)
    yield from (("set", f"{name}={value}") for name, value in origin.settings)
    for key, path in [("picture", origin.picture), ("heuristics", origin.heuristics)]:
        if path:
            yield key, _relative(path, folder)
    for key, value in [("level", origin.level), ("fen", origin.fen), ("scramble", origin.scramble)]:
        if value is not None:
            yield key, str(value)
    yield from (("start", effects) for effects in origin.starts)


def _relative(path: Path, folder: Path) -> str:
    try:
        near = Path(os.path.relpath(path.absolute().parent.resolve() / path.name, folder.resolve()))
    except ValueError:  # on another drive
        return path.absolute().as_posix()
    return f"./{near.as_posix()}"


def _spelled(value: str) -> str:
    """In JSON's quotes, if reading the line back would alter it."""
    is_plain = value.isprintable() and value == tidy(value).strip() and value[:1] not in '"'
    return value if is_plain else json.dumps(value)


# Reading.


def is_record(source: Source) -> bool:
    first = next(_lines(source), None)
    return first is not None and _HEADING.fullmatch(first.text) is not None


def read_record(source: Source) -> Record:
    entries = _entries(source)
    if not entries["world"]:
        fail("this record names no world", Span(source, 0, 0), "add a line such as `world: chess`")
    single = {key: next(iter(entries[key]), None) for key in _SINGLE_KEYS}
    folders = [Path(source.name).parent, *(Path(entry.text) for entry in entries["folder"])]
    world = entries["world"][0]
    picture, level, fen, heuristics = map(single.get, ("picture", "level", "fen", "heuristics"))
    origin = Origin(
        str(_located(world, folders)) if re.search(r"[/\\]", world.text) else world.text,
        tuple((name, value.text) for name, value in map(_pair, entries["set"])),
        _located(picture, folders) if picture else None,
        _whole(level) if level else None,
        fen.text if fen else None,
        tuple(entry.text for entry in entries["start"]),
        _located(heuristics, folders) if heuristics else None,
        next(map(_scramble, entries["scramble"]), None),
    )
    seats = dict(map(_pair, entries["player"]))
    bounds = dict(map(_bound, entries["budget"]))
    moves = tuple(entries["move"])
    notes, seed = tuple(_notes(source, moves)), next(map(_seed, entries["seed"]), None)
    return Record(origin, single["fingerprint"], seats, bounds, moves, notes, seed)


def _notes(source: Source, moves: Sequence[Entry]) -> Iterator[Note]:
    starts = [move.span.start for move in moves]
    for line in re.finditer(r"^[ \t]*(#.*)", source.text, re.MULTILINE):
        if line[1].rstrip() != _OUR_NOTE:
            yield Note(bisect(starts, line.start()), line[1].rstrip())


def _lines(source: Source) -> Iterator[Span]:
    for line in re.finditer(r"\S(?:.*\S)?", source.text):
        if not line[0].startswith("#"):
            yield Span(source, *line.span())


def _entries(source: Source) -> dict[str, list[Entry]]:
    lines = _lines(source)
    first = next(lines, Span(source, 0, 0))
    heading = _HEADING.fullmatch(first.text)
    if not heading:
        hint = f"a record starts with `solworld record {VERSION}`; `play --record FILE` writes one"
        fail("this is not a saved play", first, hint)
    if int(heading[1]) != VERSION:
        message = f"this record is of version {heading[1]}, and this solworld reads {VERSION}"
        fail(message, first, "upgrade solworld")
    entries: dict[str, list[Entry]] = {key: [] for key in _SINGLE_KEYS + _REPEATED_KEYS}
    for line in lines:
        written, colon, value = line.text.partition(":")
        key, value = written.strip().lower(), value.lstrip()
        if not colon or not value:
            fail("this line is not `key: value`", line, "the record may be cut short; mend it")
        if key not in entries:
            hint = suggest(key, entries, f"the keys are {listing(entries)}")
            fail(f"a record has no key {quoted(key)}", line, hint)
        if key in _SINGLE_KEYS and entries[key]:
            fail(f"`{key}` is given twice", line, "keep one")
        entries[key].append(_entry(Span(source, line.end - len(value), line.end)))
    return entries


def _entry(span: Span) -> Entry:
    if not span.text.startswith('"'):
        return Entry(span.text, span)
    try:
        return Entry(json.loads(span.text), span)
    except ValueError:
        fail("this quoted value cannot be read", span, "it must be a JSON string")


def _pair(entry: Entry) -> tuple[str, Entry]:
    name, _, value = (part.strip() for part in entry.text.partition("="))
    if not (name and value):
        fail("this is not NAME=VALUE", entry.span, "as in `set: disks=8` or `player: X=human`")
    return name, Entry(value, entry.span)


def _bound(entry: Entry) -> tuple[str, float]:
    name, value = _pair(entry)
    if name not in _BOUNDS:
        fail(f"there is no budget {quoted(name)}", entry.span, f"they are {listing(_BOUNDS)}")
    if name != "time":
        return name.replace("-", "_"), _whole(value)
    if not re.fullmatch(r"[0-9]{1,18}(\.[0-9]+)?(e-[0-9]+)?", value.text):
        fail("this is not a number of seconds", entry.span, "as in `budget: time=0.5`")
    return name, float(value.text)


def _scramble(entry: Entry) -> str:
    if is_count(entry.text):
        fail("a record's scramble is moves, not a number", entry.span, "spell the moves in full")
    return entry.text


def _seed(entry: Entry) -> int:
    if not re.fullmatch(r"-?[0-9]{1,4000}", entry.text):
        fail("this is not a seed", entry.span, "write a whole number, as in `seed: 7`")
    return int(entry.text)


def _whole(entry: Entry) -> int:
    if not re.fullmatch(r"[0-9]{1,19}", entry.text):
        fail("this is not a whole number", entry.span, "write digits alone, as in `3`")
    return int(entry.text)


def _located(entry: Entry, folders: list[Path]) -> Path:
    """Looks from where the record is, then from where it was saved."""
    paths = [folder / entry.text.replace("\\", "/") for folder in folders]
    return next((path for path in paths if os.path.isfile(path)), paths[0]).absolute()
