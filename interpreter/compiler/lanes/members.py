"""A set that differs from lane to lane, as fixed offsets from the lane or as rays."""

from collections import defaultdict
from collections.abc import Callable, Sequence
from functools import lru_cache

from solworld.interpreter.compiler import floods
from solworld.interpreter.compiler import operations as ops
from solworld.interpreter.compiler.bitsets import (
    difference,
    intersection,
    meets,
    occupied,
    only_where,
    places_of,
    shifted,
    union,
    union_of,
)
from solworld.interpreter.compiler.lanes.group import Group, Offsets
from solworld.interpreter.compiler.terms import (
    Term,
    constant,
)

_MAX_SMALL_SET = 10
_SHIFTS = (ops.UP, ops.DOWN)
_SET_LOGIC = {ops.UNION: union, ops.INTERSECTION: intersection, ops.DIFFERENCE: difference}


def relation(lanes: Group, sets: Sequence[int]) -> Offsets | None:
    masks = _masks_by_offset(tuple(lanes.items), tuple(sets), lanes.most_offsets)
    return None if masks is None else {at: constant(mask, lanes.sort) for at, mask in masks}


@lru_cache(maxsize=256)
def _masks_by_offset(
    items: tuple[int, ...], sets: tuple[int, ...], most: int
) -> list[tuple[int, int]] | None:
    masks: dict[int, int] = defaultdict(int)
    for lane, members in zip(items, sets, strict=True):
        for member in places_of(members):
            masks[member - lane] |= 1 << lane
        if len(masks) > most:
            return None
    return sorted(masks.items())


def find_offsets(lanes: Group, term: Term) -> Offsets | None:
    if (sets := lanes.constants(term)) is not None:
        return relation(lanes, sets)
    if term.op is ops.SELECT:
        return _chosen(lanes, *term.args)
    if term.op in _SHIFTS and (unmoved := lanes.offsets(term.args[0])) is not None:
        by = _shift_of(term)
        lands = constant(term.high, lanes.sort)
        return restricted({at + by: where for at, where in unmoved.items()}, lands, intersection)
    if term.op not in _SET_LOGIC:
        return None
    left, right = term.args
    if term.op is ops.INTERSECTION and not lanes.varies(left):
        left, right = right, left
    combine, first = _SET_LOGIC[term.op], lanes.offsets(left)
    if first is not None and not lanes.varies(right) and term.op is not ops.UNION:
        return restricted(first, right, combine)
    if first is None or (second := lanes.offsets(right)) is None:
        return None
    return {
        offset: combine(first.get(offset, lanes.none), second.get(offset, lanes.none))
        for offset in sorted({*first, *second})
    }


def _chosen(lanes: Group, condition: Term, then: Term, otherwise: Term) -> Offsets | None:
    if (mask := lanes.truth(condition)) is None:
        return None
    chosen: Offsets = {}
    for arm, holds in ((then, True), (otherwise, False)):
        offsets = {} if arm is lanes.none else lanes.within(mask, holds).offsets(arm)
        if offsets is None:
            return None
        for at, where in offsets.items():
            where = intersection(where, mask) if holds else difference(where, mask)
            chosen[at] = union(chosen.get(at, lanes.none), where)
    return chosen


def _shift_of(term: Term) -> int:
    places: int = term.args[1].data
    return places if term.op is ops.UP else -places


def restricted(offsets: Offsets, members: Term, combine: Callable[[Term, Term], Term]) -> Offsets:
    return {at: combine(where, shifted(members, -at)) for at, where in offsets.items()}


def any_offset(lanes: Group, offsets: Offsets) -> Term:
    return union_of(offsets.values(), lanes.sort)


def has_members(lanes: Group, members: Term) -> Term | None:
    if members.op is ops.DIFFERENCE and not lanes.varies(members.args[1]):
        shape = lanes.offsets(members.args[0]) or {}
        if shape and all(where is lanes.all for where in shape.values()):
            return difference(lanes.all, _fits(list(shape), members.args[1]))
    if (offsets := lanes.offsets(members)) is not None:
        return any_offset(lanes, offsets)
    # A loop over a few items beats filling rays across the board.
    is_worthwhile = members.sort == lanes.sort and not lanes.are_few
    return _meeting(lanes, members, constant(members.high, lanes.sort)) if is_worthwhile else None


def _meeting(lanes: Group, term: Term, targets: Term) -> Term | None:
    """The lanes whose set meets the targets, which are the same for all."""
    if term.fallible or not lanes.afford_step():
        return None
    if not lanes.varies(term):
        return only_where(meets(term, targets), lanes.all)
    if (offsets := lanes.offsets(term)) is not None:
        return any_offset(lanes, restricted(offsets, targets, intersection))
    if _is_plain_ray(lanes, term):
        # A square sees a target just if the target sees it, looking back.
        backward: Term = term.data.reversed().fill(targets, term.args[1])
        return backward
    if term.op is ops.SELECT:
        mask = lanes.truth(term.args[0])
        then, otherwise = (mask and _meeting(lanes, arm, targets) for arm in term.args[1:])
        if not (mask and then and otherwise):
            return None
        return union(intersection(then, mask), difference(otherwise, mask))
    if term.op not in _SET_LOGIC:
        return None
    left, right = term.args
    if term.op is ops.UNION:
        first = _meeting(lanes, left, targets)
        second = first and _meeting(lanes, right, targets)
        return first and second and union(first, second)
    if term.op is ops.INTERSECTION and not lanes.varies(left):
        left, right = right, left
    if lanes.varies(right):
        return None
    return _meeting(lanes, left, _SET_LOGIC[term.op](targets, right))


def _is_plain_ray(lanes: Group, term: Term) -> bool:
    if term.op not in (ops.RAY_UP, ops.RAY_DOWN):
        return False
    _, blockers, square = term.args
    return square is lanes.item and lanes.are_the_items() and not lanes.varies(blockers)


def image(lanes: Group, members: Term, term: Term) -> Term | None:
    """The union of a set over some lanes."""
    if (members, term) not in lanes.images:
        can_try = not term.fallible and lanes.afford_step()
        lanes.images[members, term] = _find_image(lanes, members, term) if can_try else None
    return lanes.images[members, term]


def _find_image(lanes: Group, members: Term, term: Term) -> Term | None:
    is_small = term.high.bit_count() <= _MAX_SMALL_SET and lanes.constants(term) is None
    if is_small and (cases := lanes.cases(term)):
        parts = [
            only_where(occupied(intersection(members, where)), constant(value, term.sort))
            for value, where in cases.items()
        ]
        return union_of(parts, term.sort)
    if term.sort != lanes.sort:
        return None
    if (offsets := lanes.offsets(term)) is not None:
        moved = [shifted(intersection(members, where), at) for at, where in offsets.items()]
        return union_of(moved, lanes.sort)
    if _is_plain_ray(lanes, term):
        forward: Term = term.data.fill(members, term.args[1])
        return forward
    if term.op is ops.FLOOD and not lanes.varies(term.args[1]):
        start = image(lanes, members, term.args[0])
        return start and floods.reached(start, term.bound[0], term.args[1])
    if term.op is ops.SELECT and (mask := lanes.truth(term.args[0])):
        parts = [intersection(members, mask), difference(members, mask)]
        images = [_image_or_same(lanes, *pair) for pair in zip(parts, term.args[1:], strict=True)]
        return images[0] and images[1] and union(images[0], images[1])
    if term.op is ops.UNION:
        first, second = (_image_or_same(lanes, members, part) for part in term.args)
        return first and second and union(first, second)
    if term.op in _SHIFTS:
        reached = image(lanes, members, term.args[0])
        return reached and shifted(reached, _shift_of(term))
    if term.op not in _SET_LOGIC:
        return None
    left, right = term.args
    if term.op is ops.INTERSECTION and lanes.varies(right):
        left, right = right, left
    reached = None if lanes.varies(right) else image(lanes, members, left)
    return reached and _SET_LOGIC[term.op](reached, right)


def _image_or_same(lanes: Group, members: Term, term: Term) -> Term | None:
    if lanes.varies(term):
        return image(lanes, members, term)
    return only_where(occupied(members), term)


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
