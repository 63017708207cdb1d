"""Agents that do not search."""

from collections.abc import Callable
from typing import Any

from solworld.agents.base import Agent, Setup, Thought
from solworld.core.knowledge import Knowledge
from solworld.core.node import Node
from solworld.core.position import Position, View
from solworld.dsl.hints import fail
from solworld.interpreter.search.budget import Budget


class RandomAgent(Agent):
    def think(self, node: Node, budget: Budget) -> Thought:
        return Thought(node.spell(self.random.choice(node.moves)))

    def think_in_secret(self, view: Knowledge, budget: Budget) -> Thought:
        return Thought(self.random.choice(view.moves))


class FunctionAgent(Agent):
    """A user's Python function to a move: from a position, or a view where there are secrets."""

    def __init__(self, function: Callable[[Any], str]) -> None:
        name = getattr(function, "__name__", type(function).__name__)
        super().__init__(Setup(name, name))
        self.function = function

    def think(self, node: Node, budget: Budget) -> Thought:
        return Thought(node.spell(node.read_move(self._asked(Position(node)))))

    def think_in_secret(self, view: Knowledge, budget: Budget) -> Thought:
        return Thought(view.read_move(self._asked(View(view))))

    def _asked(self, given: Position | View) -> str:
        move: object = self.function(given)
        if not isinstance(move, str):
            message = f"the agent `{self.setup.name}` returned {move!r}, which is not a move"
            fail(message, None, "return one of `position.moves`")
        return move
