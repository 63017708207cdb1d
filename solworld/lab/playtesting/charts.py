"""The report's plots, as SVG that needs no library."""

import math
from collections import Counter
from collections.abc import Sequence

from solworld.formats.pages.shell import Html, tag
from solworld.lab.payoffs import Estimate
from solworld.lab.playtesting.estimates import Spread

COLOURS = ("#1f5fa8", "#d1600a", "#1b8a5a", "#8a4fbf", "#b3273c", "#6b6b6b")

_BAR_WIDTH, _BAR_HEIGHT, _INSET = 240, 16, 6
_WIDTH, _HEIGHT, _LEFT, _TOP, _FOOT = 360, 150, 44, 10, 22
_MOST_COLUMNS = 30
_RULE = "#c3c9d4"


def _svg(width: int, height: int, label: str, *parts: str) -> Html:
    box = f"0 0 {width} {height}"
    return tag("svg", *parts, width=width, height=height, viewBox=box, role="img", aria_label=label)


def _line(x1: float, y1: float, x2: float, y2: float, colour: str = _RULE, width: int = 1) -> Html:
    ends = {"x1": f"{x1:.1f}", "y1": f"{y1:.1f}", "x2": f"{x2:.1f}", "y2": f"{y2:.1f}"}
    return tag("line", **ends, stroke=colour, stroke_width=width)


def _label(x: float, y: float, text: str, anchor: str = "middle") -> Html:
    return tag("text", text, x=f"{x:.1f}", y=y, text_anchor=anchor, font_size=11, fill="#5b6372")


def bars(rows: Sequence[Estimate], are_shares: bool) -> list[Html]:
    """An interval for each row, on one scale. Shares run from 0 to 1, with a mark at a half."""
    ends = [0.0, *(end for row in rows for end in (row.mean, *row.interval) if math.isfinite(end))]
    room = (max(ends) - min(ends)) / 10 or 1.0
    low, high, mark = (0.0, 1.0, 0.5) if are_shares else (min(ends) - room, max(ends) + room, 0.0)

    def x(value: float) -> float:
        share = (max(low, min(value, high)) - low) / (high - low)
        return _INSET + share * (_BAR_WIDTH - 2 * _INSET)

    def bar(row: Estimate) -> Html:
        y = _BAR_HEIGHT / 2
        scale = _line(x(low), y, x(high), y), _line(x(mark), 0, x(mark), _BAR_HEIGHT)
        interval = _line(x(row.interval[0]), y, x(row.interval[1]), y, "#86aedb", 6)
        dot = tag("circle", cx=f"{x(row.mean):.1f}", cy=y, r=4, fill=COLOURS[0])
        return _svg(_BAR_WIDTH, _BAR_HEIGHT, "95% interval", *scale, interval, dot)

    return [bar(row) for row in rows]


def _axes(top: str) -> list[Html]:
    foot = _HEIGHT - _FOOT
    return [
        *(_line(_LEFT, y, _WIDTH, y) for y in (_TOP, foot)),
        _label(_LEFT - 5, _TOP + 4, top, "end"),
        _label(_LEFT - 5, foot + 4, "0", "end"),
    ]


def histogram(found: Spread, title: str) -> Html:
    stride = math.ceil((found.high - found.low + 1) / _MOST_COLUMNS)
    columns, heights = (found.high - found.low) // stride + 1, Counter[int]()
    for value, count in found.counts:
        heights[(value - found.low) // stride] += count
    tallest, width = max(heights.values()), (_WIDTH - _LEFT) / max(columns, 5)
    parts = _axes(f"{tallest / heights.total():.0%}")
    for column in range(columns):
        height, x = heights[column] / tallest * (_HEIGHT - _TOP - _FOOT), _LEFT + column * width
        box = {"x": x + 1, "y": _HEIGHT - _FOOT - height, "width": width - 2, "height": height}
        parts.append(tag("rect", **{k: f"{v:.1f}" for k, v in box.items()}, fill=COLOURS[0]))
        if column % math.ceil(columns / 8) == 0:
            parts.append(_label(x + width / 2, _HEIGHT - 6, str(found.low + column * stride)))
    return _svg(_WIDTH, _HEIGHT, title, *parts)


def course(shares: Sequence[tuple[int, Sequence[float]]], last: int) -> Html:
    """A line for each player, over the steps, and a cursor that follows the stepper."""
    foot = _HEIGHT - _FOOT

    def x(step: int) -> float:
        return _LEFT + step / max(1, last) * (_WIDTH - _LEFT - 10)

    parts = [*_axes("100%"), *(_label(x(step), _HEIGHT - 6, str(step)) for step in (0, last))]
    for at in range(last + 1):
        parts.append(tag("g", _line(x(at), _TOP, x(at), foot, "#555"), data_from=at, data_until=at))
    for player in range(len(shares[0][1])):
        points = (f"{x(at):.1f},{foot - row[player] * (foot - _TOP):.1f}" for at, row in shares)
        colour = COLOURS[player % len(COLOURS)]
        parts.append(
            tag("polyline", points=" ".join(points), fill="none", stroke=colour, stroke_width=2)
        )
    return _svg(_WIDTH, _HEIGHT, "Who wins random games from each step", *parts)
