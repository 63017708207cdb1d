"""Tells whoever listens how the building of tables is going. Any search may set it off."""

from collections.abc import Callable, Iterator
from contextlib import contextmanager

# Takes what is going on and the seconds that it has taken; an empty text once it is over.
Listener = Callable[[str, float], None]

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
