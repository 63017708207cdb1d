"""Operators and built-ins, of operands that are only partly known."""

import operator
from collections.abc import Iterable, Sequence
from typing import Any

from solworld.dsl.diagnostics import PlayError
from solworld.dsl.limits import MAX_TRACKED_VALUES
from solworld.dsl.model.expressions import Apply, Op
from solworld.dsl.model.world import World
from solworld.interpreter.patterns import guesses as g
from solworld.interpreter.patterns.conditions import Condition, Meter, every
from solworld.interpreter.patterns.guesses import NO, YES, Guess, Members, Run, Unknown
from solworld.interpreter.reference.operations import operate


def apply(world: World, expr: Apply, operands: Sequence[Any], meter: Meter) -> Any:
    meter.spend(sum(len(getattr(operand, "cases", operand)) for operand in operands) // 8)
    match expr.op, operands:
        case Op.NOT, [guess]:
            return g.negation(guess)
        case Op.TO_SET, [item]:
            meter.spend(len(item.cases) ** 2 // 8)
            return g.single(item)
        case Op.UNION, _:
            return g.union(operands)
        case Op.INTERSECTION, [left, right]:
            return g.intersection(left, right)
        case Op.DIFFERENCE, [left, right]:
            return g.difference(left, right)
        case Op.IN, [item, members]:
            options = [(way, members.get(value, NO)) for value, way in item.cases.items()]
            return g.one_of(options, meter, item)
        case Op.WITHIN, [left, right]:
            return _within(left, right)
        case Op.MEETS, [left, right]:
            return g.any_holds(g.intersection(left, right).values())
        case Op.EQUAL | Op.NOT_EQUAL, [dict() as left, right]:
            same = g.all_hold((_within(left, right), _within(right, left)))
            return same if expr.op is Op.EQUAL else g.negation(same)
        case Op.SIZE, [members]:
            return total([(g.certain(1), there) for _, there in g.run_of(members)], 0, meter)
        case Op.FIRST | Op.LAST, [members]:
            return _first(members, sorted(members, reverse=expr.op is Op.LAST), meter)
        case Op.RANGE, [low, high]:
            return _range(low, high, meter)
        case Op.LIST, _:
            return [(number, YES) for number in operands]
    return _case_by_case(world, expr, operands, meter)


def total(run: Run, zero: float, meter: Meter) -> Guess:
    so_far = g.certain(zero)
    for number, is_there in run:
        options = [
            (way, number if is_in else g.certain(zero)) for is_in, way in is_there.cases.items()
        ]
        so_far = g.mapped(operator.add, [so_far, g.one_of(options, meter, None)], meter)
    return so_far


def extreme(run: Run, zero: float, is_least: bool, meter: Meter) -> Guess:
    def better(best: float | None, number: float, is_there: bool) -> float | None:
        if not is_there:
            return best
        return number if best is None else (min if is_least else max)(best, number)

    so_far = g.certain(None)
    for number, is_there in run:
        so_far = g.mapped(better, [so_far, number, is_there], meter)
    return g.mapped(lambda best: zero if best is None else best, [so_far], meter)


def _within(left: Members, right: Members) -> Guess:
    return g.negation(g.any_holds(g.difference(left, right).values()))


def _first(members: Members, order: Iterable[int], meter: Meter) -> Guess:
    pairs: list[tuple[int | None, Condition]] = []
    passed: list[Condition] = []
    for member in order:
        meter.spend(len(passed) // 8)
        pairs.append((member, every([*passed, members[member].when(True)])))
        passed.append(members[member].when(False))
    return g.gathered([*pairs, (None, every(passed))])


def _range(low: Guess, high: Guess, meter: Meter) -> Run:
    first, last = min(low.cases, default=0), max(high.cases, default=-1)
    if last - first >= MAX_TRACKED_VALUES:
        raise Unknown
    run = []
    for number in map(g.certain, range(first, last + 1)):
        ends = [g.mapped(operator.le, pair, meter) for pair in ([low, number], [number, high])]
        run.append((number, g.all_hold(ends)))
    return run


def _case_by_case(world: World, expr: Apply, operands: Sequence[Any], meter: Meter) -> Any:
    """A set among the operands is tried at its smallest and at its largest."""
    least = [_bound(operand, largest=False) for operand in operands]
    most = [_bound(operand, largest=True) for operand in operands]
    unsettled = [at for at in range(len(operands)) if least[at].cases != most[at].cases]
    # These two shrink or grow steadily with their last operand.
    if unsettled and (unsettled != [2] or expr.op not in (Op.SLIDE, Op.SPREAD)):
        raise Unknown
    options = []
    for values, way in g.combinations(least, meter):
        try:
            result = g.lifted(operate(world, expr, values))
            if unsettled:
                other = g.lifted(operate(world, expr, [*values[:2], *most[2].cases]))
                result = _between(result, other, operands[2] if expr.op is Op.SPREAD else None)
        except PlayError:  # which a fast engine may not meet
            raise Unknown from None
        options.append((way, result))
    return g.one_of(options, meter, None)


def _bound(operand: Guess | Members, largest: bool) -> Guess:
    if isinstance(operand, Guess):
        return operand
    return g.certain(
        frozenset(at for at, is_in in operand.items() if largest or is_in.is_surely(True))
    )


def _between(one: Members, other: Members, through: Members | None) -> Members:
    return {
        at: YES
        if at in one and at in other
        else g.truth(through[at].when(True) if through else True, True)
        for at in one | other
    }
