"""Where a table's pieces may stand in a goal."""

from collections.abc import Iterator, Sequence

from attrs import frozen

from solworld.interpreter.patterns.conditions import Condition, Knowledge, Place, places_in
from solworld.interpreter.patterns.pieces import Piece
from solworld.interpreter.patterns.puzzle import Puzzle

# With more than this, what is still open counts as a goal, which only lowers the estimates.
_MOST_SPLITS = 4000

Box = list[list[int]]  # the positions open to each copy of each piece, in order


@frozen
class Group:
    """The copies of one piece that a table has."""

    piece: Piece
    copies: int
    is_any: bool = False  # some of the piece's copies, not all


class Goals:
    """Every real goal lies in one of `boxes`, unless it lacks a copy of a piece in `spared`."""

    def __init__(self, puzzle: Puzzle, groups: Sequence[Group]) -> None:
        self._groups = groups
        self._splits = _MOST_SPLITS
        self.spared = {group.piece for group in groups if group.is_any}
        self.boxes = list(self._cover(puzzle.known, puzzle.goal, {}))

    def _cover(self, known: Knowledge, rest: Condition, picked: dict[Place, bool]) -> Iterator[Box]:
        """`picked` has the places that hold, or do not hold, one of the copies that `any` picks."""
        if not (found := self._settled(known, rest)):
            return
        known, rest = found
        options = self._split(known, places_in(rest), picked) if self._splits > 0 else []
        self._splits -= len(options)
        for narrower, more in options:
            yield from self._cover(narrower, rest, picked | more)
        if not options:
            yield [
                positions
                for group in self._groups
                for positions in self._open(group, known, picked)
            ]

    def _settled(self, known: Knowledge, rest: Condition) -> tuple[Knowledge, Condition] | None:
        """Once all the copies of a value have their places, no other place has it."""
        while found := known.assuming(rest):
            known, rest = found
            is_settled = True
            for piece in (group.piece for group in self._groups):
                if not piece.is_value or piece.source:
                    continue
                sure, unsure = _holders(piece, known)
                if len(sure) > piece.at_start:
                    return None
                if len(sure) + len(unsure) < piece.at_start and not piece.may_be_lost:
                    return None
                if len(sure) == piece.at_start:
                    for place, value in (piece.positions[at] for at in unsure):
                        known.narrowed[place] = known[place] - {value}
                        is_settled = False
            if is_settled:
                return known, rest
        return None

    def _split(
        self, known: Knowledge, read: set[Place], picked: dict[Place, bool]
    ) -> list[tuple[Knowledge, dict[Place, bool]]]:
        for group in self._groups:
            if group.is_any and sum(picked.values()) == group.copies:
                continue
            for place, value in group.piece.positions:
                if place not in read or value not in known[place]:
                    continue
                there = known.given(place, [value])
                if not group.is_any:
                    return [(there, {}), (known.given(place, known[place] - {value}), {})]
                if place not in picked:
                    return [(there, {place: True}), (known, {place: False})]
        return []

    def _open(self, group: Group, known: Knowledge, picked: dict[Place, bool]) -> Box:
        piece = group.piece
        sure, unsure = _holders(piece, known)
        if not piece.is_value:
            return [sure + unsure]
        if group.is_any:
            choices = {at: picked.get(piece.positions[at][0]) for at in sorted(sure + unsure)}
            sure = [at for at, choice in choices.items() if choice]
            unsure = [at for at, choice in choices.items() if choice is None]
        if len(sure) < group.copies:
            self.spared.add(piece)
        return [[at] for at in sure] + [unsure] * (group.copies - len(sure))


def _holders(piece: Piece, known: Knowledge) -> tuple[list[int], list[int]]:
    """The positions at which the piece surely is, and those at which it may be."""
    known.meter.spend(len(piece.positions) // 8)
    sure: list[int] = []
    unsure: list[int] = []
    for at, (place, value) in enumerate(piece.positions):
        if value in known[place]:
            (sure if len(known[place]) == 1 else unsure).append(at)
    return sure, unsure
