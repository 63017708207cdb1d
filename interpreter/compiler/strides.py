"""One direction on a small grid, as shifts of a bitset."""

from collections import defaultdict
from collections.abc import Iterable, Mapping, Sequence
from functools import cached_property

from attrs import frozen

from solworld.interpreter.compiler import bitsets
from solworld.interpreter.compiler.bitsets import intersection, shifted, union
from solworld.interpreter.compiler.terms import Term, constant

# For each offset, the cells that move by it. Only rows of unequal length make more than one.
Shifts = Mapping[int, int]


def shifts_of(moves: Iterable[tuple[int, int]]) -> Shifts:
    """`moves` are pairs of cells, of which the second may be `nothing`."""
    masks: dict[int, int] = defaultdict(int)
    for cell, target in moves:
        if target >= 0:
            masks[target - cell] |= 1 << cell
    return masks


def moved(cells: Term, shifts: Shifts) -> Term:
    parts = [shifted(intersection(cells, constant(m, cells.sort)), by) for by, m in shifts.items()]
    return bitsets.union_of(parts, cells.sort)


@frozen(eq=False)
class Stride:
    targets: Sequence[int]  # each cell's neighbour that way, or -1

    @cached_property
    def _jumps(self) -> list[Shifts]:
        """The shifts of 1, 2, 4 … steps, for as long as some cell can go so far."""
        jumps, targets = [], self.targets
        while shifts := shifts_of(enumerate(targets)):
            jumps.append(shifts)
            targets = [target if target < 0 else targets[target] for target in targets]
        return jumps

    @property
    def rises(self) -> bool:
        """Whether it leads to later cells."""
        return any(target > cell for cell, target in enumerate(self.targets))

    def step(self, cells: Term) -> Term:
        return moved(cells, self._jumps[0] if self._jumps else {})

    def reversed(self) -> "Stride":
        sources = {target: cell for cell, target in enumerate(self.targets)}
        return Stride([sources.get(cell, -1) for cell in range(len(self.targets))])

    def fill(self, cells: Term, blockers: Term) -> Term:
        """Slides all the cells at once, doubling the distance covered each round."""
        passable = bitsets.difference(self.step(constant(-1, cells.sort)), blockers)
        for shifts in self._jumps:
            cells = union(cells, intersection(passable, _jumped(cells, shifts)))
            passable = intersection(passable, _jumped(passable, shifts))
        return self.step(cells)


def _jumped(cells: Term, shifts: Shifts) -> Term:
    """A lone shift needs no mask, since what wraps round lands where nothing is passable."""
    return shifted(cells, *shifts) if len(shifts) == 1 else moved(cells, shifts)
