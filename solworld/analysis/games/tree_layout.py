"""Where each world of a drawn tree stands. Time runs down the page."""

from collections.abc import Mapping
from typing import TypeAlias

from attrs import define

from solworld.analysis.games.tree_nodes import TreeNode

GAP = 12
EDGE_HEIGHT = 40
_COMFORTABLE_WIDTH = 1800

Row: TypeAlias = list[tuple[TreeNode, TreeNode | None]]  # each with its parent


@define
class Box:
    """A world's card, under the words on the edge that leads to it."""

    width: float  # of the card
    height: float
    label_width: float
    label_height: float
    x: float = 0.0  # the middle
    y: float = 0.0  # the top of the card
    stack_top: float | None = None  # if it stands in a stack of siblings
    rail: float = 0.0  # how far to the left the line to its own stack runs

    @property
    def breadth(self) -> float:
        return max(self.width, self.label_width) + GAP


def rows_of(root: TreeNode) -> list[Row]:
    rows: list[Row] = [[(root, None)]]
    while any(node.children for node, _ in rows[-1]):
        rows.append([(child, node) for node, _ in rows[-1] for child in node.children])
    return rows


def lay_out(rows: list[Row], boxes: Mapping[int, Box], left: float, top: float) -> None:
    """Places the boxes, which go by their nodes' `id`s, and evens the heights in each row.

    Where side by side would be too wide, the last row's siblings stand one under another.
    """
    leaves = [node for row in rows for node, _ in row if not node.children]
    is_wide = sum(boxes[id(leaf)].breadth for leaf in leaves) > _COMFORTABLE_WIDTH
    stacked = {id(node) for node, _ in rows[-1]} if is_wide and len(rows) > 2 else set()
    _spread(rows, boxes, stacked, left)
    for row in rows:
        these = [boxes[id(node)] for node, _ in row]
        label, card = max(b.label_height for b in these), max(b.height for b in these)
        previous, y = None, top
        for (node, parent), box in zip(row, these, strict=True):
            y = y + label + card + GAP / 2 if id(node) in stacked and parent is previous else top
            box.y, box.label_height, box.height, previous = y + label, label, card, parent
            box.stack_top = top if id(node) in stacked else None
        top += label + card + EDGE_HEIGHT


def _spread(rows: list[Row], boxes: Mapping[int, Box], stacked: set[int], left: float) -> None:
    """Each subtree has a strip of its own, and a parent stands over the middle of its children."""
    strips: dict[int, float] = {}
    below: dict[int, float] = {}
    upward = [node for row in reversed(rows) for node, _ in row]
    for node in upward:
        widths = [strips[id(child)] for child in node.children]
        is_stack = bool(widths) and id(node.children[0]) in stacked
        below[id(node)] = max(widths) + GAP if is_stack else sum(widths)
        boxes[id(node)].rail = max(widths) / 2 if is_stack else 0.0
        strips[id(node)] = max(boxes[id(node)].breadth, below[id(node)])
    boxes[id(rows[0][0][0])].x = left + strips[id(rows[0][0][0])] / 2
    for node in (node for row in rows for node, _ in row):
        middle = boxes[id(node)].x
        edge = middle - below[id(node)] / 2
        for child in node.children:
            boxes[id(child)].x = middle if id(child) in stacked else edge + strips[id(child)] / 2
            edge += strips[id(child)]
