"""Quick code that gives way to tuned code once it has run for long enough to be worth it."""

from collections.abc import Callable
from time import perf_counter
from typing import Any

from solworld.interpreter.kernel.program import Program

# Together about a fifth of what tuning takes, which is paid only once and then cached.
PATIENCE_SECONDS = 0.03
PATIENCE_SECONDS_A_LETTER = 5e-7


class QuickFunction:
    """Both tiers work on the same memory in the same way, so any call may be the first tuned."""

    def __init__(
        self, quick: Callable[..., Any], tuned: Callable[[], Callable[..., Any]], program: Program
    ) -> None:
        self._function, self._tuned = quick, tuned
        self._is_tuned = False
        self._seconds_left = PATIENCE_SECONDS + PATIENCE_SECONDS_A_LETTER * len(program.source)

    def tune(self) -> None:
        if not self._is_tuned:
            self._function, self._is_tuned = self._tuned(), True

    def __call__(self, *arguments: object) -> Any:
        if self._is_tuned:
            return self._function(*arguments)
        return self._timed(self._function, arguments)

    def bind(self, *leading: object) -> Callable[..., Any]:
        quick: Callable[..., Any] = vars(self._function)["bind"](*leading)
        tuned = None

        def call(*arguments: object) -> Any:
            nonlocal tuned
            if not self._is_tuned:
                return self._timed(quick, arguments)
            tuned = tuned or self.bind(*leading)
            return tuned(*arguments)

        return quick if self._is_tuned else call

    def _timed(self, function: Callable[..., Any], arguments: tuple[object, ...]) -> Any:
        """It tunes after a call, so that even a single long one is tuned the next time."""
        started = perf_counter()
        result = function(*arguments)
        self._seconds_left -= perf_counter() - started
        if self._seconds_left <= 0:
            self.tune()
        return result
