"""Proposes tables, folded by the board's symmetries."""

from collections.abc import Iterable, Iterator, Sequence

from solworld.dsl.model.board import Board
from solworld.lab.learning.phrases import Need, Phrase, merged
from solworld.lab.learning.symmetry import Symmetry
from solworld.lab.learning.tables import Orbit, Place, Reading, Table
from solworld.lab.learning.vocabulary import Vocabulary

MOST_CELLS = 128

_EXACT = 2**52  # a decimal holds every whole number up to this
_MOST_LEVELS = 18
_MOST_ORBITS = 16


class Tabler:
    def __init__(self, words: Vocabulary, board: Board, symmetries: Sequence[Symmetry]) -> None:
        self._words, self._board, self._symmetries = words, board, symmetries
        self._parameters = tuple(words.namer.fresh(name) for name in "ABCD")
        self._players = range(words.world.players.size)

    def by_square(self, members: Phrase) -> Iterator[Table]:
        """One that the players share as far as symmetry allows, and one with a part for each."""
        if members.kind != self._board.kind.name:
            return
        reading = self._reading(members, 2)
        cells = [(cell,) for cell in range(self._board.kind.size)]
        own = [symmetry for symmetry in self._symmetries if symmetry.keeps_seats]
        foldings = dict.fromkeys(self._orbits(cells, group) for group in (self._symmetries, own))
        for orbits, suffix in zip(foldings, ("worth", "value"), strict=False):
            name = self._words.namer.fresh(f"{members.name}-{suffix}", f"{members.own} {suffix}")
            yield Table(name, reading, orbits, self._parameters)

    def by_pattern(self) -> Iterator[Table]:
        kind, namer, spot = self._board.kind.name, self._words.namer, self._words.spot
        for quantity in self._words.quantities:
            if quantity.kind == kind and quantity.most:
                source = Phrase(quantity.template, quantity.name, False, ())
                if quantity.most >= _MOST_LEVELS:
                    name = namer.fresh(f"{quantity.name}-level")
                    text = (
                        f"define {kind} {name} is {{its {quantity.name}, {_MOST_LEVELS - 1}}} min."
                    )
                    source = Phrase(f"{{}} {name}", name, False, (Need(name, text, 0.0),))
                reading = self._reading(source, min(quantity.most + 1, _MOST_LEVELS))
                yield from self._patterns(reading, 1)
                yield from self._patterns(reading, 2)
        for pieces in self._words.pieces:
            if pieces.kind == kind and len(self._players) == 2:
                name = namer.fresh(f"{pieces.name}-at")
                body = f"({spot} in {pieces.own}) + 2 * ({spot} in {pieces.rival})"
                need = Need(name, f"define Player {name}({spot}: {kind}) is {body}.", 0.0)
                source = Phrase(f"{name}({{}})", pieces.name, True, (*pieces.needs, need))
                yield from self._patterns(self._reading(source, 3), 3)

    def _patterns(self, reading: Reading, length: int) -> Iterator[Table]:
        grid = self._words.world.grid
        if length == 1:
            runs = [(cell,) for cell in range(self._board.kind.size)]
            groups = [self._orbits(runs, self._symmetries)]
        elif grid:
            # Of squares, those along rows and columns.
            directions = range(0, len(grid.shape.steps), 1 if grid.shape.is_hexagonal else 2)
            rays = ((c, *grid.ray(c, way)) for c in range(grid.kind.size) for way in directions)
            lines = [ray[:length] for ray in rays if len(ray) >= length]
            groups = [(orbit,) for orbit in self._orbits(lines, self._symmetries)]
        else:
            return
        for orbits in groups if len(groups) <= _MOST_ORBITS else ():
            cells = [self._board.kind.objects[cell].lower() for cell in orbits[0][0][1:]]
            stem = "-".join([reading.source.name, *(cells if length > 1 else ["worth"])])
            yield Table(self._words.namer.fresh(stem), reading, orbits, self._parameters)

    def _orbits(
        self, runs: Iterable[tuple[int, ...]], group: Sequence[Symmetry]
    ) -> tuple[Orbit, ...]:
        """A run and its reverse are one, unless a symmetry takes one to the other."""
        orbits, seen = [], set[Place]()
        for run in runs:
            for player in self._players:
                if not seen & {(player, *run), (player, *run[::-1])}:
                    images = {(s.players[player], *(s.cells[cell] for cell in run)) for s in group}
                    orbits.append(tuple(sorted(images)))
                    seen |= images
        return tuple(orbits)

    def _reading(self, source: Phrase, base: int) -> Reading:
        kind, spot, namer = self._board.kind, self._words.spot, self._words.namer
        per_pack = max(count for count in range(1, 53) if base**count <= _EXACT)
        packs = []
        for first in range(0, kind.size, per_pack):
            cells = range(first, min(first + per_pack, kind.size))
            rows = ", ".join(f"{kind.objects[cell]}: {base ** (cell - first)}" for cell in cells)
            digit = namer.fresh("digit", rows)
            needs = merged([source.needs, [Need(digit, f"fact {kind.name} {digit} is {rows}.", 0)]])
            body = f"sum {spot} in {{{source.own}}}: {spot} {digit}"
            if source.kind is None:
                body = f"sum {spot} in {kind.name}: {spot} {digit} * {source.own.format(spot)}"
            packs.append(namer.define("pack", body, 0.0, [needs]))
        return Reading(source, base, tuple(packs), per_pack)
