"""A trace as a page to step through."""

from collections.abc import Iterator
from functools import cache

from solworld.analysis.traces.trace import HEADINGS, Trace
from solworld.core.board_svg import Wash, position_svg
from solworld.core.drawing import boards_shown
from solworld.formats.pages.shell import Html, page, stepper, tag
from solworld.interpreter.search.tracing.steps import Entry, Step

MAKER = "solworld solve --trace"

_STYLE = """
.stage { display: flex; flex-wrap: wrap; gap: 0 1.5rem; align-items: flex-start; }
.frames { flex: 1 1 41rem; }
.frames h2 { min-height: 2.9em; margin: 0.4rem 0 0; font-size: 1.1rem; }
figure { flex: 1 1 30rem; margin: 0; }
figure svg { min-width: 18rem; }
td:first-child { white-space: pre; }
mark { padding: 0 0.3em; border-radius: 3px; color: inherit; }
mark.open { background: #b9d9ff; } circle.open { fill: #2b8cff; }
mark.closed { background: #d3d6dc; } circle.closed { fill: #5b6372; }
mark.taken { background: #ffd08a; } circle.taken { fill: #ff9500; }
tr > :not(:first-child, :last-child) { text-align: right; }
.new { font-weight: bold; }
"""


def as_page(trace: Trace) -> str:

    @cache
    def row(entry: Entry, is_new: bool = False) -> Html:
        cells = (tag("td", text) for text in trace.cells(entry))
        return tag("tr", *cells, class_="new" if is_new else None)

    frames = []
    for before, step in zip([None, *trace.steps], trace.steps, strict=False):
        known = set(before.open if before else ())
        open_ = [row(entry, entry not in known) for entry in step.open]
        lists = (
            _list("open", open_, step.open_size, "first"),
            _list("closed", [*map(row, step.closed)], step.closed_size, "latest"),
        )
        heading = tag("h2", trace.heading(step))
        frames.append(Html(heading + tag("div", *lists, class_="row")))
    if frames:
        frames[-1] = Html(frames[-1] + "".join(tag("p", line) for line in trace.ending))
        body = [stepper(frames, *_figures(trace))]
    else:
        body = [tag("p", line) for line in trace.ending]
    legend = tag("p", " ".join([*trace.legend, "Bold rows are new."]), class_="quiet")
    return page(trace.title, legend, *body, maker=MAKER, style=_STYLE)


def _list(name: str, rows: list[Html], size: int, which: str) -> Html:
    count = f" {size:,}" + (f", of which the {which} {len(rows)}" if size > len(rows) else "")
    heading = tag("h3", tag("mark", name.title(), class_=name), count)
    names = tag("tr", *(tag("th", text) for text in HEADINGS))
    return tag("div", heading, tag("table", names, *rows), class_=f"{name}-list")


def _figures(trace: Trace) -> Iterator[Html]:
    """One map, where a world is a place on it; else a picture of each world that is taken."""
    if washes := list(_washes(trace)):
        if drawing := position_svg(trace.start, washes):
            key = (tag("mark", name, class_=name) for name in ("taken", "open", "closed"))
            yield tag("figure", Html(drawing), tag("figcaption", Html(" ".join(key))))
    elif trace.is_drawable:
        for at, step in enumerate(trace.steps):
            drawing = position_svg(trace.node(step.taken.state) if step.taken else trace.start)
            yield tag("figure", Html(drawing), data_from=at, data_until=at)


def _washes(trace: Trace) -> Iterator[Wash]:
    for board in boards_shown(trace.start.world) if len(trace.varying) == 1 else ():
        cells = {name: cell for cell, name in enumerate(board.kind.objects)}
        if not cells.keys() >= set(trace.names.values()):
            continue
        for name, history in _histories(trace).items():
            ends = [*(at - 1 for at, _ in history[1:]), len(trace.steps) - 1]
            for (first, role), last in zip(history, ends, strict=True):
                if role:
                    span = f'class="{role}" data-from="{first}" data-until="{last}"'
                    yield Wash(board.position(cells[name]), span)


def _histories(trace: Trace) -> dict[str, list[tuple[int, str]]]:
    """For each world, the steps at which it changes lists."""
    histories: dict[str, list[tuple[int, str]]] = {}
    roles: dict[str, str] = {}
    for at, step in enumerate(trace.steps):
        # What a long list leaves out is where it was last seen.
        is_cut = step.open_size > len(step.open) or step.closed_size > len(step.closed)
        is_same_pass = is_cut and step.bound == trace.steps[at - 1].bound
        kept = {name: role.replace("taken", "closed") for name, role in roles.items()}
        now = (kept if is_same_pass else {}) | {trace.names[e.state]: r for e, r in _roles(step)}
        for name in [*now, *(name for name in roles if name not in now)]:
            if now.get(name) != roles.get(name):
                histories.setdefault(name, []).append((at, now.get(name, "")))
        roles = now
    return histories


def _roles(step: Step) -> Iterator[tuple[Entry, str]]:
    yield from ((entry, "closed") for entry in step.closed)
    yield from ((entry, "open") for entry in step.open)
    if step.taken:
        yield step.taken, "taken"
