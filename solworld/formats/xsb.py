"""Finds the levels of an XSB or SOK file among its titles, notes and solutions.

The format marks neither end of a level. So runs of rows are found first, and then a keeper's run
takes in its neighbours for as long as its room is open on their side.
"""

import re
from collections.abc import Sequence
from itertools import pairwise

from attrs import define

from solworld.dsl.diagnostics import InputError
from solworld.dsl.source import Source, Span
from solworld.formats.sokoban import FOREIGN, Line, rows_of
from solworld.formats.text import lines_of

_STARTS_AS_A_ROW = re.compile(r"[-_ \t0-9(]*[#*B]")
_WORDS = re.compile(r"[^\W\d_pPbB][^\W\d_]{2}|[^\W\d_]{2}[^\W\d_pPbB]|[0-9][.:]?$")
# What follows a row's last wall, and does not look like more of the row.
_NOTE = re.compile(r"(?<=[#*])(?:[ \t]*;|[ \t]+(?![-_ \t@+$*.#]|.*#$))")
_WITHOUT_WALLS = re.compile(r"[-_ \t$.@+]*[$.@+][-_ \t$.@+]*")
_EMPTY_ROW = re.compile(r"[ \t]*[0-9]*[-_][-_ ]*")
_TITLE_NOTE = re.compile(r"^[ \t;]*title[ \t]*:(.*)", re.MULTILINE | re.IGNORECASE)
_KEEPER = re.compile("[@+pP]")
_BOX = re.compile("[$*bB]")
_FEWEST_ROWS = 3
_MOST_TAKEN_IN = 200  # runs


@define
class _Run:
    lines: list[Line]
    is_doubtful: bool  # one line with words, which may be a title, or a row with a note
    is_apart: bool  # more than blank lines and comments lie between it and the run before
    has_keeper: bool
    empty_rows: Sequence[Line] = ()  # all that lies between it and the run before, if they are


def levels_in(source: Source) -> list[list[Line]]:
    """Empty if the file is no collection of levels. A damaged level keeps its place."""
    runs = _joined_over_empty_rows(_runs(source))
    whole: list[_Run] = []
    runs.reverse()
    while runs:
        whole.append(run := runs.pop())
        if run.has_keeper:
            _take_in_neighbours(whole, runs)
    levels = [run.lines for run in whole if _is_level(run)]
    has_pieces = any(_KEEPER.search(text) or _BOX.search(text) for text in map(_text_of, levels))
    return levels if has_pieces else []


def is_collection(levels: Sequence[Sequence[Line]]) -> bool:
    """Whether there are several with boxes, which no world would mean as one picture."""
    return sum(bool(_BOX.search(_text_of(level))) for level in levels) > 1


def titles_of(levels: Sequence[Sequence[Line]]) -> list[str | None]:
    """A `Title:` note just below a level, or else the last line of text above it."""
    text = levels[0][0].place.source.text
    ends = [0, *(level[-1].place.end for level in levels)]
    starts = [*(level[0].place.start for level in levels), len(text)]
    gaps = [text[end:start] for end, start in zip(ends, starts, strict=True)]
    return [_title(above, below, at == 0) for at, (above, below) in enumerate(pairwise(gaps))]


def _title(above: str, below: str, is_first: bool) -> str | None:
    if noted := _TITLE_NOTE.search(below.partition("\n\n")[0]):
        return noted[1].strip()
    # Lines that touch the level before are its notes, unless nothing else lies between the two.
    own = above if is_first else above.split("\n\n", 1)[-1]
    last = own.strip().rpartition("\n")[2]
    return _TITLE_NOTE.sub(r"\1", last).strip(" \t;#'\"") or None


def _runs(source: Source) -> list[_Run]:
    runs: list[_Run] = []
    between: list[Line] = []
    for place in lines_of(source):
        line, is_doubtful = _as_row(place)
        if line is None:
            between.append(Line(place.text, place))
            continue
        has_keeper = bool(_KEEPER.search(line.text)) and not _WORDS.search(line.text)
        if runs and not (between or is_doubtful or runs[-1].is_doubtful):
            both = (line.text, runs[-1].lines[-1].text)
            if not all("|" in text and _KEEPER.search(text) for text in both):  # a level a line
                runs[-1].lines.append(line)
                runs[-1].has_keeper |= has_keeper
                continue
        is_apart = any(each.text and each.text.lstrip()[0] != ";" for each in between)
        are_empty = all(_EMPTY_ROW.fullmatch(each.text) for each in between)
        runs.append(_Run([line], is_doubtful, is_apart, has_keeper, between if are_empty else ()))
        between = []
    return runs


def _as_row(place: Span) -> tuple[Line | None, bool]:
    """The line without any note, if it may be a row; and whether it may as well be a title."""
    text = place.text
    if _WITHOUT_WALLS.fullmatch(text[:1000]):
        return Line(text, place), False
    is_clean = not FOREIGN.search(text.lstrip())
    if not (_STARTS_AS_A_ROW.match(text) or (is_clean and "#" in text)):
        is_damaged = text.count("#") > 1 and text.endswith("#") and not _WORDS.search(text)
        return Line(text, place) if is_damaged and text.lstrip()[0] not in ";:" else None, False
    if is_clean and not _WORDS.search(text):
        return Line(text, place), "#" not in text and "*" not in text
    if text.count("#") < 2:
        return None, False
    if note := _NOTE.search(text[:1000]):
        row = Span(place.source, place.start, place.start + note.start())
        return Line(row.text, row), not note[0].endswith(";")
    return Line(text, place), bool(_WORDS.search(text))


def _joined_over_empty_rows(runs: list[_Run]) -> list[_Run]:
    """A line of `-` is a row of floor, unless the file has such lines between its levels."""
    rules = {
        _text_of(below.empty_rows)
        for above, below in pairwise(runs)
        if above.has_keeper and below.has_keeper
    }
    joined: list[_Run] = []
    for run in runs:
        is_row = run.empty_rows and _text_of(run.empty_rows) not in rules
        if joined and is_row and not (run.is_doubtful or joined[-1].is_doubtful):
            joined[-1].lines += [*run.empty_rows, *run.lines]
            joined[-1].has_keeper |= run.has_keeper
        else:
            joined.append(run)
    return joined


def _take_in_neighbours(before: list[_Run], after: list[_Run]) -> None:
    """Grows the last of `before`. The runs that follow it are taken from the end of `after`."""
    run = before[-1]
    for _ in range(_MOST_TAKEN_IN):
        may_rise = len(before) > 1 and not (run.is_apart or before[-2].has_keeper)
        may_sink = bool(after) and not (after[-1].is_apart or after[-1].has_keeper)
        is_open_above, is_open_below = _openings(run) if may_rise or may_sink else (False, False)
        if may_rise and is_open_above:
            above = before.pop(-2)
            run.lines, run.is_apart = above.lines + run.lines, above.is_apart
        elif may_sink and is_open_below:
            run.lines += after.pop().lines
        else:
            return
        run.is_doubtful = False


def _openings(run: _Run) -> tuple[bool, bool]:
    """Whether the room's floor reaches the first row, and the last."""
    try:
        rows = rows_of(run.lines)
    except InputError:
        return False, False
    squares = {(y, x): each for y, row in enumerate(rows) for x, each in enumerate(row)}
    reached = {square for square, each in squares.items() if each in "@+$."}
    pending = list(reached)
    while pending:
        y, x = pending.pop()
        for near in [(y - 1, x), (y + 1, x), (y, x - 1), (y, x + 1)]:
            if near not in reached and squares.get(near, "#") not in "#*":
                reached.add(near)
                pending.append(near)
    heights = {y for y, _ in reached}
    return 0 in heights, len(rows) - 1 in heights


def _is_level(run: _Run) -> bool:
    text = _text_of(run.lines)
    if run.is_doubtful:
        return run.has_keeper and bool(_BOX.search(text))
    is_tall = len(run.lines) + text.count("|") >= _FEWEST_ROWS
    has_pieces = "$" in text or (run.has_keeper and bool(_BOX.search(text)))
    return is_tall or (has_pieces and "#" in text)


def _text_of(lines: Sequence[Line]) -> str:
    return "\n".join(line.text for line in lines)
