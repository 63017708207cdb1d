"""Where games are played."""

from abc import ABC, abstractmethod
from concurrent.futures import Future
from typing import Any, Protocol, TypeAlias

# What was played, or the error that it met. It fails with `BrokenExecutor` if a worker has died.
Pending: TypeAlias = "Future[Any]"


class Venue(Protocol):
    """What a worker is sent once, such as an `Arena`, and then plays each fixture in."""

    def play(self, fixture: Any, /) -> object: ...


class Pool(ABC):
    @abstractmethod
    def room(self) -> int:
        """How many games to have under way. Raises if the pool can no longer play any."""

    @abstractmethod
    def submit(self, fixture: object) -> Pending: ...

    def close(self) -> None:  # noqa: B027
        """Abandons the games that are under way."""


class ThisProcess(Pool):
    def __init__(self, venue: Venue) -> None:
        self._venue = venue

    def room(self) -> int:
        return 1

    def submit(self, fixture: object) -> Pending:
        future: Pending = Future()
        future.set_result(self._venue.play(fixture))
        return future
