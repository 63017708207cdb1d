"""Picks a candidate at random without listing the others, where each action's are one bitset."""

from collections.abc import Callable

from attrs import frozen

from solworld.dsl.model.types import ObjectOf
from solworld.interpreter.compiler import arithmetic as calc
from solworld.interpreter.compiler import bitsets
from solworld.interpreter.compiler import operations as ops
from solworld.interpreter.compiler.choices import Argument
from solworld.interpreter.compiler.logic import select
from solworld.interpreter.compiler.moves import ActionMoves
from solworld.interpreter.compiler.optimisations import Optimisation
from solworld.interpreter.compiler.reducers import Some, Union
from solworld.interpreter.compiler.rules import Rulebook
from solworld.interpreter.compiler.tables import fold
from solworld.interpreter.compiler.terms import (
    INT,
    NOTHING,
    TRUE,
    ZERO,
    Sort,
    Term,
    variable,
    whole,
)
from solworld.interpreter.kernel.world import RANDOM_BITS

_QUICKER_LISTED = 24  # moves


@frozen
class _Offer:
    """One action's candidates."""

    count: Term
    move_at: Callable[[Term], Term]


def random_fraction() -> Term:
    return variable(INT, (0, 2**RANDOM_BITS - 1))


def share_of(count: Term, random: Term) -> Term:
    scaled = calc.multiply(random, count)
    return fold(ops.SHIFT_RIGHT, INT, scaled, whole(RANDOM_BITS), within=(0, count.high))


def random_candidate(rules: Rulebook, turn: Term, random: Term, most_moves: int) -> Term | None:
    every = [moves for seat in rules.seats for moves in rules.moves_of(seat)]
    if most_moves <= _QUICKER_LISTED or not Optimisation.PICK.on:
        return None
    if any(moves.action.parameters and _sort_of(moves) is None for moves in every):
        return None

    def of_seat(seat: Term) -> Term:
        offers = [_offer(m, rules.is_open_to(m.action, seat)) for m in rules.moves_of(seat)]
        ends = [ZERO]
        for offer in offers:
            ends.append(calc.add(ends[-1], offer.count))
        place = share_of(ends[-1], random)
        move = NOTHING
        for offer, start, end in reversed(list(zip(offers, ends, ends[1:], strict=False))):
            move = select(calc.less(place, end), offer.move_at(calc.subtract(place, start)), move)
        return move

    return rules.by_seat(turn, of_seat)


def _sort_of(moves: ActionMoves) -> Sort | None:
    """The bitsets that can hold the values of an action's one parameter."""
    parameter, *others = moves.action.parameters
    type_ = parameter.variable.type
    if others or parameter.guard is not None or not isinstance(type_, ObjectOf):
        return None
    return moves.lowering.sets.sort_of(type_.kind)


def _offer(moves: ActionMoves, is_open: Term) -> _Offer:
    sort = _sort_of(moves) if moves.action.parameters else None
    if sort is None:
        allowed = moves.choices.reduce(Some(), moves.scope, moves.early_tests, lambda _: TRUE)
        return _Offer(select(is_open, calc.to_whole(allowed), ZERO), lambda _: moves.code([]))
    values = moves.choices.reduce(
        Union(sort),
        moves.scope,
        moves.early_tests,
        lambda arguments: bitsets.singleton(arguments[0].value, sort),
    )
    values = bitsets.only_where(is_open, values)
    return _Offer(
        bitsets.count(values),
        lambda place: moves.code([Argument(bitsets.member_at(values, place))]),
    )
