"""The lanes in which a condition holds."""

from itertools import zip_longest

from solworld.interpreter.compiler import operations as ops
from solworld.interpreter.compiler.bitsets import (
    difference,
    intersection,
    only_where,
    singleton,
    union,
    union_of,
)
from solworld.interpreter.compiler.lanes.group import Group
from solworld.interpreter.compiler.lanes.members import (
    any_offset,
    has_members,
    relation,
    restricted,
)
from solworld.interpreter.compiler.lanes.numbers import combined
from solworld.interpreter.compiler.tables import fold, lookup, meaning
from solworld.interpreter.compiler.terms import (
    BOOL,
    INT,
    Term,
    constant,
    subterms,
)

_MAX_TABLE_WORK = 20_000
_MAX_VALUES_COMPARED = 4  # one by one; more are compared a bit at a time


def find_truth(lanes: Group, term: Term) -> Term | None:
    if not lanes.varies(term):
        return only_where(term, lanes.all)
    if (values := lanes.constants(term)) is not None:
        return constant(lanes.mask(values), lanes.sort)
    if term.op in (ops.NOT, ops.ALL, ops.ANY, ops.SELECT):
        return _logic(lanes, term)
    if term.op is ops.HAS_BIT and not lanes.varies(term.args[0]):
        return _member_of(lanes, *term.args) or _by_table(lanes, term) or _by_cases(lanes, term)
    if term.op is ops.OCCUPIED:
        return has_members(lanes, term.args[0])
    if term.op is ops.EQUAL and term.args[0].sort == INT and (mask := _equal(lanes, *term.args)):
        return mask
    if term.op is ops.EQUAL and term.args[0].sort.width:
        left, right = term.args
        unlike = [has_members(lanes, difference(*pair)) for pair in ((left, right), (right, left))]
        return unlike[0] and unlike[1] and difference(lanes.all, union(unlike[0], unlike[1]))
    if term.op is ops.HAS_BIT and not lanes.varies(term.args[1]):
        members, member = term.args
        return _by_table(lanes, term) or has_members(
            lanes, intersection(members, singleton(member, members.sort))
        )
    return _by_table(lanes, term) or _by_cases(lanes, term)


def _logic(lanes: Group, term: Term) -> Term | None:
    masks: list[Term] = []
    open_lanes = lanes
    for argument in term.args:
        if term.op is ops.SELECT and masks:
            open_lanes = lanes.within(masks[0], holds=len(masks) == 1)
        elif masks:
            open_lanes = open_lanes.within(masks[-1], holds=term.op is ops.ALL)
        if (mask := open_lanes.truth(argument)) is None:
            return None
        masks.append(mask)
    if term.op is ops.NOT:
        return difference(lanes.all, masks[0])
    if term.op is ops.ANY:
        return union_of(masks, lanes.sort)
    if term.op is ops.SELECT:
        return union(intersection(masks[1], masks[0]), difference(masks[2], masks[0]))
    result = masks[0]
    for mask in masks[1:]:
        result = intersection(result, mask)
    return result


def _member_of(lanes: Group, members: Term, place: Term) -> Term | None:
    places = lanes.constants(place)
    if places is None or members.sort != lanes.sort:
        return None
    offsets = relation(lanes, [1 << place for place in places])
    if offsets and list(offsets) == [0]:
        return members  # unused lanes may hold noise
    return offsets and any_offset(lanes, restricted(offsets, members, intersection)) or None


def _equal(lanes: Group, left: Term, right: Term) -> Term | None:
    if lanes.varies(right):
        left, right = right, left
    if lanes.varies(right):
        if left.spread > _MAX_VALUES_COMPARED and (alike := _alike_in_planes(lanes, left, right)):
            return alike
        sides = lanes.cases(left), lanes.cases(right)
        if sides[0] is None or sides[1] is None:
            return None
        shared = [value for value in sides[0] if value in sides[1]]
        return union_of([intersection(sides[0][v], sides[1][v]) for v in shared], lanes.sort)
    fits = right.low >= -1 and right.high < 64 * lanes.sort.width
    if left is lanes.item and fits and lanes.are_the_items():
        return singleton(right, lanes.sort)
    return None


def _alike_in_planes(lanes: Group, left: Term, right: Term) -> Term | None:
    ours, theirs = (_bits_of(lanes, side, left.low) for side in (left, right))
    if ours is None or theirs is None:
        return None
    pairs = zip_longest(ours, theirs, fillvalue=lanes.none)
    unlike = [union(difference(one, other), difference(other, one)) for one, other in pairs]
    return difference(lanes.all, union_of(unlike, lanes.sort))


def _bits_of(lanes: Group, number: Term, low: int) -> list[Term] | None:
    """For each bit of how far a stored number lies above `low`, the lanes that have it."""
    if number.is_constant and number.data == low:
        return []
    if number.op is ops.FIELD and number.low == low:
        masks = [lanes.truth(fold(ops.HAS_BIT, BOOL, bit, number.args[1])) for bit in number.data]
        return [mask for mask in masks if mask] if all(masks) else None
    if number.op is not ops.SELECT or (chosen := lanes.truth(number.args[0])) is None:
        return None
    then = _bits_of(lanes.within(chosen), number.args[1], low)
    otherwise = _bits_of(lanes.within(chosen, holds=False), number.args[2], low)
    if then is None or otherwise is None:
        return None
    pairs = zip_longest(then, otherwise, fillvalue=lanes.none)
    return [union(intersection(one, chosen), difference(other, chosen)) for one, other in pairs]


def _by_table(lanes: Group, term: Term) -> Term | None:
    """A truth of the item and of one small number that is the same in all lanes."""
    inputs, seen, waiting = [], {term}, [term]
    while waiting:
        part = waiting.pop()
        if not lanes.varies(part):
            inputs += [] if part.is_constant else [part]
        elif part is not lanes.item:
            if not meaning(part):
                return None
            waiting += [argument for argument in part.args if argument not in seen]
            seen.update(part.args)
    if len(set(inputs)) != 1 or inputs[0].sort != INT:
        return None
    number = inputs[0]
    if number.spread * len(lanes.items) > _MAX_TABLE_WORK:
        return None
    masks = [
        lanes.mask(lanes.evaluate(term, {number: [value] * len(lanes.items)}) or ())
        for value in range(number.low, number.high + 1)
    ]
    return lookup([number], masks, lanes.sort)


def _by_cases(lanes: Group, term: Term) -> Term | None:
    """A comparison, as one test for each value that its varying sides can take."""
    if term.op not in (ops.EQUAL, ops.LESS, ops.AT_MOST, ops.LOOKUP, ops.HAS_BIT):
        return None
    if (cases := combined(lanes, term)) is not None:
        holding, failing = cases.get(True, lanes.none), cases.get(False, lanes.none)
        return min(holding, difference(lanes.all, failing), key=lambda mask: len([*subterms(mask)]))
    varying = [argument for argument in term.args if lanes.varies(argument)]
    if term.op is ops.LOOKUP or len(varying) > 1 or (cases := lanes.cases(varying[0])) is None:
        return None
    masks = []
    for value, where in cases.items():
        sides = [constant(value, side.sort) if side is varying[0] else side for side in term.args]
        masks.append(only_where(fold(term.op, BOOL, *sides), where))
    return union_of(masks, lanes.sort)
