"""The ways to choose an action's parameters, for one player."""

from collections.abc import Callable, Iterator, Sequence

from attrs import frozen

from solworld.dsl import limits
from solworld.dsl.model import expressions as e
from solworld.dsl.model.types import ObjectOf
from solworld.dsl.model.walking import variables_in
from solworld.dsl.model.world import Action, ActionParameter
from solworld.interpreter import usage
from solworld.interpreter.compiler import faults, large_sets, sets
from solworld.interpreter.compiler import operations as ops
from solworld.interpreter.compiler import statements as do
from solworld.interpreter.compiler.arithmetic import at_most
from solworld.interpreter.compiler.large_sets import OfItem, Run
from solworld.interpreter.compiler.logic import all_of, guard, select
from solworld.interpreter.compiler.lowering import Lowering, Scope
from solworld.interpreter.compiler.reducers import Reducer, Some
from solworld.interpreter.compiler.sets import Numbers, as_term
from solworld.interpreter.compiler.tables import fold
from solworld.interpreter.compiler.terms import FALSE, INT, TRUE, ZERO, Term, variable, whole


@frozen
class Argument:
    value: Term  # the empty value where it is absent
    is_present: Term = TRUE


@frozen
class Extent:
    """What a parameter can be, anywhere."""

    low: int
    high: int
    most: int


@frozen
class Test:
    holds: Callable[[Scope], Term]
    level: int  # how many parameters are chosen when it is tried


def split_conjunction(expr: e.Expr) -> Iterator[e.Expr]:
    if isinstance(expr, e.And):
        yield from split_conjunction(expr.left)
        yield from split_conjunction(expr.right)
    else:
        yield expr


def level_of(condition: e.Expr, action: Action) -> int:
    """How many parameters must be chosen before a condition can be tried."""
    read = variables_in(condition)
    places = [at for at, parameter in enumerate(action.parameters, 1) if parameter.variable in read]
    return len(action.parameters) if usage.looks_ahead(condition) else max(places, default=0)


class Choices:
    def __init__(self, lowering: Lowering, action: Action) -> None:
        self.lowering = lowering
        self.action = action

    def values_of(self, parameter: ActionParameter, scope: Scope) -> Numbers:
        """The parameter's values, in rising order and once each."""
        runs = self.lowering.runs(parameter.source, scope)
        if isinstance(parameter.variable.type, ObjectOf):
            return runs
        if all(run.domain.is_constant and run.is_plain and run.kind is None for run in runs):
            return tuple(sorted(dict.fromkeys(runs), key=lambda run: int(run.domain.data)))
        if len(runs) == 1 and runs[0].domain.op is ops.RANGE and not runs[0].is_mapped:
            return runs
        return (Run(self._sorted(runs, parameter)),)

    def _sorted(self, runs: Numbers, parameter: ActionParameter) -> Term:
        span, seen = parameter.source.span, [ZERO]

        def visit(statement: OfItem) -> Term:
            def noting(number: Term) -> Term:
                seen.append(number)
                return statement(number)

            return self.lowering.folds.each(runs, noting, span)

        visit(lambda _: do.SKIP)
        numbers = seen[1:] or seen
        low, high = min(number.low for number in numbers), max(number.high for number in numbers)
        most = min(sum(map(sets.most_in, runs)), high - low + 1, limits.MAX_MOVES + 1)
        stream = large_sets.gathered(visit, (low, high), most)
        if most <= limits.MAX_MOVES:
            return stream
        fits = at_most(fold(ops.LOAD, INT, stream.args[0], ZERO), whole(limits.MAX_MOVES))
        return do.gated(guard(fits, TRUE, faults.too_many_moves(span, limits.MAX_MOVES)), stream)

    def survey(self, scope: Scope, agreed: list[Extent] | None) -> tuple[list[Extent], Scope]:
        """Each parameter's extent, and a scope in which they are all unknown."""
        extents = []
        for at, parameter in enumerate(self.action.parameters):
            extents.append(agreed[at] if agreed else self._extent(parameter, scope))
            scope = scope.plus(parameter.variable, self.unknown(parameter, extents[-1]))
        return extents, scope

    def _extent(self, parameter: ActionParameter, scope: Scope) -> Extent:
        runs = self.values_of(parameter, scope)
        spans = [_item_range(run.domain) for run in runs] or [(0, 0)]
        low, high = min(low for low, _ in spans), max(high for _, high in spans)
        return Extent(low, high, max(sum(map(sets.most_in, runs)), parameter.guard is not None))

    def absent(self, parameter: ActionParameter) -> Term:
        return as_term(self.lowering.empty(parameter.variable.type))

    def unknown(
        self, parameter: ActionParameter, extent: Extent, member_of: Sequence[Term] = ()
    ) -> Term:
        if parameter.guard is None:
            return variable(INT, (extent.low, extent.high), member_of)
        empty = self.absent(parameter).data
        return variable(INT, (min(extent.low, empty), max(extent.high, empty)))

    def reduce(
        self,
        reducer: Reducer,
        scope: Scope,
        tests: Sequence[Test],
        leaf: Callable[[Sequence[Argument]], Term],
        sift: bool = False,
    ) -> Term:
        """Combines `leaf` of each choice that passes the tests.

        With `sift`, an item is first tested for leaving the last parameter any value, which pays
        where that can be done a set at a time.
        """
        parameters, folds, span = self.action.parameters, self.lowering.folds, self.action.span

        def passes(scope: Scope, level: int) -> Term:
            result = TRUE
            for test in tests:
                if test.level == level and result is not FALSE:
                    result = all_of(result, test.holds(scope))
            return result

        def onward(reducer: Reducer, scope: Scope, chosen: tuple[Argument, ...]) -> Term:
            is_probe = isinstance(reducer, Some)
            if len(chosen) == len(parameters):
                return TRUE if is_probe else leaf(chosen)
            parameter, level = parameters[len(chosen)], len(chosen) + 1

            def keep(value: Term) -> Term:
                inner = scope.plus(parameter.variable, value)
                result = passes(inner, level)
                if sift and not is_probe and level == len(parameters) - 1 and parameters[-1].guard:
                    possible = onward(Some(), inner, (*chosen, Argument(value)))
                    return (
                        result if possible.fallible or possible.work else all_of(result, possible)
                    )
                return result

            def body(value: Term, is_present: Term = TRUE) -> Term:
                inner = scope.plus(parameter.variable, value)
                return onward(reducer, inner, (*chosen, Argument(value, is_present)))

            def present() -> Term:
                runs = [run.where(keep) for run in self.values_of(parameter, scope)]
                return (
                    folds.some(runs, body, span)
                    if is_probe
                    else folds.reduce(reducer, runs, body, span)
                )

            applies = (
                TRUE if parameter.guard is None else self.lowering.term(parameter.guard, scope)
            )
            if applies is TRUE:
                return present()
            empty = self.absent(parameter)
            without = reducer.include(keep(empty), body(empty, FALSE))
            return without if applies is FALSE else select(applies, present(), without)

        return reducer.include(passes(scope, 0), onward(reducer, scope, ()))


def _item_range(domain: Term) -> tuple[int, int]:
    stream = do.members_of(domain) if domain.sort.width else domain
    return stream.low, stream.high
