"""Terms for sets of a small kind, held as bitsets."""

from collections.abc import Iterable, Iterator

from solworld.interpreter.compiler import operations as ops
from solworld.interpreter.compiler.arithmetic import add, at_most, equal, exists, or_first, subtract
from solworld.interpreter.compiler.layout import mask_of as mask_of
from solworld.interpreter.compiler.logic import all_of, any_of, negation, select
from solworld.interpreter.compiler.tables import fold, tabulate
from solworld.interpreter.compiler.terms import (
    BOOL,
    FALSE,
    INT,
    NOTHING,
    TRUE,
    ZERO,
    Sort,
    Term,
    bitset_sort,
    constant,
    full_range,
    whole,
)


def places_of(mask: int) -> Iterator[int]:
    while mask:
        yield (mask & -mask).bit_length() - 1
        mask &= mask - 1


def empty(sort: Sort) -> Term:
    return constant(0, sort)


def _is_complement(term: Term, covering: Term) -> bool:
    """Whether `term` is a constant less something, and the constant has all that `covering` can."""
    return (
        term.op is ops.DIFFERENCE
        and term.args[0].is_constant
        and not covering.high & ~term.args[0].data
    )


def union(left: Term, right: Term) -> Term:
    if left.is_constant:
        left, right = right, left
    if left is right or right is empty(right.sort):
        return left
    if right.is_constant and not left.high & ~right.data and not left.fallible:
        return right
    if _is_complement(right, left) and right.args[1] is left and not left.fallible:
        return right.args[0]
    return fold(ops.UNION, left.sort, left, right, within=(0, left.high | right.high))


def union_of(sets: Iterable[Term], sort: Sort) -> Term:
    result = empty(sort)
    for part in sets:
        result = union(result, part)
    return result


def intersection(left: Term, right: Term) -> Term:
    if left.is_constant:
        left, right = right, left
    if left is right or right.is_constant and not left.high & ~right.data:
        return left
    if _is_complement(right, left):
        return difference(left, right.args[1])
    if _is_complement(left, right):
        return difference(right, left.args[1])
    if right.is_constant and left.op is ops.INTERSECTION and left.args[1].is_constant:
        return intersection(left.args[0], intersection(left.args[1], right))
    return fold(ops.INTERSECTION, left.sort, left, right, within=(0, left.high & right.high))


def difference(left: Term, right: Term) -> Term:
    if not left.high & right.high and not right.fallible:
        return left
    if left is right and not left.fallible:
        return empty(left.sort)
    if right.is_constant:
        return intersection(left, constant(~right.data, left.sort))
    if _is_complement(right, left):
        return intersection(left, right.args[1])
    return fold(ops.DIFFERENCE, left.sort, left, right, within=(0, left.high))


def shifted(members: Term, offset: int) -> Term:
    """Each member moved `offset` places up, or down if it is negative."""
    if offset == 0:
        return members
    if abs(offset) >= 64 * members.sort.width:
        return intersection(members, empty(members.sort))
    if offset < 0:
        within = (0, members.high >> -offset)
        return fold(ops.DOWN, members.sort, members, whole(-offset), within=within)
    possible = members.high << offset & full_range(members.sort)[1]
    if members.op is ops.LOOKUP:
        table = tabulate(lambda value: value << offset & possible, members.sort, members)
        assert table
        return table
    return fold(ops.UP, members.sort, members, whole(offset), within=(0, possible))


def only_where(condition: Term, members: Term) -> Term:
    return select(condition, members, empty(members.sort))


def _only(place: int) -> int:
    return 1 << place if place >= 0 else 0


def singleton(item: Term, sort: Sort) -> Term:
    if item.op is ops.FIRST:
        return fold(ops.ONLY_LOWEST, sort, item.args[0], within=(0, item.args[0].high))
    if item.op is ops.MAX and item.args[0].op is ops.FIRST and item.args[1] is ZERO:
        return select(exists(item.args[0]), singleton(item.args[0], sort), constant(1, sort))
    if item.is_constant or item.op is ops.LOOKUP:
        table = tabulate(_only, sort, item)
        assert table
        return table
    if item.op is ops.SELECT and NOTHING in item.args[1:]:
        condition, then, otherwise = item.args
        return select(condition, singleton(then, sort), singleton(otherwise, sort))
    place = or_first(item)
    possible = (2 << place.high) - (1 << place.low)
    return only_where(exists(item), fold(ops.ONE_BIT, sort, place, within=(0, possible)))


def sole_member(members: Term) -> Term | None:
    """The object, perhaps `nothing`, if the set plainly never has a second member."""
    if members.op is ops.ONE_BIT:
        return members.args[0]
    if members.op is ops.ONLY_LOWEST:
        return first(members.args[0])
    if members.op is ops.LOOKUP and all(value & value - 1 == 0 for value in members.data):
        return first(members)
    if members.op is ops.SELECT:
        condition, then, otherwise = members.args
        if then is empty(then.sort):
            condition, then, otherwise = negation(condition), otherwise, then
        arms = [
            whole(-1) if arm is empty(arm.sort) else sole_member(arm) for arm in (then, otherwise)
        ]
        if arms[0] and arms[1]:
            item = arms[0].args[0] if arms[0].op is ops.MAX else arms[0]
            if (condition, arms[0], arms[1]) == (exists(item), or_first(item), whole(-1)):
                return item
            return select(condition, arms[0], arms[1])
    return None


def contains(members: Term, item: Term) -> Term:
    """`item` may be `nothing`."""
    if table := members.is_constant and item.op is ops.LOOKUP and _table(members, item):
        return table
    return all_of(exists(item), _has(members, or_first(item), depth=3))


def _table(members: Term, item: Term) -> Term | None:
    return tabulate(lambda mask, place: place >= 0 and mask >> place & 1 == 1, BOOL, members, item)


def _has(members: Term, place: Term, depth: int) -> Term:
    possible = (2 << place.high) - (1 << place.low)
    if not (place.fallible or members.fallible):
        if not members.high & possible:
            return FALSE
        if members.is_constant and not possible & ~members.data:
            return negation(FALSE)
    if members.op is ops.ONE_BIT:
        return equal(members.args[0], place)
    if members.sort.width > 1 and depth and members.op in _LOGIC:
        # Testing the parts saves building a wide set for the sake of one bit.
        left, right = (_has(part, place, depth - 1) for part in members.args)
        if members.op is ops.UNION:
            return any_of(left, right)
        return all_of(left, right if members.op is ops.INTERSECTION else negation(right))
    return fold(ops.HAS_BIT, BOOL, members, place)


_LOGIC = (ops.UNION, ops.INTERSECTION, ops.DIFFERENCE)


def occupied(members: Term) -> Term:
    return fold(ops.OCCUPIED, BOOL, members, within=(False, members.high != 0))


def meets(left: Term, right: Term) -> Term:
    return occupied(intersection(left, right))


def same(left: Term, right: Term) -> Term:
    if left is empty(left.sort) or right is empty(right.sort):
        return negation(occupied(union(left, right)))
    return fold(ops.EQUAL, BOOL, left, right)


def count(members: Term) -> Term:
    return fold(ops.COUNT, INT, members, within=(0, members.high.bit_count()))


def most_members(members: Term, depth: int = 5) -> int:
    """A bound on the set's size, by its form."""
    most, op = int.bit_count(members.high), members.op
    if op is ops.LOOKUP:
        return max(map(int.bit_count, members.data))
    if op in (ops.ONE_BIT, ops.ONLY_LOWEST):
        return min(most, 1)
    if not depth or op not in (*_LOGIC, ops.SELECT, ops.UP, ops.DOWN):
        return most
    sizes = [most_members(part, depth - 1) for part in members.args if part.sort.width]
    bound = {ops.UNION: sum(sizes), ops.INTERSECTION: min(sizes), ops.SELECT: max(sizes)}
    return min(most, bound.get(op, sizes[0]))


def member_at(members: Term, place: Term) -> Term:
    """The member that has `place` others below it; with too few members, any place in the words."""
    word, start, passed = empty(bitset_sort(1)), ZERO, ZERO
    rank = place
    for index in range(members.sort.width):
        part = fold(ops.WORD, word.sort, members, whole(index))
        is_reached = at_most(passed, place) if index else TRUE
        word, start = select(is_reached, part, word), select(is_reached, whole(64 * index), start)
        rank = select(is_reached, subtract(place, passed), rank)
        passed = add(passed, count(part))
    return add(start, fold(ops.NTH_BIT, INT, word, rank, within=(0, 63)))


def first(members: Term) -> Term:
    return fold(ops.FIRST, INT, members, within=(-1, members.high.bit_length() - 1))


def last(members: Term) -> Term:
    return fold(ops.LAST, INT, members, within=(-1, members.high.bit_length() - 1))


def is_inside(members: Term, larger: Term) -> bool:
    """Whether one set is, by its very form, within another."""
    if members is larger:
        return True
    if members.op is ops.INTERSECTION:
        return is_inside(members.args[0], larger) or members.args[1] is larger
    return members.op is ops.DIFFERENCE and is_inside(members.args[0], larger)


def stored_bit(pointer: Term, offset: Term, place: Term) -> Term:
    """One bit of a bitset in memory."""
    word = fold(ops.SHIFT_RIGHT, INT, place, whole(6), within=(place.low >> 6, place.high >> 6))
    shift = fold(ops.MASK, INT, place, whole(63), within=(0, 63))
    loaded = fold(ops.LOAD, INT, pointer, add(word, offset))
    return equal(fold(ops.EXTRACT, INT, loaded, shift, whole(1), within=(0, 1)), whole(1))
