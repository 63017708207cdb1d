"""Writes the functions that `kernel.world` declares."""

import inspect
import math
from collections.abc import Callable, Sequence
from functools import partial

from solworld.dsl import limits
from solworld.dsl.checker.usage import variables_in
from solworld.dsl.model import expressions as e
from solworld.dsl.model.types import WHOLE_MAX, Scalar
from solworld.dsl.model.world import Measure
from solworld.interpreter.compiler import access, faults, picking, wrappers
from solworld.interpreter.compiler import arithmetic as calc
from solworld.interpreter.compiler import operations as ops
from solworld.interpreter.compiler import statements as do
from solworld.interpreter.compiler.arithmetic import add, equal, multiply
from solworld.interpreter.compiler.choices import Argument
from solworld.interpreter.compiler.emitting.emitter import write_function
from solworld.interpreter.compiler.layout import FIRST_WEIGHT, Layout
from solworld.interpreter.compiler.logic import all_of, any_of, guard, negation, select
from solworld.interpreter.compiler.lowering import Scope, View
from solworld.interpreter.compiler.module import Module
from solworld.interpreter.compiler.moves import ActionMoves
from solworld.interpreter.compiler.operators import rotated
from solworld.interpreter.compiler.rules import Rulebook
from solworld.interpreter.compiler.sets import as_term
from solworld.interpreter.compiler.tables import fold
from solworld.interpreter.compiler.terms import (
    BOOL,
    FALSE,
    FLOAT,
    INT,
    NOTHING,
    POINTER,
    WORKSPACE,
    ZERO,
    Sort,
    Term,
    constant,
    variable,
    whole,
)

OfMove = Callable[[ActionMoves, Sequence[Argument]], Term]


class Exports:
    def __init__(self, layout: Layout, module: Module) -> None:
        self.layout, self.world, self.module = layout, layout.world, module
        self.rules = Rulebook(layout, module)
        self.lowering = self.rules.lowering
        self.state, self.move = self.lowering.state, variable(INT, (0, WHOLE_MAX))
        self.turn = as_term(self.lowering.read(self.world.turn, ZERO, View(self.state)))
        self.all_moves = [moves for seat in self.rules.seats for moves in self.rules.moves_of(seat)]
        self.most_moves = max(
            sum(
                math.prod(extent.most for extent in moves.extents)
                for moves in self.rules.moves_of(seat)
            )
            for seat in self.rules.seats
        )
        self.always_legal = not any(moves.deferred for moves in self.all_moves)

    def write(self) -> dict[str, int | bool]:
        """Adds the functions to the module, and gives the constants."""
        write_function(self.module, "turn", [self.state], self.turn, inline=True)
        self._listing()
        picks = self._picking()
        self._making()
        self._endings()
        self._scores()
        self._move_values()
        prepare = do.block(
            *[do.line(f"{name}({{0}})", WORKSPACE) for name in self.module.preparations]
        )
        write_function(self.module, "prepare", [WORKSPACE], prepare)
        world, layout = self.world, self.layout
        return {
            "WORDS": layout.words,
            "KEY_WORDS": layout.key_words,
            "EXACT_WORDS": layout.exact_words,
            "KEY_BITS": layout.key_bits,
            "PLAYERS": world.players.size,
            "MAX_MOVES": min(self.most_moves, limits.MAX_MOVES) + 2,
            "MOVE_BITS": max([1, *[moves.move_bits for moves in self.all_moves]]),
            "MAX_ARGUMENTS": max([0, *[len(action.parameters) for action in world.actions]]),
            "READS_REPETITIONS": layout.reads_repetitions,
            "ALWAYS_LEGAL": self.always_legal,
            "UNIT_COSTS": all(action.cost is None for action in world.actions),
            "HAS_UTILITIES": any(action.utilities for action in world.actions),
            "HAS_URGENT": any(action.urgent for action in world.actions),
            "HAS_LONG_LOOPS": self.module.has_long_loops,
            "PICKS": picks,
        }

    def _function(
        self, name: str, more: Sequence[Term], body: Term, result: Sort | None = None
    ) -> None:
        write_function(self.module, name, [WORKSPACE, self.state, *more], body, result)

    def _returning(
        self, name: str, more: Sequence[Term], sort: Sort, body: Callable[[Term], Term]
    ) -> None:
        """A function whose statement leaves the result in the word that it is given."""
        result = {BOOL: "{0}[0] != 0", FLOAT: "word_to_float({0}[0])"}.get(sort, "{0}[0]")

        def statement(cell: Term) -> Term:
            return do.block(
                do.line("{0}[0] = 0", cell), body(cell), do.line(f"return {result}", cell)
            )

        self._function(name, more, do.with_memory(1, statement), sort)

    def _for_the_move(self, statement: OfMove) -> Term:
        def of_one_of(choice: Sequence[ActionMoves]) -> Term:
            if len(choice) <= 1:
                return do.block(*[m.decoded(self.move, partial(statement, m)) for m in choice])
            lower, upper = choice[: len(choice) // 2], choice[len(choice) // 2 :]
            index = access.extract(self.move, ZERO, upper[0].action_bits)
            is_lower = calc.less(index, whole(upper[0].index))
            return select(is_lower, of_one_of(lower), of_one_of(upper))

        return self.rules.by_seat(self.turn, lambda seat: of_one_of(self.rules.moves_of(seat)))

    def _of_move(
        self,
        name: str,
        more: Sequence[Term],
        sort: Sort,
        value: Callable[[ActionMoves, Scope], Term],
    ) -> None:
        values = {moves: value(moves, moves.scope_of_move) for moves in self.all_moves}
        first, *others = {*values.values()} or {constant(0, sort)}
        if first.is_constant and not others:
            self._function(name, [self.move, *more], first)
            return

        def body(cell: Term) -> Term:
            return self._for_the_move(lambda moves, _: _keep(cell, values[moves]))

        self._returning(name, [self.move, *more], sort, body)

    # Moves.

    def _listing(self) -> None:
        listed = variable(POINTER)
        self._returning("candidates", [listed], INT, lambda count: self._list(listed, count, False))
        if all(moves.can_sift_urgent for moves in self.all_moves):
            self._returning(
                "urgent_candidates", [listed], INT, lambda n: self._list(listed, n, True)
            )
        else:
            self.module.functions.append(inspect.getsource(wrappers.urgent_candidates))
        self._function("can_move", [], self.rules.can(View(self.state), self.turn, None))

    def _list(self, listed: Term, count: Term, urgent: bool) -> Term:
        def of_action(moves: ActionMoves, first: Term) -> Term:
            def append(arguments: Sequence[Argument]) -> Term:
                code = moves.code(arguments)
                if moves.by_place:
                    scale = 1 << moves.action_bits
                    template = f"{{0}}[{{1}}[0]] = {{2}} + ({{1}}[0] - {{3}}[0]) * {scale}"
                    added = do.block(
                        do.line(template, listed, count, code, first), do.line("{0}[0] += 1", count)
                    )
                else:
                    added = do.append(listed, count, code)
                if self.most_moves <= limits.MAX_MOVES:
                    return added
                fault = self.module.fault_number(
                    faults.too_many_moves(moves.action.span, limits.MAX_MOVES)
                )
                return do.block(
                    added,
                    do.failing(
                        f"_limit({{0}}, {{1}}, {limits.MAX_MOVES}, {fault})", WORKSPACE, count
                    ),
                )

            start = do.line("{0}[0] = {1}[0]", first, count) if moves.by_place else do.SKIP
            return do.block(start, moves.each_candidate(append, urgent))

        def of_seat(seat: Term, first: Term) -> Term:
            return do.block(
                *[
                    do.when(self.rules.is_open_to(moves.action, seat), of_action(moves, first))
                    for moves in self.rules.moves_of(seat)
                ]
            )

        return do.with_memory(
            1, lambda first: self.rules.by_seat(self.turn, lambda seat: of_seat(seat, first))
        )

    def _picking(self) -> bool:
        random = variable(INT, (0, 2**picking.RANDOM_BITS - 1))
        move = picking.random_candidate(self.rules, self.turn, random, self.most_moves)
        self._function("random_candidate", [random], move or NOTHING)
        return move is not None

    def _making(self) -> None:
        result = variable(POINTER)

        self._of_move("make", [result], BOOL, lambda moves, scope: moves.attempt(scope, result))
        self._of_move("is_legal", [], BOOL, ActionMoves.is_legal)
        following = rotated(self.turn, 1, self.world.players.size)
        passed = access.write(self.layout.storages[self.world.turn], result, ZERO, following)
        copy = do.line(f"copy_words({{0}}, {{1}}, {self.layout.words})", result, self.state)
        self._function("make_null", [result], do.block(copy, passed))
        self._function("threatened", [], self.rules.by_seat(self.turn, self._threatened))

    def _threatened(self, seat: Term) -> Term:
        """Whether passing would break a rule that holds of any move, as in check at chess."""
        view, broken = View(self.state, rotated(seat, 1, self.world.players.size)), []
        for moves in self.rules.moves_of(seat):
            for condition in moves.conditions:
                if isinstance(condition, e.Afterwards) and not any(
                    parameter.variable in variables_in(condition)
                    for parameter in moves.action.parameters
                ):
                    holds = self.lowering.term(
                        condition.condition, Scope(view, {moves.action.subject: seat})
                    )
                    if not holds.fallible:
                        broken.append(
                            all_of(self.rules.is_open_to(moves.action, seat), negation(holds))
                        )
        return any_of(*broken)

    # Endings and scores.

    def _endings(self) -> None:
        repetitions = variable(INT, (0, 2**40))
        scope, players = Scope(View(self.state), {}, repetitions), self.world.players.size
        winners = ZERO
        for player in range(players):
            wins = [
                as_term(self.lowering.property_value(goal, [whole(player)], Scalar.TRUTH, scope))
                for goal in self.world.goals
            ]
            winners = add(winners, multiply(calc.to_whole(any_of(*wins)), whole(1 << player)))
        self._function("winners", [repetitions], winners)
        is_drawn = any_of(*[self.lowering.term(draw, scope) for draw in self.world.draws])
        everyone = FALSE if self.world.is_puzzle else equal(winners, whole((1 << players) - 1))
        ending = select(
            equal(winners, ZERO),
            select(is_drawn, NOTHING, ZERO),
            select(everyone, NOTHING, winners),
        )
        self._function("ending", [repetitions], ending)

    def _measured(self, measure: Measure, scope: Scope, player: Term) -> Term:
        return calc.to_decimal(
            self.lowering.term(measure.value, scope.plus(measure.subject, player))
        )

    def _weighed(self, measures: Sequence[Measure], scope: Scope, player: Term) -> Term:
        zero = constant(0.0, FLOAT)
        totals = [zero]
        for measure in measures:
            weight = fold(
                ops.LOAD_FLOAT, FLOAT, WORKSPACE, whole(FIRST_WEIGHT + measure.heuristic.index)
            )
            totals.append(add(totals[-1], multiply(weight, self._measured(measure, scope, player))))
        # A sum that has overflowed stays so. Only then are its parts tested, to find the sentence.
        failure = zero
        for measure, total in reversed(list(zip(measures, totals[1:], strict=True))):
            failure = guard(calc.is_finite(total), failure, faults.overflow(measure.heuristic.span))
        return select(calc.is_finite(totals[-1]), totals[-1], failure)

    def _scores(self) -> None:
        player = variable(INT, (0, self.world.players.size - 1))
        scope, measures = Scope(View(self.state), {}), self.world.measures
        score = self.rules.by_seat(player, lambda seat: self._weighed(measures, scope, seat))
        self._function("score", [player], score)

    def _move_values(self) -> None:
        def cost(moves: ActionMoves, scope: Scope) -> Term:
            if (expr := moves.action.cost) is None:
                return constant(1.0, FLOAT)
            value, zero = self.lowering.term(expr, scope), constant(0.0, FLOAT)
            return guard(
                calc.at_most(zero, value),
                calc.maximum(value, zero),
                faults.negative_cost(expr.span),
            )

        def is_urgent(moves: ActionMoves, scope: Scope) -> Term:
            return self.lowering.term(moves.action.urgent, scope) if moves.action.urgent else FALSE

        def utility(moves: ActionMoves, scope: Scope) -> Term:
            return self._weighed(moves.action.utilities, scope, moves.player)

        self._of_move("cost", [], FLOAT, cost)
        prefix = "" if self.always_legal else "_untested_"
        self._of_move(f"{prefix}is_urgent", [], BOOL, is_urgent)
        self._of_move(f"{prefix}utility", [], FLOAT, utility)
        if prefix:
            self.module.functions += map(inspect.getsource, wrappers.EXCUSING)
        out = variable(POINTER)

        def describe(cell: Term) -> Term:
            def statement(moves: ActionMoves, arguments: Sequence[Argument]) -> Term:
                words = [
                    word
                    for each in arguments
                    for word in (calc.to_whole(each.is_present), each.value)
                ]
                stores = [
                    do.line(f"{{0}}[{at}] = {{1}}", out, word) for at, word in enumerate(words)
                ]
                return do.block(*stores, _keep(cell, whole(moves.index)))

            return self._for_the_move(statement)

        self._returning("describe", [self.move, out], INT, describe)


def _keep(cell: Term, value: Term) -> Term:
    stored = {BOOL: "int({1})", FLOAT: "float_to_word({1})"}.get(value.sort, "{1}")
    return do.line(f"{{0}}[0] = {stored}", cell, value)
