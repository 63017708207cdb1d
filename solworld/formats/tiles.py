"""Sliding-puzzle positions as lists of numbers: one to a line, or laid out as a board."""

import math
import re
from collections.abc import Sequence

from solworld.dsl.hints import fail
from solworld.dsl.loading import PictureRows
from solworld.dsl.source import Source, Span
from solworld.formats.text import lines_of, part_of

_NUMBER = re.compile(r"[0-9]+|_")
_ROW = re.compile(r"[\s\[({\"']*[0-9_][0-9_\s,;:.|\[\](){}\"']*")
_STARTS_AS_A_ROW = re.compile(r"\s*(?:[0-9_]+[\s,;|]+){3}")
_WORD = re.compile(r"[^\W\d_]{2}")
_COMMENT = re.compile(r"#|//")
# A shorter line is one row of a board. This is an eight puzzle with a number missing.
_FEWEST_ON_ONE_LINE = 8
_HINT = "list every tile once, row by row from the top left, with 0 for the gap"

# One position, not yet checked: for each row, the places of its numbers.
Listing = Sequence[Sequence[Span]]


def picture_of(rows: Listing) -> PictureRows:
    if len(rows) == 1:
        rows = _folded(rows[0])
    for row in rows:
        if len(row) != len(rows[0]):
            fail(
                f"this row has {len(row)} numbers, but the first has {len(rows[0])}", row[0], _HINT
            )
    places = [place for row in rows for place in row]
    # Some lists have no 0, and give the gap the number after the last tile's.
    gap = 0 if any(_value(place) == 0 for place in places) else len(places)
    seen: set[int] = set()
    for place in places:
        if (number := _value(place)) in seen:
            fail(f"{number} is in this position twice", place, _HINT)
        if number >= len(places) and number != gap:
            fail(f"a board of {len(places)} squares has no such tile", place, _HINT)
        seen.add(number)
    return PictureRows(
        places[0].source.name,
        tuple(tuple("_" if n == gap else str(n) for n in map(_value, row)) for row in rows),
    )


def _value(place: Span) -> int:
    digits = place.text.lstrip("0_")
    return int(digits[:18] or "0")  # a longer number is too large all the same


def listings_in(source: Source) -> list[Listing]:
    """A line of words, a lone number or a blank line ends a board."""
    listings: list[Listing] = []
    board: list[list[Span]] = []
    for line in [*lines_of(source), Span(source, 0, 0)]:
        numbers = _numbers(line, is_in_board=bool(board))
        is_whole = len(numbers) >= _FEWEST_ON_ONE_LINE
        if board and (is_whole or len(numbers) < 2):
            # A lone short line is a title or a count, as in `12.`
            listings += [board] if sum(map(len, board)) >= 4 else []
            board = []
        if is_whole:
            listings.append([numbers])
        elif len(numbers) > 1:
            board.append(numbers)
    return listings


def _numbers(line: Span, is_in_board: bool) -> list[Span]:
    text = _COMMENT.split(line.text, maxsplit=1)[0]
    numbers = [part_of(line, number) for number in _NUMBER.finditer(text)]
    if _ROW.fullmatch(text):
        return numbers
    # A damaged position must keep its level number, and be reported if it is chosen.
    is_row = _STARTS_AS_A_ROW.match(text) or (is_in_board and not _WORD.search(text))
    return numbers if is_row or len(numbers) >= _FEWEST_ON_ONE_LINE else []


def _folded(numbers: Sequence[Span]) -> list[Sequence[Span]]:
    """One line as a square board. One number too many is the position's own, at the front."""
    side = math.isqrt(len(numbers))
    if len(numbers) - side * side > 1:
        fail(f"{len(numbers)} numbers do not fill a square board", numbers[0], _HINT)
    tiles = numbers[-side * side :]
    return [tiles[start : start + side] for start in range(0, len(tiles), side)]
