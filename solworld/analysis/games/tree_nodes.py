"""The possible-worlds tree as plain data, and the words that describe its nodes."""

from collections.abc import Iterator, Mapping, Sequence
from itertools import groupby
from typing import Literal, TypeAlias

from attrs import field, frozen

from solworld.analysis.games.wording import number_text, odds_text
from solworld.core.drawing import varying_places

Cells: TypeAlias = tuple[tuple[str, ...], ...]
Looks: TypeAlias = tuple[Cells, Mapping[str, str]]  # a board, or states
Level: TypeAlias = Literal["MAX", "MIN", "chance"]
Limit: TypeAlias = float | str  # a score, "-inf", "+inf", or as in "win at 5", which is a time
Window: TypeAlias = tuple[Limit, Limit]

_FEW_STATES, _MOST_STATES = 4, 12
_MOST_LIMITS = 4
_LONGEST_STATE = 40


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
    level: Level | None = None  # how its children's scores make its own
    alpha: Limit | None = None  # as the search came here
    beta: Limit | None = None
    windows: tuple[Window, ...] = field(default=(), repr=False)  # after each child it searched
    reason: str | None = None  # for the cut
    states: Mapping[str, str] = field(factory=dict, repr=False, hash=False)  # if it has no board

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


def limit_text(limit: Limit) -> str:
    return limit.replace("inf", "∞") if isinstance(limit, str) else number_text(limit)


def window_texts(node: TreeNode, children: int | None = None) -> list[str]:
    """The values that α and β have taken once so many children are searched: `β +∞ → 14`."""
    if node.alpha is None or node.beta is None:
        return []
    histories = zip((node.alpha, node.beta), *node.windows[:children], strict=True)
    return [f"{name} {_history(limits)}" for name, limits in zip("αβ", histories, strict=True)]


def _history(limits: Sequence[Limit]) -> str:
    texts = [limit_text(limit) for limit, _ in groupby(limits)]
    is_long = len(texts) > _MOST_LIMITS or (len(texts) > 2 and sum(map(len, texts)) > 14)
    return " → ".join([texts[0], "…", texts[-1]] if is_long else texts)


def states_shown(root: TreeNode) -> dict[int, list[tuple[str, str]]]:
    """By each node's `id`: the states that differ in the tree, or of many, those just changed."""
    nodes = [node for node in root.walk() if node.states]
    places = varying_places(node.states for node in nodes) or [*root.states]
    parents = {id(child): node for node in nodes for child in node.children}

    def shown(node: TreeNode) -> list[tuple[str, str]]:
        parent = parents.get(id(node))
        old = parent.states if parent and len(places) > _FEW_STATES else {}
        pairs = [(at, _short(node.states[at])) for at in places if old.get(at) != node.states[at]]
        if len(pairs) <= _MOST_STATES:
            return pairs
        return [*pairs[: _MOST_STATES - 1], ("", f"and {len(pairs) - _MOST_STATES + 1} more")]

    return {id(node): shown(node) if node.states else [] for node in root.walk()}


def _short(text: str) -> str:
    return text if len(text) <= _LONGEST_STATE else text[: _LONGEST_STATE - 1] + "…"


def state_texts(states: Sequence[tuple[str, str]]) -> list[str]:
    return [f"{place}: {value}" if place else value for place, value in states]


def way_text(node: TreeNode) -> str:
    """The odds of the step to this world, or the cost so far; empty if it has neither."""
    if node.odds is not None:
        return f"odds {odds_text(node.odds)}"
    return "" if node.cost is None or node.move is None else f"cost {number_text(node.cost)}"
