"""Where games are played."""

from abc import ABC, abstractmethod
from concurrent.futures import Future
from typing import TypeAlias

from solworld.lab.arena import Arena
from solworld.storage.games import Fixture, Game

# The game, or the error that it met. It fails with `BrokenExecutor` if a worker has died.
Pending: TypeAlias = "Future[Game | Exception]"


class Pool(ABC):
    @abstractmethod
    def room(self) -> int:
        """How many games to have under way. Raises if the pool can no longer play any."""

    @abstractmethod
    def submit(self, fixture: Fixture) -> Pending: ...

    def close(self) -> None:  # noqa: B027
        """Abandons the games that are under way."""


class ThisProcess(Pool):
    def __init__(self, arena: Arena) -> None:
        self._arena = arena

    def room(self) -> int:
        return 1

    def submit(self, fixture: Fixture) -> Pending:
        future: Pending = Future()
        future.set_result(self._arena.play(fixture))
        return future
