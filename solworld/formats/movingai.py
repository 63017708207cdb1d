"""The MovingAI path-finding benchmarks: `.map` files, and the `.scen` files of problems on them."""

import os
import re
from pathlib import Path

from attrs import frozen

from solworld.dsl.decoding import read_source
from solworld.dsl.hints import fail
from solworld.dsl.loading import PictureRows
from solworld.dsl.source import Source, Span
from solworld.formats.text import choose, lines_of, part_of

# Ground and swamp are passable; out of bounds, trees and water are not.
_TERRAIN = str.maketrans("GS@OTW", "..####")
_FOREIGN = re.compile(r"[^.GS@OTW]")
_MAP_HEADER = re.compile(r"^[ \t]*type[ \t]+\w+\s+(?:height|width)\b", re.MULTILINE | re.IGNORECASE)
_SIZE = re.compile(r"\s*(height|width)\s+([0-9]{1,9})", re.IGNORECASE)
_VERSION = re.compile(r"^[ \t]*version[ \t]+[0-9.]+[ \t]*$", re.MULTILINE | re.IGNORECASE)
_LENGTH = re.compile(r"[0-9]{1,15}(\.[0-9]*)?")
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
    return bool(_VERSION.search(source.text))


def read_map(source: Source, level: int | None, is_placed: bool) -> PictureRows:
    """A map, with a problem from the scenarios beside it unless a `start` places the robot."""
    rows = _terrain(source)
    beside = _scenarios_beside(source)
    if beside is None and level is not None:
        fail(
            f"{source.name} is a map alone, with no levels",
            None,
            f"put its scenarios in {source.name}.scen, or give their file to --picture",
        )
    if beside is None or (is_placed and level is None):
        return PictureRows(source.name, tuple(rows))
    return _posed(rows, _scenario(read_source(beside), level), source.name)


def read_scenarios(source: Source, level: int | None) -> PictureRows:
    scenario = _scenario(source, level)
    # Scenarios name their map by its author's folders, so only the last part is of use.
    name = re.split(r"[/\\]", scenario.map_name)[-1]
    path = Path(source.name).parent / name
    if (found := _in_any_case(str(path))) is None:
        fail(f"there is no map {path}", scenario.line, "put the map in the scenarios' folder")
    return _posed(_terrain(read_source(found)), scenario, found)


def listed_lengths(source: Source) -> list[float | None]:
    """For each scenario of a map or a `.scen`, the optimal length that its line gives."""
    if is_map(source):
        beside = _scenarios_beside(source)
        if beside is None:
            return [None]
        source = read_source(beside)
    lasts = (line.text.split()[-1] for line in _scenario_lines(source))
    return [float(last) if _LENGTH.fullmatch(last) else None for last in lasts]


def _scenarios_beside(map_: Source) -> str | None:
    names = (map_.name + ".scen", os.path.splitext(map_.name)[0] + ".scen")
    return next(filter(None, map(_in_any_case, names)), None)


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
            "use `.`, G or S where one may walk, and @, O, T or W where one may not",
        )
    if len(line.text) != width:
        fail(
            f"this row has {len(line.text)} squares, but the map's width is {width}",
            line,
            "make every row as wide as the header says",
        )
    return line.text.translate(_TERRAIN)


def _scenario_lines(source: Source) -> list[Span]:
    version = _VERSION.search(source.text)
    lines = [
        line
        for line in lines_of(source)
        if line.start >= (version.end() if version else 0) and line.text.lstrip()[:1] not in "#;"
    ]
    if not lines:
        fail("this file holds no scenarios", Span(source, 0, 0), f"a line has: {_SCENARIO_FIELDS}")
    return lines


def _scenario(source: Source, level: int | None) -> Scenario:
    line = choose(_scenario_lines(source), level, source, "scenario")
    fields = line.text.split()  # the map's name may hold spaces, so count from both ends
    if len(fields) < 9 or not all(re.fullmatch("[0-9]{1,9}", field) for field in fields[-7:-1]):
        fail("this line is not a scenario", line, f"a line has: {_SCENARIO_FIELDS}")
    width, height, x, y, goal_x, goal_y = map(int, fields[-7:-1])
    return Scenario(" ".join(fields[1:-7]), (width, height), (x, y), (goal_x, goal_y), line)


def _posed(rows: list[str], scenario: Scenario, map_name: str) -> PictureRows:
    width, height = len(rows[0]), len(rows)
    if scenario.size != (width, height):
        fail(
            "this scenario is for a map of {} by {}".format(*scenario.size),
            scenario.line,
            f"{map_name} is {width} by {height}; check that it is the right map",
        )
    for what, (x, y) in (("start", scenario.start), ("goal", scenario.goal)):
        if x >= width or y >= height or rows[y][x] == "#":
            fail(
                f"this scenario's {what}, ({x}, {y}), is not on open ground",
                scenario.line,
                "x is the column and y the row, from (0, 0) at the top left",
            )
    marks = {scenario.start: "R", scenario.goal: "E" if scenario.goal != scenario.start else "*"}
    for (x, y), mark in marks.items():
        rows[y] = rows[y][:x] + mark + rows[y][x + 1 :]
    return PictureRows(map_name, tuple(rows))
