"""The possible-worlds tree as plain data, and the words that describe its nodes."""

from collections.abc import Iterator
from typing import Literal

from attrs import field, frozen

from solworld.analysis.games.wording import number_text


@frozen
class TreeNode:
    """One possible world. Scores and results are those of the player to act at the root."""

    move: str | None  # None at the root
    time: int
    player: str | None  # to act; None once play has ended
    score: float | None
    result: Literal["win", "loss", "draw"] | None  # in a puzzle, a draw is a dead end
    plies: int | None  # from here to a win or a loss
    bound: Literal["exact", "at-least", "at-most"]  # a cut-off leaves only a bound
    cut: Literal["alpha-beta", "max-time-ahead"] | None  # what dropped this branch
    picked: bool
    board: tuple[tuple[str, ...], ...] = field(repr=False)  # top row first; () if none is drawn
    children: tuple["TreeNode", ...] = field(repr=False)

    def walk(self) -> Iterator["TreeNode"]:
        """This node, then all below it, each before its children."""
        waiting = [self]
        while waiting:
            node = waiting.pop()
            yield node
            waiting += reversed(node.children)


def value_text(node: TreeNode, is_puzzle: bool) -> str:
    """Empty for a world that was never scored."""
    if node.result is not None and is_puzzle:
        return "goal" if node.result == "win" else "dead end"
    if (node.result, node.bound) in (("win", "at-least"), ("loss", "at-most")):
        return f"{node.result} {'in' if node.plies == 1 else 'within'} {node.plies}"
    if node.result is not None:
        value = f"{node.result} in {node.plies}" if node.plies else node.result
    elif node.score is not None:
        value = number_text(node.score)
    else:
        return ""
    return {"exact": "", "at-least": "≥ ", "at-most": "≤ "}[node.bound] + value
