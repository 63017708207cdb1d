"""One world as expressions see it, the moves that it allows, and where they lead."""

from __future__ import annotations

from collections.abc import Iterator
from typing import Any

from attrs import Factory, define, evolve

from solworld.dsl import limits
from solworld.dsl.model.types import Kind, empty_value
from solworld.dsl.model.world import Action, World
from solworld.interpreter.reference.effects import writes_of, written
from solworld.interpreter.reference.errors import failure, within_limits
from solworld.interpreter.reference.expressions import Scope, evaluate
from solworld.interpreter.values import Move, State


@define(eq=False)
class Scene:
    world: World
    state: State
    repetitions: int = 1
    move_in_hand: Move | None = None  # the one that `afterwards` speaks of
    # What has been worked out so far, of this state and of any. Neither changes a result.
    known: dict[object, Any] = Factory(dict)
    whole_kinds: dict[Kind, frozenset[int]] = Factory(dict)

    @property
    def turn(self) -> int:
        player = self.state[self.world.turn.index]
        assert isinstance(player, int)
        return player

    def all_of(self, kind: Kind) -> frozenset[int]:
        if kind not in self.whole_kinds:
            self.whole_kinds[kind] = frozenset(range(kind.size))
        return self.whole_kinds[kind]

    def at(self, state: State, repetitions: int = 1) -> Scene:
        return Scene(self.world, state, repetitions, whole_kinds=self.whole_kinds)

    def considering(self, move: Move) -> Scene:
        return evolve(self, move_in_hand=move)

    def with_turn(self, player: int) -> Scene:
        """This world, were it that player's turn."""
        if player == self.turn:
            return self
        if ("turn", player) not in self.known:
            entries = list(self.state)
            entries[self.world.turn.index] = player
            self.known["turn", player] = self.at(tuple(entries))
        scene: Scene = self.known["turn", player]
        return scene

    def moves(self, name: str | None = None) -> list[Move]:
        """What the rules allow the player to act, of all actions or of those with one name."""
        if ("moves", name) not in self.known:
            self.known["moves", name] = self._list_moves(name)
        moves: list[Move] = self.known["moves", name]
        return moves

    def _list_moves(self, name: str | None) -> list[Move]:
        moves = []
        for action in self.world.actions:
            if action.player not in (None, self.turn) or name not in (None, action.name):
                continue
            for move, scope in self._choices(action, (), {action.subject: self.turn}):
                scene = self.considering(move)
                if all(evaluate(condition, scene, scope) for condition in action.conditions):
                    moves.append(move)
                if len(moves) > limits.MAX_MOVES:
                    raise failure(
                        action.span,
                        f"this position has more than {limits.MAX_MOVES:,} moves",
                        "narrow the parameters' sets, or split the action into several turns",
                    )
        return moves

    def _choices(
        self, action: Action, chosen: tuple[int | None, ...], scope: Scope
    ) -> Iterator[tuple[Move, Scope]]:
        """Every way to go on from the arguments chosen so far."""
        if len(chosen) == len(action.parameters):
            yield Move(action, chosen), scope
            return
        parameter = action.parameters[len(chosen)]
        variable = parameter.variable
        if parameter.guard is not None and not evaluate(parameter.guard, self, scope):
            absent = scope | {variable: empty_value(variable.type)}
            yield from self._choices(action, (*chosen, None), absent)
            return
        source = evaluate(parameter.source, self, scope)
        for member in source if isinstance(source, range) else sorted(set(source)):
            yield from self._choices(action, (*chosen, member), scope | {variable: member})

    def scope_of(self, move: Move) -> Scope:
        """`it` and the parameters."""
        scope: Scope = {move.action.subject: self.turn}
        for parameter, argument in zip(move.action.parameters, move.arguments, strict=True):
            variable = parameter.variable
            scope[variable] = empty_value(variable.type) if argument is None else argument
        return scope

    def successor(self, move: Move) -> State:
        """The effects are made; then clocks rise and the turn passes, unless an effect set them."""
        writes = writes_of(move.action.effect, self, self.scope_of(move))
        entries: list[Any] = list(written(self.world, self.state, writes))
        for variable in self.world.states:
            if variable.is_clock and variable not in writes:
                entries[variable.index] = within_limits(entries[variable.index] + 1, variable.span)
        if self.world.turn not in writes:
            entries[self.world.turn.index] = (self.turn + 1) % self.world.players.size
        return tuple(entries)

    def afterwards(self) -> Scene:
        assert self.move_in_hand is not None
        return self.at(self.successor(self.move_in_hand))
