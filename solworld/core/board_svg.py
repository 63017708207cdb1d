"""Boards in SVG, with a world's text kept as text."""

import math
import unicodedata
from collections.abc import Iterator, Sequence
from html import escape
from itertools import combinations

from attrs import frozen

from solworld.core.board_text import Legend, coordinate_labels, legend_of
from solworld.core.drawing import Drawn, Sight, boards_shown, links_of, spots_of, state_table
from solworld.dsl.model.board import HEX_ROW_HEIGHT, Board, Grid, Point
from solworld.support.text import joined, plain_number, printable, width_of

Cells = Sequence[Sequence[str]]  # each cell's text, top row first

MOST_SQUARES = 20_000  # a notebook slows to a crawl on more

FONTS = 'font-family="Helvetica, Arial, Liberation Sans, DejaVu Sans, sans-serif"'

_EMOJI_FONTS = "Apple Color Emoji, Segoe UI Emoji, Noto Color Emoji, sans-serif"
_WIDTH, _LARGEST_SQUARE, _SMALLEST_LABELLED = 640, 36, 16
_LARGEST_SPOT, _MOST_MEASURED = 56, 300
_MARGIN, _LINE, _CHARACTER = 24, 18, 8
_NAME_LINE, _ROOM_FOR_A_NAME = 13, 1.3  # the second is an angle
_PAPER, _RULE, _MARKED = 'fill="#f6f1e4"', 'stroke="#d8cfb8"', 'class="changed" fill="#ffd970"'
_LABELS = '<g text-anchor="middle" font-size="12" fill="#4d5565">'
_HEX_CORNERS = [
    (math.sin(angle) / (2 * HEX_ROW_HEIGHT), math.cos(angle) / (2 * HEX_ROW_HEIGHT))
    for angle in (math.tau * corner / 6 for corner in range(6))
]


@frozen
class Wash:
    """A translucent disc over a cell."""

    position: Point
    attributes: str


class _Frame:
    """Takes the boards' plane to a drawing whose top left corner is the origin."""

    def __init__(self, centres: Sequence[Point], side: float, border: Point) -> None:
        """`side` is a cell width; `border` is the room round the centres, in the drawing."""
        xs, ys = zip(*centres, strict=True)
        self.side, self._border, self._left, self._top = side, border, min(xs), max(ys)
        self.width = math.ceil((max(xs) - min(xs)) * side + 2 * border[0])
        self.height = math.ceil((max(ys) - min(ys)) * side + 2 * border[1])

    def place(self, point: Point) -> Point:
        across, down = point[0] - self._left, self._top - point[1]
        return across * self.side + self._border[0], down * self.side + self._border[1]


def _frame_of(grid: Grid, side: float) -> _Frame:
    ends = [grid.position(cell) for row in grid.rows_from_top() for cell in (row[0], row[-1])]
    return _Frame(ends, side, (side / 2, side * (0.6 if grid.shape.is_hexagonal else 0.5)))


def board_size(grid: Grid, side: int) -> tuple[int, int]:
    """The width and height that `board_parts` fills."""
    frame = _frame_of(grid, side)
    return frame.width, frame.height


def board_parts(cells: Cells, before: Cells, side: int, grid: Grid) -> Iterator[str]:
    """A grid with its top left corner at the origin. Cells unlike `before` are marked."""
    texts, old = ([text for row in rows[::-1] for text in row] for rows in (cells, before))
    return _grid_parts(grid, _frame_of(grid, side), texts, old)


def _grid_parts(
    grid: Grid, frame: _Frame, texts: Sequence[str], before: Sequence[str]
) -> Iterator[str]:
    side, cells = frame.side, [cell for row in grid.rows_from_top() for cell in row]
    centres = [frame.place(grid.position(cell)) for cell in range(len(texts))]
    if grid.shape.is_hexagonal:
        outline = "".join(_hexagon(centre, side) for centre in centres)
    else:
        left, top = (at - side / 2 for at in centres[cells[0]])
        right, bottom = left + side * grid.columns, top + side * grid.rows
        outline = f"M{left:g} {top:g}H{right:g}V{bottom:g}H{left:g}Z"
        outline += "".join(f"M{left:g} {top + side * y:g}H{right:g}" for y in range(1, grid.rows))
        outline += "".join(
            f"M{left + side * x:g} {top:g}V{bottom:g}" for x in range(1, grid.columns)
        )
    weight = 1 if grid.shape.is_hexagonal else 0.6
    yield f'<path {_PAPER} {_RULE} stroke-width="{weight}" d="{outline}"/>'
    yield _links(centres, grid.links)
    yield '<g text-anchor="middle">'
    for cell in cells:
        x, y = centres[cell]
        if texts[cell] != before[cell] and grid.shape.is_hexagonal:
            yield f'<path {_MARKED} d="{_hexagon((x, y), side)}"/>'
        elif texts[cell] != before[cell]:
            corner = f'x="{x - side / 2:g}" y="{y - side / 2:g}"'
            yield f'<rect {_MARKED} {corner} width="{side:g}" height="{side:g}"/>'
        yield _cell_text((x, y), texts[cell], side)
    yield "</g>"


def _hexagon(centre: Point, side: float) -> str:
    corners = [f"{centre[0] + x * side:.1f} {centre[1] + y * side:.1f}" for x, y in _HEX_CORNERS]
    return f"M{'L'.join(corners)}Z"


def _links(centres: Sequence[Point], links: Sequence[tuple[int, int]]) -> str:
    path = "".join(
        "M{:.1f} {:.1f}L{:.1f} {:.1f}".format(*centres[a], *centres[b]) for a, b in links
    )
    return f'<path class="links" stroke="#a89c7d" stroke-width="1.5" d="{path}"/>' if links else ""


def _cell_text(centre: Point, text: str, side: float) -> str:
    if text.strip() in ("", "."):
        return ""
    size = side * min(0.8, 1.4 / max(1, width_of(printable(text))))
    # Left to itself, a PDF may take a black and white emoji from a font of symbols.
    is_emoji = width_of(text[0]) == 2 and unicodedata.category(text[0]) == "So"
    style = f"font-size:{size:.1f}px" + f";font-family:{_EMOJI_FONTS}" * is_emoji
    return _text(centre[0], centre[1] + 0.35 * size, text, f' style="{style}"')


def _coordinates(grid: Grid, frame: _Frame) -> Iterator[str]:
    yield _LABELS
    for column, row, text in coordinate_labels(grid):
        x, y = frame.place(grid.position_at(column, row))
        # A label needs less room than a cell, so it moves up to the board.
        nearer = frame.side / 2 - 10
        if text.isdigit():
            yield _text(x + (nearer if column < 0 else -nearer), y + 4, text)
        else:
            yield _text(x + grid.shape.is_hexagonal * nearer / 2, y + 3 - nearer, text)
    yield "</g>"


def _spot_parts(
    drawn: Drawn, boards: Sequence[Board], frame: _Frame, size: float, legend: Legend
) -> Iterator[str]:
    """Laid-out objects: discs of that size, each over its name."""
    spots, links = spots_of(drawn, boards), links_of(boards)
    centres = [frame.place(spot.position) for spot in spots]
    yield _links(centres, links)
    before = spots_of(drawn.parent, boards) if drawn.parent else spots
    yield '<g text-anchor="middle">'
    for (x, y), spot, old in zip(centres, spots, before, strict=True):
        paper = _PAPER if spot == old else _MARKED
        yield f'<circle {paper} stroke="#a89c7d" cx="{x:.1f}" cy="{y:.1f}" r="{size / 2:.1f}"/>'
        yield _cell_text((x, y), spot.text(True), size * (0.7 if spot.states else 0.9))
    yield f"</g>{_LABELS}"
    ways: list[list[float]] = [[] for _ in centres]
    for at, other in [*links, *(link[::-1] for link in links)]:
        ways[at].append(math.atan2(*(centres[other][n] - centres[at][n] for n in (1, 0))))
    for centre, words, angles in zip(centres, legend.beneath, ways, strict=False):
        yield from _name(centre, words, size / 2, angles)
    for position, heading in legend.around:
        x, y = frame.place(position)
        yield _text(x, y + 4, heading)
    yield "</g>"


def _name(centre: Point, words: Sequence[str], radius: float, links: list[float]) -> Iterator[str]:
    """Below its disc, or else on the side that is clearest of the links, given as angles."""

    def room(angle: float) -> float:
        return min([_ROOM_FOR_A_NAME, *(abs(math.remainder(angle - a, math.tau)) for a in links)])

    angle = max((math.tau * eighths / 8 for eighths in (2, 6, 0, 4, 1, 3, 7, 5)), key=room)
    across, down = round(math.cos(angle)), round(math.sin(angle))
    x, y = centre[0] + (radius + 3) * math.cos(angle), centre[1] + radius * math.sin(angle)
    top = y + (down - 1) * (_NAME_LINE * len(words) + 4) / 2
    anchor = ' text-anchor="start"' if across > 0 else ' text-anchor="end"' * (across < 0)
    for line, word in enumerate(words, 1):
        yield _text(x, top + _NAME_LINE * line, word, anchor)


def _boards(
    drawn: Drawn, boards: Sequence[Board], washes: Sequence[Wash]
) -> tuple[list[str], int, int]:
    """Their parts, width and height."""
    grid = boards[0] if isinstance(boards[0], Grid) else None
    others = boards[1:] if grid else boards
    points = [board.position(cell) for board in others for cell in range(board.kind.size)]
    names = [name for board in others for name in board.kind.objects]
    legend, nearest = legend_of(points, names) if others else Legend(), 1.0
    if 1 < len(points) <= _MOST_MEASURED:
        nearest = min(math.dist(*pair) for pair in combinations(points, 2))
    if grid:
        points += [
            grid.position(cell) for row in grid.rows_from_top() for cell in (row[0], row[-1])
        ]
    points += [position for position, _ in legend.around]
    extent = 1 + max(max(axis) - min(axis) for axis in zip(*points, strict=True))
    if grid:
        side: float = max(4, min(_LARGEST_SQUARE, _WIDTH // extent))
    else:
        side = min(_LARGEST_SPOT / nearest, 1.25 * _WIDTH / extent)
    size = max(16, min(_LARGEST_SQUARE, 0.68 * side * nearest))
    lines = max(map(len, legend.beneath), default=1)
    border = size, size / 2
    if links_of(others):  # names may stand on any side
        longest = max((width_of(word) for words in legend.beneath for word in words), default=0)
        border = max(size, size / 2 + 7 * longest - _MARGIN / 2), size / 2 + _NAME_LINE * lines
    frame = _frame_of(grid, side) if grid and not others else _Frame(points, side, border)
    parts: list[str] = []
    if grid:
        texts, before = (
            [spot.text(True) for spot in spots_of(at, [grid])]
            for at in (drawn, drawn.parent or drawn)
        )
        parts += _grid_parts(grid, frame, texts, before)
        if side >= _SMALLEST_LABELLED:
            parts += _coordinates(grid, frame)
    if others:
        parts += _spot_parts(drawn, others, frame, size, legend)
    for wash in washes:
        (x, y), radius = frame.place(wash.position), (side if grid else size) / 2
        disc = f'cx="{x:.1f}" cy="{y:.1f}" r="{radius:.1f}" fill-opacity="0.45"'
        parts.append(f"<circle {wash.attributes} {disc}/>")
    return parts, frame.width, frame.height + 7 + _NAME_LINE * lines


def position_svg(drawn: Drawn, washes: Sequence[Wash] = ()) -> str | None:
    """The boards with coordinates, the states not on them, and who is to act. None if too large."""
    boards = boards_shown(drawn.world)
    if sum(board.kind.size for board in boards) > MOST_SQUARES:
        return None
    parts, width, height = _boards(drawn, boards, washes) if boards else ([], 0, 0)
    lines = [f"{name}: {value}" for name, value in state_table(drawn, boards)]
    for line in filter(None, [*lines, _caption(drawn)]):
        width, height = max(width, _CHARACTER * width_of(printable(line))), height + _LINE
        parts.append(_text(0, height, line))
    width, height = width + 2 * _MARGIN, height + _MARGIN
    size = f'width="{width}" height="{height}"'
    return (
        f'<svg xmlns="http://www.w3.org/2000/svg" {size} viewBox="0 0 {width} {height}" '
        f'{FONTS} font-size="13" fill="#1f2430">'
        f'<rect {size} fill="#fff"/><g transform="translate({_MARGIN} 10)">'
        f"{''.join(parts)}</g></svg>"
    )


def _caption(node: Drawn) -> str:
    if isinstance(node, Sight):
        return node.caption
    names = node.world.players.objects
    if node.outcome is None:
        return "A chance is due" if node.is_chance else f"{names[node.turn]} to move"
    if node.world.traits.payoffs and node.payoffs:
        pairs = zip(names, map(plain_number, node.payoffs), strict=True)
        return f"Payoffs: {', '.join(map(' '.join, pairs))}"
    if len(names) == 1:
        return "Solved" if node.outcome else "A dead end"
    return f"Won by {joined([names[at] for at in node.outcome])}" if node.outcome else "A draw"


def _text(x: float, y: float, text: str, attributes: str = "") -> str:
    return f'<text x="{x:.1f}" y="{y:.1f}"{attributes}>{escape(printable(text))}</text>'
