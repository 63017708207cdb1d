"""Set-at-a-time evaluation: a term about one item, worked out for all items at once.

Each *lane* is a bit of a bitset and stands for one item. For objects, lane and item are the same.
For the lines of one direction, a line's lane is its first square, so its other squares lie at fixed
offsets. Every method gives None where it knows no fast form, and may leave noise in unused lanes.
"""

from collections import defaultdict
from collections.abc import Callable, Iterable, Mapping, Sequence
from itertools import product
from typing import Any, TypeAlias

from solworld.interpreter.compiler import operations as ops
from solworld.interpreter.compiler.arithmetic import add, multiply
from solworld.interpreter.compiler.bitsets import (
    count,
    difference,
    empty,
    intersection,
    mask_of,
    occupied,
    only_where,
    places_of,
    shifted,
    singleton,
    union,
    union_of,
)
from solworld.interpreter.compiler.logic import conjuncts
from solworld.interpreter.compiler.tables import fold, lookup, place_in
from solworld.interpreter.compiler.terms import (
    BOOL,
    INT,
    ZERO,
    Sort,
    Term,
    constant,
    whole,
)

Cases: TypeAlias = dict[Any, Term]  # for each value, the lanes that have it
Offsets: TypeAlias = dict[int, Term]  # for each offset, the lanes whose set has lane + offset

_MAX_CASES = 24
_MAX_OFFSETS = 24
_MAX_SMALL_SET = 10
_MAX_TABLE_WORK = 20_000
_MAX_SUMMAND = 2**40  # below this, no order of adding can overflow


class Lanes:
    def __init__(self, item: Term, items: Mapping[int, int], sort: Sort) -> None:
        """`items` gives the item of each lane in use."""
        self.item = item
        self.items = items
        self.sort = sort
        self.all = constant(mask_of(items), sort)
        self.none = empty(sort)
        self._truths: dict[Term, Term | None] = {}
        self._cases: dict[Term, Cases | None] = {}
        self._constants: dict[Term, list[Any] | None] = {}
        self._offsets: dict[Term, Offsets | None] = {}

    def varies(self, term: Term) -> bool:
        return self.item in term.free

    def _mask(self, holds: Iterable[Any]) -> int:
        return mask_of(lane for lane, value in zip(self.items, holds, strict=True) if value)

    # Terms that the item alone decides.

    def constants(self, term: Term) -> list[Any] | None:
        """The term's value in each lane, if that is known now."""
        return self._evaluate(term, self._constants)

    def _evaluate(self, term: Term, values: dict[Term, list[Any] | None]) -> list[Any] | None:
        if term not in values:
            values[term] = None
            if term is self.item:
                values[term] = list(self.items.values())
            elif term.is_constant:
                values[term] = [term.data] * len(self.items)
            elif function := _meaning(term):
                columns = []
                for argument in term.args:
                    if (column := self._evaluate(argument, values)) is None:
                        return None
                    columns.append(column)
                values[term] = list(map(function, *columns))
        return values[term]

    def _by_table(self, term: Term) -> Term | None:
        """A truth of the item and of one small number that is the same in all lanes."""
        inputs, seen, waiting = [], {term}, [term]
        while waiting:
            part = waiting.pop()
            if not self.varies(part):
                inputs += [] if part.is_constant else [part]
            elif part is not self.item:
                if not _meaning(part):
                    return None
                waiting += [argument for argument in part.args if argument not in seen]
                seen.update(part.args)
        if len(set(inputs)) != 1 or inputs[0].sort != INT:
            return None
        number = inputs[0]
        if number.spread * len(self.items) > _MAX_TABLE_WORK:
            return None
        masks = [
            self._mask(self._evaluate(term, {number: [value] * len(self.items)}) or ())
            for value in range(number.low, number.high + 1)
        ]
        return lookup([number], masks, self.sort)

    # Truths.

    def truth(self, term: Term) -> Term | None:
        """The lanes in which a condition that cannot fail holds."""
        if term not in self._truths:
            self._truths[term] = None if term.fallible else self._truth(term)
        return self._truths[term]

    def _truth(self, term: Term) -> Term | None:
        if not self.varies(term):
            return only_where(term, self.all)
        if (values := self.constants(term)) is not None:
            return constant(self._mask(values), self.sort)
        if term.op in (ops.NOT, ops.ALL, ops.ANY, ops.SELECT):
            return self._logic(term)
        if term.op is ops.HAS_BIT and not self.varies(term.args[0]):
            return self._member_of(*term.args) or self._by_table(term) or self._by_cases(term)
        if term.op is ops.OCCUPIED:
            return self._occupied(term.args[0])
        if term.op is ops.EQUAL and term.args[0].sort == INT and (mask := self._equal(*term.args)):
            return mask
        if term.op is ops.EQUAL and term.args[0].sort.width:
            left, right = term.args
            unlike = [self._occupied(difference(*pair)) for pair in ((left, right), (right, left))]
            return unlike[0] and unlike[1] and difference(self.all, union(unlike[0], unlike[1]))
        if term.op is ops.HAS_BIT and not self.varies(term.args[1]):
            members, member = term.args
            return self._by_table(term) or self._occupied(
                intersection(members, singleton(member, members.sort))
            )
        return self._by_table(term) or self._by_cases(term)

    def _logic(self, term: Term) -> Term | None:
        masks = []
        for argument in term.args:
            if (mask := self.truth(argument)) is None:
                return None
            masks.append(mask)
        if term.op is ops.NOT:
            return difference(self.all, masks[0])
        if term.op is ops.ANY:
            return union_of(masks, self.sort)
        if term.op is ops.SELECT:
            return union(intersection(masks[1], masks[0]), difference(masks[2], masks[0]))
        result = masks[0]
        for mask in masks[1:]:
            result = intersection(result, mask)
        return result

    def _member_of(self, members: Term, place: Term) -> Term | None:
        places = self.constants(place)
        if places is None or members.sort != self.sort:
            return None
        offsets = self._relation([1 << place for place in places])
        if offsets and list(offsets) == [0]:
            return members  # unused lanes may hold noise
        return offsets and self._any(self._restricted(offsets, members, intersection)) or None

    def _equal(self, left: Term, right: Term) -> Term | None:
        if self.varies(right):
            left, right = right, left
        if self.varies(right):
            sides = self.cases(left), self.cases(right)
            if sides[0] is None or sides[1] is None:
                return None
            shared = [value for value in sides[0] if value in sides[1]]
            return union_of([intersection(sides[0][v], sides[1][v]) for v in shared], self.sort)
        fits = right.low >= -1 and right.high < 64 * self.sort.width
        if left is self.item and fits and self._are_the_items():
            return singleton(right, self.sort)
        return None

    def _are_the_items(self) -> bool:
        return all(lane == item for lane, item in self.items.items())

    def _by_cases(self, term: Term) -> Term | None:
        """A comparison, as one test for each value that its varying sides can take."""
        if term.op not in (ops.EQUAL, ops.LESS, ops.AT_MOST, ops.LOOKUP, ops.HAS_BIT):
            return None
        if (cases := self._combined(term)) is not None:
            return cases.get(True, self.none)
        varying = [argument for argument in term.args if self.varies(argument)]
        if term.op is ops.LOOKUP or len(varying) > 1 or (cases := self.cases(varying[0])) is None:
            return None
        masks = []
        for value, lanes in cases.items():
            sides = [
                constant(value, side.sort) if side is varying[0] else side for side in term.args
            ]
            masks.append(only_where(fold(term.op, BOOL, *sides), lanes))
        return union_of(masks, self.sort)

    # Numbers.

    def cases(self, term: Term) -> Cases | None:
        if term not in self._cases:
            cases = None if term.fallible else self._find_cases(term)
            self._cases[term] = cases if cases and len(cases) <= _MAX_CASES else None
        return self._cases[term]

    def _find_cases(self, term: Term) -> Cases | None:
        if (values := self.constants(term)) is not None:
            masks: dict[Any, int] = defaultdict(int)
            for lane, value in zip(self.items, values, strict=True):
                masks[value] |= 1 << lane
            return {value: constant(mask, self.sort) for value, mask in masks.items()}
        if term.sort == BOOL:
            mask = self.truth(term)
            return {True: mask, False: difference(self.all, mask)} if mask else None
        if not self.varies(term):
            return None
        if term.op is ops.SELECT:
            return self._chosen(*term.args)
        if term.op is ops.FIELD:
            _, subject, *holders = term.args
            found = [self.truth(fold(ops.HAS_BIT, BOOL, objects, subject)) for objects in holders]
            cases = {term.low + code: mask for code, mask in enumerate(found) if mask}
            return cases if len(cases) == len(holders) else None
        if term.op is ops.COUNT:
            return self._counts(term.args[0])
        return self._combined(term)

    def _chosen(self, condition: Term, then: Term, otherwise: Term) -> Cases | None:
        mask, arms = self.truth(condition), (self.cases(then), self.cases(otherwise))
        if mask is None or arms[0] is None or arms[1] is None:
            return None
        return {
            value: union(
                intersection(arms[0].get(value, self.none), mask),
                difference(arms[1].get(value, self.none), mask),
            )
            for value in {**arms[0], **arms[1]}
        }

    def _combined(self, term: Term) -> Cases | None:
        function, size, options = _meaning(term), 1, []
        for argument in term.args:
            cases = self.cases(argument) if function else None
            if cases is None or (size := size * len(cases)) > 4 * _MAX_CASES:
                return None
            # A case whose value the argument cannot take has no lanes.
            options.append([c for c in cases.items() if argument.low <= c[0] <= argument.high])
        if function is None or not options:
            return None
        result: Cases = {}
        for combination in product(*options):
            lanes = self.all
            for _, mask in combination:
                lanes = intersection(lanes, mask)
            value = function(*[value for value, _ in combination])
            result[value] = union(result.get(value, self.none), lanes)
        return result

    def _counts(self, members: Term) -> Cases | None:
        if (offsets := self.offsets(members)) is None:
            return None
        at_least = [self.all]
        for mask in offsets.values():
            more = [intersection(fewer, mask) for fewer in at_least]
            at_least = [self.all, *map(union, [*at_least[1:], self.none], more)]
        return dict(enumerate(map(difference, at_least, [*at_least[1:], self.none])))

    def total(self, members: Term, term: Term) -> Term | None:
        """The sum of a whole number over some lanes."""
        if term.fallible or max(-term.low, term.high) > _MAX_SUMMAND:
            return None
        if not self.varies(term):
            return multiply(count(members), term)
        if (values := self.constants(term)) is not None and len(set(values)) > 3:
            return self._total_by_digits(members, values)
        if term.op is ops.SELECT and (mask := self.truth(term.args[0])):
            then = self.total(intersection(members, mask), term.args[1])
            otherwise = self.total(difference(members, mask), term.args[2])
            return then and otherwise and add(then, otherwise)
        if term.op in (ops.ADD, ops.SUBTRACT):
            left, right = (self.total(members, part) for part in term.args)
            sign = whole(1 if term.op is ops.ADD else -1)
            return left and right and add(left, multiply(right, sign))
        if term.op is ops.MULTIPLY and not self.varies(term.args[1]):
            part = self.total(members, term.args[0])
            return part and multiply(part, term.args[1])
        if term.op is ops.COUNT and (offsets := self.offsets(term.args[0])) is not None:
            return _weighted([(1, intersection(members, mask)) for mask in offsets.values()])
        cases = self.cases(term)
        return (
            cases and _weighted([(v, intersection(members, m)) for v, m in cases.items()]) or None
        )

    def _total_by_digits(self, members: Term, values: Sequence[int]) -> Term | None:
        least = min(0, *values)
        digits = (max(values) - least).bit_length()
        if digits > 10:
            return None
        parts = [(least, members)]
        for digit in range(digits):
            mask = self._mask((value - least) >> digit & 1 for value in values)
            parts.append((1 << digit, intersection(members, constant(mask, self.sort))))
        return _weighted(parts)

    # Sets.

    def _relation(self, sets: Sequence[int]) -> Offsets | None:
        masks: dict[int, int] = defaultdict(int)
        for lane, members in zip(self.items, sets, strict=True):
            for member in places_of(members):
                masks[member - lane] |= 1 << lane
            if len(masks) > _MAX_OFFSETS:
                return None
        return {offset: constant(masks[offset], self.sort) for offset in sorted(masks)}

    def offsets(self, term: Term) -> Offsets | None:
        if term not in self._offsets:
            fits = term.sort == self.sort and not term.fallible and self.varies(term)
            self._offsets[term] = self._find_offsets(term) if fits else None
        return self._offsets[term]

    def _find_offsets(self, term: Term) -> Offsets | None:
        if (sets := self.constants(term)) is not None:
            return self._relation(sets)
        if term.op is ops.SELECT and term.args[2] is self.none:
            mask, then = self.truth(term.args[0]), self.offsets(term.args[1])
            if mask is None or then is None:
                return None
            return {offset: intersection(lanes, mask) for offset, lanes in then.items()}
        if term.op not in _SET_LOGIC:
            return None
        left, right = term.args
        if term.op is ops.INTERSECTION and not self.varies(left):
            left, right = right, left
        combine, first = _SET_LOGIC[term.op], self.offsets(left)
        if first is not None and not self.varies(right) and term.op is not ops.UNION:
            return self._restricted(first, right, combine)
        if first is None or (second := self.offsets(right)) is None:
            return None
        return {
            offset: combine(first.get(offset, self.none), second.get(offset, self.none))
            for offset in sorted({*first, *second})
        }

    def _restricted(
        self, offsets: Offsets, members: Term, combine: Callable[[Term, Term], Term]
    ) -> Offsets:
        return {at: combine(lanes, shifted(members, -at)) for at, lanes in offsets.items()}

    def _any(self, offsets: Offsets) -> Term:
        return union_of(offsets.values(), self.sort)

    def _occupied(self, members: Term) -> Term | None:
        if members.op is ops.DIFFERENCE and not self.varies(members.args[1]):
            shape = self.offsets(members.args[0]) or {}
            if shape and all(lanes is self.all for lanes in shape.values()):
                return difference(self.all, _fits(list(shape), members.args[1]))
        offsets = self.offsets(members)
        return None if offsets is None else self._any(offsets)

    def image(self, members: Term, term: Term) -> Term | None:
        """The union of a set over some lanes."""
        if term.fallible:
            return None
        is_small = term.high.bit_count() <= _MAX_SMALL_SET and self.constants(term) is None
        if is_small and (cases := self.cases(term)):
            parts = [
                only_where(occupied(intersection(members, lanes)), constant(value, term.sort))
                for value, lanes in cases.items()
            ]
            return union_of(parts, term.sort)
        if term.sort != self.sort:
            return None
        if (offsets := self.offsets(term)) is not None:
            moved = [shifted(intersection(members, lanes), at) for at, lanes in offsets.items()]
            return union_of(moved, self.sort)
        if term.op in (ops.RAY_UP, ops.RAY_DOWN):
            _, blockers, square = term.args
            is_plain = square is self.item and self._are_the_items() and not self.varies(blockers)
            return term.data.fill(members, blockers) if is_plain else None
        if term.op is ops.SELECT and (mask := self.truth(term.args[0])):
            parts = [intersection(members, mask), difference(members, mask)]
            images = [self._image_or_same(*pair) for pair in zip(parts, term.args[1:], strict=True)]
            return images[0] and images[1] and union(images[0], images[1])
        if term.op is ops.UNION:
            first, second = (self._image_or_same(members, part) for part in term.args)
            return first and second and union(first, second)
        if term.op in _SET_LOGIC and not self.varies(term.args[1]):
            image = self.image(members, term.args[0])
            return image and _SET_LOGIC[term.op](image, term.args[1])
        return None

    def _image_or_same(self, members: Term, term: Term) -> Term | None:
        if self.varies(term):
            return self.image(members, term)
        return only_where(occupied(members), term)

    def narrow(self, members: Term, condition: Term) -> tuple[Term, list[Term]]:
        """The members that pass the tests with a fast form, and the tests that are left."""
        left = []
        for test in conjuncts(condition):
            if (mask := self.truth(test)) is None:
                left.append(test)
            else:
                members = intersection(members, mask)
        return members, left


_SET_LOGIC = {ops.UNION: union, ops.INTERSECTION: intersection, ops.DIFFERENCE: difference}


def _meaning(term: Term) -> Callable[..., Any] | None:
    if term.op is ops.LOOKUP:
        if len(term.args) == 1:
            low = term.args[0].low
            return lambda value: term.data[value - low]
        return lambda *values: term.data[place_in(term.args, values)]
    if term.op is ops.UP:
        return lambda value, places: value << places & term.high
    return term.op.evaluate


def _weighted(parts: Iterable[tuple[int, Term]]) -> Term:
    total = ZERO
    for weight, members in parts:
        if weight:
            total = add(total, multiply(count(members), whole(weight)))
    return total


def _fits(offsets: list[int], members: Term) -> Term:
    """The lanes at which every offset lands on a member."""
    steps = {after - before for before, after in zip(offsets, offsets[1:], strict=False)}
    if len(steps) != 1:
        result = shifted(members, -offsets[0])
        for offset in offsets[1:]:
            result = intersection(result, shifted(members, -offset))
        return result
    # Evenly spaced: runs of two, then of four, and so on.
    step, length = steps.pop(), 1
    while length < len(offsets):
        more = min(length, len(offsets) - length)
        members, length = intersection(members, shifted(members, -more * step)), length + more
    return shifted(members, -offsets[0])
