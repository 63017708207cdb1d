"""Writes the functions that weigh worlds and moves by their heuristics."""

import inspect
from collections.abc import Sequence

from solworld.dsl.model.world import Measure
from solworld.interpreter.compiler import arithmetic as calc
from solworld.interpreter.compiler import faults, series, wrappers
from solworld.interpreter.compiler import operations as ops
from solworld.interpreter.compiler import statements as do
from solworld.interpreter.compiler.arithmetic import add, multiply
from solworld.interpreter.compiler.exporter import Exporter
from solworld.interpreter.compiler.kept_sums import write_rated_candidates
from solworld.interpreter.compiler.logic import guard, select
from solworld.interpreter.compiler.lowering import Scope, View
from solworld.interpreter.compiler.moves import ActionMoves
from solworld.interpreter.compiler.reducers import Statements
from solworld.interpreter.compiler.tables import fold
from solworld.interpreter.compiler.terms import FLOAT, WORKSPACE, Term, constant, make, whole


def write_scores(out: Exporter) -> dict[str, int | bool]:
    scope, measures, place, tracked = Scope(View(out.state), {}), out.world.measures, 0, {}
    if out.world.tracking:
        from solworld.interpreter.compiler import tracking

        place = tracking.add_look_up(out.module)
        tracked[out.world.tracking.index] = tracking.tracked(out.state, place)
    weigher = _Weigher(out, tracked)
    score = out.rules.by_seat(out.player, lambda seat: weigher.weighed(measures, scope, seat))
    out.function("score", [out.player], score)
    return {"TRACKING": place} | write_rated_candidates(out)


def write_utilities(out: Exporter) -> dict[str, int | bool]:
    def utility(moves: ActionMoves, scope: Scope) -> Term:
        return _Weigher(out, {}).weighed(moves.action.utilities, scope, moves.player)

    has_utilities = any(action.utilities for action in out.world.actions)
    if not has_utilities:
        out.function("utility", [out.move], constant(0.0, FLOAT))
    elif out.module.constants["ALWAYS_LEGAL"]:
        out.of_move("utility", [], FLOAT, utility)
    else:
        out.of_move("_untested_utility", [], FLOAT, utility)
        out.module.functions.append(inspect.getsource(wrappers.utility))
    return {"HAS_UTILITIES": has_utilities}


class _Weigher:
    def __init__(self, out: Exporter, tracked: dict[int, Term]) -> None:
        """`tracked` has the value of the heuristic that takes it from tables, by its index."""
        self.out, self.tracked, self.constants = out, tracked, out.module.constants

    def weighed(self, measures: Sequence[Measure], scope: Scope, player: Term) -> Term:
        if series.are_many(measures):
            return self._weighed_in_a_loop(measures, scope, player)
        zero = constant(0.0, FLOAT)
        totals = [zero]
        for measure in measures:
            place = whole(self.constants["FIRST_WEIGHT"] + measure.heuristic.index)
            weight = fold(ops.LOAD_FLOAT, FLOAT, WORKSPACE, place)
            totals.append(add(totals[-1], multiply(weight, self._measured(measure, scope, player))))
        # A sum that has overflowed stays so. Only then are its parts tested, to find the sentence.
        failure = zero
        for measure, total in reversed(list(zip(measures, totals[1:], strict=True))):
            failure = guard(calc.is_finite(total), failure, faults.overflow(measure.heuristic.span))
        return select(calc.is_finite(totals[-1]), totals[-1], failure)

    def _weighed_in_a_loop(self, measures: Sequence[Measure], scope: Scope, player: Term) -> Term:
        module = self.out.module
        if (source := inspect.getsource(wrappers._weighed)) not in module.functions:
            module.functions.append(source)
        rows = [len(measures)]
        for heuristic in (measure.heuristic for measure in measures):
            rows += [heuristic.index, module.fault_number(faults.overflow(heuristic.span))]
        notes = [do.line("pass", self._measured(each, scope, player)) for each in measures]
        weights = whole(self.constants["FIRST_WEIGHT"])
        arguments = (WORKSPACE, do.constant_words(rows), weights, self._place(player, 0))
        total = make(ops.CALL, FLOAT, arguments, "_weighed", fallible=True)
        noting = series.combined(module, Statements(), notes, in_order=False)
        return make(ops.AFTER, FLOAT, (noting, total))

    def _place(self, player: Term, index: int) -> Term:
        row = multiply(player, whole(self.constants["HEURISTICS"]))
        return add(row, whole(self.constants["FIRST_MEASURE"] + index))

    def _measured(self, measure: Measure, scope: Scope, player: Term) -> Term:
        """It is left in the workspace too, so that explaining a score takes no code of its own."""
        index = measure.heuristic.index
        value = self.tracked.get(index) or self.out.lowering.term(
            measure.value, scope.plus(measure.subject, player)
        )
        return do.noted(calc.to_decimal(value), self._place(player, index), self.out.state)
