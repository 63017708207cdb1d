"""`solve --trace`: a search that records its steps, and the file that they go to."""

import os
from functools import partial

from solworld.analysis.puzzles.plans import Plan
from solworld.analysis.traces.page import MAKER, as_page
from solworld.analysis.traces.plain import as_json, as_text, is_plain_trace
from solworld.analysis.traces.trace import Trace
from solworld.core.position import Position, inside
from solworld.dsl.hints import fail
from solworld.formats.figures import format_of
from solworld.formats.pages.shell import is_page_by
from solworld.interpreter.search.puzzles.solving import Searches
from solworld.interpreter.search.tracing.best_first import TracedBestFirst
from solworld.interpreter.search.tracing.depth_first import TracedDepthFirst
from solworld.interpreter.search.tracing.rounds import TracedRounds
from solworld.interpreter.search.tracing.steps import Steps
from solworld.support.files import Destination

DEFAULT_STEPS = 200
MOST_STEPS = 2_000  # fewer than `iddfs` and `idastar` take before they may sweep

_WRITERS = {".txt": as_text, ".json": as_json, ".html": as_page}


class TraceFile:
    """Make it before the search, which is to use its `searches`."""

    def __init__(self, path: str | os.PathLike[str], most_steps: int | None) -> None:
        steps = DEFAULT_STEPS if most_steps is None else most_steps
        if not 1 <= steps <= MOST_STEPS:
            fail(f"a trace cannot have {steps:,} steps", None, f"give 1 to {MOST_STEPS:,}")
        self._writer = _WRITERS[format_of(path, _WRITERS, "a trace")]
        self._file = Destination(path, lambda old: is_plain_trace(old) or is_page_by(MAKER, old))
        self.searches = Searches(
            partial(TracedBestFirst, steps),
            partial(TracedDepthFirst, steps),
            partial(TracedRounds, steps),
        )

    def write(self, position: Position, plan: Plan, weight: float | None) -> Trace:
        steps = plan._steps or Steps((), True)  # a start that breaks a `start requires` has none
        trace = Trace(inside(position), plan, steps, 1.0 if weight is None else weight)
        self._file.write(self._writer(trace))
        return trace
