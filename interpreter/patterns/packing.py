"""Lays out designs as words: for the kernel that fills a table, and for the look-up."""

import math
from array import array
from collections.abc import Iterable, Sequence
from typing import Any

from solworld.interpreter.compiler import tracking_runtime as runtime
from solworld.interpreter.compiler.layout import Form, Layout, Storage
from solworld.interpreter.kernel.intrinsics import float_to_word
from solworld.interpreter.patterns.conditions import NO_MEMBER, Place
from solworld.interpreter.patterns.designs import Design, Scheme, rooms
from solworld.interpreter.patterns.kernels.filling import NOWHERE
from solworld.interpreter.patterns.pieces import Piece, Step


def shape_of(design: Design, lists: dict[Piece, int] | None = None) -> list[int]:
    count = sum(group.copies for group in design.groups)
    copies: list[int] = []
    weights: list[int] = []
    scale, first = design.entries, 0
    for group, before, room in rooms(design.groups):
        scale //= math.comb(room, group.copies)
        start = 1 + count * runtime.COPY_WORDS + len(weights)
        own_list = lists[group.piece] if lists else 0
        about = [first - before, first, first + group.copies, room, scale, start, own_list]
        copies += about * group.copies
        for order in range(1, group.copies + 1):
            weights += [min(scale * math.comb(free, order), design.entries) for free in range(room)]
        first += group.copies
    return [count, *copies, *weights]


class _Sources:
    """The kernel's `lists`, in which equal runs are kept once."""

    def __init__(self) -> None:
        self.words = array("q", [0, 0])
        self._places: dict[bytes, int] = {}

    def place_of(self, run: "array[int]") -> int:
        if (key := run.tobytes()) not in self._places:
            self._places[key] = len(self.words)
            self.words += run
        return self._places[key]

    def of(self, positions: Sequence[int]) -> int:
        if len(positions) == 1:
            return positions[0]
        return -self.place_of(array("q", [len(positions), *positions]))

    def row(self, step: Step, unmoved: "array[int]") -> int:
        row = unmoved[:]
        sources: dict[int, list[int]] = {}
        for position, onward in step.onward.items():
            row[position] = NOWHERE
            for target in onward:
                sources.setdefault(target, [] if target in step.onward else [target]).append(
                    position
                )
        for target, positions in sources.items():
            row[target] = self.of(positions)
        return self.place_of(row)


def recipe_of(design: Design, prices: Sequence[int]) -> dict[str, Any]:
    """The fields of a `Filling` that settle what the table will hold."""
    sources = _Sources()
    pieces = [group.piece for group in design.groups for _ in range(group.copies)]
    rows = {}
    for piece in dict.fromkeys(pieces):
        unmoved = array("q", range(len(piece.positions)))
        rows[piece] = [sources.row(step, unmoved) for step in piece.steps]
    counts = [len(piece.positions) for piece in pieces]
    arrays: dict[str, Iterable[int]] = {
        "shape": shape_of(design),
        "pays": [piece in design.payers for piece in pieces],
        "prices": prices,
        "rows": [rows[piece][case] for case in range(len(prices)) for piece in pieces],
        "goals": [sources.of(positions) for box in design.boxes for positions in box],
        "positions": counts,
        "lists": sources.words,
    }
    return {name: array("q", words) for name, words in arrays.items()} | {
        "cases": len(prices),
        "boxes": len(design.boxes),
        "most_positions": max(counts, default=0),
        "size": design.entries,
    }


def entry_words(entries: int, width: int) -> int:
    """It differs for the two widths, however few the entries are."""
    return -(-entries // 8) * width // 8


def look_up_head(scheme: Scheme, layout: Layout, widths: Sequence[int]) -> bytes:
    """The look-up's `data`, up to the tables' entries, which follow it in order."""
    data = [0] * runtime.HEAD_WORDS

    def add(words: Iterable[int], bounds: int | None = None) -> int:
        start = len(data)
        data.extend(words)
        if bounds is not None:
            data[bounds : bounds + 2] = start, len(data)
        return start

    pieces = list(dict.fromkeys(g.piece for design in scheme.designs for g in design.groups))
    stride = 1 + max([1, *(len(piece.positions) for piece in pieces if piece.is_value)])
    data[runtime.LIST_WORDS], data[runtime.UNIT] = stride, float_to_word(scheme.unit)
    first = add([0] * stride * len(pieces), runtime.LISTS)
    lists = {piece: first + at * stride for at, piece in enumerate(pieces)}
    readers = [
        (*_field(layout.storages[layout.world.states[place.state]], place), add(codes))
        for (place, _), codes in _code_maps(lists, layout).items()
    ]
    add((word for reader in readers for word in reader), runtime.READERS)
    add((sum(1 << table for table in tables) for tables in scheme.sums), runtime.SUMS)
    shapes = [add(shape_of(design, lists)) for design in scheme.designs]
    entries = len(data) + runtime.TABLE_WORDS * len(shapes)
    tables = []
    for design, shape, width in zip(scheme.designs, shapes, widths, strict=True):
        any_copies = sum(group.copies for group in design.groups if group.is_any)
        tables += [shape, entries, width, any_copies, design.averages]
        entries += entry_words(design.entries, width)
    add(tables, runtime.TABLES)
    return array("q", data).tobytes()


def _code_maps(lists: dict[Piece, int], layout: Layout) -> dict[tuple[Place, bool], list[int]]:
    """One place may be read twice: as a piece, and for the value that is in it."""
    maps: dict[tuple[Place, bool], list[int]] = {}
    for piece, own_list in lists.items():
        storage = layout.storages[piece.state]
        for position, (place, value) in enumerate(piece.positions):
            if (key := (place, piece.is_value)) not in maps:
                maps[key] = [0] * max(2, storage.high - storage.low + 1)
            code = (-1 if value is None else value) - storage.base
            maps[key][code] = own_list << runtime.POSITION_BITS | position
    return maps


def _field(storage: Storage, place: Place) -> tuple[int, int, int]:
    """Its first bit, how many it has, and how far apart they lie."""
    start, stride = 64 * storage.offset, 64 * storage.width
    if place.member != NO_MEMBER:
        return start + place.subject * stride + place.member, 1, 1
    if storage.form is Form.PLANES:
        return start + place.subject, storage.bits, stride
    return start + storage.shift + place.subject * storage.bits, storage.bits, 1
