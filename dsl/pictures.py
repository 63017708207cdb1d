"""Cuts a picture into rows of symbol spellings."""

import os
import re
from collections.abc import Callable, Collection, Sequence
from unicodedata import category

from attrs import field, frozen

from solworld.dsl.hints import fail
from solworld.dsl.limits import MAX_OBJECTS
from solworld.dsl.source import Source, Span

_WORD = re.compile(r"\S+")
_EMOJI_PARTS = re.compile("\u200d.|[\U0001f3fb-\U0001f3ff]")
_INNER_SPACE = re.compile(r"\S[ \t]+\S")


def _as_rows(rows: Sequence[Sequence[str]]) -> tuple[Sequence[str], ...]:
    return tuple(row if isinstance(row, str) else tuple(row) for row in rows)


@frozen
class PictureRows:
    """A picture that a program gives, top row first, already cut into symbols.

    A row is a sequence of spellings, so a `str` is read a character a square. `name` is what
    messages call the picture.
    """

    name: str
    rows: tuple[Sequence[str], ...] = field(converter=_as_rows, repr=False)


@frozen
class Drawing:
    """A picture's spellings, top row first, and where to find each in its source."""

    span: Span
    rows: Sequence[Sequence[str]]
    starts: Sequence[int]  # where each row's first square is
    is_spaced: bool
    # The least width that holds the drawing. Rows may be longer, by spaces that nobody can see.
    width: int

    def locate(self, row: int, column: int) -> Span:
        source, start = self.span.source, self.starts[row]
        for spelling in self.rows[row][: column + 1]:
            found = source.text.find(spelling, start) if self.is_spaced else start
            start = max(found, start) + len(spelling)
        return Span(source, start - len(self.rows[row][column]), start)


def drawing_of(picture: PictureRows) -> Drawing:
    lines = [row if isinstance(row, str) else " ".join(row) for row in picture.rows]
    starts = [0]
    for line in lines:
        starts.append(starts[-1] + len(line) + 1)
    source = Source(picture.name, "\n".join(lines))
    span = Span(source, 0, len(source.text))
    width = max(map(len, picture.rows), default=0)
    _require_squares(width, span)
    return Drawing(span, picture.rows, starts, True, width)


def cut(span: Span, literals: Collection[str], all_are_characters: Callable[[], bool]) -> Drawing:
    """`literals` are the spellings in quotes. The rest can take a grid to know, so are asked for
    only when they matter."""
    lines, starts = _lines(span)
    text = "\n".join(lines)
    has_blank = " " in literals
    if not has_blank and (_INNER_SPACE.search(text) or not all_are_characters()):
        rows = [_WORD.findall(_without_ellipses(line, literals)) for line in lines]
        return Drawing(span, rows, starts, True, max(map(len, rows)))
    margin = _margin(lines, has_blank)
    starts = [start + margin(line) for start, line in zip(starts, lines, strict=True)]
    lines = [_without_ellipses(line[margin(line) :], literals) for line in lines]
    for start, line in zip(starts, lines, strict=True):
        if (tab := line.rstrip().find("\t")) >= 0 and "\t" not in literals:
            hint = "how many squares it stands for is unclear: use spaces, or indent all rows alike"
            fail(
                "there is a tab in this row", Span(span.source, start + tab, start + tab + 1), hint
            )
    lines = [line.rstrip("\t") if has_blank else line.rstrip() for line in lines]
    split = _character_splitter(literals)
    width = max(len(split(line.rstrip())) for line in lines)
    return Drawing(span, [split(line) for line in lines], starts, False, width)


def _lines(span: Span) -> tuple[list[str], list[int]]:
    """The lines, but for blank ones at both ends, and where each starts."""
    if span.text.count("\n") > MAX_OBJECTS:
        message = f"this picture has more rows than the limit of {MAX_OBJECTS:,} squares"
        fail(message, span, "check that it is the file you meant")
    lines = span.text.split("\n")
    starts = [span.start]
    for line in lines:
        starts.append(starts[-1] + len(line) + 1)
    filled = [index for index, line in enumerate(lines) if line.strip()]
    _require_squares(len(filled), span)
    kept = slice(filled[0], filled[-1] + 1)
    return lines[kept], starts[kept]


def _margin(lines: Sequence[str], has_blank: bool) -> Callable[[str], int]:
    """How much of a line is indentation."""

    def indentation(line: str) -> str:
        return line[: len(line) - len(line.lstrip())]

    if not has_blank:  # then no space is a square, so uneven indentation is harmless
        return lambda line: len(indentation(line))
    common = os.path.commonprefix([indentation(line) for line in lines if line.strip()])
    return lambda line: len(common)


def _without_ellipses(line: str, literals: Collection[str]) -> str:
    """A word processor makes one character of three full stops."""
    return line if "\u2026" in literals else line.replace("\u2026", "...")


def _character_splitter(literals: Collection[str]) -> Callable[[str], Sequence[str]]:
    """An emoji, or a letter with marks, is several code points that people see as one."""
    clusters = [text for text in literals if len(text) > 1 and is_one_character(text)]
    if not clusters:
        return lambda line: line
    longest_first = sorted(clusters, key=len, reverse=True)
    return re.compile("|".join([*map(re.escape, longest_first), "."])).findall


def is_one_character(text: str) -> bool:
    """As people count: marks, skin tones and what a joiner joins add nothing."""
    rest = _EMOJI_PARTS.sub("", text[1:])
    return all(category(character).startswith("M") for character in rest)


def _require_squares(count: int, span: Span) -> None:
    if not count:
        fail("this picture is empty", span, "draw a row of symbols on each line, the top row first")
