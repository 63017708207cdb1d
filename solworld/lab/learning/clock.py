"""The time that a run keeps to, and its reports of progress."""

from collections.abc import Callable
from time import monotonic

from solworld.lab.running import Progress


class Clock:
    def __init__(self, seconds: float, on_progress: Callable[[Progress], None] | None) -> None:
        self.seconds, self._on_progress = seconds, on_progress
        self.started, self._stage = monotonic(), ""

    @property
    def elapsed(self) -> float:
        return monotonic() - self.started

    def until(self, share: float) -> float:
        """The seconds left before that share of the run has passed."""
        return max(0.0, share * self.seconds - self.elapsed)

    def report(self, stage: str | None = None) -> None:
        self._stage = stage or self._stage
        if self._on_progress:
            planned = max(1, round(self.seconds))
            self._on_progress(Progress(min(int(self.elapsed), planned), planned, self._stage))
