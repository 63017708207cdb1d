"""Heuristics with a table of weights: by square, or by what stands on neighbouring squares."""

from collections.abc import Iterable, Sequence
from typing import Any, TypeAlias

import numpy as np
from attrs import frozen
from scipy import sparse

from solworld.dsl.model.world import World
from solworld.lab.learning.phrases import Need, Phrase, merged
from solworld.lab.learning.samples import Array, Sample

# A player, and then cells. The places of an orbit are alike by symmetry, and share their weights.
Place: TypeAlias = tuple[int, ...]
Orbit: TypeAlias = tuple[Place, ...]

WIDTH = 100
_SQUARE_COST = 7.0
_LOOKUP_COST = 3.0


@frozen
class Reading:
    """A small number for each cell. Each of `packs` holds several cells' numbers, as digits."""

    source: Phrase  # a set, which gives 1 or 0; or else the name of a define that takes a cell
    base: int
    packs: tuple[Phrase, ...]
    per_pack: int

    def digits(self, sample: Sample) -> list[Array]:
        """For each cell, by player and row."""
        cells = []
        for pack in self.packs:
            rest = np.ascontiguousarray(sample.values[pack].T, np.int64)
            for _ in range(self.per_pack):
                higher = rest // self.base
                cells.append((rest - higher * self.base).astype(np.int32))
                rest = higher
        return cells


@frozen
class Table:
    """Over a set, it has a weight for each orbit. Else one for each orbit and pattern there."""

    name: str
    reading: Reading
    orbits: tuple[Orbit, ...]
    parameters: tuple[str, ...]  # names that are free to use

    @property
    def phrases(self) -> tuple[Phrase, ...]:
        return self.reading.packs

    @property
    def is_by_square(self) -> bool:
        return self.reading.source.kind is not None

    @property
    def needs(self) -> tuple[Need, ...]:
        lookups = sum(len(place) - 1 for orbit in self.orbits for place in orbit if not place[0])
        cost = _SQUARE_COST if self.is_by_square else _LOOKUP_COST * lookups
        return merged([self.reading.source.needs, [Need(self.name, "", cost)]])

    @property
    def _length(self) -> int:
        return len(self.orbits[0][0]) - 1

    def columns(self, sample: Sample) -> Any:
        """By square they are dense, and by pattern sparse."""
        places = [(at, place) for at, orbit in enumerate(self.orbits) for place in orbit]
        digits, signs = self.reading.digits(sample), []
        for player in range(sample.players):
            is_own, is_rival = (player == (sample.viewers + on) % sample.players for on in (0, 1))
            signs.append(is_own.astype(np.float32) - (is_rival & ~is_own))
        if self.is_by_square:
            sums = [sum(signs[p] * digits[cell][p] for p, cell in orbit) for orbit in self.orbits]
            return np.array(sums, np.float32).T
        indices, amounts = [], []
        for orbit, (player, *run) in places:
            index: Any = orbit
            for cell in run:
                index = index * self.reading.base + digits[cell][player]
            indices.append(index)
            amounts.append(signs[player])
        starts = np.arange(len(sample) + 1) * len(places)
        shape = len(sample), len(self.orbits) * self.reading.base**self._length
        return sparse.csr_array((np.ravel(amounts, "F"), np.ravel(indices, "F"), starts), shape)

    def sentences(self, world: World, entries: Sequence[int]) -> tuple[list[str], str]:
        """Its facts and defines, and the expression to weigh."""
        written, bodies = (self._by_square if self.is_by_square else self._by_pattern)(
            world, entries
        )
        players, total = world.players.objects, f"{self.name}-sum"
        if len(set(bodies)) == 1:
            written.append(f"define Player {total} is{bodies[0]}.")
        else:
            for player, body in zip(players, bodies, strict=True):
                written.append(f"define Player {total} is{body} when it = {player}.")
        return written, f"its {total}" + f" - its opponent {total}" * (len(players) > 1)

    def _by_square(self, world: World, entries: Sequence[int]) -> tuple[list[str], list[str]]:
        assert world.board
        kind, players = world.board.kind, world.players.objects
        worths = [[0] * kind.size for _ in players]
        for entry, orbit in zip(entries, self.orbits, strict=True):
            for player, cell in orbit:
                worths[player][cell] = entry
        is_shared = all(worth == worths[0] for worth in worths)
        names = [self.name + f"-for-{player.lower()}" * (not is_shared) for player in players]
        facts = []
        for name, worth in dict(zip(names, worths, strict=True)).items():
            cells = [f"{kind.objects[cell]}:{entry:4}" for cell, entry in enumerate(worth)]
            rows = world.grid.rows_from_top() if world.grid else [range(kind.size)]
            facts.append(_fact(f"{kind.name} {name}", ([cells[at] for at in row] for row in rows)))
        source = self.reading.source
        return facts, [
            f" {source.own} {name}{'' if source.is_single else ' sum'}" for name in names
        ]

    def _by_pattern(self, world: World, entries: Sequence[int]) -> tuple[list[str], list[str]]:
        assert world.board
        reading, cells, length = self.reading, world.board.kind.objects, self._length
        is_keyed = len(self.orbits) > 1  # by the orbit's number too
        ranges = [f"1 to {len(self.orbits)}"] * is_keyed + [f"0 to {reading.base - 1}"] * length
        heading = ", ".join(map(": ".join, zip(self.parameters, ranges, strict=False)))
        rows: dict[tuple[int, ...], list[str]] = {}
        for index in np.flatnonzero(entries).tolist() or [0]:
            orbit, *digits = np.unravel_index(index, [len(self.orbits), *[reading.base] * length])
            key = (*[int(orbit) + 1] * is_keyed, *map(int, digits))
            rows.setdefault(key[:-1], []).append(f"{' '.join(map(str, key))}: {entries[index]}")
        lookups: list[list[str]] = [[] for _ in world.players.objects]
        for number, places in enumerate(self.orbits, 1):
            for player, *run in places:
                values = (reading.source.own.format(cells[cell]) for cell in run)
                lookups[player].append(
                    f"{self.name}({', '.join([*[str(number)] * is_keyed, *values])})"
                )
        bodies = ["\n  " + "\n  + ".join(sorted(calls) or ["0"]) for calls in lookups]
        return [_fact(f"{self.name}({heading})", rows.values())], bodies


def _fact(heading: str, rows: Iterable[list[str]]) -> str:
    lines = []
    for row in rows:
        lines.append(" ")
        for entry in row:
            if len(lines[-1]) + len(entry) + 2 > WIDTH:
                lines.append("   ")
            lines[-1] += f" {entry},"
    return "\n".join([f"fact {heading} is", *lines])[:-1] + "."
