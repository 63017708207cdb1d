"""What a match and an agent's process tell each other."""

import io
import pickle
from typing import Literal, TypeAlias

from attrs import frozen

from solworld.agents.scripts import Script
from solworld.core.position import Position, View
from solworld.core.rules import Rules

Fault: TypeAlias = Literal["import", "error", "time", "memory", "exit", "output", "illegal"]


@frozen
class Seating:
    """Opens a game. Positions or views follow, and then None."""

    script: Script
    folder: str  # where the file's own imports are looked for
    seed: int | None
    seconds: float  # for a move
    memory_mb: int


@frozen
class Foul:
    """The answer that is not a move."""

    fault: Fault
    reason: str  # follows the agent's name


def without_rules(shown: Position | View) -> bytes:
    """The receiver has the rules already, and loading them takes longer than most moves."""
    data = io.BytesIO()
    _Pickler(data).dump(shown)
    return data.getvalue()


def with_rules(data: bytes, rules: Rules) -> Position | View:
    unpickler = _Unpickler(io.BytesIO(data))
    unpickler.rules = rules
    shown: Position | View = unpickler.load()
    return shown


class _Pickler(pickle.Pickler):
    def persistent_id(self, value: object) -> str | None:
        return "rules" if isinstance(value, Rules) else None


class _Unpickler(pickle.Unpickler):
    rules: Rules

    def persistent_load(self, name: object) -> Rules:
        return self.rules
