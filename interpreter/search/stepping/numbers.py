"""Reads a move back from its lasting number."""

import math
from collections.abc import Iterator
from itertools import product

from attrs import frozen

from solworld.dsl.model.world import Action
from solworld.interpreter.machine import Machine
from solworld.interpreter.values import Move


@frozen
class Run:
    """The numbers of the actions, or chances, that are spelled alike."""

    action: Action  # the first of them
    digits: tuple[range, ...]  # each parameter's values
    may_be_absent: tuple[bool, ...]  # if so, its first value stands for that

    @property
    def size(self) -> int:
        return math.prod(values.stop - values.start for values in self.digits)

    def moves(self) -> Iterator[Move]:
        """In the order of their numbers."""
        choices = [
            [None, *values[1:]] if is_optional else values
            for values, is_optional in zip(self.digits, self.may_be_absent, strict=True)
        ]
        return (Move(self.action, arguments) for arguments in product(*choices))


def runs_of(machine: Machine) -> list[Run]:
    """In the order of their numbers: actions, then chances."""
    constants, runs = machine.program.constants, []
    for index, action in enumerate(machine.world.steps):
        if f"NUMBERED_{index}" in constants:
            places = [f"{index}_{at}" for at in range(len(action.parameters))]
            digits = [range(constants[f"LOW_{p}"], constants[f"HIGH_{p}"] + 1) for p in places]
            optional = [bool(constants[f"OPTIONAL_{place}"]) for place in places]
            runs.append(Run(action, tuple(digits), tuple(optional)))
    return runs
