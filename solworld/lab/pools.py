"""Where games are played: in this process, or in worker processes on this machine."""

import os
import pickle
import queue
import subprocess
import sys
import threading
from abc import ABC, abstractmethod
from concurrent.futures import Future, ThreadPoolExecutor
from contextlib import suppress

from solworld import __version__
from solworld.dsl.diagnostics import SolError
from solworld.lab.arena import Arena
from solworld.storage.games import Fixture, Game

_ATTEMPTS = 3
_SECONDS_TO_LEAVE = 2.0


class Pool(ABC):
    @abstractmethod
    def room(self) -> int:
        """How many games to have under way. Raises if the pool can no longer play any."""

    @abstractmethod
    def submit(self, fixture: Fixture) -> "Future[Game]": ...

    def close(self) -> None:  # noqa: B027
        """Abandons the games that are under way."""


class ThisProcess(Pool):
    def __init__(self, arena: Arena) -> None:
        self._arena = arena

    def room(self) -> int:
        return 1

    def submit(self, fixture: Fixture) -> "Future[Game]":
        future: Future[Game] = Future()
        future.set_result(self._arena.play(fixture))
        return future


class Processes(Pool):
    """Unlike `multiprocessing`, it does not run the caller's script again, outlives the death of a
    worker, and leaves none behind when the caller is killed."""

    def __init__(self, arena: Arena, workers: int) -> None:
        self._arena, self._workers = arena.packed(), workers
        self._threads = ThreadPoolExecutor(workers, "solworld-match")
        self._idle: queue.SimpleQueue[subprocess.Popen[bytes]] = queue.SimpleQueue()
        self._started: list[subprocess.Popen[bytes]] = []
        self._lock = threading.Lock()
        self._is_closed = False

    def room(self) -> int:
        return 2 * self._workers

    def submit(self, fixture: Fixture) -> "Future[Game]":
        return self._threads.submit(self._play, fixture)

    def _play(self, fixture: Fixture) -> Game:
        request = pickle.dumps((__version__, self._arena, fixture))
        for _ in range(_ATTEMPTS):
            worker = self._take_worker()
            assert worker.stdin and worker.stdout
            try:
                worker.stdin.write(request)
                worker.stdin.flush()
                answer: Game | Exception = pickle.load(worker.stdout)
            except (OSError, EOFError, ValueError, pickle.UnpicklingError):
                _end(worker)
                continue
            self._idle.put(worker)
            if isinstance(answer, Exception):
                raise answer
            return answer
        raise SolError(
            f"{_ATTEMPTS} workers in a row died in one game, the last with code {worker.returncode}"
            "\n  hint: if memory ran out, lower `--memory` or `--workers`"
        )

    def _take_worker(self) -> "subprocess.Popen[bytes]":
        with self._lock:
            if self._is_closed:
                raise SolError("the match has been stopped")
            with suppress(queue.Empty):
                while (worker := self._idle.get_nowait()).poll() is not None:
                    pass
                return worker
            worker = subprocess.Popen(
                [sys.executable, "-P", "-m", "solworld.lab.worker"],
                stdin=subprocess.PIPE,
                stdout=subprocess.PIPE,
                env=os.environ | {"PYTHONPATH": os.pathsep.join(map(os.path.abspath, sys.path))},
                # Ctrl-C is for this process alone, which then dismisses the workers.
                start_new_session=True,
                creationflags=getattr(subprocess, "CREATE_NEW_PROCESS_GROUP", 0),
            )
            self._started.append(worker)
            return worker

    def close(self) -> None:
        with self._lock:
            self._is_closed = True
        self._threads.shutdown(wait=False, cancel_futures=True)
        for worker in self._started:
            _dismiss(worker)
        for worker in self._started:
            _end(worker)
        self._threads.shutdown()
        for worker in self._started:
            assert worker.stdout
            worker.stdout.close()


def _dismiss(worker: "subprocess.Popen[bytes]") -> None:
    """A worker leaves when its input ends."""
    assert worker.stdin
    with suppress(OSError):
        worker.stdin.close()


def _end(worker: "subprocess.Popen[bytes]") -> None:
    _dismiss(worker)
    try:
        worker.wait(_SECONDS_TO_LEAVE)
    except subprocess.TimeoutExpired:
        worker.kill()
        worker.wait()


def usable_cores() -> int:
    if hasattr(os, "sched_getaffinity"):
        return len(os.sched_getaffinity(0))
    return os.cpu_count() or 1
