"""One world as expressions see it, the moves that it allows, and where they lead."""

from __future__ import annotations

from collections.abc import Iterator
from typing import Any

from attrs import Factory, define, evolve

from solworld.dsl import limits
from solworld.dsl.model.expressions import StateVariable
from solworld.dsl.model.types import Kind, empty_value
from solworld.dsl.model.world import DEALING, Action, Chance, World
from solworld.interpreter.reference.effects import writes_of
from solworld.interpreter.reference.errors import (
    endless_chance,
    failure,
    negative_weight,
    within_limits,
)
from solworld.interpreter.reference.expressions import Scope, evaluate
from solworld.interpreter.reference.shortlists import Trial
from solworld.interpreter.values import Move, State


@define(eq=False)
class Scene:
    world: World
    state: State
    repetitions: int = 1
    move_in_hand: Move | None = None  # the one that `afterwards` speaks of
    # What has been worked out so far, of this state and of any. Neither changes a result.
    known: dict[object, Any] = Factory(dict)
    lasting: dict[object, Any] = Factory(dict)

    @property
    def turn(self) -> int:
        return self._number(self.world.turn)

    @property
    def pending(self) -> int:
        return self._number(self.world.pending)

    def _number(self, variable: StateVariable | None) -> int:
        value = self.state[variable.index] if variable else 0
        assert isinstance(value, int)
        return value

    def all_of(self, kind: Kind) -> frozenset[int]:
        if kind not in self.lasting:
            self.lasting[kind] = frozenset(range(kind.size))
        members: frozenset[int] = self.lasting[kind]
        return members

    def at(self, state: State, repetitions: int = 1) -> Scene:
        return Scene(self.world, state, repetitions, lasting=self.lasting)

    def considering(self, move: Move) -> Scene:
        return evolve(self, move_in_hand=move)

    def with_turn(self, player: int) -> Scene:
        """This world, were it that player's turn."""
        if player == self.turn:
            return self
        if ("turn", player) not in self.known:
            self.known["turn", player] = self.at(self.state_with(self.world.turn, player))
        scene: Scene = self.known["turn", player]
        return scene

    def moves(self, name: str | None = None) -> list[Move]:
        """What the rules allow the player to act, of all actions or of those with one name."""
        if ("moves", name) not in self.known:
            self.known["moves", name] = self._list_moves(name)
        moves: list[Move] = self.known["moves", name]
        return moves

    def _list_moves(self, name: str | None) -> list[Move]:
        moves: list[Move] = []
        for action in self.world.actions:
            if action.player in (None, self.turn) and name in (None, action.name):
                moves += self._allowed(action, limits.MAX_MOVES - len(moves))
        return moves

    def _allowed(self, action: Action, room: int) -> Iterator[Move]:
        for move, scope in self.choices(action, likely=True):
            scene = self.considering(move)
            if all(evaluate(condition, scene, scope) for condition in action.conditions):
                room -= 1
                if room < 0:
                    raise failure(
                        action.span,
                        f"this position has more than {limits.MAX_MOVES:,} moves",
                        "narrow the parameters' sets, or split the action into several turns",
                    )
                yield move

    def weights(self) -> dict[Move, float]:
        """The outcomes of the chance that is due, if one is."""
        if "weights" not in self.known:
            chances = [chance for chance in self.world.chances if chance.after is None]
            if self.pending > 0:
                chances = [self.world.chances[self.pending - 1]]
            self.known["weights"] = next(filter(None, map(self._outcomes, chances)), {})
        weights: dict[Move, float] = self.known["weights"]
        return weights

    def _outcomes(self, chance: Chance) -> dict[Move, float]:
        outcomes = dict.fromkeys(self._allowed(chance, limits.MAX_MOVES), 1.0)
        if chance.weight is None:
            return outcomes
        total = 0.0
        for outcome in outcomes:
            outcomes[outcome] = weight = evaluate(chance.weight, self, self.scope_of(outcome))
            if weight < 0:
                raise negative_weight(chance.weight.span, weight)
            total = within_limits(total + weight, chance.weight.span)
        return {outcome: weight for outcome, weight in outcomes.items() if weight}

    def choices(self, action: Action, likely: bool = False) -> Iterator[tuple[Move, Scope]]:
        """Every choice of parameters. With `likely`, some that fail the conditions are left out."""
        return self._choices(action, (), {action.subject: self.turn}, likely)

    def _choices(
        self, action: Action, chosen: tuple[int | None, ...], scope: Scope, likely: bool
    ) -> Iterator[tuple[Move, Scope]]:
        """Every way to go on from the arguments chosen so far."""
        if len(chosen) == len(action.parameters):
            yield Move(action, chosen), scope
            return
        parameter = action.parameters[len(chosen)]
        variable = parameter.variable
        if parameter.guard is not None and not evaluate(parameter.guard, self, scope):
            absent = scope | {variable: empty_value(variable.type)}
            yield from self._choices(action, (*chosen, None), absent, likely)
            return
        source = evaluate(parameter.source, self, scope)
        if likely and parameter is action.parameters[-1]:
            trial = Trial(evaluate, self)
            source = trial.shortlist(source, variable, action.conditions, False, scope)
        for member in source if isinstance(source, range) else sorted(set(source)):
            yield from self._choices(action, (*chosen, member), scope | {variable: member}, likely)

    def scope_of(self, move: Move) -> Scope:
        """`it` and the parameters."""
        scope: Scope = {move.action.subject: self.turn}
        for parameter, argument in zip(move.action.parameters, move.arguments, strict=True):
            variable = parameter.variable
            scope[variable] = empty_value(variable.type) if argument is None else argument
        return scope

    def successor(self, move: Move) -> State:
        if isinstance(move.action, Chance):
            return self._after_outcome(move, move.action)
        return self._after_action(move)

    def _after_action(self, move: Move) -> State:
        """The effects are made; then clocks rise and the turn passes, unless an effect set them.

        An `after` chance that has an outcome holds the turn back.
        """
        world, writes = self.world, writes_of(move.action.effect, self, self.scope_of(move))
        entries: list[Any] = list(writes.made())
        for variable in world.states:
            if variable is world.streak or variable is world.pending:
                entries[variable.index] = 0
            elif variable.is_clock and variable not in writes:
                entries[variable.index] = within_limits(entries[variable.index] + 1, variable.span)
        scene = self.at(tuple(entries))
        for chance in world.chances_after(move.action):
            if scene._outcomes(chance):
                return scene.state_with(world.pending, 1 + world.chances.index(chance))
        return scene.state if world.turn in writes else scene._with_turn_passed()

    def _after_outcome(self, outcome: Move, chance: Chance) -> State:
        world = self.world
        streak = self._number(world.streak)
        if streak == limits.MAX_CHANCES:
            raise endless_chance(chance)
        writes = writes_of(chance.effect, self, self.scope_of(outcome))
        scene = self.at(self.at(writes.made()).state_with(world.streak, streak + 1))
        if self.pending == DEALING:
            return scene.as_start()
        scene = self.at(scene.state_with(world.pending, 0))
        return (
            scene._with_turn_passed() if chance.after and world.turn not in writes else scene.state
        )

    def as_start(self) -> State:
        """This state as one before the first action, in which a chance that is due is the deal."""
        if self.world.pending is None:
            return self.state
        is_due = self.at(self.state_with(self.world.pending, 0)).weights()
        return self.state_with(self.world.pending, DEALING if is_due else 0)

    def _with_turn_passed(self) -> State:
        return self.state_with(self.world.turn, (self.turn + 1) % self.world.players.size)

    def state_with(self, variable: StateVariable | None, value: int) -> State:
        if variable is None:
            return self.state
        return (*self.state[: variable.index], value, *self.state[variable.index + 1 :])

    def afterwards(self) -> Scene:
        assert self.move_in_hand is not None
        return self.at(self.successor(self.move_in_hand))
