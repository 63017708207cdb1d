"""The possible-worlds tree as the page unfolds it."""

from itertools import islice
from typing import Any

from solworld.analysis.games.tree_nodes import TreeNode, value_text, way_text
from solworld.core.node import Node

_MOST_LABELLED = 600  # worlds; in a larger tree only the first moves are worth the time


def branches(root: TreeNode, node: Node) -> dict[str, Any]:
    is_small = next(islice(root.walk(), _MOST_LABELLED, None), None) is None
    notation, is_puzzle = node.rules.notation, node.world.traits.is_puzzle
    has_labels = bool(node.moves and notation.spell(node, node.moves[0]))

    def branch(twig: TreeNode, at: Node | None, label: str | None) -> dict[str, Any]:
        children = []
        for child in twig.children:
            if at is None:
                children.append(branch(child, None, None))
                continue
            move = at.read_move(child.move or "")
            further = at.child(move) if is_small and child.children else None
            children.append(branch(child, further, notation.spell(at, move)))
        return {
            "move": twig.move,
            "label": label,
            "player": twig.player,
            "goesOn": twig.player is not None or twig.chance is not None,
            "way": way_text(twig),
            "value": value_text(twig, is_puzzle),
            "cut": twig.cut,
            "picked": twig.picked,
            "children": children,
        }

    return branch(root, node if has_labels else None, None)
