"""A tree as a picture, with a small board for each world. Time runs down the page."""

from collections.abc import Iterator
from html import escape
from typing import TypeAlias

from attrs import frozen

from solworld.analysis.games.tree_formats import MARK, Legend, captions
from solworld.analysis.games.tree_nodes import TreeNode, value_text, way_text
from solworld.core.board_svg import board_parts, board_size
from solworld.support.text import printable

_MARGIN = 16
_GUTTER = 64  # for the times
_HEADING = 58
_GAP = 7
_COMFORTABLE_WIDTH = 1800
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
.picked .card { fill: #eaf7ec; }
.picked .card, .picked .edge { stroke: #1c8a3c; stroke-width: 2.4; }
.dropped { opacity: 0.45; }
.cut .card, .cut .edge { stroke: #c0392b; stroke-dasharray: 4 3; }
.cut .value { fill: #c0392b; }
"""

_Level: TypeAlias = list[tuple[TreeNode, TreeNode | None]]  # each with its parent


@frozen
class _Sizes:
    square: int
    board_width: int
    width: float
    height: int
    heading: int


@frozen
class _Place:
    column: float
    row: int = 0  # in a stack of siblings


def as_svg(root: TreeNode, legend: Legend) -> str:
    sizes = _measure(root, legend)
    levels = _levels(root)
    stacked = _stacked_nodes(levels, sizes)
    places = _places(root, stacked)
    caption, *notes = captions(root, legend)
    key = "Green: the pick. Red dashes: cut off."
    key += " Yellow: what the move changed." if root.board else ""
    key += " Round: a chance is due." if any(node.chance for node in root.walk()) else ""
    longest = max(map(len, [key, *notes]))
    tree_width = _GUTTER + _GAP + (max(p.column for p in places.values()) + 1) * _pitch(sizes)
    width = round(2 * _MARGIN + max(tree_width, 8 * len(caption), _CHARACTER * longest))
    lowest = max(place.row for place in places.values())
    height = _top(len(levels) - 1, lowest, sizes) + sizes.height + _MARGIN
    parts = [
        f'<svg xmlns="http://www.w3.org/2000/svg" width="{width}" height="{height}" '
        f'viewBox="0 0 {width} {height}">',
        f"<!-- {MARK} -->",
        f"<style>{_STYLE}</style>",
        f'<rect width="{width}" height="{height}" fill="#fff"/>',
        _text(_MARGIN, 24, caption, "heading"),
        *(_text(_MARGIN, 42 + at * _LINE, note, "note") for at, note in enumerate([*notes, key])),
    ]
    dropped: set[int] = set()
    for depth, level in enumerate(levels):
        top = _top(depth, 0, sizes)
        parts.append(_text(_MARGIN, top + sizes.height / 2, _times(level), "note"))
        # The pick's edge is drawn last, over its siblings'.
        for node, parent in sorted(level, key=lambda pair: pair[0].picked):
            if node.cut is not None or id(parent) in dropped:
                dropped.add(id(node))
            place = places[id(node)]
            x, y = _centre(place.column, sizes), _top(depth, place.row, sizes)
            marks = {"picked": node.picked, "cut": node.cut, "dropped": id(node) in dropped}
            parts.append(f'<g class="{" ".join(name for name, on in marks.items() if on)}">')
            if id(node) in stacked:
                parts.append(_rail(x, top, y, sizes, node.picked))
            elif parent is not None:
                parts.append(_edge(_centre(places[id(parent)].column, sizes), x, y))
            parts += _card(node, parent, x, y, sizes, legend)
            parts.append("</g>")
    return "\n".join([*parts, "</svg>"]) + "\n"


def _times(level: _Level) -> str:
    """Chance takes no time, so the worlds of one level may differ in it."""
    first, last = min(node.time for node, _ in level), max(node.time for node, _ in level)
    return f"time {first}" if first == last else f"time {first}-{last}"


def _measure(root: TreeNode, legend: Legend) -> _Sizes:
    grid = legend.grid if root.board else None
    square = max(8, min(16, 96 // max(grid.rows, grid.columns))) if grid else 0
    board_width, board_height = board_size(grid, square) if grid else (0, 0)
    labels = [_labels(node, legend.is_puzzle) for node in root.walk()]
    longest = max(len(text) for texts in labels for text in texts)
    width = max(board_width, longest * _CHARACTER) + 2 * _PADDING
    height = board_height + (2 + any(way for _, way, _ in labels)) * _LINE + 8
    return _Sizes(square, board_width, width, height, _HEADING + len(legend.notes) * _LINE)


def _labels(node: TreeNode, is_puzzle: bool) -> tuple[str, str, str]:
    return printable(node.move or "now"), way_text(node), value_text(node, is_puzzle) or "cut off"


def _stacked_nodes(levels: list[_Level], sizes: _Sizes) -> set[int]:
    """Where side by side would be too wide, the last level's siblings stand one under another."""
    leaves = sum(not node.children for level in levels for node, _ in level)
    if len(levels) < 3 or leaves * _pitch(sizes) <= _COMFORTABLE_WIDTH:
        return set()
    return {id(node) for node, _ in levels[-1]}


def _places(root: TreeNode, stacked: set[int]) -> dict[int, _Place]:
    """Leaves and stacks stand side by side, and a parent over the middle of its children."""
    nodes = [node for node in root.walk() if id(node) not in stacked]
    feet = [node for node in nodes if not node.children or id(node.children[0]) in stacked]
    places = {id(foot): _Place(column) for column, foot in enumerate(feet)}
    for column, foot in enumerate(feet):
        places |= {id(child): _Place(column, row) for row, child in enumerate(foot.children)}
    for node in reversed(nodes):
        if id(node) not in places:
            first, last = places[id(node.children[0])], places[id(node.children[-1])]
            places[id(node)] = _Place((first.column + last.column) / 2)
    return places


def _levels(root: TreeNode) -> list[_Level]:
    levels: list[_Level] = [[(root, None)]]
    while any(node.children for node, _ in levels[-1]):
        levels.append([(child, node) for node, _ in levels[-1] for child in node.children])
    return levels


def _pitch(sizes: _Sizes) -> float:
    return sizes.width + 2 * _GAP


def _centre(column: float, sizes: _Sizes) -> float:
    return _MARGIN + _GUTTER + column * _pitch(sizes) + sizes.width / 2


def _top(depth: int, row: int, sizes: _Sizes) -> int:
    return sizes.heading + depth * (sizes.height + _EDGE_HEIGHT) + row * (sizes.height + _GAP)


def _rail(x: float, top: int, y: int, sizes: _Sizes, whole: bool) -> str:
    """Down the left of a stack to one card: from the parent, or only from the card above."""
    left = x - sizes.width / 2
    if whole or y == top:
        start = f"M{x:.1f} {top - _EDGE_HEIGHT}V{top - _LINE}H{left - _GAP:.1f}"
    else:
        start = f"M{left - _GAP:.1f} {y + _LINE - sizes.height - _GAP}"
    return f'<path class="edge" d="{start}V{y + _LINE}H{left:.1f}"/>'


def _edge(parent_x: float, x: float, y: int) -> str:
    start, middle = y - _EDGE_HEIGHT, y - _EDGE_HEIGHT // 2
    curve = f"M{parent_x:.1f} {start}C{parent_x:.1f} {middle} {x:.1f} {middle} {x:.1f} {y}"
    return f'<path class="edge" d="{curve}"/>'


def _card(
    node: TreeNode, parent: TreeNode | None, x: float, y: int, sizes: _Sizes, legend: Legend
) -> Iterator[str]:
    move, way, value = _labels(node, legend.is_puzzle)
    if node.cut is not None:
        yield f"<title>cut off by {node.cut}</title>"
    size = f'width="{sizes.width:.1f}" height="{sizes.height}" rx="{18 if node.chance else 5}"'
    yield f'<rect class="card" x="{x - sizes.width / 2:.1f}" y="{y}" {size}/>'
    yield _text(x, y + _LINE - 2, move)
    if node.board and legend.grid:
        left = x - sizes.board_width / 2
        yield f'<g transform="translate({left:.1f} {y + _LINE + 3})">'
        yield from board_parts(
            node.board, (parent and parent.board) or node.board, sizes.square, legend.grid
        )
        yield "</g>"
    if way:
        yield _text(x, y + sizes.height - 6 - _LINE, way)
    yield _text(x, y + sizes.height - 6, value, "value")


def _text(x: float, y: float, text: str, style: str = "") -> str:
    attribute = f' class="{style}"' if style else ""
    return f'<text{attribute} x="{x:.1f}" y="{y:.1f}">{escape(printable(text))}</text>'
