"""A search's steps, with a short name for each world and the words that tell them."""

from collections.abc import Iterator
from functools import cached_property

from solworld.analysis.puzzles.plans import IN_ROUNDS, Plan
from solworld.analysis.puzzles.wording import verdict_text
from solworld.core.drawing import boards_shown, has_board, picture_of, places_of, varying_places
from solworld.core.node import Node
from solworld.dsl.hints import counted
from solworld.dsl.model.tracking import DEAD_END
from solworld.interpreter.machine import Packed
from solworld.interpreter.search.tracing.steps import Entry, Step, Steps
from solworld.support.text import joined, plain_number

HEADINGS = ("world", "g", "h", "f", "from")
ALIGNMENT = "lrrrl"

_LONGEST_NAME = 56
_MOST_NAMING_PLACES = 6
_MOST_CELLS = 400

_NEWEST = "f is the number of moves. The newest world is taken first, and siblings in move order"
_IN_ROUNDS = (
    "f is h. Each round takes worlds in the order met, and picks the least h at its horizon; "
    "ties go to the world met first"
)
_ORDERS = {
    "bfs": "f is the number of moves. Worlds are taken in the order met",
    "dfs": _NEWEST,
    "iddfs": _NEWEST,
    "greedy": "f is h. The least f is taken first; ties go to the world met first",
    "astar": "f is g + {h}. The least f is taken first; ties go to the least h, then to the world "
    "met first",
    "idastar": "f is g + {h}. The newest world is taken first, and siblings in move order",
    "prune": _IN_ROUNDS,
    "reorder": _IN_ROUNDS,
}
_EVENTS = {
    "expanded": "expand it",
    "goal": "it is a goal",
    "seen": "skip it, as it was met by a way that is no worse",
    "over-bound": "skip it, as f is over the bound",
    "at-limit": "it is no goal, and at the depth limit",
    "dead-end": "it is a dead end",
}


class Trace:
    def __init__(self, start: Node, plan: Plan, recorded: Steps, weight: float) -> None:
        self.start, self.plan, self._weight = start, plan, weight
        self.steps, self.is_whole = recorded.steps, recorded.is_whole
        states = dict.fromkeys(self._states())
        self.places = {state: places_of(self.node(state)) for state in states}
        self.varying = varying_places(self.places.values())
        self.names, self._naming = self._short_names() or self._numbers()

    def node(self, state: Packed) -> Node:
        return Node(self.start.rules, state)

    def _states(self) -> Iterator[Packed]:
        for step in self.steps:
            for entry in filter(None, (step.taken, *step.open, *step.closed)):
                yield from filter(None, (entry.parent, entry.state))

    @cached_property
    def is_drawable(self) -> bool:
        return sum(board.kind.size for board in boards_shown(self.start.world)) <= _MOST_CELLS

    def _short_names(self) -> tuple[dict[Packed, str], str] | None:
        count = len({*map(self.start.machine.key, self.places)})
        for names, naming in self._namings():
            if len(set(names.values())) == count and all(map(self._fits, names.values())):
                return names, naming
        return None

    def _namings(self) -> Iterator[tuple[dict[Packed, str], str]]:
        """The best first."""
        has_rows = len(self.varying) != 1 and has_board(self.start) and self.is_drawable
        if has_rows and self._fits(self._rows(self.start.packed)):
            yield {s: self._rows(s) for s in self.places}, "Worlds are named by their rows."
        if 0 < len(self.varying) <= _MOST_NAMING_PLACES:
            names = {s: " ".join(at[p] for p in self.varying) for s, at in self.places.items()}
            yield names, f"Worlds are named by {joined(self.varying)}."

    def _rows(self, state: Packed) -> str:
        return " / ".join(row.strip() for row in picture_of(self.node(state)).split("\n"))

    def _fits(self, name: str) -> bool:
        return len(name) <= _LONGEST_NAME

    def _numbers(self) -> tuple[dict[Packed, str], str]:
        key = self.start.machine.key
        numbers = {k: n for n, k in enumerate(dict.fromkeys(map(key, self.places)), 1)}
        names = {state: f"#{numbers[key(state)]}" for state in self.places}
        return names, "Worlds are numbered as they are first listed."

    @property
    def title(self) -> str:
        return f"{self.plan.strategy} on {self.start.rules.name}"

    @property
    def legend(self) -> list[str]:
        h = "h" if self._weight == 1 else f"{plain_number(self._weight)} × h"
        order = _ORDERS[self.plan.strategy].format(h=h)
        return [f"g is the cost so far, and h the estimate. {order}.", self._naming]

    @property
    def extent(self) -> str:
        steps = counted(max(0, len(self.steps) - 1), "step")
        return steps if self.is_whole else f"the first {steps}; --trace-steps sets how many"

    @property
    def ending(self) -> list[str]:
        lines = [verdict_text(self.plan), *filter(None, [", ".join(self.plan.moves)])]
        if self.is_whole:
            return lines
        shown = counted(len(self.steps) - 1, "step")
        return [f"The trace stops after {shown}, and the search went on.", *lines]

    def heading(self, step: Step) -> str:
        if step.taken is None:
            return "Start."
        name, g, h, f, _ = self.cells(step.taken)
        if step.event == "picked":
            words = f"Pick {name} (g {g}, h {h}), and keep {self.move(step.open[0])}."
        else:
            words = f"Take {name} (g {g}, h {h}, f {f}): {_EVENTS[step.event]}."
        if step.bound is None:
            return words
        bound = "Horizon" if self.plan.strategy in IN_ROUNDS else "Bound"
        return f"{bound} {_number(step.bound)}. {words}"

    def cells(self, entry: Entry) -> list[str]:
        """Under `HEADINGS`. A parent with a long name gives way to the move."""
        parent = "" if entry.parent is None else self.names[entry.parent]
        origin = (self.move(entry) or "") if " / " in parent else parent
        g, h, f = map(_number, (entry.g, entry.h, entry.f))
        if self.start.world.tracking and (entry.h or 0) >= DEAD_END:
            h, f = "∞", "∞" if (entry.f or 0) >= DEAD_END else f
        return [self.names[entry.state], g, h, f, origin]

    def move(self, entry: Entry) -> str | None:
        if entry.parent is None or entry.move is None:
            return None
        return str(self.start.machine.describe(entry.parent, entry.move))


def _number(value: float | None) -> str:
    return "?" if value is None else plain_number(round(value, 3))
