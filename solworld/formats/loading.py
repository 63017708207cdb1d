"""From a path, a name or a text to a starting position."""

import os
from collections.abc import Mapping, Sequence
from functools import lru_cache
from typing import TypeAlias

from solworld.core.node import Node
from solworld.core.position import Position
from solworld.core.scrambling import scrambled
from solworld.dsl import cache
from solworld.dsl.decoding import read_source
from solworld.dsl.hints import fail
from solworld.dsl.loading import Checked, PictureRows, find_world, load_world
from solworld.dsl.source import Source
from solworld.formats.notations import rules_for
from solworld.interpreter.machine import Engine

File: TypeAlias = str | os.PathLike[str]

ENGINES = ("native", "python")


def load(
    world: File | None = None,
    *,
    text: str | None = None,
    set: Mapping[str, object] | None = None,
    picture: File | Source | None = None,
    level: int | None = None,
    fen: str | None = None,
    pgn: File | None = None,
    start: str | Sequence[str] = (),
    scramble: str | int | None = None,
    seed: int | None = None,
    heuristics: File | None = None,
    engine: Engine = "native",
) -> Position:
    """The starting position of a world: a path, a shipped world's name, or the sentences `text`.

    The other arguments are the command line's flags. `picture`, `pgn` and `heuristics` are
    paths, or the text itself if it holds a line end. Raises `InputError` with every error found.

    >>> solworld.load("hanoi", set={"disks": 3}).ask("Disk size")
    3
    """
    if engine not in ENGINES:
        fail(f"there is no engine `{engine}`", None, "the engines are `native` and `python`")
    source = _main_source(world, text)
    file = _position_file(picture, pgn)
    is_chess = fen is not None or pgn is not None or (file is not None and holds_chess(file))
    checked = _check(
        source,
        {name: _setting_text(value) for name, value in (set or {}).items()},
        None if is_chess else file,
        None if is_chess else level,
        [Source("<start>", effects) for effects in ([start] if isinstance(start, str) else start)],
        None if heuristics is None else file_or_text(heuristics, "<heuristics>"),
    )
    rules = rules_for(checked, engine)
    node = Node(rules, rules.machine.start)
    if is_chess:
        from solworld.formats.chess.loading import set_up

        node = set_up(node, fen=fen, file=file, level=level)
    return Position(node if scramble is None else scrambled(node, scramble, seed))


@lru_cache(maxsize=1)  # for a file of many levels
def holds_chess(file: Source) -> bool:
    """Whether a file given as a picture is FEN, EPD or PGN."""
    from solworld.formats.chess import loading

    return loading.holds_chess(file)


def _position_file(picture: File | Source | None, pgn: File | None) -> Source | None:
    if pgn is None:
        return None if picture is None else file_or_text(picture, "<picture>")
    if picture is not None:
        fail("a picture and a PGN both give the position", None, "keep one of them")
    return file_or_text(pgn, "<pgn>")


def file_or_text(given: File | Source, name: str) -> Source:
    if isinstance(given, Source):
        return given
    if isinstance(given, str) and "\n" in given:
        return Source(name, given)
    return read_source(os.fspath(given))


def _main_source(world: File | None, text: str | None) -> Source:
    if text is not None:
        return Source("<text>" if world is None else os.fspath(world), text)
    if world is None:
        fail("no world was given", None, "pass a path, a shipped world's name, or `text=`")
    if isinstance(world, str) and "\n" in world:
        return Source("<text>", world)
    return read_source(find_world(os.fspath(world)))


def _setting_text(value: object) -> str:
    if isinstance(value, bool):
        return "yes" if value else "no"
    return str(value)


def _check(
    source: Source,
    settings: Mapping[str, str],
    picture: Source | None,
    level: int | None,
    starts: Sequence[Source],
    heuristics: Source | None,
) -> Checked:
    def check_with(rows: Source | PictureRows | None) -> Checked:
        return load_world(
            source,
            settings=settings,
            picture=rows,
            starts=starts,
            heuristics=heuristics,
            cache=cache,
        )

    if picture is None:
        if level is not None:
            fail("a level needs a file to be taken from", None, "add `--picture FILE`")
        return check_with(None)
    from solworld.formats.levels import load_with_level

    return load_with_level(check_with, picture, level, is_placed=bool(starts))
