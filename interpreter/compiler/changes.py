"""Writes `may_end`, which spares a random game the tests that it does not need after a move."""

from collections.abc import Sequence

from attrs import evolve

from solworld.interpreter.compiler import operations as ops
from solworld.interpreter.compiler.endings import Endings
from solworld.interpreter.compiler.exporter import Exporter
from solworld.interpreter.compiler.logic import all_of, any_of, negation
from solworld.interpreter.compiler.lowering import Lowering, View
from solworld.interpreter.compiler.optimisations import Optimisation
from solworld.interpreter.compiler.rules import Rulebook
from solworld.interpreter.compiler.scheduling import is_cheap
from solworld.interpreter.compiler.tables import fold
from solworld.interpreter.compiler.terms import BOOL, FALSE, POINTER, TRUE, Term, subterms, variable


class _AbleToMove:
    """The rules, taking it that whoever has the turn has a move. Picking one will find out."""

    def __init__(self, rules: Rulebook) -> None:
        self._rules, self.mobility = rules, rules.mobility

    def can(self, view: View, player: Term, action: str | None) -> Term:
        is_taken = action is None and view.turn is player
        return TRUE if is_taken else self._rules.can(view, player, action)


def write_may_end(out: Exporter) -> None:
    before, endings = variable(POINTER), Endings(out)
    wins, otherwise = endings.wins(), endings.otherwise_ended()
    may_end = endings.unless_pending(any_of(*wins, otherwise), FALSE)
    # While a chance is pending, a world is unfinished whatever its goals say.
    if Optimisation.RESUME.on and out.world.pending is None:
        if may_end.calls and not (may_end.fallible or out.world.chances):
            may_end = _given_a_move(out, endings)
        else:
            may_end = any_of(*_newly(wins, out.state, before), otherwise)
    out.function("may_end", [before, endings.repetitions], may_end)


def _given_a_move(out: Exporter, endings: Endings) -> Term:
    endings.lowering = Lowering(out.layout, _AbleToMove(out.rules))

    def of_seat(seat: Term) -> Term:
        endings.scope = evolve(endings.scope, view=View(out.state, seat))
        return any_of(*endings.wins(), endings.otherwise_ended())

    return out.rules.by_seat(out.turn, of_seat)


def _newly(truths: Sequence[Term], state: Term, before: Term) -> list[Term]:
    """Truths about `state`, given that none holds of `before`.

    One that reads only sets of its own, such as a player's pieces, waits for those to change.
    """
    loads = [[part for part in subterms(truth) if state in part.args] for truth in truths]
    every = [load for some in loads for load in some]

    def is_its_own(load: Term) -> bool:
        return load.op is ops.LOAD_BITS and load.args[1].is_constant and every.count(load) == 1

    def has_changed(load: Term) -> Term:
        former = fold(load.op, load.sort, before, load.args[1], within=(load.low, load.high))
        return negation(fold(ops.EQUAL, BOOL, load, former))

    return [
        all_of(any_of(*map(has_changed, own)), truth)
        if truth.free == {state} and all(map(is_its_own, own)) and not is_cheap([truth], ())
        else truth
        for truth, own in zip(truths, loads, strict=True)
    ]
