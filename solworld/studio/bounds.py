"""A search's bounds as flags give them, so that the page and a command mean the same."""

import threading
from typing import Any

from attrs import evolve, field, frozen

from solworld.core.budgets import budget_for
from solworld.dsl.model.world import World
from solworld.interpreter.search.budget import Budget

_FLAGS = ("depth", "max_time_ahead", "time", "nodes", "memory")


@frozen
class Bounds:
    world: World = field(repr=False)
    cancel: threading.Event
    depth: int | None = None
    max_time_ahead: int | None = None
    time: float | None = None
    nodes: int | None = None
    memory: int | None = None

    def flags(self) -> dict[str, Any]:
        return {name: getattr(self, name) for name in _FLAGS}

    def budget(self) -> Budget:
        return evolve(budget_for(self.world, **self.flags()), cancel=self.cancel)
