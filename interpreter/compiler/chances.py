"""Writes the functions that say whether a chance is due, weigh its outcomes, and draw one."""

import inspect
from collections.abc import Callable, Sequence

from solworld.dsl import limits
from solworld.dsl.model.expressions import Expr
from solworld.dsl.model.types import ObjectOf
from solworld.dsl.model.walking import variables_in
from solworld.dsl.model.world import ActionParameter, Chance
from solworld.interpreter.compiler import arithmetic as calc
from solworld.interpreter.compiler import bitsets, runtime, wrappers
from solworld.interpreter.compiler import operations as ops
from solworld.interpreter.compiler import statements as do
from solworld.interpreter.compiler.access import extract
from solworld.interpreter.compiler.choices import Argument
from solworld.interpreter.compiler.exporter import Exporter, keep
from solworld.interpreter.compiler.logic import all_of
from solworld.interpreter.compiler.moves import ActionMoves
from solworld.interpreter.compiler.optimisations import Optimisation
from solworld.interpreter.compiler.picking import random_fraction, share_of
from solworld.interpreter.compiler.reducers import Sum, Union
from solworld.interpreter.compiler.sets import Numbers
from solworld.interpreter.compiler.tables import fold
from solworld.interpreter.compiler.terms import (
    FLOAT,
    INT,
    NOTHING,
    ONE,
    POINTER,
    WORKSPACE,
    ZERO,
    Term,
    constant,
    make,
    whole,
)
from solworld.interpreter.kernel.world import CHANCE, RANDOM_BITS

# A statement for a parameter's value, given the randomness that drawing it has left.
_Onward = Callable[[Term, Term], Term]

_HELPERS: Sequence[Callable[..., object]] = (runtime._offer, wrappers._draw_from_list)


def write_chances(out: Exporter, room: int) -> dict[str, int | bool]:
    """`room` is what a list of outcomes needs."""
    rules, chances, random = out.rules, out.world.chances, random_fraction()

    def drawn(cell: Term, outcomes: ActionMoves) -> Term:
        if _is_independent(outcomes):
            return _Drawing(outcomes, cell).statement(random, ())
        listed = make(ops.SCRATCH, POINTER, (), room)
        args = (WORKSPACE, out.state, random, listed)
        return keep(cell, make(ops.CALL, INT, args, "_draw_from_list", fallible=True))

    def draw(cell: Term) -> Term:
        return rules.by_actor(out.turn, lambda due: drawn(cell, due), lambda _: keep(cell, NOTHING))

    if chances:
        out.module.functions += map(inspect.getsource, _HELPERS)
        out.function("actor", [], rules.by_actor(out.turn, lambda _: whole(CHANCE), lambda it: it))
        out.returning("random_outcome", [random], INT, draw)
        out.of_move("odds", [], FLOAT, ActionMoves.weight)
    else:
        out.function("actor", [], out.turn)
        out.function("random_outcome", [random], NOTHING)
        out.function("odds", [out.move], constant(1, FLOAT))
    return {"HAS_CHANCE": bool(chances), "EVEN_ODDS": not any(each.weight for each in chances)}


def _parameters_in(expr: Expr | None, outcomes: ActionMoves) -> list[ActionParameter]:
    read = variables_in(expr) if expr else ()
    return [parameter for parameter in outcomes.action.parameters if parameter.variable in read]


def _is_independent(outcomes: ActionMoves) -> bool:
    """Whether each parameter can be drawn with no regard to the others."""
    chance = outcomes.action
    assert isinstance(chance, Chance)
    return (
        Optimisation.PICK.on
        and not outcomes.by_place
        and outcomes.most <= limits.MAX_MOVES
        and not any(p.guard or _parameters_in(p.source, outcomes) for p in chance.parameters)
        and all(
            len(_parameters_in(e, outcomes)) <= 1 for e in [*outcomes.conditions, chance.weight]
        )
    )


class _Drawing:
    """Draws the parameters in turn. The chance is due, so what reads none of them holds."""

    def __init__(self, outcomes: ActionMoves, cell: Term) -> None:
        assert isinstance(outcomes.action, Chance)
        self.outcomes, self.chance, self.cell = outcomes, outcomes.action, cell
        self.lowering = outcomes.lowering

    def statement(self, random: Term, chosen: Sequence[Argument]) -> Term:
        if len(chosen) == len(self.chance.parameters):
            return keep(self.cell, self.outcomes.code(chosen))

        def onward(value: Term, rest: Term) -> Term:
            return self.statement(rest, (*chosen, Argument(value)))

        parameter = self.chance.parameters[len(chosen)]
        runs, type_ = self._values(parameter), parameter.variable.type
        if parameter not in _parameters_in(self.chance.weight, self.outcomes):
            if isinstance(type_, ObjectOf) and (sort := self.lowering.sets.sort_of(type_.kind)):
                members = self.lowering.folds.reduce(
                    Union(sort), runs, lambda item: bitsets.singleton(item, sort), self.chance.span
                )
                place, rest = _place_among(bitsets.count(members), random)
                return onward(bitsets.member_at(members, place), rest)
            if len(runs) == 1 and runs[0].is_plain and runs[0].domain.op is ops.RANGE:
                first, last = runs[0].domain.args
                place, rest = _place_among(calc.add(calc.subtract(last, first), ONE), random)
                return onward(calc.add(first, place), rest)
            return self._by_weight(runs, lambda _: constant(1, FLOAT), random, onward)

        def weight(value: Term) -> Term:
            return self.outcomes.weight(self.outcomes.scope.plus(parameter.variable, value))

        return self._by_weight(runs, weight, random, onward)

    def _values(self, parameter: ActionParameter) -> Numbers:
        outcomes, scope = self.outcomes, self.outcomes.scope
        tests = [
            test for test in outcomes.conditions if parameter in _parameters_in(test, outcomes)
        ]

        def passes(value: Term) -> Term:
            inner = scope.plus(parameter.variable, value)
            return all_of(*[self.lowering.term(test, inner) for test in tests])

        runs = outcomes.choices.values_of(parameter, scope)
        return tuple(run.where(passes) for run in runs) if tests else runs

    def _by_weight(
        self, runs: Numbers, weight: Callable[[Term], Term], random: Term, onward: _Onward
    ) -> Term:
        folds, span = self.lowering.folds, self.chance.span
        total = folds.reduce(Sum(FLOAT, span), runs, weight, span)
        fraction = calc.multiply(calc.to_decimal(random), constant(0.5**RANDOM_BITS, FLOAT))

        def statement(tally: Term) -> Term:
            def offer(value: Term) -> Term:
                return do.line("_offer({0}, {1}, {2})", tally, value, weight(value))

            value, rest = (fold(ops.LOAD, INT, tally, whole(at)) for at in (1, 2))
            return do.block(
                do.line("clear_words({0}, 3)", tally),
                keep(tally, calc.multiply(fraction, total)),
                folds.each(runs, offer, span),
                onward(value, extract(rest, ZERO, RANDOM_BITS)),
            )

        return do.with_memory(3, statement)


def _place_among(count: Term, random: Term) -> tuple[Term, Term]:
    """A place below `count`, and how far into that place the random fraction falls."""
    count = calc.clamp(count, 0, limits.MAX_MOVES)
    return share_of(count, random), extract(calc.multiply(random, count), ZERO, RANDOM_BITS)
