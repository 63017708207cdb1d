"""From a `tracks` sentence to its tables: their pieces, who pays for a move, and which add up."""

import math
from collections.abc import Callable, Iterator, Sequence
from itertools import combinations
from typing import TypeVar

from attrs import frozen

from solworld.dsl.hints import fail, quoted
from solworld.dsl.limits import MAX_ANALYSIS_WORK, MAX_CHOICES, MAX_TABLE_ENTRIES, MAX_TRACKED
from solworld.dsl.model.tracking import Track, Tracking, Way
from solworld.dsl.source import Span
from solworld.interpreter.kernel.running import Worker
from solworld.interpreter.patterns.conditions import TooMuchWork
from solworld.interpreter.patterns.goals import Box, Goals, Group
from solworld.interpreter.patterns.pieces import Atom, Piece, Pieces
from solworld.interpreter.patterns.puzzle import Puzzle

T = TypeVar("T")

_FINEST_COST = 1000  # parts of 1
_DEAREST_PRICE = 256  # units


@frozen(eq=False)
class Design:
    """One table. The values of one state are neighbours among `groups`, and `any` comes first."""

    groups: tuple[Group, ...]
    payers: frozenset[Piece]  # a move that shifts none of these is free
    averages: bool  # over the choices of its `any`, in place of taking the largest
    boxes: list[Box]  # where nothing is left to pay
    span: Span

    @property
    def entries(self) -> int:
        return math.prod(math.comb(room, group.copies) for group, _, room in rooms(self.groups))


@frozen(eq=False)
class Scheme:
    """The estimate is `unit` times the largest of the sums."""

    designs: tuple[Design, ...]
    sums: tuple[tuple[int, ...], ...]  # tables that no move is paid for in two of
    prices: tuple[int, ...]  # of each case, in units, rounded down
    unit: float


def rooms(groups: Sequence[Group]) -> Iterator[tuple[Group, int, int]]:
    """Each group, the copies before it that share its places, and the positions that they leave."""
    taken: dict[object, int] = {}
    for group in groups:
        family = _family(group)
        before = taken.get(family, 0)
        yield group, before, len(group.piece.positions) - before
        taken[family] = before + group.copies


def _family(group: Group) -> object:
    return group.piece.state if group.piece.is_value else group.piece


def analysing(work: Callable[[], T], span: Span | None) -> T:
    """Runs a part of the analysis on a deep stack, as conditions nest once for each object."""
    worker = Worker(work)
    worker.start()
    try:
        return worker.result()
    except (TooMuchWork, RecursionError):
        message = f"following these rules takes more than the limit of {MAX_ANALYSIS_WORK:,} steps"
        hint = "`tracks` suits rules that come to some thousands of cases; `minimize` suits any"
        fail(message, span, hint)


def scheme_for(puzzle: Puzzle, tracking: Tracking) -> Scheme:
    pieces = Pieces(puzzle, [*sum(tracking.tables, ()), *tracking.helpers])
    helpers = _groups(pieces, tracking.helpers)
    tables = [_groups(pieces, tracks) for tracks in tracking.tables]
    averaging = [_averages(groups) for groups in tables]
    payers = [
        {group.piece for group in groups if group.is_any or not averages}
        for groups, averages in zip(tables, averaging, strict=True)
    ]
    movers = [_movers(paying, len(puzzle.cases)) for paying in payers]
    pairs = combinations(range(len(tables)), 2)
    sums = _largest_sums(
        len(tables), {(a, b) for a, b in pairs if not _overlap(movers[a], movers[b])}
    )
    designs = []
    for at, tracks in enumerate(tracking.tables):
        groups = _arranged([*tables[at], *helpers])
        span = Span(tracks[0].span.source, tracks[0].span.start, tracks[-1].span.end)
        _require_small(groups, span)
        pays_for_all = (at,) in sums and not averaging[at]
        paying = frozenset((group.piece for group in groups) if pays_for_all else payers[at])
        designs.append(Design(groups, paying, averaging[at], _free_boxes(puzzle, groups), span))
    costs = [case.cost for case in puzzle.cases]
    unit = _unit(costs)
    return Scheme(tuple(designs), sums, tuple(int(cost / unit + 1e-13) for cost in costs), unit)


def _groups(pieces: Pieces, tracks: Sequence[Track]) -> list[Group]:
    groups = []
    for track in tracks:
        for piece in pieces.of(track):
            if track.way is Way.ANY:
                most = len(piece.positions) if piece.source else piece.at_start
                groups.append(Group(piece, min(track.count, most), is_any=most > 0))
            elif piece.is_value or len(piece.positions) > 1:
                groups.append(Group(piece, piece.at_start))
    return groups


def _arranged(groups: Sequence[Group]) -> tuple[Group, ...]:
    families = list(dict.fromkeys(map(_family, groups)))
    return tuple(
        sorted(groups, key=lambda group: (not group.is_any, families.index(_family(group))))
    )


def _averages(groups: Sequence[Group]) -> bool:
    """Where a move shifts one copy at most, it is counted in equally many of `any`'s choices."""
    return any(g.is_any and all(len(s.movers) <= 1 for s in g.piece.steps) for g in groups)


def _movers(pieces: set[Piece], cases: int) -> list[set[Atom]]:
    return [{atom for piece in pieces for atom in piece.steps[at].movers} for at in range(cases)]


def _overlap(first: Sequence[set[Atom]], second: Sequence[set[Atom]]) -> bool:
    """Whether one move may be paid for in both. A place has only one value at a time."""
    return any(
        ours and theirs and (ours & theirs or len({place for place, _ in ours | theirs}) > 1)
        for ours, theirs in zip(first, second, strict=True)
    )


def _largest_sums(count: int, adding: set[tuple[int, int]]) -> tuple[tuple[int, ...], ...]:
    sums: set[tuple[int, ...]] = {()}
    for table in range(count):
        grown = {(*(other for other in old if (other, table) in adding), table) for old in sums}
        sums |= grown
        sums = {one for one in sums if not any(set(one) < set(other) for other in grown)}
    return tuple(sorted(sums))


def _free_boxes(puzzle: Puzzle, groups: Sequence[Group]) -> list[Box]:
    """The goals, and wherever a piece may vanish that a goal can do without."""
    goals = Goals(puzzle, groups)
    boxes = goals.boxes
    anywhere = [list(range(len(g.piece.positions))) for g in groups for _ in range(g.copies)]
    first = 0
    for group in groups:
        lost = sorted({at for step in group.piece.steps for at in step.lost})
        if lost and group.copies and group.piece in goals.spared:
            boxes += [[*anywhere[:first], [at], *anywhere[first + 1 :]] for at in lost]
        first += group.copies
    return boxes


def _require_small(groups: Sequence[Group], span: Span) -> None:
    table, hint = quoted(span.text), "track less in one table, and put commas between the parts"
    if (count := sum(group.copies for group in groups)) > MAX_TRACKED:
        fail(f"{table} has {count} pieces, past the limit of {MAX_TRACKED}", span, hint)
    entries = Design(tuple(groups), frozenset(), False, [], span).entries
    if entries > MAX_TABLE_ENTRIES:
        message = f"{table} needs {entries:,} entries, past the limit of {MAX_TABLE_ENTRIES:,}"
        fail(message, span, hint)
    for group in groups:
        if (choices := math.comb(group.piece.at_start, group.copies)) > MAX_CHOICES:
            message = f"{table} makes {choices:,} choices, past the limit of {MAX_CHOICES:,}"
            fail(message, span, "take `any` of fewer")


def _unit(costs: Sequence[float]) -> float:
    """What all the costs are multiples of, unless that is too fine for a table to count in."""
    common = math.gcd(*(round(min(cost, 1e15) * _FINEST_COST) for cost in costs)) / _FINEST_COST
    return max(common, max(costs, default=0.0) / _DEAREST_PRICE) or 1.0
