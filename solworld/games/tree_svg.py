"""A tree as a picture, with a small board for each world. Time runs down the page."""

from collections.abc import Iterator
from html import escape

from attrs import frozen

from solworld.games.tree_formats import summary
from solworld.games.tree_nodes import TreeNode, value_text
from solworld.text import printable

_MARGIN = 16
_GUTTER = 64  # for the times
_HEADING = 58
_GAP = 8
_EDGE_HEIGHT = 44
_LINE = 16
_PADDING = 5
_CHARACTER = 6.6  # the width of one, roughly
_STYLE = """
text { font: 11px sans-serif; fill: #1f2430; text-anchor: middle; }
.heading { font-size: 14px; text-anchor: start; }
.note { fill: #667; text-anchor: start; }
.value { font-weight: bold; }
.card { fill: #fff; stroke: #8a93a3; }
.edge { fill: none; stroke: #8a93a3; }
.squares { fill: #f6f1e4; stroke: #d8cfb8; stroke-width: 0.6; }
.changed { fill: #ffd970; }
.picked .card { fill: #eaf7ec; }
.picked .card, .picked .edge { stroke: #1c8a3c; stroke-width: 2.4; }
.dropped { opacity: 0.45; }
.cut .card, .cut .edge { stroke: #c0392b; stroke-dasharray: 4 3; }
.cut .value { fill: #c0392b; }
"""


@frozen
class _Sizes:
    square: int
    board_width: int
    board_height: int
    width: float
    height: int


def as_svg(root: TreeNode, is_puzzle: bool) -> str:
    sizes = _measure(root, is_puzzle)
    columns = _columns(root)
    levels = _levels(root)
    caption = summary(root, is_puzzle)
    key = "Green: the pick. Red dashes: cut off. Yellow: what the move changed."
    tree_width = _GUTTER + (max(columns.values()) + 1) * (sizes.width + _GAP)
    width = round(2 * _MARGIN + max(tree_width, 8 * len(caption), _CHARACTER * len(key)))
    height = _top(len(levels), sizes) - _EDGE_HEIGHT + _MARGIN
    parts = [
        f'<svg xmlns="http://www.w3.org/2000/svg" width="{width}" height="{height}" '
        f'viewBox="0 0 {width} {height}">',
        f"<style>{_STYLE}.board text {{ font-size: {sizes.square - 2}px; }}</style>",
        f'<rect width="{width}" height="{height}" fill="#fff"/>',
        _text(_MARGIN, 24, caption, "heading"),
        _text(_MARGIN, 42, key, "note"),
    ]
    dropped: set[int] = set()
    for depth, level in enumerate(levels):
        y = _top(depth, sizes)
        parts.append(_text(_MARGIN, y + sizes.height / 2, f"time {level[0][0].time}", "note"))
        for node, parent in level:
            if node.cut is not None or id(parent) in dropped:
                dropped.add(id(node))
            x = _centre(columns[id(node)], sizes)
            marks = {"picked": node.picked, "cut": node.cut, "dropped": id(node) in dropped}
            parts.append(f'<g class="{" ".join(name for name, on in marks.items() if on)}">')
            if parent is not None:
                parts.append(_edge(_centre(columns[id(parent)], sizes), x, y))
            parts += _card(node, parent, x, y, sizes, is_puzzle)
            parts.append("</g>")
    return "\n".join([*parts, "</svg>"]) + "\n"


def _measure(root: TreeNode, is_puzzle: bool) -> _Sizes:
    rows, columns = len(root.board), len(root.board[0]) if root.board else 0
    square = max(8, min(16, 96 // max(rows, columns, 1)))
    longest = max(len(text) for node in root.walk() for text in _labels(node, is_puzzle))
    width = max(columns * square, longest * _CHARACTER) + 2 * _PADDING
    return _Sizes(square, columns * square, rows * square, width, rows * square + 2 * _LINE + 8)


def _labels(node: TreeNode, is_puzzle: bool) -> tuple[str, str]:
    return printable(node.move or "now"), value_text(node, is_puzzle) or "cut off"


def _columns(root: TreeNode) -> dict[int, float]:
    """Leaves stand side by side, and a parent over the middle of its children."""
    nodes = list(root.walk())
    leaves = [node for node in nodes if not node.children]
    columns = {id(leaf): float(column) for column, leaf in enumerate(leaves)}
    for node in reversed(nodes):
        if node.children:
            columns[id(node)] = (columns[id(node.children[0])] + columns[id(node.children[-1])]) / 2
    return columns


def _levels(root: TreeNode) -> list[list[tuple[TreeNode, TreeNode | None]]]:
    levels: list[list[tuple[TreeNode, TreeNode | None]]] = [[(root, None)]]
    while any(node.children for node, _ in levels[-1]):
        levels.append([(child, node) for node, _ in levels[-1] for child in node.children])
    return levels


def _centre(column: float, sizes: _Sizes) -> float:
    return _MARGIN + _GUTTER + column * (sizes.width + _GAP) + sizes.width / 2


def _top(depth: int, sizes: _Sizes) -> int:
    return _HEADING + depth * (sizes.height + _EDGE_HEIGHT)


def _edge(parent_x: float, x: float, y: int) -> str:
    start, middle = y - _EDGE_HEIGHT, y - _EDGE_HEIGHT // 2
    curve = f"M{parent_x:.1f} {start}C{parent_x:.1f} {middle} {x:.1f} {middle} {x:.1f} {y}"
    return f'<path class="edge" d="{curve}"/>'


def _card(
    node: TreeNode, parent: TreeNode | None, x: float, y: int, sizes: _Sizes, is_puzzle: bool
) -> Iterator[str]:
    move, value = _labels(node, is_puzzle)
    if node.cut is not None:
        yield f"<title>cut off by {node.cut}</title>"
    yield _rectangle(x - sizes.width / 2, y, sizes.width, sizes.height, "card", radius=5)
    yield _text(x, y + _LINE - 2, move)
    if node.board:
        left = x - sizes.board_width / 2
        yield f'<g class="board" transform="translate({left:.1f} {y + _LINE + 3})">'
        yield from _board(node, parent or node, sizes)
        yield "</g>"
    yield _text(x, y + sizes.height - 6, value, "value")


def _board(node: TreeNode, before: TreeNode, sizes: _Sizes) -> Iterator[str]:
    side, width, height = sizes.square, sizes.board_width, sizes.board_height
    rules = [f"M0 {y}H{width}" for y in range(side, height, side)]
    rules += [f"M{x} 0V{height}" for x in range(side, width, side)]
    yield f'<path class="squares" d="M0 0H{width}V{height}H0Z{"".join(rules)}"/>'
    for row, symbols in enumerate(node.board):
        for column, symbol in enumerate(symbols):
            if symbol != before.board[row][column]:
                yield _rectangle(column * side, row * side, side, side, "changed")
            if symbol.strip() not in ("", "."):
                yield _text((column + 0.5) * side, (row + 0.82) * side, symbol)


def _rectangle(x: float, y: float, width: float, height: float, style: str, radius: int = 0) -> str:
    size = f'width="{width:.1f}" height="{height:.1f}" rx="{radius}"'
    return f'<rect class="{style}" x="{x:.1f}" y="{y:.1f}" {size}/>'


def _text(x: float, y: float, text: str, style: str = "") -> str:
    attribute = f' class="{style}"' if style else ""
    return f'<text{attribute} x="{x:.1f}" y="{y:.1f}">{escape(printable(text))}</text>'
