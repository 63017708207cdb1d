"""What every agent is."""

import random
from abc import ABC, abstractmethod
from collections.abc import Callable, Mapping
from typing import ClassVar

from attrs import field, frozen

from solworld.core.budgets import budget_for, overlaid
from solworld.core.knowledge import Knowledge
from solworld.core.needs import Needs
from solworld.core.node import Node, imagine
from solworld.core.position import Position, View, inside
from solworld.core.rules import Rules
from solworld.dsl.hints import fail, listing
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
    needs: Needs | None = None

    def __init__(self, setup: Setup) -> None:
        self.setup = setup
        self.random = random.Random(setup.seed)
        self._last_view: tuple[Node, Node] | None = None

    def __call__(self, position: Position | View) -> str:
        return self.choose(position).move

    def choose(self, position: Position | View, budget: Budget | None = None) -> Thought:
        """The agent's own keys win over `budget`, which by default is the world's options.

        Where there are secrets, it thinks on the view of the player to act and on nothing else.
        """
        here = inside(position)
        world = here.world
        require_a_player_to_act(here)
        if self.needs:
            self.needs.require(world)
        budget = overlaid(budget or budget_for(world), self.setup.budget, world)
        if not world.traits.secrets:
            return self.think(self.view(_a_play(here)), budget)
        if isinstance(here, Node) or self.setup.heuristics:
            here = self.view(_a_play(here)).view(here.turn)
        return self.think_in_secret(here, budget)

    @abstractmethod
    def think(self, node: Node, budget: Budget) -> Thought:
        """A player is to act at `node`, which has this agent's own heuristics."""

    def think_in_secret(self, view: Knowledge, budget: Budget) -> Thought:
        """For the agents that can play a world with secrets."""
        Needs(f"`{self.setup.name}`", secrets=False).require(view.world)
        raise AssertionError("only a world with secrets comes here")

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


def require_a_player_to_act(here: Node | Knowledge) -> None:
    if here.outcome is not None:
        fail("play is over here, so there is no move to choose", None, "stop a move earlier")
    if isinstance(here, Node) and here.is_chance:
        outcomes = [here.spell(move) for move in here.moves]
        hint = f'name an outcome, as in --moves "{outcomes[0]}"; they are {listing(outcomes)}'
        fail("a chance is due here, so no player has a move to choose", None, hint)
    if not isinstance(here, Node) and here.actor != here.player:
        name = here.world.players.objects[here.player]
        fail(f"this is the view of {name}, who is not to act", None, "give the mover's view")


def _a_play(here: Node | Knowledge) -> Node:
    return here if isinstance(here, Node) else imagine(here, 0)
