"""Sokoban levels in XSB, and solutions in LURD."""

import os
import re
from collections.abc import Sequence

from solworld.dsl.hints import fail
from solworld.dsl.limits import MAX_OBJECTS
from solworld.dsl.loading import PictureRows
from solworld.dsl.model.types import DIRECTION, ObjectOf
from solworld.dsl.model.world import World
from solworld.dsl.source import Source, Span
from solworld.formats.text import choose, lines_of, part_of

# Other spellings of floor, keeper and box, which survive mail programs that eat spaces.
_STANDARD = str.maketrans("-_pPbB", "  @+$*")
_FOREIGN = re.compile(r"[^-_ #@+$*.pPbB0-9|]|[0-9]{8}|[0-9](?=\||$)")
_STARTS_AS_A_ROW = re.compile(r"[-_ \t0-9]*[#*B]")
_REPEAT = re.compile(r"([0-9]+)([^0-9])")
_FEWEST_ROWS = 3

_DIRECTIONS = {"l": "West", "u": "North", "r": "East", "d": "South"}
_MOVES = {letter: f"walk {direction}" for letter, direction in _DIRECTIONS.items()} | {
    letter.upper(): f"push {direction}" for letter, direction in _DIRECTIONS.items()
}


def recognises(source: Source) -> bool:
    return any(re.search("[@+pP$*]", _text_of(board)) for board in _boards(source))


def count(source: Source) -> int:
    return len(_boards(source))


def read(source: Source, level: int | None) -> PictureRows:
    board = choose(_boards(source), level, source, "level")
    indent = len(os.path.commonprefix([re.split(r"\S", line.text)[0] for line in board]))
    board = [Span(source, line.start + indent, line.end) for line in board]
    for line in board:
        _check_row(line)
    text = _text_of(board)
    if sum(int(repeat[1]) for repeat in _REPEAT.finditer(text)) > MAX_OBJECTS:
        fail("this level is too large", board[0], f"a grid has at most {MAX_OBJECTS:,} squares")
    text = _REPEAT.sub(lambda repeat: repeat[2] * int(repeat[1]), text).translate(_STANDARD)
    if (keepers := text.count("@") + text.count("+")) != 1:
        fail(
            f"this level has {keepers or 'no'} keepers",
            board[0],
            "a level has exactly one `@`, or `+` if the keeper stands on a store",
        )
    rows = [row.rstrip() for row in re.split(r"[|\n]", text) if row]
    margin = min(len(row) - len(row.lstrip()) for row in rows if row)
    return PictureRows(source.name, tuple(row[margin:] for row in rows))


def _text_of(board: Sequence[Span]) -> str:
    return "\n".join(line.text for line in board)


def _boards(source: Source) -> list[list[Span]]:
    """The runs of rows. Whatever else the file holds is titles, comments and solutions."""
    lines = lines_of(source)
    is_row = [False, *(_is_row(line.text) for line in lines), False]
    runs: list[list[Span]] = [[]]
    for line, before, here, after in zip(lines, is_row, is_row[1:], is_row[2:], strict=False):
        # A damaged row must be reported, not taken for a title that cuts its level in two.
        if here or (before and after and _is_damaged_row(line.text)):
            runs[-1].append(line)
        elif runs[-1]:
            runs.append([])
    return [run for run in runs if len(run) + _text_of(run).count("|") >= _FEWEST_ROWS]


def _is_row(text: str) -> bool:
    if "#" not in text:
        return bool(text.strip("-_ \t")) and not text.strip("-_ \t*$.@+")
    if not _FOREIGN.search(text.lstrip()):
        return True
    return bool(_STARTS_AS_A_ROW.match(text)) and text.endswith("#")


def _is_damaged_row(text: str) -> bool:
    return text.count("#") > 1 and not text.lstrip().startswith(";")


def _check_row(line: Span) -> None:
    if not (foreign := _FOREIGN.search(line.text)):
        return
    place = part_of(line, foreign)
    if foreign[0] == "\t":
        fail("a tab in a level could be any number of squares", place, "use spaces, or `-`")
    fail(
        f"{foreign[0]!r} is not a Sokoban square",
        place,
        "use # wall, @ keeper, $ box, . store, * box on store, + keeper on store, space or - floor",
    )


def to_lurd(moves: Sequence[str]) -> str | None:
    """The moves as one letter each, a capital for a push; None if they are not Sokoban's."""
    letters = {move: letter for letter, move in _MOVES.items()}
    if not moves or not all(move in letters for move in moves):
        return None
    return "".join(letters[move] for move in moves)


def split_lurd(text: str, world: World) -> list[str] | None:
    """The letters of a text in LURD, if it is one and the world has only Sokoban's moves."""
    letters = list("".join(text.split()))
    if not letters or not all(letter in _MOVES for letter in letters):
        return None
    return letters if is_sokoban(world) else None


def is_sokoban(world: World) -> bool:
    shapes = {(a.name, *(p.variable.type for p in a.parameters)) for a in world.actions}
    return shapes == {(name, ObjectOf(DIRECTION)) for name in ("walk", "push")}


def from_lurd(text: str, world: World) -> str:
    """The direction for one letter, whose case many programs get wrong; any other text as it is."""
    return _DIRECTIONS.get(text.strip().lower(), text) if split_lurd(text, world) else text
