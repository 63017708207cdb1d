"""Tables with few of their possible rows, and lists of the keys that they have."""

import math
from collections.abc import Iterable, Mapping, Sequence
from functools import cached_property
from typing import Any, TypeAlias

from solworld.interpreter.compiler import arithmetic as calc
from solworld.interpreter.compiler import statements as do
from solworld.interpreter.compiler.access import load, sliced
from solworld.interpreter.compiler.logic import all_of, select
from solworld.interpreter.compiler.operations import Operation
from solworld.interpreter.compiler.sparse_runtime import _slot_of
from solworld.interpreter.compiler.tables import MAX_ENTRIES, range_of
from solworld.interpreter.compiler.terms import (
    INT,
    ZERO,
    Sort,
    Term,
    constant,
    make,
    whole,
)

Key: TypeAlias = tuple[int, ...]

MAX_PLACES = 2**62
_MOST_PLACES_A_ROW = 8  # with more, a hash table is smaller than an array

# (row, keys…): the keys' row, counted from 1, or 0 if they have none. data: the `Rows`.
ROW = Operation("row", "{0}", cost=0)
ENTRY = Operation("entry", "{0}", cost=0)  # (value, index); data: the `Column`
_HASHED_ROW = Operation("hashed row", "_row_of({0}, {1})", cost=20)


class Column:
    """Values in memory, which cost nothing more however often they are read."""

    def __init__(self, values: Sequence[Any], sort: Sort = INT) -> None:
        self.values, self.sort = values, sort
        self._memory, self._within = do.constant_words(values, sort), range_of(values, sort)

    def at(self, index: Term) -> Term:
        if index.is_constant:
            return constant(self.values[index.data], self.sort)
        place = calc.multiply(index, whole(self.sort.width or 1))
        loaded = load(self._memory, place, self.sort, self._within)
        return make(ENTRY, self.sort, (loaded, index), self, within=self._within)


class Rows:
    """Numbers some keys, of which there is at least one."""

    def __init__(self, keys: Iterable[Key]) -> None:
        self.keys = list(keys)
        self.ranges = [range(min(each), max(each) + 1) for each in zip(*self.keys, strict=True)]
        self.places = math.prod(values.stop - values.start for values in self.ranges)
        self._lists: dict[tuple[int, tuple[int, int]], _Lists] = {}

    def row(self, keys: Sequence[Term]) -> Term:
        place, fits = ZERO, []
        for key, values in zip(keys, self.ranges, strict=True):
            fits.append(calc.between(key, values[0], values[-1]))
            digit = calc.subtract(calc.clamp(key, values[0], values[-1]), whole(values[0]))
            place = calc.add(calc.multiply(place, whole(len(values))), digit)
        found = select(all_of(*fits), self._row_at(place), ZERO)
        if all(key.is_constant for key in keys):
            return found
        return make(ROW, INT, (found, *keys), self, within=(0, len(self.keys)))

    def partners(self, column: int, within: tuple[int, int], others: Sequence[Term]) -> Term:
        """A stream of what stands in one column of the rows that have these other keys."""
        if (column, within) not in self._lists:
            self._lists[column, within] = _Lists(self.keys, column, within)
        return self._lists[column, within].of(others)

    def _place(self, key: Key) -> int:
        place = 0
        for value, values in zip(key, self.ranges, strict=True):
            place = place * len(values) + value - values.start
        return place

    @cached_property
    def _by_place(self) -> Mapping[int, int]:
        return {self._place(key): row for row, key in enumerate(self.keys, 1)}

    def _row_at(self, place: Term) -> Term:
        if place.is_constant:
            return whole(self._by_place.get(place.data, 0))
        if self.places > max(MAX_ENTRIES, _MOST_PLACES_A_ROW * len(self.keys)):
            return make(_HASHED_ROW, INT, (self._hash_table, place), within=(0, len(self.keys)))
        return self._array.at(place)

    @cached_property
    def _array(self) -> Column:
        return Column([self._by_place.get(place, 0) for place in range(self.places)])

    @cached_property
    def _hash_table(self) -> Term:
        slots = 2 << len(self.keys).bit_length()
        table: Any = [slots - 1, *[0] * (2 * slots)]
        for place, row in self._by_place.items():
            slot = _slot_of(table, place)
            table[slot : slot + 2] = place, row
        return do.constant_words(table)


class _Lists:
    """For each choice of the other keys, a length and then that many values of one column."""

    def __init__(self, keys: Sequence[Key], column: int, within: tuple[int, int]) -> None:
        lists: dict[Key, list[int]] = {}
        for key in keys:
            values = lists.setdefault(key[:column] + key[column + 1 :], [])
            if within[0] <= key[column] <= within[1]:
                values.append(key[column])
        self.rows, self.within = Rows(lists), within
        self.most = max(map(len, lists.values()))
        words, starts = [0], [0]
        for values in lists.values():
            starts.append(len(words))
            words += [len(values), *sorted(values)]
        self.memory, self.starts = do.constant_words(words), Column(starts)

    def of(self, others: Sequence[Term]) -> Term:
        start = self.starts.at(self.rows.row(others))
        return do.listed(sliced(self.memory, start), self.within, self.most)
