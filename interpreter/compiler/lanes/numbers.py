"""The lanes in which a number has each value, and its sum over lanes."""

from collections import defaultdict
from collections.abc import Iterable, Sequence
from itertools import product
from typing import Any

from solworld.interpreter.compiler import operations as ops
from solworld.interpreter.compiler.arithmetic import add, multiply
from solworld.interpreter.compiler.bitsets import (
    count,
    difference,
    intersection,
    union,
)
from solworld.interpreter.compiler.lanes.group import MAX_CASES, Cases, Group
from solworld.interpreter.compiler.tables import fold, meaning
from solworld.interpreter.compiler.terms import (
    BOOL,
    ZERO,
    Term,
    constant,
    whole,
)

_MAX_SUMMAND = 2**40  # below this, no order of adding can overflow


def find_cases(lanes: Group, term: Term) -> Cases | None:
    if (values := lanes.constants(term)) is not None:
        masks: dict[Any, int] = defaultdict(int)
        for lane, value in zip(lanes.items, values, strict=True):
            masks[value] |= 1 << lane
        return {value: constant(mask, lanes.sort) for value, mask in masks.items()}
    if term.sort == BOOL:
        mask = lanes.truth(term)
        return {True: mask, False: difference(lanes.all, mask)} if mask else None
    if not lanes.varies(term):
        return None
    if term.op is ops.SELECT:
        return _chosen(lanes, *term.args)
    if term.op is ops.FIELD:
        _, subject, *holders = term.args
        found = [lanes.truth(fold(ops.HAS_BIT, BOOL, objects, subject)) for objects in holders]
        cases = {term.low + code: mask for code, mask in enumerate(found) if mask}
        return cases if len(cases) == len(holders) else None
    if term.op is ops.COUNT:
        return _counts(lanes, term.args[0])
    return combined(lanes, term)


def _chosen(lanes: Group, condition: Term, then: Term, otherwise: Term) -> Cases | None:
    if (mask := lanes.truth(condition)) is None:
        return None
    arms = lanes.within(mask).cases(then), lanes.within(mask, holds=False).cases(otherwise)
    if arms[0] is None or arms[1] is None:
        return None
    return {
        value: union(
            intersection(arms[0].get(value, lanes.none), mask),
            difference(arms[1].get(value, lanes.none), mask),
        )
        for value in {**arms[0], **arms[1]}
    }


def combined(lanes: Group, term: Term) -> Cases | None:
    function, size, options = meaning(term), 1, []
    for argument in term.args:
        cases = lanes.cases(argument) if function else None
        if cases is None or (size := size * len(cases)) > 4 * MAX_CASES:
            return None
        # A case whose value the argument cannot take has no lanes.
        options.append([c for c in cases.items() if argument.low <= c[0] <= argument.high])
    if function is None or not options:
        return None
    result: Cases = {}
    for combination in product(*options):
        where = lanes.all
        for _, mask in combination:
            where = intersection(where, mask)
        value = function(*[value for value, _ in combination])
        result[value] = union(result.get(value, lanes.none), where)
    return result


def _counts(lanes: Group, members: Term) -> Cases | None:
    if (offsets := lanes.offsets(members)) is None:
        return None
    at_least = [lanes.all]
    for mask in offsets.values():
        more = [intersection(fewer, mask) for fewer in at_least]
        at_least = [lanes.all, *map(union, [*at_least[1:], lanes.none], more)]
    return dict(enumerate(map(difference, at_least, [*at_least[1:], lanes.none])))


def total(lanes: Group, members: Term, term: Term) -> Term | None:
    """The sum of a whole number over some lanes."""
    if term.fallible or max(-term.low, term.high) > _MAX_SUMMAND or not lanes.afford_step():
        return None
    if not lanes.varies(term):
        return multiply(count(members), term)
    if (values := lanes.constants(term)) is not None and len(set(values)) > 3:
        return _total_by_digits(lanes, members, values)
    if term.op is ops.SELECT and (mask := lanes.truth(term.args[0])):
        then = total(lanes, intersection(members, mask), term.args[1])
        otherwise = total(lanes, difference(members, mask), term.args[2])
        return then and otherwise and add(then, otherwise)
    if term.op in (ops.ADD, ops.SUBTRACT):
        left, right = (total(lanes, members, part) for part in term.args)
        sign = whole(1 if term.op is ops.ADD else -1)
        return left and right and add(left, multiply(right, sign))
    if term.op is ops.MULTIPLY and not lanes.varies(term.args[1]):
        part = total(lanes, members, term.args[0])
        return part and multiply(part, term.args[1])
    if term.op is ops.COUNT and (offsets := lanes.offsets(term.args[0])) is not None:
        return _weighted([(1, intersection(members, mask)) for mask in offsets.values()])
    cases = lanes.cases(term)
    return cases and _weighted([(v, intersection(members, m)) for v, m in cases.items()]) or None


def _total_by_digits(lanes: Group, members: Term, values: Sequence[int]) -> Term | None:
    least = min(0, *values)
    digits = (max(values) - least).bit_length()
    if digits > 10:
        return None
    parts = [(least, members)]
    for digit in range(digits):
        mask = lanes.mask((value - least) >> digit & 1 for value in values)
        parts.append((1 << digit, intersection(members, constant(mask, lanes.sort))))
    return _weighted(parts)


def _weighted(parts: Iterable[tuple[int, Term]]) -> Term:
    total = ZERO
    for weight, members in parts:
        if weight:
            total = add(total, multiply(count(members), whole(weight)))
    return total
