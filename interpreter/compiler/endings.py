"""Writes the functions that tell whether play has ended, who has won, and what each is paid."""

from collections.abc import Sequence
from functools import reduce

from solworld.dsl.model.expressions import Define
from solworld.interpreter.compiler import access
from solworld.interpreter.compiler import arithmetic as calc
from solworld.interpreter.compiler.exporter import Exporter
from solworld.interpreter.compiler.logic import all_of, any_of, select
from solworld.interpreter.compiler.lowering import Scope, View
from solworld.interpreter.compiler.sets import as_term
from solworld.interpreter.compiler.terms import (
    FLOAT,
    INT,
    ONE,
    TRUE,
    ZERO,
    Term,
    constant,
    variable,
    whole,
)
from solworld.interpreter.kernel.world import DRAWN, UNFINISHED

_DRAWN, _UNFINISHED = whole(DRAWN), whole(UNFINISHED)


class Endings:
    def __init__(self, out: Exporter) -> None:
        self.out, self.world, self.lowering = out, out.world, out.lowering
        self.repetitions = variable(INT, (0, 2**40))
        self.scope = Scope(View(out.state), {}, self.repetitions)
        self.players = [whole(player) for player in range(self.world.players.size)]
        self.everyone = whole((1 << len(self.players)) - 1)

    def write(self) -> dict[str, int | bool]:
        out, world, more = self.out, self.world, [self.repetitions]
        wins = self.wins()
        out.function("winners", more, self.unless_pending(_mask(wins)))
        settled = self._settled()
        out.function("stuck_ending", more, settled)
        if not settled.is_constant:
            settled = out.call("stuck_ending", more, INT)
        out.function("ending", more, self.unless_pending(self._ending(_mask(wins), settled)))
        ending = variable(INT)
        out.function("payoff", [ending, out.player], self._payoff(ending))
        return {"HAS_PAYOFFS": world.traits.payoffs, "STUCK_IS_DRAWN": settled is _DRAWN}

    def _value(self, define: Define, player: Term, scope: Scope | None = None) -> Term:
        lowering, type_ = self.lowering, define.body.type
        return as_term(lowering.property_value(define, [player], type_, scope or self.scope))

    def _ending(self, winners: Term, settled: Term) -> Term:
        lowering, world = self.lowering, self.world
        is_drawn = any_of(*[lowering.term(draw, self.scope) for draw in world.draws])
        is_over = any_of(*[lowering.term(end, self.scope) for end in world.ends])
        return select(
            calc.equal(winners, ZERO),
            select(is_drawn, _DRAWN, select(is_over, settled, _UNFINISHED)),
            winners if len(self.players) == 1 else self._unless_all(winners),
        )

    def wins(self) -> list[Term]:
        return [any_of(*[self._value(goal, p) for goal in self.world.goals]) for p in self.players]

    def otherwise_ended(self) -> Term:
        tests = (*self.world.draws, *self.world.ends)
        return any_of(*[self.lowering.term(test, self.scope) for test in tests])

    def unless_pending(self, ending: Term, otherwise: Term = _UNFINISHED) -> Term:
        if self.world.pending is None:
            return ending
        pending = as_term(self.lowering.read(self.world.pending, ZERO, self.scope.view))
        return select(calc.equal(pending, ZERO), ending, otherwise)

    def _unless_all(self, winners: Term) -> Term:
        return select(calc.equal(winners, self.everyone), _DRAWN, winners)

    def _settled(self) -> Term:
        """Each ranking keeps the best of those whom the one before it kept."""
        leads = [TRUE for _ in self.players]
        for ranking in [self.world.payoff] if self.world.payoff else self.world.rankings:
            values = [self._value(ranking, player) for player in self.players]
            least = reduce(calc.minimum, values)
            pairs = list(zip(leads, values, strict=True))
            most = reduce(calc.maximum, [select(lead, value, least) for lead, value in pairs])
            leads = [all_of(lead, calc.at_most(most, value)) for lead, value in pairs]
        return self._unless_all(_mask(leads))

    def _payoff(self, ending: Term) -> Term:
        out = self.out
        if payoff := self.world.payoff:
            scope = Scope(self.scope.view, {})
            return out.rules.by_seat(
                out.player, lambda seat: calc.to_decimal(self._value(payoff, seat, scope))
            )
        has_won = calc.equal(access.extract(ending, out.player, 1), ONE)
        points = select(has_won, constant(1, FLOAT), constant(-1, FLOAT))
        return select(calc.less(ZERO, ending), points, constant(0, FLOAT))


def _mask(truths: Sequence[Term]) -> Term:
    bits = [calc.multiply(calc.to_whole(truth), whole(1 << at)) for at, truth in enumerate(truths)]
    return reduce(calc.add, bits, ZERO)
