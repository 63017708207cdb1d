"""A trace as text, and as JSON."""

import json
from collections.abc import Iterator
from functools import cache

from solworld.analysis.puzzles.plans import plan_as_json, whole_if_exact
from solworld.analysis.traces.trace import ALIGNMENT, HEADINGS, Trace
from solworld.core.drawing import picture_of
from solworld.interpreter.search.tracing.steps import Entry, Step
from solworld.support.text import padded, printable, width_of

VERSION = 1

_TEXT_START = "A solworld trace: "
_JSON_START = '{"format": "solworld trace"'


def is_plain_trace(held: bytes) -> bool:
    return held.startswith((_TEXT_START.encode(), _JSON_START.encode()))


def as_text(trace: Trace) -> str:
    lines = [_TEXT_START + trace.title, *trace.legend]
    cells = cache(lambda entry: [*map(printable, trace.cells(entry))])
    for number, step in enumerate(trace.steps):
        lines += ["", f"{number}. {trace.heading(step)}"]
        if step.taken and trace.names[step.taken.state].startswith("#") and trace.is_drawable:
            lines += [f"    {row}" for row in picture_of(trace.node(step.taken.state)).split("\n")]
        lines += _lists(step, [*map(cells, step.open)], [*map(cells, step.closed)])
    return "\n".join(map(printable, [*lines, "", *trace.ending])) + "\n"


def _lists(step: Step, open_: list[list[str]], closed: list[list[str]]) -> Iterator[str]:
    widths = [max(map(width_of, column)) for column in zip(HEADINGS, *open_, *closed, strict=True)]

    def line(cells: list[str]) -> str:
        sides = zip(cells, widths, ALIGNMENT, strict=True)
        return "  ".join(padded(cell, width, side == "r") for cell, width, side in sides)

    later, earlier = step.open_size - len(open_), step.closed_size - len(closed)
    lists = {
        "": [line([*HEADINGS])],
        "open": [*map(line, open_), *[f"and {later:,} more"] * (later > 0)],
        "closed": [*[f"{earlier:,} earlier, and"] * (earlier > 0), *map(line, closed)],
    }
    for name, rows in lists.items():
        for at, row in enumerate(rows or ["none"]):
            yield f"  {'' if at else name:8}{row}".rstrip()


def as_json(trace: Trace) -> str:
    @cache
    def described(entry: Entry) -> dict[str, object]:
        numbers = {name: _number(getattr(entry, name)) for name in "ghf"}
        way = {"parent": entry.parent and trace.names[entry.parent], "move": trace.move(entry)}
        return {"world": trace.names[entry.state], **numbers, **way}

    steps = [
        {
            "event": step.event,
            "taken": step.taken and described(step.taken),
            "bound": _number(step.bound),
            "open": [*map(described, step.open)],
            "closed": [*map(described, step.closed)],
            "open_size": step.open_size,
            "closed_size": step.closed_size,
        }
        for step in trace.steps
    ]
    plan = {key: value for key, value in plan_as_json(trace.plan).items() if key != "seconds"}
    worlds = {
        name: {place: trace.places[state][place] for place in trace.varying}
        for state, name in trace.names.items()
    }
    whole = {"version": VERSION, "plan": plan, "complete": trace.is_whole}
    return f"{_JSON_START}, {json.dumps(whole | {'steps': steps, 'worlds': worlds})[1:]}\n"


def _number(value: float | None) -> float | None:
    return None if value is None else whole_if_exact(float(value))
