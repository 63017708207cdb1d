"""The possible-worlds tree as plain data, and the words that describe its nodes."""

from collections.abc import Iterator
from typing import Literal, TypeAlias

from attrs import field, frozen

from solworld.analysis.games.wording import number_text, odds_text

Cells: TypeAlias = tuple[tuple[str, ...], ...]


@frozen
class TreeNode:
    """One possible world. Scores and results are all those of the tree's `player`."""

    move: str | None  # None at the root
    time: int
    player: str | None  # to act; None where a chance is due, and once play has ended
    score: float | None
    result: Literal["win", "loss", "draw"] | None = None  # in a puzzle, a draw is a dead end
    plies: int | None = None  # from here to a win or a loss
    bound: Literal["exact", "at-least", "at-most"] = "exact"  # a cut-off leaves only a bound
    cut: Literal["alpha-beta", "max-time-ahead"] | None = None  # what dropped this branch
    picked: bool = False
    board: Cells = field(default=(), repr=False)  # top row first; () if none is drawn
    children: tuple["TreeNode", ...] = field(default=(), repr=False)
    chance: str | None = None  # the name of the one that is due
    odds: float | None = None  # of coming here from the parent, where no player can choose to
    cost: float | None = None  # from the root, in a puzzle whose moves have costs
    payoffs: tuple[float, ...] | None = None  # each player's, where a payoff world ends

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
    if node.payoffs is not None:
        return f"payoff {number_text(node.score or 0)}"
    if node.result is not None:
        value = f"{node.result} in {node.plies}" if node.plies else node.result
    elif node.score is not None:
        value = number_text(node.score)
    else:
        return ""
    return {"exact": "", "at-least": "≥ ", "at-most": "≤ "}[node.bound] + value


def way_text(node: TreeNode) -> str:
    """The odds of the step to this world, or the cost so far; empty if it has neither."""
    if node.odds is not None:
        return f"odds {odds_text(node.odds)}"
    return "" if node.cost is None or node.move is None else f"cost {number_text(node.cost)}"
