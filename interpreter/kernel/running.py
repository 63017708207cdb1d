"""Runs a kernel so that a deadline, another thread or Ctrl-C can stop it."""

import contextlib
import sys
import threading
import time
import weakref
from collections.abc import Callable, Iterator
from typing import Generic, TypeVar

from solworld.interpreter.kernel.intrinsics import Words
from solworld.interpreter.kernel.world import GIVE_UP

T = TypeVar("T")

_STACK_BYTES = 64 << 20
_TICK_SECONDS = 0.1
_POLL_SECONDS = 0.01
_RECURSION_LIMIT = 20_000
# How long a call may take to heed a stop, before its world's own loops are cut short.
_PATIENCE_SECONDS = 5.0
_INTERRUPT_PATIENCE_SECONDS = 0.05

_settings_lock = threading.Lock()
_former_limits: list[int] = []
_watched: weakref.WeakValueDictionary[int, Words] = weakref.WeakValueDictionary()


def watch(workspace: Words) -> None:
    """For a world with very long loops, inside which no search can poll its stop flag."""
    with _settings_lock:
        _watched[id(workspace)] = workspace


def _cut_short(done: threading.Event) -> None:
    with _settings_lock:
        workspaces = list(_watched.values())
    try:
        for workspace in workspaces:
            workspace[GIVE_UP] = 1
        done.wait()
    finally:
        for workspace in workspaces:
            workspace[GIVE_UP] = 0


@contextlib.contextmanager
def _deep_recursion() -> Iterator[None]:
    """For the Python engine. The limit is the process's, so the last worker out restores it."""
    with _settings_lock:
        _former_limits.append(sys.getrecursionlimit())
        sys.setrecursionlimit(max(_former_limits[-1], _RECURSION_LIMIT))
    try:
        yield
    finally:
        with _settings_lock:
            sys.setrecursionlimit(_former_limits.pop())


class Worker(Generic[T]):
    """A call under way on a thread with a big stack."""

    def __init__(self, call: Callable[[], T]) -> None:
        self.done = threading.Event()
        self._call = call
        self._error: BaseException | None = None

    def start(self) -> None:
        with _settings_lock:
            usual_size = threading.stack_size(_STACK_BYTES)
            try:
                threading.Thread(target=self._run, name="solworld-search", daemon=True).start()
            finally:
                threading.stack_size(usual_size)

    def result(self) -> T:
        self.done.wait()
        try:
            if self._error is not None:
                raise self._error
        finally:
            self._error = None  # a cycle through its traceback would keep a search's tables alive
        return self._result

    def _run(self) -> None:
        try:
            with _deep_recursion():
                self._result = self._call()
        except BaseException as error:
            self._error = error
        finally:
            self.done.set()


def run_interruptibly(
    call: Callable[[], T],
    stop: Words,
    *,
    deadline: float | None = None,
    cancel: threading.Event | None = None,
    on_tick: Callable[[], None] | None = None,
) -> T:
    """Runs `call`, which polls `atomic_load(stop, 0)`, on a worker thread.

    `stop[0]` becomes 1 at the `time.monotonic()` deadline, on `cancel`, or on Ctrl-C, which is
    raised again once the call has returned. `on_tick` is called about ten times a second.
    """

    def seconds_to_wait() -> float:
        left = _POLL_SECONDS if deadline is None else deadline - time.monotonic()
        if left <= 0 or (cancel is not None and cancel.is_set()):
            stop[0] = 1
            return _POLL_SECONDS
        return min(left, _POLL_SECONDS)

    seconds_to_wait()  # A budget that is already spent stops the call at its first poll.
    worker = Worker(call)
    next_tick = time.monotonic() + _TICK_SECONDS
    unstopped_at = time.monotonic()
    started = False
    try:
        worker.start()
        started = True
        while not worker.done.wait(seconds_to_wait()):
            if not stop[0]:
                unstopped_at = time.monotonic()
            elif time.monotonic() > unstopped_at + _PATIENCE_SECONDS:
                _cut_short(worker.done)
            if on_tick is not None and time.monotonic() >= next_tick:
                on_tick()
                next_tick = time.monotonic() + _TICK_SECONDS
    except BaseException:
        stop[0] = 1
        if not worker.done.wait(_INTERRUPT_PATIENCE_SECONDS) and started:
            _cut_short(worker.done)
        raise
    return worker.result()
