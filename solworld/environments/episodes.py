"""One play as an environment runs it: chance drawn, rewards paid, and a limit on its length."""

import operator
import random
from collections.abc import Sequence
from typing import Any, NoReturn

from solworld.core.node import Node
from solworld.core.position import Position, inside
from solworld.dsl.diagnostics import PlayError
from solworld.dsl.hints import fail, listing
from solworld.dsl.model.world import World
from solworld.environments.encodings import Encoding, node_of
from solworld.interpreter.search.stepping.kernels.batch import MOST_STARTS

RENDER_MODES = ["ansi", "human"]


def pays_as_it_goes(world: World) -> bool:
    """Otherwise a payoff as it stands could tell a secret, or mean nothing until the end."""
    return world.traits.payoffs and world.traits.players == 1 and not world.traits.secrets


def whole_number(name: str, value: Any, least: int) -> int:
    try:
        number = operator.index(value)
    except TypeError:
        number = least - 1
    if number < least:
        fail(f"`{name}` is {value!r}", None, f"give a whole number from {least} up")
    return number


def unfinished(position: Position) -> Node:
    if (node := node_of(position)).outcome is not None:
        fail("play is over here, so it cannot be the start", None, "stop a move earlier")
    return node


def refuse_endless_starts() -> NoReturn:
    message = f"{MOST_STARTS:,} plays in a row ended before there was an action to take"
    fail(message, None, "start from a position in which the player gets to act")


def refuse_before_reset() -> NoReturn:
    fail("no play is under way in this environment", None, "call `reset` first")


def checked_render_mode(mode: str | None) -> str | None:
    if mode is not None and mode not in RENDER_MODES:
        fail(f"there is no render mode {mode!r}", None, f"the modes are {listing(RENDER_MODES)}")
    return mode


def rendered(picture: str, mode: str | None) -> str | None:
    if mode == "human":
        print(picture, end="\n\n")
    return picture if mode == "ansi" else None


class Episode:
    def __init__(self, start: Position, max_moves: int, illegal_reward: float) -> None:
        first = unfinished(start)
        self.start, self.encoding = start, Encoding(start)
        self._last_action = first.actions + whole_number("max_moves", max_moves, 1)
        self._illegal_reward = float(illegal_reward)
        self._pays_as_it_goes = pays_as_it_goes(first.world)
        self._nothing = (0.0,) * len(start.players)
        self._position: Position | None = None
        self._paid = 0.0
        self.random = random.Random()
        self.terminated = self.truncated = self.is_forfeited = False

    @property
    def position(self) -> Position:
        return self._position or refuse_before_reset()

    @property
    def is_over(self) -> bool:
        return self.terminated or self.truncated

    def begin(self) -> None:
        self._paid, self.is_forfeited = 0.0, False
        for _ in range(MOST_STARTS):
            self._arrive(inside(self.start))
            if not self.terminated:
                return
        refuse_endless_starts()

    def act(self, action: Any) -> Sequence[float]:
        """Each player's reward. An action that is not legal forfeits."""
        node, number = inside(self.position), whole_number("action", action, 0)
        if number >= (count := self.encoding.action_count):
            fail(f"there is no action {number}", None, f"they run from 0 to {count - 1}")
        if number in (numbers := node.move_numbers):
            return self.make(node.moves[numbers.index(number)])
        self.terminated = self.is_forfeited = True
        seats = range(len(self._nothing))
        return [self._illegal_reward if seat == node.turn else 0.0 for seat in seats]

    def make(self, move: int) -> Sequence[float]:
        node = self._arrive(inside(self.position).child(move))
        if not self._pays_as_it_goes:
            return node.payoffs or self._nothing
        before, self._paid = self._paid, standing_payoff(node, self._paid)
        return (self._paid - before,)

    def _arrive(self, node: Node) -> Node:
        while node.is_chance:
            with node.locating_faults():
                outcome = node.machine.draw_outcome(node.packed, self.random)
            node = node.child(outcome)
        self._position = Position(node)
        self.terminated = node.outcome is not None
        self.truncated = not self.terminated and node.actions >= self._last_action
        return node


def standing_payoff(node: Node, otherwise: float) -> float:
    """A lone player's. The rules need one only at the end, so before then it may have none."""
    if payoffs := node.payoffs:
        return payoffs[0]
    try:
        return node.machine.payoff(node.packed, 0)
    except PlayError:
        return otherwise
