"""A tree as indented text, and as Graphviz DOT."""

import re
from collections.abc import Iterator

from attrs import frozen

from solworld.analysis.games.tree_nodes import (
    TreeNode,
    state_texts,
    states_shown,
    value_text,
    way_text,
    window_texts,
)
from solworld.dsl.model.board import Grid
from solworld.formats.figures import is_marked
from solworld.formats.pages.shell import is_page_by
from solworld.support.text import printable

MARK = "A solworld tree"  # by which `--output` knows a file of its own
MAKER = "solworld tree"


@frozen
class Legend:
    """What a drawing needs besides the nodes."""

    is_puzzle: bool
    player: str | None = None  # whose the scores are
    notes: tuple[str, ...] = ()
    grid: Grid | None = None


def summary(root: TreeNode, legend: Legend) -> str:
    nodes = list(root.walk())
    parts = [f"{len(nodes):,} world{'' if len(nodes) == 1 else 's'}"]
    for cut in ("alpha-beta", "max-time-ahead"):
        if count := sum(node.cut == cut for node in nodes):
            parts.append(f"{count:,} cut off by {cut}")
    scores = "" if legend.player is None else f" Scores are {legend.player}'s."
    return printable(f"{', '.join(parts)}.{scores}")


def captions(root: TreeNode, legend: Legend) -> list[str]:
    return [summary(root, legend), *map(printable, legend.notes)]


def is_a_drawn_tree(data: bytes) -> bool:
    """Text holds no mark, and is known by its first line."""
    is_text = re.match(rb"now  time \d+", data) is not None
    return is_text or is_marked(MARK, data) or is_page_by(MAKER, data)


def as_text(root: TreeNode, legend: Legend) -> str:
    lines, states = [], states_shown(root)
    waiting = [(root, False, "", "")]
    while waiting:
        node, is_pick, lead, indent = waiting.pop()
        facts = _facts(node, state_texts(states[id(node)]), is_pick, legend.is_puzzle)
        lines.append(lead + printable("  ".join(facts)))
        is_choice = node.chance is None and not all(c.picked and c.odds for c in node.children)
        for index, child in enumerate(reversed(node.children)):
            joint, rail = ("├─ ", "│  ") if index else ("└─ ", "   ")
            waiting.append((child, child.picked and is_choice, indent + joint, indent + rail))
    return "\n".join([*lines, "", *captions(root, legend)]) + "\n"


def _facts(node: TreeNode, states: list[str], is_pick: bool, is_puzzle: bool) -> Iterator[str]:
    yield node.move or "now"
    yield f"time {node.time}"
    if states:
        yield f"[{'; '.join(states)}]"
    if way := way_text(node):
        yield way
    if value := value_text(node, is_puzzle):
        is_bare = node.result is None and node.payoffs is None
        yield f"score {value}" if is_bare else value
    if node.children and not is_puzzle:
        yield f"{node.chance} is due" if node.chance else f"{node.player} to move"
    if node.level:
        yield node.level
    yield from window_texts(node)
    if is_pick:
        yield "(pick)"
    if node.cut is not None:
        yield f"(cut off by {node.cut}: {node.reason})"
    elif node.reason:
        yield f"({node.reason})"


def as_dot(root: TreeNode, legend: Legend) -> str:
    is_puzzle, states = legend.is_puzzle, states_shown(root)
    lines = [
        f"digraph worlds {{  // {MARK}",
        f"  label={_quoted(captions(root, legend))};",
        '  node [shape=box, style=rounded, fontname="monospace"];',
        '  edge [fontname="sans-serif"];',
    ]
    numbers = {id(node): number for number, node in enumerate(root.walk())}
    for node in root.walk():
        facts = [node.level, *state_texts(states[id(node)]), f"time {node.time}"]
        facts += [value_text(node, is_puzzle), *window_texts(node)]
        facts += [node.cut and f"cut: {node.cut}", node.reason]
        label = _quoted([*map(" ".join, node.board), *filter(None, facts)])
        shape = ", shape=ellipse" if node.chance else ""
        lines.append(f"  n{numbers[id(node)]} [label={label}{shape}{_style(node)}];")
        for child in node.children:
            edge = f"n{numbers[id(node)]} -> n{numbers[id(child)]}"
            words = _quoted([*filter(None, [child.move, way_text(child)])])
            lines.append(f"  {edge} [label={words}{_style(child)}];")
    return "\n".join([*lines, "}"]) + "\n"


def _style(node: TreeNode) -> str:
    if node.cut is not None:
        return ", style=dashed, color=gray55, fontcolor=gray45"
    return ", color=forestgreen, penwidth=2.5" if node.picked else ""


def _quoted(lines: list[str]) -> str:
    # Graphviz reads backslash escapes and HTML entities in a quoted label.
    escapes = str.maketrans({"\\": "\\\\", '"': '\\"', "&": "&amp;"})
    return '"' + "\\n".join(printable(line).translate(escapes) for line in lines) + '"'
