"""Hexagonal and laid-out boards as lines of text."""

import re
from collections.abc import Iterator, Sequence
from enum import Enum, auto
from itertools import pairwise

from attrs import frozen

from solworld.dsl.model.board import Grid, Point
from solworld.dsl.model.board_shapes import Shape
from solworld.dsl.model.names import column_name
from solworld.support.text import width_of


class Part(Enum):
    GAP = auto()
    LINK = auto()
    LABEL = auto()


Piece = tuple[str, int | Part]  # a text, and the cell or other part that it draws
Line = list[Piece]
_Mark = tuple[int, int, Piece]  # at a line and a column

_WORD, _LONGEST_NAME = re.compile(r".[^A-Z]*"), 6
_COMFORTABLE_WIDTH, _MOST_CHARACTERS = 76, 600  # of a plot; the second is its height too


def plain(lines: Sequence[Line]) -> str:
    return "\n".join("".join(text for text, _ in line).rstrip() for line in lines)


def coordinate_labels(grid: Grid) -> Iterator[tuple[int, int, str]]:
    """Each with its column and row, just off the board."""
    outline = grid.outline
    for column in range(grid.columns):
        yield column, max(0, outline.diagonals.start - column) - 1, column_name(column)
    for row in range(grid.rows):
        # The letters take a hexagon's lower left side.
        column = outline.columns_of(row).stop if grid.shape is Shape.HEXAGON else -1
        yield column, row, str(row + 1)


def hexagon_lines(grid: Grid, texts: Sequence[str], is_labelled: bool) -> list[Line]:
    """`texts` has one for each cell, all of one width."""
    width = width_of(texts[0])
    places: list[tuple[int, int, Piece]] = [
        (*grid.outline.coordinates(cell), (text, cell)) for cell, text in enumerate(texts)
    ]
    half = width // 2 + 1
    if is_labelled:
        half = max(half, len(column_name(grid.columns - 1)) // 2 + 1)
        places += [(c, r, (text, Part.LABEL)) for c, r, text in coordinate_labels(grid)]
    marks = []
    for column, row, piece in places:
        middle = (2 * column + row) * half
        is_before_its_row = column < 0
        back = width_of(piece[0]) - 1 if is_before_its_row else width_of(piece[0]) // 2
        marks.append((-row, middle - back, piece))
    return _assembled(marks)


@frozen
class Legend:
    """How the objects of a plot are named."""

    beneath: Sequence[Sequence[str]] = ()  # for each object, its lines
    around: Sequence[tuple[Point, str]] = ()  # headings of rows and columns


def legend_of(positions: Sequence[Point], names: Sequence[str]) -> Legend:
    """A table of pairs, such as cards, gets headings. Other long names take a line a word."""
    words = [_WORD.findall(name) for name in names]
    xs, ys = zip(*positions, strict=True)
    is_a_table = 1 < len(set(xs)) < len(xs) and all(len(parts) == 2 for parts in words)
    for across, up in ((0, 1), (1, 0)) if is_a_table else ():
        columns = {((x, min(ys) - 0.5), parts[across]) for x, parts in zip(xs, words, strict=True)}
        rows = {((min(xs) - 1, y), parts[up]) for y, parts in zip(ys, words, strict=True)}
        if (len(columns), len(rows)) == (len(set(xs)), len(set(ys))):
            return Legend(around=sorted(columns | rows))
    return Legend([w if len(n) > _LONGEST_NAME else [n] for n, w in zip(names, words, strict=True)])


def plot_lines(
    positions: Sequence[Point],
    texts: Sequence[str],
    links: Sequence[tuple[int, int]],
    legend: Legend,
) -> list[Line] | None:
    """Each text at its position, as tightly as will do. None if they cannot all be told apart."""
    pieces: list[Piece] = [(text, cell) for cell, text in enumerate(texts)]
    pieces += [(text, Part.LABEL) for _, text in legend.around]
    xs, ys = zip(*positions, *[position for position, _ in legend.around], strict=True)
    left, top, first = min(xs), max(ys), min(x for x, _ in positions)
    # Columns and lines to a cell's width. Even half steps get a line of their own.
    across = max(3, *map(width_of, texts)) + 1.0 + bool(links and legend.beneath)
    down = 2.0 if links else 2.0 + 2 * max(map(len, legend.beneath), default=0)
    if (breadth := (max(xs) - left) * across) > 2 * _COMFORTABLE_WIDTH:
        across, down = (scale * _COMFORTABLE_WIDTH / breadth for scale in (across, down))
    while max((max(xs) - left) * across, (top - min(ys)) * down) <= _MOST_CHARACTERS:
        spots = [
            (int((top - y) * down + 0.5), int((x - left) * across + 0.5))
            for x, y in zip(xs, ys, strict=True)
        ]
        marks: list[_Mark] = [
            # A row's heading ends where a cell would.
            (
                line,
                column - (width_of(piece[0]) - 1 if x < first else width_of(piece[0]) // 2),
                piece,
            )
            for (line, column), piece, x in zip(spots, pieces, xs, strict=True)
        ]
        # A name stands aside for a link that goes straight down.
        marks += [
            (below, column + 1 if links else column - width_of(word) // 2, (word, Part.LABEL))
            for (line, column), words in zip(spots, legend.beneath, strict=False)
            for below, word in enumerate(words, line + 1)
        ]
        if _are_apart(marks):
            return _assembled(_with_links(marks, [(spots[a], spots[b]) for a, b in links]))
        wider = max(across + min(1, across / 2), across * 1.1)
        across, down = wider, down * wider / across
    return None


def _end(mark: _Mark) -> int:
    return mark[1] + width_of(mark[2][0])


def _in_reading_order(marks: Sequence[_Mark]) -> list[_Mark]:
    return sorted(marks, key=lambda mark: mark[:2])


def _are_apart(marks: Sequence[_Mark]) -> bool:
    return all(a[0] != b[0] or _end(a) < b[1] for a, b in pairwise(_in_reading_order(marks)))


def _with_links(
    marks: Sequence[_Mark], links: Sequence[tuple[tuple[int, int], tuple[int, int]]]
) -> list[_Mark]:
    strokes: dict[tuple[int, int], str] = {}
    for (line, column), (to_line, to_column) in links:
        down, across = to_line - line, to_column - column
        is_shallow = abs(across) > 6 * abs(down)
        slant = "|" if 2 * abs(across) <= abs(down) else "\\" if down * across > 0 else "/"
        stroke, count = ("-", abs(across)) if is_shallow else (slant, abs(down))
        for step in range(1, count):
            spot = line + round(down * step / count), column + round(across * step / count)
            crossing = "X" if {stroke, strokes.get(spot)} == {"/", "\\"} else "+"
            strokes[spot] = stroke if strokes.get(spot, stroke) == stroke else crossing
    for mark in marks:
        for column in range(mark[1], _end(mark)):
            strokes.pop((mark[0], column), None)
    return [*marks, *[(*spot, (stroke, Part.LINK)) for spot, stroke in strokes.items()]]


def _assembled(marks: Sequence[_Mark]) -> list[Line]:
    """The marks do not overlap. Lines with none are left out."""
    left, lines, previous = min(mark[1] for mark in marks), list[Line](), None
    for mark in _in_reading_order(marks):
        if previous is None or previous[0] != mark[0]:
            lines.append([(" " * (mark[1] - left), Part.GAP)])
        else:
            lines[-1].append((" " * (mark[1] - _end(previous)), Part.GAP))
        lines[-1].append(mark[2])
        previous = mark
    return lines
