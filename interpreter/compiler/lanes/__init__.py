"""Set-at-a-time evaluation: a term about one item, worked out for all items at once.

Each *lane* is a bit of a bitset and stands for one item. For objects, lane and item are the same.
For the lines of one direction, a line's lane is its first square, so its other squares lie at fixed
offsets. Every function gives None where it has no fast form, and may leave noise in unused lanes.
"""

from solworld.interpreter.compiler.bitsets import intersection
from solworld.interpreter.compiler.lanes.group import Group
from solworld.interpreter.compiler.lanes.members import find_offsets, image
from solworld.interpreter.compiler.lanes.numbers import find_cases, total
from solworld.interpreter.compiler.lanes.truths import find_truth
from solworld.interpreter.compiler.logic import conjuncts
from solworld.interpreter.compiler.terms import Term


class Lanes(Group):
    _find_truth = find_truth
    _find_cases = find_cases
    _find_offsets = find_offsets
    total = total
    image = image

    def narrow(self, members: Term, condition: Term) -> tuple[Term, list[Term]]:
        """The members that pass the tests with a fast form, and the tests that are left."""
        left, lanes = [], self
        for test in conjuncts(condition):
            if (mask := lanes.truth(test)) is None:
                left.append(test)
            else:
                members, lanes = intersection(members, mask), lanes.within(mask)
        return members, left
