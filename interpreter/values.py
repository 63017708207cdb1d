"""The plain forms of states, moves and endings that all engines share."""

from enum import Enum
from typing import TypeAlias

from attrs import frozen

from solworld.dsl.model.types import ObjectOf, Value
from solworld.dsl.model.world import Action

# One entry for each of `World.states`: its value, or with a subject a tuple of one for each object.
State: TypeAlias = tuple[Value | tuple[Value, ...], ...]

# None while play goes on; else the winners, of whom a draw or a dead end has none.
Outcome: TypeAlias = tuple[int, ...] | None

# Who acts where a chance is due, in place of a player.
CHANCE = -1


class Hidden(Enum):
    HIDDEN = "hidden"


# Stands for a value that a player does not see.
HIDDEN = Hidden.HIDDEN
# A `State` as one player sees it.
SeenState: TypeAlias = tuple[Value | Hidden | tuple[Value | Hidden, ...], ...]


@frozen
class Observation:
    """All that one step, or the start, tells one player, who knows the series of these.

    It holds only plain values, so it can be hashed, compared and pickled.
    """

    mover: int | None  # a player or `CHANCE`; None for the start
    is_told: bool
    words: tuple[str, ...]  # the move's if it is told; else a chance's name, or none
    state: SeenState  # of the world that the step led to
    actor: int | None  # who acts there; None once play has ended
    moves: tuple[str, ...]  # the legal ones, if this player is the actor
    outcome: Outcome


@frozen
class Move:
    """A player's move, or if `action` is a `Chance` one of its outcomes."""

    action: Action
    arguments: tuple[int | None, ...]  # None where a parameter's guard failed

    @property
    def words(self) -> tuple[str, ...]:
        """The action's name, then each argument's."""
        words = [self.action.name]
        for parameter, argument in zip(self.action.parameters, self.arguments, strict=True):
            if argument is not None:
                type_ = parameter.variable.type
                if isinstance(type_, ObjectOf):
                    words.append(type_.kind.objects[argument])
                else:
                    words.append(str(argument))
        return tuple(words)

    def __str__(self) -> str:
        return " ".join(self.words)
