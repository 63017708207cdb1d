"""Picks a candidate at random without listing the others."""

import inspect
from collections.abc import Callable, Sequence

from attrs import frozen

from solworld.dsl.model.types import ObjectOf
from solworld.interpreter.compiler import arithmetic as calc
from solworld.interpreter.compiler import bitsets, runtime
from solworld.interpreter.compiler import operations as ops
from solworld.interpreter.compiler import statements as do
from solworld.interpreter.compiler.choices import Argument
from solworld.interpreter.compiler.exporter import Exporter, keep
from solworld.interpreter.compiler.lanes import Lanes
from solworld.interpreter.compiler.logic import all_of, select
from solworld.interpreter.compiler.moves import ActionMoves
from solworld.interpreter.compiler.offers import Offers, most_offers
from solworld.interpreter.compiler.optimisations import Optimisation
from solworld.interpreter.compiler.reducers import Some, Union
from solworld.interpreter.compiler.tables import fold
from solworld.interpreter.compiler.terms import (
    INT,
    NOTHING,
    POINTER,
    TRUE,
    ZERO,
    Sort,
    Term,
    bitset_sort,
    variable,
    whole,
)
from solworld.interpreter.kernel.world import RANDOM_BITS

_MAX_ACTIONS = 24  # each has code of its own here, as it has for listing
_MAX_POOLED = 20_000  # moves


@frozen
class _Candidates:
    """Of one action."""

    count: Term
    move_at: Callable[[Term], Term]


def random_fraction() -> Term:
    return variable(INT, (0, 2**RANDOM_BITS - 1))


def share_of(count: Term, random: Term) -> Term:
    scaled = calc.multiply(random, count)
    return fold(ops.SHIFT_RIGHT, INT, scaled, whole(RANDOM_BITS), within=(0, count.high))


def has_few_actions(out: Exporter) -> bool:
    return len(out.world.actions) <= _MAX_ACTIONS


def write_picking(out: Exporter) -> dict[str, int | bool]:
    """`random_candidate` works where it is likely to beat listing."""
    rules, random, cell = out.rules, random_fraction(), variable(POINTER)
    is_wanted = Optimisation.PICK.on and has_few_actions(out)
    every = [moves for seat in rules.seats for moves in rules.moves_of(seat)] if is_wanted else []
    picking = None
    if every and all(map(_is_one_set, every)):
        picking = keep(cell, rules.by_seat(out.turn, lambda seat: _from_sets(out, seat, random)))
    elif every and out.most_actions <= _MAX_POOLED and all(map(_suits_a_pool, every)):
        out.module.functions += map(inspect.getsource, runtime.POOLING)
        picking = _pooled(out, random, cell)
    statement = picking or keep(cell, NOTHING)
    out.returning("random_candidate", [random], INT, lambda own: do.bind(cell, own, statement))
    return {"PICKS": picking is not None, "PICKS_CAN_FAIL": statement.fallible}


# Where each action's moves are one set.


def _is_one_set(moves: ActionMoves) -> bool:
    parameters = moves.action.parameters
    if len(parameters) != 1 or parameters[0].guard is not None:
        return not parameters
    return _sort_of(moves, 0) is not None or _few_numbers(moves)


def _sort_of(moves: ActionMoves, at: int) -> Sort | None:
    """The bitsets that can hold a parameter's objects."""
    type_ = moves.action.parameters[at].variable.type
    return moves.lowering.sets.sort_of(type_.kind) if isinstance(type_, ObjectOf) else None


def _few_numbers(moves: ActionMoves) -> bool:
    is_number = not isinstance(moves.action.parameters[0].variable.type, ObjectOf)
    return is_number and moves.spreads[0] <= 64


def _from_sets(out: Exporter, seat: Term, random: Term) -> Term:
    every = [_as_set(m, out.rules.is_open_to(m.action, seat)) for m in out.rules.moves_of(seat)]
    ends = [ZERO]
    for candidates in every:
        ends.append(calc.add(ends[-1], candidates.count))
    place = share_of(ends[-1], random)
    move = NOTHING
    for candidates, start, end in reversed(list(zip(every, ends, ends[1:], strict=False))):
        move = select(calc.less(place, end), candidates.move_at(calc.subtract(place, start)), move)
    if len(every) == 1 and (moves := out.rules.moves_of(seat)[0]).extents and _few_numbers(moves):
        # While every number is open, as at first in a game of columns, the processor can run ahead.
        count = whole(moves.spreads[0])
        number = calc.add(share_of(count, random), whole(moves.extents[0].low))
        return select(calc.equal(ends[-1], count), moves.code([Argument(number)]), move)
    return move


def _as_set(moves: ActionMoves, is_open: Term) -> _Candidates:
    if not moves.action.parameters:
        allowed = moves.choices.reduce(Some(), moves.scope, moves.early_tests, lambda _: TRUE)
        return _Candidates(select(is_open, calc.to_whole(allowed), ZERO), lambda _: moves.code([]))
    of_objects = _sort_of(moves, 0)
    sort, low = of_objects or bitset_sort(64), 0 if of_objects else moves.extents[0].low

    def bit(arguments: Sequence[Argument]) -> Term:
        place = calc.subtract(arguments[0].value, whole(low))
        return bitsets.singleton(place if of_objects else calc.clamp(place, 0, 63), sort)

    values = None if of_objects else _numbers_at_once(moves)
    values = values or moves.choices.reduce(Union(sort), moves.scope, moves.early_tests, bit)
    values = bitsets.only_where(is_open, values)

    def move_at(place: Term) -> Term:
        return moves.code([Argument(calc.add(bitsets.member_at(values, place), whole(low)))])

    return _Candidates(bitsets.count(values), move_at)


def _numbers_at_once(moves: ActionMoves) -> Term | None:
    """Those of a fixed range that pass the tests, each in a lane of its own."""
    [parameter], [extent] = moves.action.parameters, moves.extents
    runs = moves.choices.values_of(parameter, moves.scope)
    if len(runs) != 1 or not runs[0].is_plain or not Optimisation.LANES.on:
        return None
    if runs[0].domain.op is not ops.RANGE or not all(e.is_constant for e in runs[0].domain.args):
        return None
    item, numbers = do.item_of(runs[0].domain), range(extent.low, extent.high + 1)
    if runs[0].domain.most != len(numbers):
        return None
    scope = moves.scope.plus(parameter.variable, item)
    lanes = Lanes(item, dict(enumerate(numbers)), bitset_sort(64))
    holds = all_of(*[test.holds(scope) for test in moves.early_tests])
    members, left = lanes.narrow(lanes.all, holds)
    return None if left else members


# Where moves have several parameters.


def _suits_a_pool(moves: ActionMoves) -> bool:
    """Whether some parameter is likely to be taken a set at a time."""
    places = range(len(moves.extents))
    return not moves.by_place and (moves.most <= 64 or any(_sort_of(moves, at) for at in places))


def _pooled(out: Exporter, random: Term, cell: Term) -> Term:
    pool, tally = variable(POINTER), variable(POINTER)
    offers = Offers(pool, tally)

    def of_action(moves: ActionMoves, seat: Term) -> Term:
        statement = moves.choices.reduce(
            offers, moves.scope, moves.early_tests, lambda chosen: offers.one(moves.code(chosen))
        )
        return do.when(out.rules.is_open_to(moves.action, seat), statement)

    offering = out.rules.by_seat(
        out.turn, lambda seat: do.block(*[of_action(m, seat) for m in out.rules.moves_of(seat)])
    )
    statement = do.block(
        do.line("clear_words({0}, 2)", tally),
        offering,
        do.line("{0}[0] = _offered_move({1}, {2}, {3})", cell, pool, tally, random),
    )
    counted = do.with_memory(2, lambda memory: do.bind(tally, memory, statement))
    words = runtime.OFFER_WORDS * max(1, most_offers(offering))
    return do.with_memory(words, lambda memory: do.bind(pool, memory, counted))
