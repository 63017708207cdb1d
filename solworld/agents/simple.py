"""Agents that do not search."""

from collections.abc import Callable

from solworld.agents.base import Agent, Setup, Thought
from solworld.core.node import Node
from solworld.core.position import Position
from solworld.dsl.hints import fail
from solworld.interpreter.search.budget import Budget


class RandomAgent(Agent):
    def think(self, node: Node, budget: Budget) -> Thought:
        return Thought(node.spell(self.random.choice(node.moves)))


class FunctionAgent(Agent):
    """A user's Python function from position to move."""

    def __init__(self, function: Callable[[Position], str]) -> None:
        name = getattr(function, "__name__", type(function).__name__)
        super().__init__(Setup(name, name))
        self._function = function

    def think(self, node: Node, budget: Budget) -> Thought:
        move: object = self._function(Position(node))
        if not isinstance(move, str):
            message = f"the agent `{self.setup.name}` returned {move!r}, which is not a move"
            fail(message, None, "return one of `position.moves`")
        return Thought(node.spell(node.read_move(move)))
