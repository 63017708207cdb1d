"""From typed expressions to terms. Defines are inlined, or become tables."""

from collections.abc import Callable, Hashable, Mapping, Sequence
from functools import cache, partial
from typing import Any, Protocol

from attrs import evolve, frozen

from solworld.dsl.model import expressions as e
from solworld.dsl.model.types import NumbersOf, Scalar, SetOf, Type, empty_value
from solworld.dsl.model.walking import variables_in
from solworld.interpreter import usage
from solworld.interpreter.compiler import access, faults, large_sets, sets
from solworld.interpreter.compiler import arithmetic as calc
from solworld.interpreter.compiler import operations as ops
from solworld.interpreter.compiler import statements as do
from solworld.interpreter.compiler.arithmetic import exists, or_first
from solworld.interpreter.compiler.facts import FactTable, has_many_keys
from solworld.interpreter.compiler.large_sets import Run
from solworld.interpreter.compiler.layout import Layout
from solworld.interpreter.compiler.logic import all_of, any_of, negation
from solworld.interpreter.compiler.operators import Operators, kind_of
from solworld.interpreter.compiler.optimisations import Optimisation
from solworld.interpreter.compiler.reducers import Sum
from solworld.interpreter.compiler.sets import Lowered, Numbers, Sets, as_members, as_term
from solworld.interpreter.compiler.tables import (
    MAX_ENTRIES,
    combinations,
    domain_size,
    place_in,
    tabulate,
)
from solworld.interpreter.compiler.terms import (
    BOOL,
    FALSE,
    FLOAT,
    INT,
    NOTHING,
    ONE,
    POINTER,
    TRUE,
    WORKSPACE,
    ZERO,
    Term,
    constant,
    make,
    variable,
    whole,
)

SORTS = {Scalar.WHOLE: INT, Scalar.DECIMAL: FLOAT, Scalar.TRUTH: BOOL}
_TABLE_EFFORT = 4000  # expressions lowered to make one define a table
_MAX_SIFTED = 16

_Table = Callable[[Sequence[Term]], Term | None]  # a property's value for these arguments


@frozen
class View:
    """One world, as terms see it."""

    pointer: Term
    turn: Term | None = None  # stands for the stored turn


@frozen(eq=False)
class Scope:
    view: View
    values: Mapping[e.Variable, Lowered]
    repetitions: Term = ONE
    after: Callable[[], View] | None = None  # the world that the move in hand leads to

    def plus(self, name: e.Variable, value: Lowered) -> "Scope":
        return Scope(self.view, {**self.values, name: value}, self.repetitions, self.after)


class Rules(Protocol):
    """What expressions can ask about moves."""

    def mobility(self, view: View, player: Term) -> Term: ...

    def can(self, view: View, player: Term, action: str | None) -> Term: ...


class Lowering:
    def __init__(self, layout: Layout, rules: Rules) -> None:
        self.layout = layout
        self.world = layout.world
        self.step_numbers = {step: at for at, step in enumerate(self.world.steps)}
        self.rules = rules
        self.sets = Sets(self.world)
        self.folds = self.sets.folds
        self.operators = Operators(self.sets)
        # Every function calls its state this, so that they can share their terms.
        self.state = variable(POINTER)
        self._tables: dict[Hashable, _Table] = {}
        self._facts: dict[e.Fact, FactTable] = {}
        self._calls: dict[Hashable, Lowered] = {}
        self._is_fixed = cache(lambda body: usage.is_fixed(body, layout.changing))

    def term(self, expr: e.Expr, scope: Scope) -> Term:
        return as_term(self.lower(expr, scope))

    def runs(self, expr: e.Expr, scope: Scope) -> Numbers:
        """A set's members or some numbers, ready to loop over."""
        kind = expr.type.kind if isinstance(expr.type, SetOf) else None
        return sets.runs_of(self.lower(expr, scope), kind)

    def lower(self, expr: e.Expr, scope: Scope) -> Lowered:
        self.folds.effort += 1
        match expr:
            case e.Name():
                return scope.values[expr.variable]
            case e.Apply():
                return self.operators.apply(
                    expr, [self.lower(part, scope) for part in expr.operands]
                )
            case e.Call():
                return self._call(expr, scope)
            case e.Constant():
                return self.constant(expr.value, expr.type)
            case e.ReadState():
                return self._read(expr, scope)
            case e.AllOf():
                return self.sets.everything(expr.kind)
            case e.Fold():
                return self._fold(expr, scope)
            case e.Flood():
                return self._flood(expr, scope)
            case e.And():
                left = self.term(expr.left, scope)
                return left if left is FALSE else all_of(left, self.term(expr.right, scope))
            case e.Or():
                left = self.term(expr.left, scope)
                return left if left is TRUE else any_of(left, self.term(expr.right, scope))
            case e.If():
                condition = self.term(expr.condition, scope)
                if condition.is_constant:
                    return self.lower(expr.then if condition.data else expr.otherwise, scope)
                then = self.lower(expr.then, scope)
                return sets.choice(condition, then, self.lower(expr.otherwise, scope))
            case e.Let():
                return self.lower(
                    expr.body, scope.plus(expr.variable, self.lower(expr.value, scope))
                )
            case e.Afterwards():
                assert scope.after
                return self.lower(expr.condition, evolve(scope, view=scope.after(), after=None))
            case e.Mobility():
                return self.rules.mobility(scope.view, self.term(expr.player, scope))
            case e.Can():
                return self.rules.can(scope.view, self.term(expr.player, scope), expr.action)
        assert isinstance(expr, e.Repetitions)
        return scope.repetitions

    def constant(self, value: Any, type_: Type) -> Lowered:
        if isinstance(type_, Scalar):
            return constant(value, SORTS[type_])
        if isinstance(type_, SetOf):
            return self.sets.of_constant(type_.kind, value)
        if isinstance(type_, NumbersOf):
            if isinstance(value, range):
                return (Run(do.numbers_from(whole(value.start), whole(value.stop - 1))),)
            return tuple(Run(constant(number, SORTS[type_.element])) for number in value)
        return NOTHING if value is None else whole(value)

    def empty(self, type_: Type) -> Lowered:
        return self.constant(empty_value(type_), type_)

    def _of_subject(
        self, subject: Term, type_: Type, value_of: Callable[[Term], Lowered]
    ) -> Lowered:
        """A property, which for `nothing` is the empty value."""
        if subject.low >= 0:
            return value_of(subject)
        empty = self.empty(type_)
        value = value_of(or_first(subject)) if subject.high >= 0 else empty
        return sets.choice(exists(subject), value, empty)

    def _read(self, expr: e.ReadState, scope: Scope) -> Lowered:
        if expr.subject is None:
            return self.read(expr.state, ZERO, scope.view)
        subject = self.term(expr.subject, scope)
        return self._of_subject(
            subject, expr.type, lambda it: self.read(expr.state, it, scope.view)
        )

    def read(self, state: e.StateVariable, subject: Term, view: View) -> Lowered:
        if state is self.world.turn and view.turn:
            return view.turn
        storage = self.layout.storages[state]
        pointer = WORKSPACE if storage.is_fixed else view.pointer
        if not isinstance(state.type, SetOf):
            return access.read(storage, pointer, subject)
        kind, offset = state.type.kind, access.set_offset(storage, subject)
        if self.sets.sort_of(kind):
            return access.load_bitset(pointer, offset, kind.size)
        return large_sets.stored(kind, access.sliced(pointer, offset))

    def _fold(self, expr: e.Fold, scope: Scope) -> Lowered:
        def body(item: Term) -> Lowered:
            return self.lower(expr.body, scope.plus(expr.variable, item))

        def term(item: Term) -> Term:
            return as_term(body(item))

        kind, span = expr.kind, expr.span
        if kind is e.FoldKind.WHERE and isinstance(expr.type, SetOf):
            members = as_members(self.lower(expr.source, scope))
            return self.sets.where(expr.type.kind, members, term, span)
        if spread := self._spread_of_large_set(expr, scope):
            return spread
        runs = self._runs_for(expr, scope)
        match kind:
            case e.FoldKind.WHERE:
                return tuple(run.where(term) for run in runs)
            case e.FoldKind.MAP:
                return tuple(run.mapped(term) for run in runs)
            case e.FoldKind.SOME:
                return self.folds.some(runs, term, span)
            case e.FoldKind.EVERY:
                return negation(self.folds.some(runs, lambda item: negation(term(item)), span))
            case e.FoldKind.UNION:
                return self.sets.union_over(kind_of(expr.type), runs, body, span)
        zero = as_term(self.empty(expr.type))
        if kind is e.FoldKind.SUM:
            return self.folds.reduce(Sum(zero.sort, span), runs, term, span)
        return self.sets.extreme(runs, term, kind is e.FoldKind.MIN, zero, span)

    def _spread_of_large_set(self, fold: e.Fold, scope: Scope) -> Lowered | None:
        """`SET spread(…)` is one flood. For a small kind, the lanes find that out."""
        match fold.body:
            case e.Apply(op=e.Op.SPREAD, operands=(e.Name(variable=fold.variable), *arguments)) if (
                not self.sets.sort_of(kind_of(fold.type))
                and not any(fold.variable in variables_in(part) for part in arguments)
            ):
                operands = [self.lower(part, scope) for part in (fold.source, *arguments)]
                return self.operators.spread(*operands)
        return None

    def _flood(self, expr: e.Flood, scope: Scope) -> Lowered:
        return self.sets.flood(
            kind_of(expr.source.type),
            as_members(self.lower(expr.source, scope)),
            lambda item: self.lower(expr.neighbours, scope.plus(expr.variable, item)),
            as_members(self.lower(expr.goal, scope)) if expr.goal else None,
            expr.span,
        )

    def _runs_for(self, fold: e.Fold, scope: Scope) -> Numbers:
        """A sum over some of a small kind tests each member as it goes, and builds no set."""
        source = fold.source
        joins_other_sets = fold.kind is e.FoldKind.UNION and fold.type != source.type
        if (
            (fold.kind in (e.FoldKind.SUM, e.FoldKind.MAP) or joins_other_sets)
            and isinstance(source, e.Fold)
            and source.kind is e.FoldKind.WHERE
            and isinstance(source.source, e.AllOf)
            and source.source.kind.size <= _MAX_SIFTED
            and not self._is_fixed(source.body)
        ):
            return tuple(
                run.where(lambda item: self.term(source.body, scope.plus(source.variable, item)))
                for run in self.runs(source.source, scope)
            )
        return self.runs(source, scope)

    # Defines and facts.

    def _call(self, expr: e.Call, scope: Scope) -> Lowered:
        arguments = [self.lower(argument, scope) for argument in expr.arguments]
        for place, parameter in enumerate(expr.callee.parameters):
            if bounds := parameter.bounds:
                name, span = parameter.variable.name, expr.arguments[place].span
                fault = faults.out_of_range(span, name, bounds.low, bounds.high)
                arguments[place] = calc.in_range(
                    as_term(arguments[place]), bounds.low, bounds.high, fault
                )
        if expr.subject is None:
            return self.property_value(expr.callee, arguments, expr.type, scope)
        return self._of_subject(
            self.term(expr.subject, scope),
            expr.type,
            lambda it: self.property_value(expr.callee, [it, *arguments], expr.type, scope),
        )

    def property_value(
        self, callee: e.Define | e.Fact, arguments: Sequence[Lowered], type_: Type, scope: Scope
    ) -> Lowered:
        """The subject, if there is one, is the first argument."""
        is_fixed = isinstance(callee, e.Fact) or self._is_fixed(callee.body)
        context = None if is_fixed else (scope.view, scope.repetitions)
        key = (callee, context, *arguments)
        if key not in self._calls:
            table = self._as_table(callee, arguments, type_, scope) if is_fixed else None
            self._calls[key] = table or self._inlined(callee, arguments, type_, scope)
        return self._calls[key]

    def _inlined(
        self, callee: e.Define | e.Fact, arguments: Sequence[Lowered], type_: Type, scope: Scope
    ) -> Lowered:
        values = dict(zip(e.key_variables(callee), arguments, strict=True))
        inner = Scope(scope.view, values, scope.repetitions)
        if isinstance(callee, e.Define):
            return self.lower(callee.body, inner)
        return self._fact(callee, arguments, type_, inner)

    def _fact(self, fact: e.Fact, keys: Sequence[Lowered], type_: Type, scope: Scope) -> Lowered:
        types = [key.type for key in e.key_variables(fact)]
        known = [key for key in keys if isinstance(key, Term) and not key.sort.width]
        if len(known) == len(keys) and all(key.is_constant for key in known):
            row = fact.rows.get(tuple(map(_plain_key, known, types)))
            return self.lower(row, scope) if row else self.empty(type_)

        def known_row(values: Sequence[Any]) -> Lowered:
            constants = [*map(self.constant, values, types)]
            return self._inlined(fact, constants, type_, scope)

        if fact not in self._facts:
            self._facts[fact] = FactTable(fact, self.sets, self.empty(type_), known_row)
        return self._facts[fact].value(keys, lambda row: self.lower(row, scope))

    def _as_table(
        self, callee: e.Define | e.Fact, arguments: Sequence[Lowered], type_: Type, scope: Scope
    ) -> Term | None:
        """A property that never changes, for all values of its arguments at once."""
        terms = [term for term in arguments if isinstance(term, Term)]
        inputs = list(dict.fromkeys(term for term in terms if not term.is_constant))
        if len(terms) < len(arguments) or not inputs or not Optimisation.TABLES.on:
            return None
        if any(term.sort != INT for term in inputs) or domain_size(inputs) > MAX_ENTRIES:
            return None
        if isinstance(callee, e.Fact) and has_many_keys(callee):
            return None
        shape = tuple(
            term if term.is_constant else (inputs.index(term), term.low, term.high)
            for term in terms
        )
        if (callee, shape) not in self._tables:
            self._tables[callee, shape] = self._work_out_table(callee, terms, inputs, type_, scope)
        return self._tables[callee, shape](inputs)

    def _work_out_table(
        self,
        callee: e.Define | e.Fact,
        terms: Sequence[Term],
        inputs: Sequence[Term],
        type_: Type,
        scope: Scope,
    ) -> _Table:
        def value_at(values: Sequence[Term], of: Callable[..., Lowered]) -> Lowered:
            chosen = dict(zip(inputs, values, strict=True))
            return of(callee, [chosen.get(term, term) for term in terms], type_, scope)

        names = [variable(INT, (term.low, term.high)) for term in inputs]
        general = value_at(names, self._inlined) if isinstance(callee, e.Define) else None
        if general is not None and not isinstance(general, Term):
            return lambda _: None
        before, entries = self.folds.effort, list[Any]()
        for values in combinations(inputs):
            entry = value_at([*map(whole, values)], self.property_value)
            # After a few entries, the effort so far foretells the rest.
            effort = (self.folds.effort - before) * domain_size(inputs) // max(4, len(entries) + 1)
            is_too_costly = general is not None and effort > _TABLE_EFFORT
            if not isinstance(entry, Term) or not entry.is_constant or is_too_costly:
                return partial(_for_preparing, general, names)
            entries.append(entry.data)
            sort = entry.sort

        def table(arguments: Sequence[Term]) -> Term | None:
            return tabulate(lambda *values: entries[place_in(names, values)], sort, *arguments)

        return table


def _plain_key(key: Term, type_: Type) -> Any:
    return None if key is NOTHING and not isinstance(type_, Scalar) else key.data


def _for_preparing(
    general: Term | None, names: Sequence[Term], arguments: Sequence[Term]
) -> Term | None:
    """A costly term kept in terms of its own variables, so that it can be prepared as a table."""
    if general is None or not general.work or general.fallible:
        return None
    for name, argument in zip(names, arguments, strict=True):
        within = (general.low, general.high)
        general = make(ops.LET, general.sort, (argument, general), within=within, bound=(name,))
    return general
