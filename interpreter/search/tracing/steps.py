"""The steps of a search, and the recorder that keeps the first of them."""

from collections.abc import Iterable, Reversible
from itertools import islice
from typing import Literal, TypeAlias

from attrs import frozen

from solworld.dsl.diagnostics import PlayError
from solworld.interpreter.kernel.intrinsics import Words
from solworld.interpreter.machine import Machine, Packed

Event: TypeAlias = Literal[
    "start", "expanded", "goal", "seen", "over-bound", "at-limit", "dead-end", "picked"
]

MOST_LISTED = 50


@frozen(cache_hash=True)
class Entry:
    """A world, by one way there. What a strategy never works out may fail to have a value."""

    state: Packed
    g: float | None
    h: float | None
    f: float | None
    parent: Packed | None = None
    move: int | None = None


@frozen
class Step:
    """The lists are as they stand after it."""

    event: Event
    taken: Entry | None
    open: tuple[Entry, ...]  # the first to be taken
    closed: tuple[Entry, ...]  # the latest
    open_size: int
    closed_size: int
    bound: float | None = None  # of this pass, or this round's horizon


@frozen
class Steps:
    steps: tuple[Step, ...]
    is_whole: bool


class Recorder:
    def __init__(self, machine: Machine, w: Words, most_steps: int) -> None:
        """`w` is the search's workspace."""
        self._machine, self._most_steps = machine, most_steps
        # Pattern tables are not built for a search that has no use for them.
        self._can_estimate = not machine.tables or w[machine.program.constants["TRACKING"]] != 0
        self._steps: list[Step] = []
        self.is_recording = True  # until a step is left out
        self.bound: float | None = None

    def start(self, root: Entry) -> None:
        self.add("start", None, [root], 1, [], 0)

    def add(
        self,
        event: Event,
        taken: Entry | None,
        open_: Iterable[Entry],
        open_size: int,
        closed: Reversible[Entry],
        closed_size: int,
    ) -> None:
        self.is_recording &= len(self._steps) <= self._most_steps  # the start is no step
        if self.is_recording:
            first, latest = (tuple(islice(e, MOST_LISTED)) for e in (open_, reversed(closed)))
            sizes = open_size, closed_size
            self._steps.append(Step(event, taken, first, latest[::-1], *sizes, self.bound))

    @property
    def steps(self) -> Steps:
        return Steps(tuple(self._steps), self.is_recording)

    def estimate(self, state: Packed) -> float | None:
        try:
            return max(0.0, -self._machine.score(state, 0)) if self._can_estimate else None
        except PlayError:
            return None

    def cost_after(self, parent: Entry, move: int) -> float | None:
        try:
            return None if parent.g is None else parent.g + self._machine.cost(parent.state, move)
        except PlayError:
            return None
