"""A group of lanes, and what has been worked out about it."""

from abc import ABC, abstractmethod
from collections.abc import Iterable, Mapping
from typing import Any, Self, TypeAlias

from solworld.interpreter.compiler.bitsets import (
    empty,
    mask_of,
)
from solworld.interpreter.compiler.tables import meaning
from solworld.interpreter.compiler.terms import (
    Sort,
    Term,
    constant,
)

Cases: TypeAlias = dict[Any, Term]  # for each value, the lanes that have it
Offsets: TypeAlias = dict[int, Term]  # for each offset, the lanes whose set has lane + offset

MAX_CASES = 24
MAX_OFFSETS = 24
_MAX_STEPS = 2000


class Group(ABC):
    def __init__(
        self,
        item: Term,
        items: Mapping[int, int],
        sort: Sort,
        are_few: bool = False,
        most_offsets: int = MAX_OFFSETS,
    ) -> None:
        """`items` gives the item of each lane in use. `are_few`: only a few are wanted at once."""
        self.are_few = are_few
        self.most_offsets = most_offsets
        self._assumed: Mapping[Term, int] = {}
        self._steps = 0
        self.item = item
        self.items = items
        self.sort = sort
        self.all = constant(mask_of(items), sort)
        self.none = empty(sort)
        self._truths: dict[Term, Term | None] = {}
        self._cases: dict[Term, Cases | None] = {}
        self._constants: dict[Term, list[Any] | None] = {}
        self.images: dict[tuple[Term, Term], Term | None] = {}
        self._parts: dict[int, Self] = {}
        self._offsets: dict[Term, Offsets | None] = {}

    def afford_step(self) -> bool:
        """Bounds the walks that may meet a shared term again on each path to it."""
        self._steps += 1
        return self._steps <= _MAX_STEPS

    def within(self, mask: Term, holds: bool = True) -> Self:
        """Only the lanes in which a mask holds (or does not), if it is constant.

        What is guarded by the mask then needs no form in the others: a step off the board, say.
        """
        kept = self.all.data & (mask.data if holds else ~mask.data) if mask.is_constant else 0
        if kept in (0, self.all.data):
            return self
        if kept not in self._parts:
            items = {lane: item for lane, item in self.items.items() if kept >> lane & 1}
            self._parts[kept] = self._like(items, self._assumed)
        return self._parts[kept]

    def assuming(self, number: Term, value: int) -> Self:
        """These lanes, where a number that is the same in all has this value."""
        return self._like(self.items, {**self._assumed, number: value})

    def _like(self, items: Mapping[int, int], assumed: Mapping[Term, int]) -> Self:
        lanes = type(self)(self.item, items, self.sort, self.are_few, self.most_offsets)
        lanes._assumed = assumed
        lanes._constants.update({number: [value] * len(items) for number, value in assumed.items()})
        return lanes

    def varies(self, term: Term) -> bool:
        return self.item in term.free

    def mask(self, holds: Iterable[Any]) -> int:
        return mask_of(lane for lane, value in zip(self.items, holds, strict=True) if value)

    def constants(self, term: Term) -> list[Any] | None:
        """The term's value in each lane, if that is known now."""
        return self.evaluate(term, self._constants)

    def evaluate(self, term: Term, values: dict[Term, list[Any] | None]) -> list[Any] | None:
        if term not in values:
            values[term] = None
            if term is self.item:
                values[term] = list(self.items.values())
            elif term.is_constant:
                values[term] = [term.data] * len(self.items)
            elif function := meaning(term):
                columns = []
                for argument in term.args:
                    if (column := self.evaluate(argument, values)) is None:
                        return None
                    columns.append(column)
                values[term] = list(map(function, *columns))
        return values[term]

    def truth(self, term: Term) -> Term | None:
        """The lanes in which a condition that cannot fail holds."""
        if term not in self._truths:
            self._truths[term] = None if term.fallible else self._find_truth(term)
        return self._truths[term]

    def are_the_items(self) -> bool:
        return all(lane == item for lane, item in self.items.items())

    def cases(self, term: Term) -> Cases | None:
        if term not in self._cases:
            cases = None if term.fallible else self._find_cases(term)
            self._cases[term] = cases if cases and len(cases) <= MAX_CASES else None
        return self._cases[term]

    def offsets(self, term: Term) -> Offsets | None:
        if term not in self._offsets:
            fits = term.sort == self.sort and not term.fallible and self.varies(term)
            self._offsets[term] = self._find_offsets(term) if fits else None
        return self._offsets[term]

    @abstractmethod
    def _find_truth(self, term: Term) -> Term | None: ...

    @abstractmethod
    def _find_cases(self, term: Term) -> Cases | None: ...

    @abstractmethod
    def _find_offsets(self, term: Term) -> Offsets | None: ...
