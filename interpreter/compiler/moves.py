"""An action's moves for one player: listing them, numbering them, and making them."""

import math
from collections.abc import Callable, Sequence
from functools import cache, cached_property, partial
from itertools import takewhile

from attrs import evolve, frozen

from solworld.dsl.model import expressions as e
from solworld.dsl.model.effects import Repeat, While
from solworld.dsl.model.types import ObjectOf
from solworld.dsl.model.walking import walk
from solworld.dsl.model.world import Action, Chance
from solworld.interpreter import usage
from solworld.interpreter.compiler import arithmetic as calc
from solworld.interpreter.compiler import faults
from solworld.interpreter.compiler import operations as ops
from solworld.interpreter.compiler import statements as do
from solworld.interpreter.compiler.access import extract
from solworld.interpreter.compiler.arithmetic import add, equal, multiply, subtract
from solworld.interpreter.compiler.choices import (
    Argument,
    Choices,
    Extent,
    Test,
    level_of,
    split_conjunction,
)
from solworld.interpreter.compiler.effects import Successor
from solworld.interpreter.compiler.emitting.emitter import write_function, write_shared
from solworld.interpreter.compiler.logic import all_of, conjuncts, guard, negation, select
from solworld.interpreter.compiler.lowering import Lowering, Scope, View
from solworld.interpreter.compiler.module import Module
from solworld.interpreter.compiler.operators import rotated
from solworld.interpreter.compiler.optimisations import Optimisation
from solworld.interpreter.compiler.reducers import Reducer, Statements, Sum
from solworld.interpreter.compiler.series import are_many
from solworld.interpreter.compiler.sets import as_term
from solworld.interpreter.compiler.tables import fold
from solworld.interpreter.compiler.terms import (
    BOOL,
    FLOAT,
    INT,
    ONE,
    POINTER,
    TRUE,
    WORKSPACE,
    ZERO,
    Sort,
    Term,
    constant,
    make,
    subterms,
    variable,
    whole,
)

_MAX_CODE_BITS = 44  # beyond this, a move is numbered by its place among the action's moves
_PLACE_BITS = 18
_MAX_INLINED_TERMS = 600


@frozen
class _Function:
    name: str
    sort: Sort
    can_fail: bool
    leading: tuple[Term, ...] = ()  # arguments that say which of those with one text it is


def _is_direct_look_ahead(condition: e.Expr) -> bool:
    if isinstance(condition, e.Apply) and condition.op is e.Op.NOT:
        return _is_direct_look_ahead(condition.operands[0])
    return isinstance(condition, e.Afterwards)


def not_negative(value: Term, fault: faults.Fault) -> Term:
    zero = constant(0, FLOAT)
    return guard(calc.at_most(zero, value), calc.maximum(value, zero), fault)


class ActionMoves:
    """Of an action or a chance.

    `player` is a constant, or a variable if one copy of the code serves all the players.
    """

    def __init__(self, lowering: Lowering, module: Module, action: Action, player: Term) -> None:
        self.lowering = lowering
        self.module = module
        self.action = action
        self.player = player
        self.scope = Scope(View(lowering.state, player), {action.subject: player})
        self.choices = Choices(lowering, action)
        self.index = lowering.step_numbers[action]
        self.action_bits = (len(lowering.step_numbers) - 1).bit_length()
        self.conditions = [part for test in action.conditions for part in split_conjunction(test)]
        # Every part must read a move's fields as the part that lists moves wrote them.
        agreed = [Extent(*each) for each in module.extents.get((self.index, player.low), ())]
        self.extents, self._general = self.choices.survey(self.scope, agreed)
        module.extents[self.index, player.low] = [(x.low, x.high, x.most) for x in self.extents]
        self.most = math.prod(extent.most for extent in self.extents)
        self.spreads = [
            extent.high - extent.low + 1 + (parameter.guard is not None)
            for extent, parameter in zip(self.extents, action.parameters, strict=True)
        ]
        self.field_bits = [(spread - 1).bit_length() for spread in self.spreads]
        self.by_place = sum(self.field_bits) > _MAX_CODE_BITS

    @property
    def move_bits(self) -> int:
        return self.action_bits + (_PLACE_BITS if self.by_place else sum(self.field_bits))

    # Successors.

    def _function(
        self, stem: str, body_for: Callable[[Scope, Term], Term], limit: int
    ) -> _Function:
        """Writes a function of a state, the memory for its successor, and the parameters."""
        state, result = self.lowering.state, variable(POINTER)
        scope, names = self._with_parameters
        body = body_for(scope, result)
        parameters = [WORKSPACE, state, result, *self._player_if_unknown, *names]
        if are_many(self.lowering.step_numbers):
            name, member = write_shared(self.module, parameters, body)
            return _Function(name, body.sort, body.fallible, (whole(member),))
        name, is_small = self.module.new_name(stem), sum(1 for _ in subterms(body)) < limit
        write_function(self.module, name, parameters, body, inline=is_small)
        return _Function(name, body.sort, body.fallible)

    @cached_property
    def _successor(self) -> _Function:
        effects = Successor(self.lowering, self.module, self.action)

        def body(scope: Scope, result: Term) -> Term:
            return self._for_each_direction(
                scope,
                lambda known: do.assuming(
                    self._already_tested(known), effects.statement(known, result)
                ),
            )

        return self._function("successor", body, _MAX_INLINED_TERMS)

    def _for_each_direction(self, scope: Scope, statement: Callable[[Scope], Term]) -> Term:
        """Effects that loop are written out for each direction, in which a step is one shift."""
        directions = ObjectOf(self.lowering.world.directions)
        parameter = next((p for p in self.action.parameters if p.variable.type == directions), None)
        loops = any(isinstance(part, Repeat | While) for part in walk(self.action.effect))
        if parameter is None or parameter.guard or not loops or not Optimisation.UNROLL.on:
            return statement(scope)
        chosen = as_term(scope.values[parameter.variable])
        cases = [
            whole(value)
            for value in range(chosen.low, chosen.high + 1)
            if all(members.high >> value & 1 for members in chosen.data)
        ]
        result = statement(scope.plus(parameter.variable, cases.pop())) if cases else do.SKIP
        for case in reversed(cases):
            own = statement(scope.plus(parameter.variable, case))
            result = select(equal(chosen, case), own, result)
        return result

    def _already_tested(self, scope: Scope) -> list[Term]:
        """Simple truths that hold of any move before it is made."""
        if not Optimisation.ASSUME.on:
            return []
        tests = takewhile(lambda test: not usage.looks_ahead(test), self.conditions)
        truths = [part for test in tests for part in conjuncts(self.lowering.term(test, scope))]
        return [truth for truth in truths if not (truth.fallible or truth.calls or truth.work)]

    @cached_property
    def _attempt(self) -> _Function:
        return self._write_attempt(0 if self.deferred else _MAX_INLINED_TERMS)

    def _write_attempt(self, limit: int) -> _Function:
        """It makes the successor, and gives whether the deferred conditions hold of it."""

        def body(scope: Scope, result: Term) -> Term:
            # A new name for the result keeps its reads from moving ahead of the writes.
            written = variable(POINTER)
            after = evolve(scope, after=lambda: self.view_after(written))
            holds = all_of(*[self.lowering.term(condition, after) for condition in self.deferred])
            holds = make(ops.LET, BOOL, (result, holds), bound=(written,))
            return make(ops.AFTER, BOOL, (self._call(self._successor, scope, result), holds))

        return self._function("attempt", body, limit)

    @property
    def _player_if_unknown(self) -> list[Term]:
        return [] if self.player.is_constant else [self.player]

    @cached_property
    def _with_parameters(self) -> tuple[Scope, list[Term]]:
        """A scope with a variable for each parameter, known to come from its set."""
        scope, names = self.scope, []
        for parameter, extent in zip(self.action.parameters, self.extents, strict=True):
            runs = self.choices.values_of(parameter, scope)
            known = [run.domain for run in runs if run.domain.sort.width]
            names.append(self.choices.unknown(parameter, extent, known))
            scope = scope.plus(parameter.variable, names[-1])
        return scope, names

    @property
    def scope_of_move(self) -> Scope:
        """For the terms of a statement that is given to `decoded`."""
        return self.looking_ahead(self._with_parameters[0])

    def _call(self, function: _Function, scope: Scope, result: Term) -> Term:
        values = [as_term(scope.values[parameter.variable]) for parameter in self.action.parameters]
        args = [*function.leading, WORKSPACE, scope.view.pointer, result]
        args += [*self._player_if_unknown, *values]
        return make(ops.CALL, function.sort, args, function.name, fallible=function.can_fail)

    def attempt(self, scope: Scope, result: Term) -> Term:
        """Whether a candidate is legal. Working that out writes its successor to `result`."""
        return self._call(self._attempt, scope, result)

    def is_legal(self, scope: Scope) -> Term:
        if not self.deferred:
            return TRUE
        return self.attempt(scope, self._scratch)

    @property
    def _scratch(self) -> Term:
        return make(ops.SCRATCH, POINTER, (), self.lowering.layout.words)

    def count(self) -> Term:
        """Of the legal moves. It fails if listing them or making any would."""
        tests = self.early_tests
        if self.deferred or self._successor.can_fail:
            # Written into the loop, an attempt loses all of the successor that nothing tests.
            attempt, last = self._write_attempt(_MAX_INLINED_TERMS), len(self.action.parameters)
            tests = [*tests, Test(lambda scope: self._call(attempt, scope, self._scratch), last)]
        return self.choices.reduce(Sum(INT, self.action.span), self.scope, tests, lambda _: ONE)

    def view_after(self, pointer: Term) -> View:
        world = self.lowering.world
        may_keep_turn = isinstance(self.action, Chance) or world.chances_after(self.action)
        if may_keep_turn or world.turn in usage.states_written([self.action.effect]):
            return View(pointer)
        return View(pointer, rotated(self.player, 1, world.players.size))

    def looking_ahead(self, scope: Scope) -> Scope:
        """A scope in which `afterwards` makes the successor, when first needed."""

        @cache
        def after() -> View:
            words = self.lowering.layout.words
            return self.view_after(do.filled(words, partial(self._call, self._successor, scope)))

        return evolve(scope, after=after)

    # Conditions.

    def _can_fail(self, condition: e.Expr) -> bool:
        return self.lowering.term(condition, self.looking_ahead(self._general)).fallible

    def as_test(self, condition: e.Expr) -> Test:
        """A condition that cannot fail is tried as soon as its parameters are chosen."""
        is_movable = not usage.looks_ahead(condition) and not self._can_fail(condition)
        last = len(self.action.parameters)
        return Test(
            lambda scope: self.lowering.term(condition, self.looking_ahead(scope)),
            level_of(condition, self.action) if is_movable else last,
        )

    @cached_property
    def deferred(self) -> list[e.Expr]:
        """The conditions that wait until the move is made."""
        ahead = [at for at, test in enumerate(self.conditions) if usage.looks_ahead(test)]
        if not ahead or isinstance(self.action, Chance) or not Optimisation.DEFER.on:
            return []
        # Making the move first must raise no error that the language would not.
        if self._successor.can_fail and not _is_direct_look_ahead(self.conditions[ahead[0]]):
            return []
        later = self.conditions[ahead[0] :]
        return [test for test in later if usage.looks_ahead(test) or self._can_fail(test)]

    @cached_property
    def early_tests(self) -> list[Test]:
        tests = [self.as_test(test) for test in self.conditions if test not in self.deferred]
        if isinstance(self.action, Chance) and self.action.weight:
            zero, last = constant(0, FLOAT), len(self.action.parameters)
            can_fail = self.weight(self.looking_ahead(self._general)).fallible
            level = last if can_fail else level_of(self.action.weight, self.action)
            tests.append(Test(lambda scope: calc.less(zero, self.weight(scope)), level))
        return tests

    def weight(self, scope: Scope) -> Term:
        """An outcome's odds."""
        if not isinstance(self.action, Chance) or self.action.weight is None:
            return constant(1, FLOAT)
        value = self.lowering.term(self.action.weight, self.looking_ahead(scope))
        return not_negative(value, faults.negative_weight(self.action.weight.span))

    @cached_property
    def can_sift_urgent(self) -> bool:
        """Whether `urgent` may be tried while listing, before the deferred conditions."""
        urgent = self.action.urgent
        return urgent is None or not (self.by_place or (self.deferred and self._can_fail(urgent)))

    def over_legal(self, reducer: Reducer, each: Term) -> Term:
        tests = [*self.early_tests, Test(self.is_legal, len(self.action.parameters))]
        return self.choices.reduce(reducer, self.scope, tests, lambda _: each)

    def each_candidate(
        self, statement: Callable[[Sequence[Argument]], Term], urgent: bool = False
    ) -> Term:
        tests = self.early_tests
        if urgent:
            if self.action.urgent is None:
                return do.SKIP
            tests = [*tests, *map(self.as_test, split_conjunction(self.action.urgent))]
        scope = self.scope
        return self.choices.reduce(Statements(), scope, tests, statement, urgent)

    # Numbers of moves.

    def code(self, arguments: Sequence[Argument]) -> Term:
        """The move's number; if it is numbered by place, the part that names the action."""
        code, shift = whole(self.index), self.action_bits
        if self.by_place:
            return code
        for at, argument in enumerate(arguments):
            if argument.is_present is TRUE:
                field = subtract(argument.value, whole(self._base(at)))
                code = add(code, multiply(field, whole(1 << shift)))
            shift += self.field_bits[at]
        return code

    def _base(self, at: int) -> int:
        """The value whose field is 0; with a guard, that field means absent."""
        return self.extents[at].low - (self.action.parameters[at].guard is not None)

    def decoded(self, move: Term, body: Callable[[Sequence[Argument]], Term]) -> Term:
        """A statement that has the move's parameters in scope."""
        if not self.by_place:
            return self._bound(self._fields(move), body)

        def found_in(memory: Term) -> Term:
            def word(index: int) -> Term:
                return fold(ops.LOAD, INT, memory, whole(index))

            def keep_if_wanted(arguments: Sequence[Argument]) -> Term:
                return do.block(*_keeping(memory, arguments), do.line("{0}[0] -= 1", memory))

            place = extract(move, whole(self.action_bits), _PLACE_BITS)
            arguments = [
                Argument(word(2 * at + 1), negation(equal(word(2 * at + 2), ZERO)))
                for at in range(len(self.extents))
            ]
            return do.block(
                do.line(f"clear_words({{0}}, {words})", memory),
                do.line("{0}[0] = {1}", memory, place),
                self.each_candidate(keep_if_wanted),
                self._bound(arguments, body),
            )

        words = 2 * len(self.extents) + 1
        return do.with_memory(words, found_in)

    def _fields(self, move: Term) -> list[Argument]:
        arguments, shift = [], self.action_bits
        for at, parameter in enumerate(self.action.parameters):
            field = extract(move, whole(shift), self.field_bits[at], self.spreads[at] - 1)
            value, is_present = add(field, whole(self._base(at))), TRUE
            if parameter.guard is not None:
                is_present = negation(equal(field, ZERO))
                value = select(is_present, value, self.choices.absent(parameter))
            arguments.append(Argument(value, is_present))
            shift += self.field_bits[at]
        return arguments

    def _bound(
        self,
        arguments: Sequence[Argument],
        body: Callable[[Sequence[Argument]], Term],
    ) -> Term:
        _, names = self._with_parameters
        statement = body(arguments)
        for name, argument in zip(names, arguments, strict=True):
            statement = do.bind(name, argument.value, statement)
        return statement


def _keeping(memory: Term, arguments: Sequence[Argument]) -> list[Term]:
    """Stores the arguments after a countdown word, if it stands at 0."""
    lines = []
    for at, argument in enumerate(arguments):
        for index, value in enumerate(
            (argument.value, calc.to_whole(argument.is_present)), 2 * at + 1
        ):
            template = f"{{0}}[{index}] = choose({{0}}[0] == 0, {{1}}, {{0}}[{index}])"
            lines.append(do.line(template, memory, value))
    return lines
