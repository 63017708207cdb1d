"""Tells whoever listens how slow work is going: checking, compiling, or building tables."""

import threading
import time
from collections.abc import Callable, Iterator
from contextlib import contextmanager

# Takes what is going on and the seconds that it has taken; an empty text once it is over.
Listener = Callable[[str, float], None]

_QUIET_SECONDS = 1.0
_TICK_SECONDS = 0.25

_listeners: list[Listener] = []


@contextmanager
def reported_to(listener: Listener) -> Iterator[None]:
    _listeners.append(listener)
    try:
        yield
    finally:
        _listeners.remove(listener)


def report(text: str, seconds: float) -> None:
    for listener in list(_listeners):
        listener(text, seconds)


@contextmanager
def during(describe: Callable[[], str]) -> Iterator[None]:
    """Reports on work that cannot pause to do so itself, if it proves long.

    Work on other threads is not what a person waits for, and would write over what is.
    """
    if not _listeners or threading.current_thread() is not threading.main_thread():
        yield
        return
    done, started = threading.Event(), time.monotonic()

    def tick() -> None:
        if not done.wait(_QUIET_SECONDS):
            report(describe(), time.monotonic() - started)
            while not done.wait(_TICK_SECONDS):
                report(describe(), time.monotonic() - started)
            report("", 0.0)

    ticker = threading.Thread(target=tick, name="solworld-progress", daemon=True)
    ticker.start()
    try:
        yield
    finally:
        done.set()
        ticker.join()
