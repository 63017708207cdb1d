"""Shows how a long compile or a pattern table is going, whichever command set it off."""

import sys
from collections.abc import Callable, Iterator
from contextlib import ExitStack, contextmanager

from solworld.cli import output
from solworld.dsl.progress import reported_to

_SECONDS_BETWEEN_NOTES = 10


@contextmanager
def showing_progress() -> Iterator[None]:
    notes = 0
    draw: Callable[[str], None] | None = None

    def show(text: str, seconds: float) -> None:
        nonlocal notes, draw
        if not text:
            status.close()
            notes, draw = 0, None
            return
        draw = draw or status.enter_context(output.status_line())
        draw(line := f"{text}, {seconds:.0f} s")
        if seconds >= (notes + 1) * _SECONDS_BETWEEN_NOTES and not output.is_terminal(sys.stderr):
            notes += 1
            output.note(line)

    with ExitStack() as status, reported_to(show):
        yield
