"""What every agent is."""

import random
from abc import ABC, abstractmethod
from collections.abc import Callable, Mapping
from typing import ClassVar

from attrs import field, frozen

from solworld.core.budgets import budget_for, overlaid
from solworld.core.node import Node
from solworld.core.position import Position, inside
from solworld.core.rules import Rules
from solworld.dsl.hints import fail
from solworld.dsl.source import Source
from solworld.interpreter.search.budget import Budget


@frozen
class Thought:
    """A move in full spelling, with whatever its agent knows about it."""

    move: str
    depth: int | None = None
    score: float | None = None  # for the player to act; None once the end is seen
    result: str | None = None  # "win", "loss" or "draw"
    plies: int | None = None
    nodes: int | None = None
    line: tuple[str, ...] = ()
    seconds: float | None = None
    value: float | None = None  # the expected payoff of the player to act
    policy: tuple[tuple[str, float], ...] = ()  # each move's probability, where the agent mixes
    proved: bool = False  # `value` rests on endings alone
    agent: str | None = None  # the one that `auto` picked
    reason: str | None = None  # for that pick, as a clause


@frozen
class Setup:
    """How an agent was asked for."""

    spec: str
    name: str
    budget: Budget = Budget()  # from its own keys alone
    heuristics: Source | None = None
    options: Mapping[str, str] = field(factory=dict)  # the keys that not every agent has
    seed: int | None = None
    progress: Callable[[Thought], None] | None = None  # may be called on any thread


class Agent(ABC):
    """A function from position to move that may remember things from one move to the next."""

    keys: ClassVar[tuple[str, ...] | None] = ()  # its own, besides the common ones; None: any

    def __init__(self, setup: Setup) -> None:
        self.setup = setup
        self.random = random.Random(setup.seed)
        self._last_view: tuple[Node, Node] | None = None

    def __call__(self, position: Position) -> str:
        return self.choose(position).move

    def choose(self, position: Position, budget: Budget | None = None) -> Thought:
        """The agent's own keys win over `budget`, which by default is the world's options."""
        node = inside(position)
        if node.outcome is not None:
            fail("play is over here, so there is no move to choose", None, "stop a move earlier")
        budget = overlaid(budget or budget_for(node.world), self.setup.budget, node.world)
        return self.think(self.view(node), budget)

    @abstractmethod
    def think(self, node: Node, budget: Budget) -> Thought:
        """`node` is unfinished, and has this agent's own heuristics."""

    def view(self, node: Node) -> Node:
        """The same play, with this agent's heuristics in place of the world's."""
        if self.setup.heuristics is None:
            return node
        known = self._last_view
        if known and known[0].rules is node.rules:
            rules: Rules = known[1].rules
        else:
            rules, known = node.rules.with_heuristics(self.setup.heuristics), None
        self._last_view = node, node.under(rules, known)
        return self._last_view[1]

    @property
    def acting(self) -> "Agent":
        """The agent that had the last thought."""
        return self

    def close(self) -> None:  # noqa: B027
        """Releases what the agent holds outside this process."""

    def __repr__(self) -> str:
        return f"<agent {self.setup.spec}>"
