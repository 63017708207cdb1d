"""Set-at-a-time evaluation: a term about one item, worked out for all items at once.

Each *lane* is a bit of a bitset and stands for one item. For objects, lane and item are the same.
For the lines of one direction, a line's lane is its first square, so its other squares lie at fixed
offsets. Every function gives None where it has no fast form, and may leave noise in unused lanes.
"""

from collections.abc import Callable
from functools import partial
from typing import Self

from solworld.interpreter.compiler import operations as ops
from solworld.interpreter.compiler.arithmetic import equal
from solworld.interpreter.compiler.bitsets import intersection
from solworld.interpreter.compiler.lanes.group import Group
from solworld.interpreter.compiler.lanes.members import find_offsets, image
from solworld.interpreter.compiler.lanes.numbers import find_cases, total
from solworld.interpreter.compiler.lanes.truths import find_truth
from solworld.interpreter.compiler.logic import conjuncts, select
from solworld.interpreter.compiler.terms import Term, subterms, whole

_MAX_WAYS = 9  # the directions, and `nothing`


class Lanes(Group):
    _find_truth = find_truth
    _find_cases = find_cases
    _find_offsets = find_offsets
    total = total

    def image(self, members: Term, term: Term) -> Term | None:
        """The union of a set over some lanes."""
        return self._one_way_or_each(term, lambda lanes: image(lanes, members, term))

    def _one_way_or_each(self, term: Term, find: Callable[[Self], Term | None]) -> Term | None:
        """A step in a direction that is not known yet has a form for each that it may be."""
        if (found := find(self)) or self.are_few or term.fallible:
            return found
        numbers = {
            argument
            for part in subterms(term)
            if part.op is ops.LOOKUP and self.varies(part)
            for argument in part.args
            if not self.varies(argument)
        }
        if len(numbers) != 1 or (number := numbers.pop()).spread > _MAX_WAYS:
            return None
        for value in range(number.low, number.high + 1):
            if (form := find(self.assuming(number, value))) is None:
                return None
            found = select(equal(number, whole(value)), form, found) if found else form
        return found

    def narrow(self, members: Term, condition: Term) -> tuple[Term, list[Term]]:
        """The members that pass the tests with a fast form, and the tests that are left."""
        left, lanes = [], self
        for test in conjuncts(condition):
            if (mask := lanes._one_way_or_each(test, partial(Group.truth, term=test))) is None:
                left.append(test)
            else:
                members, lanes = intersection(members, mask), lanes.within(mask)
        return members, left
