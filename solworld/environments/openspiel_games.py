"""A world as a game of OpenSpiel, in which chance is explicit."""

import hashlib
import math
from collections.abc import Callable, Iterator
from functools import cached_property
from typing import Any, NamedTuple

import numpy as np
import pyspiel

from solworld.core.drawing import value_text
from solworld.core.knowledge import step_text
from solworld.core.node import Node
from solworld.core.position import Position, inside
from solworld.dsl.hints import fail
from solworld.dsl.model.types import SetOf, Type
from solworld.dsl.model.world import Chance, World
from solworld.environments.encodings import Encoding, require_few
from solworld.environments.episodes import (
    pays_as_it_goes,
    standing_payoff,
    unfinished,
    whole_number,
)
from solworld.interpreter.search.stepping.numbers import runs_of
from solworld.interpreter.values import HIDDEN, Observation

MOST_POSITIONS_WALKED = 30_000
_ANY_PAYOFF = 2.0**63
_Type = pyspiel.GameType


class _Extent(NamedTuple):
    lowest: float
    highest: float
    total: float | None  # of the players' payoffs, if it is always the same
    length: int


def _extent_of(first: Node, max_moves: int) -> _Extent:
    """The sentences do not bound a payoff, so a small world is walked to find out."""
    traits = first.world.traits
    if not traits.payoffs:
        return _Extent(-1.0, 1.0, 0.0 if traits.zero_sum else None, max_moves)
    nodes, payoffs, length = [first], {(0.0,)}, 1
    for node in nodes:
        length = max(length, node.plies - first.plies)
        if len(nodes) + len(node.moves) > MOST_POSITIONS_WALKED or length >= max_moves:
            return _Extent(-_ANY_PAYOFF, _ANY_PAYOFF, None, max_moves)
        nodes += map(node.child, node.moves)
    ends = {node.payoffs for node in nodes if node.payoffs}
    totals = {round(math.fsum(end), 9) for end in ends}
    values = [value for end in ends | payoffs for value in end]
    total = totals.pop() if len(totals) == 1 and traits.players > 1 else None
    return _Extent(min(values), max(values) or float(not min(values)), total, length)


def _game_type(first: Node, max_moves: int, total: float | None) -> Any:
    traits, name = first.world.traits, first.rules.name
    identity = repr((first.rules.identity, first.history, first.packed, max_moves))
    plain_name = "".join(
        letter if letter.isascii() and letter.isalnum() else "_" for letter in name
    )
    utility = _Type.Utility.CONSTANT_SUM if total else _Type.Utility.ZERO_SUM
    chance, information = _Type.ChanceMode, _Type.Information
    return _Type(
        short_name=f"solworld_{plain_name}_{hashlib.sha256(identity.encode()).hexdigest()[:12]}",
        long_name=f"{name} (solworld)",
        dynamics=_Type.Dynamics.SEQUENTIAL,
        chance_mode=chance.EXPLICIT_STOCHASTIC if traits.chance else chance.DETERMINISTIC,
        information=(
            information.IMPERFECT_INFORMATION if traits.secrets else information.PERFECT_INFORMATION
        ),
        utility=_Type.Utility.GENERAL_SUM if total is None else utility,
        reward_model=_Type.RewardModel.TERMINAL,
        max_num_players=traits.players,
        min_num_players=traits.players,
        provides_information_state_string=True,
        provides_information_state_tensor=False,
        provides_observation_string=True,
        provides_observation_tensor=True,
        parameter_specification={},
    )


# OpenSpiel lets go of its own table only after Python has shut down, so that holds a class, which
# outlives it, and the games are kept here.
_games: dict[str, "Game"] = {}


class Game(pyspiel.Game):  # type: ignore[misc]
    def __init__(self, start: Position, max_moves: int) -> None:
        first, max_moves = unfinished(start), whole_number("max_moves", max_moves, 1)
        encoding, machine = Encoding(start), first.machine
        chances = [run for run in runs_of(machine) if isinstance(run.action, Chance)]
        require_few(chances, "outcomes")
        extent = _extent_of(first, min(max_moves, 2**30 - 1))
        game_type = _game_type(first, max_moves, extent.total)
        info = pyspiel.GameInfo(
            num_distinct_actions=encoding.action_count,
            max_chance_outcomes=machine.move_numbers - machine.action_numbers,
            num_players=len(start.players),
            min_utility=extent.lowest,
            max_utility=extent.highest,
            utility_sum=extent.total,
            max_game_length=extent.length,
        )
        super().__init__(game_type, info, {})
        self.start, self.max_moves, self.encoding = start, max_moves, encoding
        self._chances = chances
        _register(self, game_type)

    @cached_property
    def outcomes(self) -> tuple[str, ...]:
        """Each of chance's actions, in full spelling."""
        return tuple(str(move) for run in self._chances for move in run.moves())

    def new_initial_state(self) -> "State":
        return State(self, self.start)

    def make_py_observer(self, iig_obs_type: Any = None, params: Any = None) -> "_Observer":
        kind = iig_obs_type if hasattr(iig_obs_type, "perfect_recall") else None
        is_own = not kind or kind.private_info == pyspiel.PrivateInfoType.SINGLE_PLAYER
        hides = inside(self.start).world.traits.secrets
        if params or (kind and not kind.public_info) or (hides and not is_own):
            hint = "ask for public information and one player's private, with no parameters"
            fail("this game observes only as one of its players does", None, hint)
        return _Observer(self, bool(kind and kind.perfect_recall))

    def __reduce__(self) -> tuple[type["Game"], tuple[Position, int]]:
        return Game, (self.start, self.max_moves)


def _register(game: Game, game_type: Any) -> None:
    """OpenSpiel finds a game by its name when it reads a state back."""
    name = game_type.short_name
    if name not in _games:
        _games[name] = game

        class Finder:
            def __new__(cls, params: object = None) -> Any:
                return Game(_games[name].start, _games[name].max_moves)

        pyspiel.register_game(game_type, Finder)


class State(pyspiel.State):  # type: ignore[misc]
    """`position` is the play so far."""

    def __init__(self, game: Game, position: Position) -> None:
        super().__init__(game)
        self.position = position
        self._last_ply = inside(position).plies + game.max_moves

    def is_terminal(self) -> bool:
        node = inside(self.position)
        return node.outcome is not None or node.plies >= self._last_ply

    def current_player(self) -> Any:
        if self.is_terminal():
            return pyspiel.PlayerId.TERMINAL
        node = inside(self.position)
        return pyspiel.PlayerId.CHANCE if node.is_chance else node.turn

    def _actions(self) -> list[int]:
        """In move order. Chance's are numbered from 0 too."""
        node = inside(self.position)
        first = node.machine.action_numbers * node.is_chance
        return [number - first for number in node.move_numbers]

    def _legal_actions(self, player: int) -> list[int]:
        return sorted(set(self._actions()))

    def chance_outcomes(self) -> list[tuple[int, float]]:
        return sorted(zip(self._actions(), inside(self.position).chances.values(), strict=True))

    def _apply_action(self, action: int) -> None:
        node, actions = inside(self.position), self._actions()
        if action not in actions or self.is_terminal():
            fail(f"action {action} is not legal here", None, "take one of `legal_actions()`")
        self.position = Position(node.child(node.moves[actions.index(action)]))

    def _action_to_string(self, player: int, action: int) -> str:
        game: Game = self.get_game()
        return (game.outcomes if player == pyspiel.PlayerId.CHANCE else game.encoding.actions)[
            action
        ]

    def returns(self) -> list[float]:
        node = inside(self.position)
        if pays_as_it_goes(node.world) and self.is_terminal():
            return [standing_payoff(node, 0.0)]
        return list(node.payoffs or [0.0] * node.world.players.size)

    def __str__(self) -> str:
        return self.position.picture

    def __reduce__(self) -> tuple[Callable[..., "State"], tuple[Game, list[int]]]:
        return _replayed, (self.get_game(), self.history())

    def __deepcopy__(self, memo: object) -> Any:
        return self.clone()


def _replayed(game: Game, actions: list[int]) -> State:
    state = game.new_initial_state()
    for action in actions:
        state.apply_action(action)
    return state


class _Observer:
    """With recall it gives a string alone: all that the player has been told and shown."""

    def __init__(self, game: Game, recalls: bool) -> None:
        self._encoding, self._recalls = game.encoding, recalls
        tensor = np.zeros(game.encoding.observation_size, np.float32)
        parts = {"planes": game.encoding.planes(tensor), "vector": game.encoding.vector(tensor)}
        self.tensor = None if recalls else tensor
        self.dict = {name: part for name, part in parts.items() if part.size and not recalls}

    def set_from(self, state: State, player: int) -> None:
        if self.tensor is not None:
            self.tensor[:] = self._encoding.observe(state.position, state.position.players[player])

    def string_from(self, state: State, player: int) -> str:
        position = state.position
        name, node = position.players[player], inside(position)
        if not self._recalls:
            entries, names = self._encoding.observe(position, name), self._encoding.features
            return ", ".join(
                names[at] if entries[at] == 1 else f"{names[at]}: {entries[at]!s}"
                for at in np.flatnonzero(entries)
            )
        if not node.world.traits.secrets:
            return f"{name}: {', '.join(position.history)}"
        seen = [step.observation(player) for step in node.lineage()]
        steps = ["; ".join(_news(node.world, *pair)) for pair in zip(seen, seen[1:], strict=False)]
        return "\n".join([name, *steps])


def _news(world: World, before: Observation, after: Observation) -> Iterator[str]:
    yield step_text(after)
    for state in world.states:
        old: Any = before.state[state.index]
        new: Any = after.state[state.index]
        if old != new:
            subjects = state.subject.objects if state.subject else ("",)
            pairs = zip(old, new, strict=True) if state.subject else [(old, new)]
            for subject, (was, value) in zip(subjects, pairs, strict=True):
                if was != value:
                    yield f"{subject} {state.name} = {_text(state.type, value)}".lstrip()
    if after.actor is not None and after.actor >= 0:
        yield f"{world.players.objects[after.actor]} to act {', '.join(after.moves)}".rstrip()


def _text(type_: Type, value: Any) -> str:
    """In full, where a drawing would cut a long set short."""
    if isinstance(type_, SetOf) and value is not HIDDEN:
        return f"{{{', '.join(type_.kind.objects[member] for member in sorted(value))}}}"
    return value_text(type_, value)
