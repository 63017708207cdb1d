"""A tree as a picture, with a card for each world."""

import math
from collections.abc import Iterator
from html import escape

from attrs import frozen

from solworld.analysis.games.tree_formats import MARK, Legend, captions
from solworld.analysis.games.tree_layout import EDGE_HEIGHT, GAP, Box, Row, lay_out, rows_of
from solworld.analysis.games.tree_nodes import (
    TreeNode,
    state_texts,
    states_shown,
    value_text,
    way_text,
    window_texts,
)
from solworld.analysis.games.tree_steps import Story
from solworld.core.board_svg import FONTS, board_parts, board_size
from solworld.support.text import printable, width_of

_MARGIN, _GUTTER = 18, 84
_PADDING = 7
_NARROWEST, _SIGN = 46, 14
_SIZES = {"move": 13, "state": 13, "name": 16, "value": 18, "window": 13, "why": 13, "note": 12}
_STYLE = """
text { fill: #1f2430; text-anchor: middle; }
.move, .note { fill: #4d5565; }
.note, .level { text-anchor: start; }
.value, .level { font-weight: bold; }
.window { fill: #1f5fa8; }
.why { fill: #c0392b; }
.card { fill: #fff; stroke: #7c8596; stroke-width: 1.3; }
.edge { fill: none; stroke: #7c8596; stroke-width: 1.3; }
.ghost { fill: none; stroke: #e1e4ea; }
.MAX .card { fill: #e9f2ff; } .MAX .sign { fill: #1f5fa8; }
.MIN .card { fill: #fff1e2; } .MIN .sign { fill: #c96a00; }
.chance .card { fill: #f3ecfb; } .chance .sign { fill: #7a4bb3; }
.pick { fill: none; stroke: #1c8a3c; stroke-width: 3; }
.dropped { opacity: 0.6; }
.cut .card, .cut .edge { stroke: #c0392b; stroke-dasharray: 4 3; }
""" + "".join(f".{style} {{ font-size: {size}px; }}\n" for style, size in _SIZES.items())
_SIGNS = {
    "MAX": "m-6 5h12l-6 -11z",
    "MIN": "m-6 -5h12l-6 11z",
    "chance": "m-5 0a5 5 0 1 0 10 0a5 5 0 1 0 -10 0",
}


@frozen
class _Line:
    text: str
    style: str

    @property
    def width(self) -> float:
        """Roughly, as the reader's font is not known."""
        return (
            (0.66 if self.style == "value" else 0.57)
            * _SIZES[self.style]
            * width_of(printable(self.text))
        )

    @property
    def height(self) -> int:
        return _SIZES[self.style] + 4


def as_svg(root: TreeNode, legend: Legend, story: Story | None = None) -> str:
    """With a story, each part says in which of its steps it shows."""
    return _Picture(root, legend, story).svg()


class _Picture:
    def __init__(self, root: TreeNode, legend: Legend, story: Story | None) -> None:
        self._root, self._legend, self._story = root, legend, story
        self._grid = grid = legend.grid if root.board else None
        self._square = max(8, min(20, 96 // max(grid.rows, grid.columns))) if grid else 0
        self._board = board_size(grid, self._square) if grid else (0, 0)
        self._states = states_shown(root)
        self._dropped: set[int] = set()
        self._places = {place for states in self._states.values() for place, _ in states}
        self._lines = {id(node): [*self._lines_of(node)] for node in root.walk()}
        self._boxes = {id(node): self._box(node) for node in root.walk()}

    def svg(self) -> str:
        rows, boxes = rows_of(self._root), self._boxes.values()
        lay_out(rows, self._boxes, _MARGIN + _GUTTER, _MARGIN)
        notes = [_Line(note, "note") for note in self._notes()]
        right = max(*(b.x + b.breadth / 2 for b in boxes), *(_MARGIN + n.width for n in notes))
        y = max(box.y + box.height for box in boxes) + GAP
        parts = [part for row in rows for part in self._row(row)]
        parts += [f"<g{self._span(-1)}>", *self._picks(rows), "</g>"]
        for note in notes:
            parts.append(_text(_MARGIN, y := y + note.height, note))
        width, height = math.ceil(right + _MARGIN), math.ceil(y + _MARGIN)
        size = f'width="{width}" height="{height}"'
        opening = [
            f'<svg xmlns="http://www.w3.org/2000/svg" {size} viewBox="0 0 {width} {height}" '
            f"{FONTS}>",
            f"<!-- {MARK} -->",
            f"<style>{_STYLE}</style>",
            f'<rect {size} fill="#fff"/>',
        ]
        return "\n".join([*opening, *parts, "</svg>"]) + "\n"

    def _notes(self) -> list[str]:
        key = "Green: the pick."
        key += " Red dashes: cut off." * any(node.cut for node in self._root.walk())
        key += " Yellow: what the move changed." * bool(self._root.board)
        if len(self._places) == 1:
            key += f" On each card: {''.join(self._places)}, and its score."
        return [*captions(self._root, self._legend), key]

    # What a card holds.

    def _lines_of(self, node: TreeNode) -> Iterator[_Line]:
        states = self._states[id(node)]
        if len(self._places) == 1:
            yield from (_Line(value, "name") for _, value in states)
        else:
            yield from (_Line(text, "state") for text in state_texts(states))
        value = value_text(node, self._legend.is_puzzle).removeprefix("payoff ")
        yield _Line(value, "value") if value else _Line("cut", "why")
        yield from (_Line(text, "window") for text in window_texts(node))
        if node.windows and (why := node.children[-1].reason) and node.children[-1].cut:
            yield _Line(f"cut: {why}", "why")

    def _box(self, node: TreeNode) -> Box:
        lines, labels = self._lines[id(node)], _labels(node)
        board = self._board if node.board else (0, 0)
        first = (board[0] or lines[0].width) + 2 * _SIGN * bool(node.level)
        width = max(_NARROWEST, first, *(line.width for line in lines)) + 2 * _PADDING
        height = board[1] + sum(line.height for line in lines) + 2 * _PADDING
        label_width = max((label.width for label in labels), default=0)
        label_height = sum(label.height for label in labels) + 4 * bool(labels)
        return Box(width, height, label_width, label_height)

    # Drawing.

    def _row(self, row: Row) -> Iterator[str]:
        y = self._boxes[id(row[0][0])].y + _PADDING
        for level in dict.fromkeys(node.level for node, _ in row if node.level):
            y += 19
            yield f'<g class="{level}">{_sign(level, _MARGIN + 6, y - 5)}</g>'
            yield f'<text class="level" font-size="15" x="{_MARGIN + 17}" y="{y}">{level}</text>'
        # Chance takes no time, so the worlds of one row may differ in it.
        first, last = min(node.time for node, _ in row), max(node.time for node, _ in row)
        yield _text(_MARGIN, y + 17, _Line(f"time {first}" + f"-{last}" * (last > first), "note"))
        for node, parent in row:
            yield from self._world(node, parent)

    def _world(self, node: TreeNode, parent: TreeNode | None) -> Iterator[str]:
        box, timing = self._boxes[id(node)], self._story and self._story.timings[id(node)]
        edge = parent and _edge(self._boxes[id(parent)], box, node is parent.children[0])
        if timing and edge:
            yield f'<path class="ghost" d="{edge}"/>'
        if node.cut or id(parent) in self._dropped:
            self._dropped.add(id(node))
        is_dropped = id(node) in self._dropped
        marks = " ".join(filter(None, [node.level, node.cut and "cut", "dropped" * is_dropped]))
        yield f'<g class="{marks}"{self._span(timing.met if timing else None)}>'
        if node.reason:
            yield f"<title>{escape(printable(node.reason))}</title>"
        if edge:
            yield f'<path class="edge" d="{edge}"/>'
        y = box.y - box.label_height - 3
        for label in _labels(node):
            yield _text(box.x, y := y + label.height, label)
        yield _outline(node, box, "card")
        if node.level:
            yield _sign(node.level, box.x - box.width / 2 + 11, box.y + 12)
        y = box.y + _PADDING
        if node.board and self._grid:
            before = (parent and parent.board) or node.board
            yield f'<g transform="translate({box.x - self._board[0] / 2:.1f} {y:.1f})">'
            yield from board_parts(node.board, before, self._square, self._grid)
            yield "</g>"
            y += self._board[1] + 3
        for line in self._lines[id(node)]:
            y += line.height
            yield from (_text(box.x, y - 4, *shown) for shown in self._over_time(node, line))
        yield "</g>"

    def _over_time(self, node: TreeNode, line: _Line) -> Iterator[tuple[_Line, str]]:
        """What stands in a line's place, and when."""
        timing = self._story and self._story.timings[id(node)]
        if not timing or line.style in ("state", "name"):
            yield line, ""
        elif line.style == "window":
            which, starts = "αβ".index(line.text[0]), [timing.met, *timing.windows]
            for at, first in enumerate(starts):
                until = f' data-until="{starts[at + 1] - 1}"' if at + 1 < len(starts) else ""
                yield _Line(window_texts(node, at)[which], "window"), self._span(first) + until
        else:
            is_cut = line.style == "why" and node.children
            yield line, self._span(timing.valued - 1 if is_cut else timing.valued)

    def _picks(self, rows: list[Row]) -> Iterator[str]:
        for node, parent in (pair for row in rows for pair in row if pair[0].picked):
            box = self._boxes[id(node)]
            yield _outline(node, box, "pick")
            if parent:
                yield f'<path class="pick" d="{_edge(self._boxes[id(parent)], box)}"/>'

    def _span(self, first: int | None) -> str:
        """-1 is the last step."""
        if self._story is None or first is None:
            return ""
        return f' data-from="{first % len(self._story.steps)}"'


def _labels(node: TreeNode) -> list[_Line]:
    return [_Line(text, "move") for text in (node.move, way_text(node)) if text]


def _edge(parent: Box, box: Box, is_whole: bool = True) -> str:
    """In a stack, one that is not whole starts at the card above."""
    start = f"M{parent.x:.1f} {parent.y + parent.height:.1f}"
    if box.stack_top is None:
        top = box.y - box.label_height
        return f"{start}V{top - EDGE_HEIGHT:.1f}L{box.x:.1f} {top:.1f}"
    left = box.x - parent.rail
    start += f"V{box.stack_top - GAP:.1f}H{left:.1f}"
    if not is_whole:
        start = f"M{left:.1f} {box.y + GAP / 2 - box.height - box.label_height:.1f}"
    return f"{start}V{box.y + GAP:.1f}H{box.x - box.width / 2:.1f}"


def _outline(node: TreeNode, box: Box, style: str) -> str:
    corner = f'x="{box.x - box.width / 2:.1f}" y="{box.y:.1f}"'
    size = f'width="{box.width:.1f}" height="{box.height}" rx="{16 if node.chance else 6}"'
    return f'<rect class="{style}" {corner} {size}/>'


def _sign(level: str, x: float, y: float) -> str:
    return f'<path class="sign" d="M{x:.1f} {y:.1f}{_SIGNS[level]}"/>'


def _text(x: float, y: float, line: _Line, span: str = "") -> str:
    text = escape(printable(line.text))
    return f'<text class="{line.style}" x="{x:.1f}" y="{y:.1f}"{span}>{text}</text>'
