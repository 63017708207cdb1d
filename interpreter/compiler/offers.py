"""Gathers moves a set at a time, so that one can be picked without listing them.

An *offer* is a word, in which the bit at `place` stands for the move `base + place * stride`.
"""

from solworld.interpreter.compiler import bitsets
from solworld.interpreter.compiler import operations as ops
from solworld.interpreter.compiler import statements as do
from solworld.interpreter.compiler.arithmetic import add, multiply
from solworld.interpreter.compiler.lanes import Lanes
from solworld.interpreter.compiler.logic import select
from solworld.interpreter.compiler.reducers import Statements
from solworld.interpreter.compiler.tables import fold
from solworld.interpreter.compiler.terms import STATEMENT, ZERO, Term, bitset_sort, constant, whole

_WORD = bitset_sort(1)
_ALONE = constant(1, _WORD)
_TEMPLATE = "_offer_moves({0}, {1}, word_of_bits({2}, 0), {3}, {4})"
_MAX_DIRECTIONS = 4  # with more, a loop over the pieces is quicker


class Offers(Statements):
    """`pool` has room for the offers. `tally` counts them, and then their moves."""

    in_any_order = True

    def __init__(self, pool: Term, tally: Term) -> None:
        self.pool, self.tally = pool, tally
        self._parts: dict[Term, tuple[Term, Term, int]] = {}

    def one(self, move: Term) -> Term:
        return self._offer(_ALONE, move, 0)

    def _offer(self, members: Term, base: Term, stride: int) -> Term:
        lines = [
            do.line(
                _TEMPLATE,
                self.pool,
                self.tally,
                fold(ops.WORD, _WORD, members, whole(index)),
                add(base, whole(64 * index * stride)),
                whole(stride),
            )
            for index in range(members.sort.width)
            if members.high >> 64 * index & 2**64 - 1
        ]
        if len(lines) <= 1:
            statement = do.block(*lines)
        else:  # A block would be merged with its neighbours, and so not be found again.
            statement = do.bind(members, members, do.block(*lines))
        self._parts[statement] = members, base, stride
        return statement

    def at_once(self, lanes: Lanes, members: Term, value: Term) -> Term | None:
        if value.fallible or not (lanes.are_the_items() and lanes.afford_step()):
            return None
        if value.op is ops.BLOCK:
            parts = [self.at_once(lanes, members, part) for part in value.args]
            return do.block(*filter(None, parts)) if all(parts) else None
        if value.op is ops.SELECT:
            return self._by_cases(lanes, members, *value.args)
        if value not in self._parts:
            return None
        targets, move, stride = self._parts[value]
        if (line := _as_line(move, lanes)) is None:
            return None
        base, slope = line
        if targets is _ALONE:
            return self._offer(members, base, slope)
        offsets = lanes.offsets(targets)
        if offsets is None or len(offsets) > _MAX_DIRECTIONS:
            return None
        return do.block(
            *[
                self._offer(
                    bitsets.intersection(members, able),
                    add(base, whole(offset * stride)),
                    slope + stride,
                )
                for offset, able in offsets.items()
            ]
        )

    def _by_cases(
        self, lanes: Lanes, members: Term, condition: Term, then: Term, otherwise: Term
    ) -> Term | None:
        if not lanes.varies(condition):
            first, second = (self.at_once(lanes, members, arm) for arm in (then, otherwise))
            return first and second and select(condition, first, second)
        if (mask := lanes.truth(condition)) is None:
            return None
        chosen = bitsets.intersection(members, mask)
        first = self.at_once(lanes, chosen, then)
        second = self.at_once(lanes, bitsets.difference(members, mask), otherwise)
        if first and first.op is ops.BLOCK:  # Such as promotions: several offers, and seldom.
            first = do.when(bitsets.occupied(chosen), first)
        return first and second and do.block(first, second)


def _as_line(number: Term, lanes: Lanes) -> tuple[Term, int] | None:
    """The number as `base + item * slope`."""
    if not lanes.varies(number):
        return number, 0
    if number is lanes.item:
        return ZERO, 1
    if number.op not in (ops.ADD, ops.MULTIPLY):
        return None
    left, right = (_as_line(part, lanes) for part in number.args)
    if left is None or right is None:
        return None
    if number.op is ops.ADD:
        return add(left[0], right[0]), left[1] + right[1]
    factor = number.args[1]
    return (multiply(left[0], factor), left[1] * factor.data) if factor.is_constant else None


def most_offers(statement: Term) -> int:
    if statement.op is ops.LINE:
        return 1
    counts = [most_offers(part) for part in statement.args if part.sort == STATEMENT]
    if statement.op is ops.EACH:
        return statement.args[0].most * sum(counts)
    return max(counts) if statement.op is ops.SELECT else sum(counts)
