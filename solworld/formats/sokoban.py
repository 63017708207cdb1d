"""A Sokoban level, from its rows as an XSB or SLC file gives them."""

import os
import re
from collections.abc import Sequence
from typing import NamedTuple

from solworld.dsl.hints import fail
from solworld.dsl.limits import MAX_OBJECTS
from solworld.dsl.loading import PictureRows
from solworld.dsl.source import Span
from solworld.formats.run_lengths import RunLengthError, expanded
from solworld.formats.text import part_of

FOREIGN = re.compile(r"[^-_ #@+$*.pPbB0-9|()]")

# Other spellings of floor, keeper and box, which survive mail programs that eat spaces.
_STANDARD = str.maketrans("-_pPbB", "  @+$*")


class Line(NamedTuple):
    """One row, or several with `|` between them."""

    text: str
    place: Span


def picture_of(lines: Sequence[Line]) -> PictureRows:
    first = lines[0].place
    indent = _indent_of(lines)
    for line in lines:
        _check_squares(line, indent)
    rows = rows_of(lines)
    if (keepers := sum(row.count("@") + row.count("+") for row in rows)) != 1:
        fail(
            f"this level has {keepers or 'no'} keepers",
            first,
            "a level has exactly one `@`, or `+` if the keeper stands on a store",
        )
    filled = [at for at, row in enumerate(rows) if row]
    margin = min(len(row) - len(row.lstrip()) for row in rows if row)
    kept = rows[filled[0] : filled[-1] + 1]
    return PictureRows(first.source.name, tuple(row[margin:] for row in kept))


def rows_of(lines: Sequence[Line]) -> list[str]:
    """In the standard symbols, with no run lengths."""
    indent = _indent_of(lines)
    rows: list[str] = []
    room = 2 * MAX_OBJECTS  # for the squares, and a `|` after each
    for line in lines:
        try:
            text = expanded(line.text[indent:], room)
        except RunLengthError as error:
            hint = f"`3#2(-$)` is `###-$-$`, and a grid has at most {MAX_OBJECTS:,} squares"
            fail(f"this level {error}", line.place, hint)
        room -= len(text)
        rows += [row.rstrip() for row in text.removesuffix("|").translate(_STANDARD).split("|")]
    return rows


def _indent_of(lines: Sequence[Line]) -> int:
    indents = [re.split(r"\S", line.text)[0] for line in lines if line.text.strip()]
    return len(os.path.commonprefix(indents))


def _check_squares(line: Line, indent: int) -> None:
    foreign = FOREIGN.search(line.text, indent)
    if not foreign:
        return
    place = part_of(line.place, foreign) if line.place.text == line.text else line.place
    if foreign[0] == "\t":
        fail("a tab in a level could be any number of squares", place, "use spaces, or `-`")
    fail(
        f"{foreign[0]!r} is not a Sokoban square",
        place,
        "use # wall, @ keeper, $ box, . store, * box on store, + keeper on store, space or - floor",
    )
