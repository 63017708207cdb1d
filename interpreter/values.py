"""The plain forms of states, moves and endings that all engines share."""

from typing import TypeAlias

from attrs import frozen

from solworld.dsl.model.types import ObjectOf, Value
from solworld.dsl.model.world import Action

# One entry for each of `World.states`: its value, or with a subject a tuple of one for each object.
State: TypeAlias = tuple[Value | tuple[Value, ...], ...]

# None while play goes on; else the winners, of whom a draw or a dead end has none.
Outcome: TypeAlias = tuple[int, ...] | None


@frozen
class Move:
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
