"""Plays games in worker processes on this machine."""

from concurrent.futures import BrokenExecutor, Executor
from multiprocessing import Pipe

from loky import ProcessPoolExecutor

from solworld import __version__
from solworld.lab.pools import Pending, Pool, Venue
from solworld.lab.shipping import packed, play_packed
from solworld.lab.worker import settle_in

# loky would take a search's tables for a leak, and warn of it.
_ENVIRONMENT = {"LOKY_MAX_MEMORY_LEAK_SIZE": "1e18"}


class Processes(Pool):
    """Unlike `multiprocessing`, loky does not run the caller's script again."""

    def __init__(self, venue: Venue, workers: int) -> None:
        self._venue, self._workers = packed(venue), workers
        self._lifeline = Pipe(duplex=False)
        self._executor = self._new_executor()

    def _new_executor(self) -> ProcessPoolExecutor:
        return ProcessPoolExecutor(
            self._workers, initializer=settle_in, initargs=self._lifeline[:1], env=_ENVIRONMENT
        )

    def room(self) -> int:
        return 2 * self._workers

    def submit(self, fixture: object) -> Pending:
        executor: Executor = self._executor
        try:
            return executor.submit(play_packed, __version__, self._venue, fixture)
        except BrokenExecutor:
            executor.shutdown()
            self._executor = self._new_executor()
            return self.submit(fixture)

    def close(self) -> None:
        self._executor.shutdown(kill_workers=True)
        for end in self._lifeline:
            end.close()
