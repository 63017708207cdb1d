"""The order in which a search came to each part of a tree, and the words for each step."""

from attrs import Factory, define

from solworld.analysis.games.tree_layout import rows_of
from solworld.analysis.games.tree_nodes import TreeNode, limit_text, value_text, way_text

_MOST_NAMED = 6


@define
class Timing:
    met: int
    valued: int
    windows: list[int] = Factory(list)  # when each of the node's `windows` came to hold


class Story:
    """`timings` go by the nodes' `id`s. The last step shows the picks."""

    def __init__(self, root: TreeNode, is_puzzle: bool) -> None:
        self.steps: list[str] = []
        self.timings: dict[int, Timing] = {}
        if is_puzzle:
            for node in (node for row in rows_of(root) for node, _ in row):
                facts = [way_text(node), value_text(node, True), node.reason]
                self._meet(f"{_name(node)}: {', '.join(filter(None, facts))}.", node)
        else:
            self._search(root)
        picks = [child.move or "" for child in root.children if child.picked]
        has_pick = len(picks) == 1 and root.level != "chance"
        self.steps.append(f"The pick is {picks[0]}." if has_pick else "That is the whole tree.")

    def _meet(self, words: str, *nodes: TreeNode) -> None:
        self.timings |= {id(node): Timing(len(self.steps), len(self.steps)) for node in nodes}
        self.steps.append(words)

    def _search(self, node: TreeNode) -> None:
        worth = f"{_name(node)} is worth {value_text(node, False).removeprefix('payoff ')}"
        if node.level is None:
            self._meet(f"{worth}.", node)
        else:
            self._meet(f"{_name(node)}: {_arrival(node)}.", node)
        timing, window = self.timings[id(node)], (node.alpha, node.beta)
        for at, child in enumerate(child for child in node.children if not child.cut):
            self._search(child)
            if node.windows:
                timing.windows.append(len(self.steps) - 1)
                for name, old, new in zip("αβ", window, node.windows[at], strict=True):
                    self.steps[-1] += f" Above it, {name} becomes {limit_text(new)}." * (new != old)
                window = node.windows[at]
        if cut := [child for child in node.children if child.cut]:
            words = f"Cut off {_names(cut)}: {cut[0].reason}{_moral(node)}."
            if node.level is None:  # at the horizon, where the node's own step goes on
                self.timings |= {id(child): Timing(timing.met, timing.met) for child in cut}
            else:
                self._meet(words, *cut)
        if node.level is not None:
            timing.valued = len(self.steps)
            how = {"MAX": "the most", "MIN": "the least", "chance": "the average"}[node.level]
            self.steps.append(f"{worth}: {how} of its children.")


def _name(node: TreeNode) -> str:
    return "The root" if node.move is None else f"“{node.move}”"


def _names(nodes: list[TreeNode]) -> str:
    more = f" and {len(nodes) - _MOST_NAMED:,} more" * (len(nodes) > _MOST_NAMED)
    return ", ".join(map(_name, nodes[:_MOST_NAMED])) + more


def _arrival(node: TreeNode) -> str:
    if node.level == "chance":
        return "a chance node"
    if node.alpha is None or node.beta is None:
        return f"a {node.level} node"
    return f"a {node.level} node, with α {limit_text(node.alpha)} and β {limit_text(node.beta)}"


def _moral(node: TreeNode) -> str:
    other = "MIN" if node.level == "MAX" else "MAX"
    return f", so {other} does at least as well elsewhere"
