"""A tree as indented text, and as Graphviz DOT."""

from collections.abc import Iterator

from solworld.analysis.games.tree_nodes import TreeNode, value_text
from solworld.support.text import printable


def summary(root: TreeNode, is_puzzle: bool) -> str:
    nodes = list(root.walk())
    parts = [f"{len(nodes):,} world{'' if len(nodes) == 1 else 's'}"]
    for cut in ("alpha-beta", "max-time-ahead"):
        if count := sum(node.cut == cut for node in nodes):
            parts.append(f"{count:,} cut off by {cut}")
    scores = "" if is_puzzle or root.player is None else f" Scores are {root.player}'s."
    return printable(f"{', '.join(parts)}.{scores}")


def as_text(root: TreeNode, is_puzzle: bool) -> str:
    lines = []
    waiting = [(root, "", "")]
    while waiting:
        node, lead, indent = waiting.pop()
        lines.append(lead + printable("  ".join(_facts(node, is_puzzle))))
        for index, child in enumerate(reversed(node.children)):
            joint, rail = ("├─ ", "│  ") if index else ("└─ ", "   ")
            waiting.append((child, indent + joint, indent + rail))
    return "\n".join([*lines, "", summary(root, is_puzzle)]) + "\n"


def _facts(node: TreeNode, is_puzzle: bool) -> Iterator[str]:
    yield node.move or "now"
    yield f"time {node.time}"
    if value := value_text(node, is_puzzle):
        yield value if node.score is None else f"score {value}"
    if node.children and not is_puzzle:
        yield f"{node.player} to move"
    if node.picked and node.move is not None:
        yield "(pick)"
    if node.cut is not None:
        yield f"(cut off by {node.cut})"


def as_dot(root: TreeNode, is_puzzle: bool) -> str:
    lines = [
        "digraph worlds {",
        f"  label={_quoted([summary(root, is_puzzle)])};",
        '  node [shape=box, style=rounded, fontname="monospace"];',
        '  edge [fontname="sans-serif"];',
    ]
    numbers = {id(node): number for number, node in enumerate(root.walk())}
    for node in root.walk():
        facts = [f"time {node.time}", value_text(node, is_puzzle), node.cut and f"cut: {node.cut}"]
        label = _quoted([*map(" ".join, node.board), *filter(None, facts)])
        lines.append(f"  n{numbers[id(node)]} [label={label}{_style(node)}];")
        for child in node.children:
            edge = f"n{numbers[id(node)]} -> n{numbers[id(child)]}"
            lines.append(f"  {edge} [label={_quoted([child.move or ''])}{_style(child)}];")
    return "\n".join([*lines, "}"]) + "\n"


def _style(node: TreeNode) -> str:
    if node.cut is not None:
        return ", style=dashed, color=gray55, fontcolor=gray45"
    return ", color=forestgreen, penwidth=2.5" if node.picked else ""


def _quoted(lines: list[str]) -> str:
    # Graphviz reads backslash escapes and HTML entities in a quoted label.
    escapes = str.maketrans({"\\": "\\\\", '"': '\\"', "&": "&amp;"})
    return '"' + "\\n".join(printable(line).translate(escapes) for line in lines) + '"'
