"""The MovingAI path-finding benchmarks: `.map` files, and the `.scen` files of problems on them."""

import os
import re
from pathlib import Path

from attrs import frozen

from solworld.dsl.decoding import read_source
from solworld.dsl.hints import fail
from solworld.dsl.loading import PictureRows
from solworld.dsl.source import Source, Span
from solworld.formats.text import lines_of, part_of

# Ground and swamp are land. Water can be crossed, but not entered from land.
_ON_LAND = str.maketrans("GS@OTW", "..####")
_ON_WATER = str.maketrans(".GS@OTW", "######.")
_FOREIGN = re.compile(r"[^.GS@OTW]")
_MAP_HEADER = re.compile(r"^[ \t]*type[ \t]+\w+\s+(?:height|width)\b", re.MULTILINE | re.IGNORECASE)
_SIZE = re.compile(r"\s*(height|width)\s+([0-9]{1,9})", re.IGNORECASE)
_VERSION = re.compile(r"^[ \t]*version[ \t]+[0-9.]+[ \t]*$", re.MULTILINE | re.IGNORECASE)
_SCENARIO = re.compile(r"^[ \t]*[0-9]+[ \t].{1,300}\.map(?:[ \t]+[0-9]+){6}", re.MULTILINE | re.I)
_LENGTH = re.compile(r"[0-9]{1,15}([.,][0-9]*)?")
_SCENARIO_FIELDS = "bucket, map, width, height, start x, start y, goal x, goal y, length"


@frozen
class Scenario:
    """Points are (x, y), from (0, 0) at the top left."""

    map_name: str
    size: tuple[int, int]
    start: tuple[int, int]
    goal: tuple[int, int]
    line: Span


def is_map(source: Source) -> bool:
    return bool(_MAP_HEADER.search(source.text))


def is_scenarios(source: Source) -> bool:
    return bool(_VERSION.search(source.text) or _SCENARIO.search(source.text))


def walls_of(map_: Source) -> PictureRows:
    return PictureRows(map_.name, tuple(row.translate(_ON_LAND) for row in _terrain(map_)))


def scenarios_beside(map_: Source) -> list[Span] | None:
    names = (map_.name + ".scen", os.path.splitext(map_.name)[0] + ".scen")
    found = next(filter(None, map(_in_any_case, names)), None)
    return None if found is None else scenarios_in(read_source(found))


def scenarios_in(source: Source) -> list[Span]:
    """Their lines. Files that were joined end to end have a `version` line for each part."""
    firsts = (pattern.search(source.text) for pattern in (_VERSION, _SCENARIO))
    start = min((first.start() for first in firsts if first), default=0)
    lines = [
        line
        for line in lines_of(source)
        if line.start >= start
        and line.text.lstrip()[:1] not in "#;"
        and not _VERSION.fullmatch(line.text)
    ]
    if not lines:
        fail("this file holds no scenarios", Span(source, 0, 0), f"a line has: {_SCENARIO_FIELDS}")
    return lines


def listed_length(line: Span) -> float | None:
    last = line.text.split()[-1]
    return float(last.replace(",", ".")) if _LENGTH.fullmatch(last) else None


def posed(line: Span, map_: Source | None = None) -> PictureRows:
    """A scenario on this map, or else on the one that it names."""
    scenario = _scenario(line)
    map_ = map_ or _map_of(scenario)
    rows = _terrain(map_)
    _require_fit(scenario, rows, map_.name)
    x, y = scenario.start
    # A way that left the water could never come back to it.
    terrain = _ON_WATER if rows[y][x] == "W" else _ON_LAND
    rows = [row.translate(terrain) for row in rows]
    marks = {scenario.start: "R", scenario.goal: "E" if scenario.goal != scenario.start else "*"}
    for (x, y), mark in marks.items():
        rows[y] = rows[y][:x] + mark + rows[y][x + 1 :]
    return PictureRows(map_.name, tuple(rows))


def _map_of(scenario: Scenario) -> Source:
    # Scenarios name their map by its author's folders, so only the last part is of use.
    name = re.split(r"[/\\]", scenario.map_name)[-1]
    path = Path(scenario.line.source.name).parent / name
    if (found := _in_any_case(str(path))) is None:
        fail(f"there is no map {path}", scenario.line, "put the map in the scenarios' folder")
    return read_source(found)


def _in_any_case(path: str) -> str | None:
    """Files that come from Windows may be named in other letter case than they name each other."""
    if os.path.isfile(path):
        return path
    folder, name = os.path.split(path)
    try:
        alike = [each for each in os.listdir(folder or ".") if each.lower() == name.lower()]
    except (OSError, ValueError):
        return None
    paths = (os.path.join(folder, each) for each in sorted(alike))
    return next(filter(os.path.isfile, paths), None)


def _terrain(source: Source) -> list[str]:
    lines = [line for line in lines_of(source) if line.text]
    words = [line.text.strip().lower() for line in lines]
    header = words.index("map") if "map" in words else 0
    sizes = (_SIZE.fullmatch(word) for word in words[:header])
    size = {match[1]: int(match[2]) for match in sizes if match}
    if not size.get("height") or not size.get("width"):
        fail(
            "this map's header is incomplete",
            lines[0] if lines else Span(source, 0, 0),
            "a map starts with the lines `type octile`, `height N`, `width N` and `map`",
        )
    rows = [_row(line, size["width"]) for line in lines[header + 1 : header + 1 + size["height"]]]
    if (count := len(lines) - header - 1) != size["height"]:
        fail(
            f"this map has {count} rows, but its height is {size['height']}",
            lines[-1],
            "check that the file is whole, and that nothing follows the map",
        )
    return rows


def _row(line: Span, width: int) -> str:
    line = Span(line.source, line.end - len(line.text.lstrip()), line.end)
    if foreign := _FOREIGN.search(line.text):
        fail(
            f"{foreign[0]!r} is not a kind of terrain",
            part_of(line, foreign),
            "use `.`, G or S for land, W for water, and @, O or T where nothing may go",
        )
    if len(line.text) != width:
        fail(
            f"this row has {len(line.text)} squares, but the map's width is {width}",
            line,
            "make every row as wide as the header says",
        )
    return line.text


def _scenario(line: Span) -> Scenario:
    fields = line.text.split()  # the map's name may hold spaces, so count from both ends
    if len(fields) < 9 or not all(re.fullmatch("[0-9]{1,9}", field) for field in fields[-7:-1]):
        fail("this line is not a scenario", line, f"a line has: {_SCENARIO_FIELDS}")
    width, height, x, y, goal_x, goal_y = map(int, fields[-7:-1])
    return Scenario(" ".join(fields[1:-7]), (width, height), (x, y), (goal_x, goal_y), line)


def _require_fit(scenario: Scenario, rows: list[str], map_name: str) -> None:
    width, height = len(rows[0]), len(rows)
    if scenario.size != (width, height):
        fail(
            "this scenario is for a map of {} by {}".format(*scenario.size),
            scenario.line,
            f"{map_name} is {width} by {height}; check that it is the right map, or scale it",
        )
    for what, (x, y) in (("start", scenario.start), ("goal", scenario.goal)):
        if x >= width or y >= height or rows[y][x] in "@OT":
            fail(
                f"this scenario's {what}, ({x}, {y}), is not on open ground",
                scenario.line,
                "x is the column and y the row, from (0, 0) at the top left",
            )
    if len({rows[y][x] == "W" for x, y in (scenario.start, scenario.goal)}) > 1:
        hint = "water cannot be entered from land; put the start and the goal on the same side"
        fail("this scenario crosses the shore between water and land", scenario.line, hint)
