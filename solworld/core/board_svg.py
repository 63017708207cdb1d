"""Boards in SVG, with a world's text kept as text."""

from collections.abc import Iterator, Sequence
from html import escape

from solworld.core.drawing import board_of, has_board, state_table
from solworld.core.node import Node
from solworld.dsl.model.names import column_name
from solworld.support.text import joined, printable, width_of

Cells = Sequence[Sequence[str]]  # each square's text, top row first

MOST_SQUARES = 20_000  # a notebook slows to a crawl on more

_WIDTH, _LARGEST_SQUARE, _SMALLEST_LABELLED = 640, 36, 16
_MARGIN, _LINE, _CHARACTER = 24, 18, 8


def board_parts(cells: Cells, before: Cells, side: int) -> Iterator[str]:
    """A board with its top left corner at the origin. Squares unlike `before` are marked."""
    width, height = side * len(cells[0]), side * len(cells)
    rules = [f"M0 {y}H{width}" for y in range(side, height, side)]
    rules += [f"M{x} 0V{height}" for x in range(side, width, side)]
    outline = f"M0 0H{width}V{height}H0Z{''.join(rules)}"
    yield f'<path fill="#f6f1e4" stroke="#d8cfb8" stroke-width="0.6" d="{outline}"/>'
    yield '<g text-anchor="middle">'
    for row, texts in enumerate(cells):
        for column, text in enumerate(texts):
            if text != before[row][column]:
                place = f'x="{column * side}" y="{row * side}" width="{side}" height="{side}"'
                yield f'<rect class="changed" fill="#ffd970" {place}/>'
            if text.strip() not in ("", "."):
                size = side * min(0.8, 1.4 / max(1, width_of(printable(text))))
                style = f' style="font-size:{size:.1f}px"'
                yield _text((column + 0.5) * side, (row + 0.5) * side + 0.35 * size, text, style)
    yield "</g>"


def position_svg(node: Node) -> str | None:
    """The board with coordinates, the states not on it, and who is to act. None if too large."""
    grid = node.world.grid if has_board(node) else None
    if grid and grid.kind.size > MOST_SQUARES:
        return None
    parts: list[str] = []
    width = height = 0
    if grid:
        side = max(4, min(_LARGEST_SQUARE, _WIDTH // max(grid.columns, grid.rows)))
        width, height = side * grid.columns, side * grid.rows + _LINE
        parts += board_parts(_cells(node), _cells(node.parent or node), side)
        if side >= _SMALLEST_LABELLED:
            parts += _coordinates(grid.columns, grid.rows, side)
    lines = [f"{name}: {value}" for name, value in state_table(node, off_board=bool(grid))]
    for line in [*lines, _caption(node)]:
        width, height = max(width, _CHARACTER * width_of(printable(line))), height + _LINE
        parts.append(_text(0, height, line))
    size = f'width="{width + 2 * _MARGIN}" height="{height + _MARGIN}"'
    return (
        f'<svg xmlns="http://www.w3.org/2000/svg" {size} font-family="sans-serif" font-size="13" '
        f'fill="#1f2430"><rect {size} fill="#fff"/><g transform="translate({_MARGIN} 10)">'
        f"{''.join(parts)}</g></svg>"
    )


def _cells(node: Node) -> Cells:
    return [[symbol.display if symbol else "." for symbol in row] for row in board_of(node)]


def _coordinates(columns: int, rows: int, side: int) -> Iterator[str]:
    yield '<g text-anchor="middle" font-size="11" fill="#667">'
    for column in range(columns):
        yield _text((column + 0.5) * side, rows * side + 13, column_name(column))
    for row in range(rows):
        yield _text(-10, (row + 0.5) * side + 4, str(rows - row))
    yield "</g>"


def _caption(node: Node) -> str:
    names = node.world.players.objects
    if node.outcome is None:
        return f"{names[node.turn]} to move"
    if node.world.is_puzzle:
        return "Solved" if node.outcome else "A dead end"
    return f"Won by {joined([names[at] for at in node.outcome])}" if node.outcome else "A draw"


def _text(x: float, y: float, text: str, attributes: str = "") -> str:
    return f'<text x="{x:.1f}" y="{y:.1f}"{attributes}>{escape(printable(text))}</text>'
