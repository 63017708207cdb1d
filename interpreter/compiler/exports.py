"""Writes the functions of `kernel.world` that list, make and describe moves."""

import inspect
from collections.abc import Sequence

from solworld.dsl import limits
from solworld.dsl.model import expressions as e
from solworld.dsl.model.walking import variables_in
from solworld.interpreter.compiler import access, faults, runtime, series, sparse_runtime, wrappers
from solworld.interpreter.compiler import statements as do
from solworld.interpreter.compiler.chances import write_chances
from solworld.interpreter.compiler.choices import Argument
from solworld.interpreter.compiler.emitting.emitter import write_function
from solworld.interpreter.compiler.exporter import Exporter, keep
from solworld.interpreter.compiler.knowledge import Knowledge
from solworld.interpreter.compiler.layout import Layout
from solworld.interpreter.compiler.logic import all_of, any_of, negation
from solworld.interpreter.compiler.lowering import Scope, View
from solworld.interpreter.compiler.module import Module
from solworld.interpreter.compiler.moves import ActionMoves, not_negative
from solworld.interpreter.compiler.numbering import words_of_arguments, write_numbering
from solworld.interpreter.compiler.operators import rotated
from solworld.interpreter.compiler.reducers import Some, Statements
from solworld.interpreter.compiler.terms import (
    BOOL,
    FALSE,
    FLOAT,
    INT,
    POINTER,
    TRUE,
    WORKSPACE,
    ZERO,
    Term,
    constant,
    variable,
    whole,
)


class Exports(Exporter):
    def __init__(self, layout: Layout, module: Module) -> None:
        super().__init__(layout, module)
        self.most_moves = max([self.most_actions, *[moves.most for moves in self.all_moves]])
        self.always_legal = not any(moves.deferred for moves in self.all_moves)

    def write(self) -> dict[str, int | bool]:
        """Adds the functions to the module, and gives the constants."""
        self.module.functions += map(
            inspect.getsource, [*runtime.FUNCTIONS, *sparse_runtime.FUNCTIONS]
        )
        write_function(self.module, "turn", [self.state], self.turn, inline=True)
        room = min(self.most_moves, limits.MAX_MOVES) + 2
        self._listing()
        self._making()
        self._move_values()
        constants = write_chances(self, room) | write_numbering(self) | Knowledge(self).write()
        world, layout = self.world, self.layout
        return constants | {
            "WORDS": layout.words,
            "KEY_WORDS": layout.key_words,
            "EXACT_WORDS": layout.exact_words,
            "KEY_BITS": layout.key_bits,
            "PLAYERS": world.players.size,
            "MAX_MOVES": room,
            "MOVE_BITS": max([1, *[moves.move_bits for moves in self.all_moves]]),
            "MAX_ARGUMENTS": max([0, *[len(moves.extents) for moves in self.all_moves]]),
            "READS_REPETITIONS": layout.reads_repetitions,
            "ALWAYS_LEGAL": self.always_legal,
            "UNIT_COSTS": all(action.cost is None for action in world.actions),
            "HAS_URGENT": any(action.urgent for action in world.actions),
        }

    # Moves.

    def _listing(self) -> None:
        listed = variable(POINTER)
        self.returning("candidates", [listed], INT, lambda count: self._list(listed, count, False))
        if all(moves.can_sift_urgent for moves in self.all_moves):
            self.returning(
                "urgent_candidates", [listed], INT, lambda n: self._list(listed, n, True)
            )
        else:
            self.module.functions.append(inspect.getsource(wrappers.urgent_candidates))
        can_move = self.rules.can(View(self.state), self.turn, None)
        is_due = self.rules.by_actor(self.turn, lambda _: TRUE, lambda _: FALSE)
        self.function("can_move", [], any_of(is_due, can_move))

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
            listings = [
                do.when(self.rules.is_open_to(moves.action, seat), of_action(moves, first))
                for moves in self.rules.moves_of(seat)
            ]
            return series.combined(self.module, Statements(), listings)

        return do.with_memory(
            1,
            lambda first: self.rules.by_actor(
                self.turn, lambda due: of_action(due, first), lambda seat: of_seat(seat, first)
            ),
        )

    def _making(self) -> None:
        result = variable(POINTER)

        self.of_move("make", [result], BOOL, lambda moves, scope: moves.attempt(scope, result))
        self.of_move("is_legal", [], BOOL, ActionMoves.is_legal)
        following = rotated(self.turn, 1, self.world.players.size)
        passed = access.write(self.layout.storages[self.world.turn], result, ZERO, following)
        copy = do.line(f"copy_words({{0}}, {{1}}, {self.layout.words})", result, self.state)
        self.function("make_null", [result], do.block(copy, passed))
        self.function("threatened", [], self.rules.by_seat(self.turn, self._threatened))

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
        return series.combined(self.module, Some(), [*dict.fromkeys(broken)])

    def _move_values(self) -> None:
        def cost(moves: ActionMoves, scope: Scope) -> Term:
            if (expr := moves.action.cost) is None:
                return constant(1.0, FLOAT)
            return not_negative(self.lowering.term(expr, scope), faults.negative_cost(expr.span))

        def is_urgent(moves: ActionMoves, scope: Scope) -> Term:
            return self.lowering.term(moves.action.urgent, scope) if moves.action.urgent else FALSE

        self.of_move("cost", [], FLOAT, cost)
        if self.always_legal:
            self.of_move("is_urgent", [], BOOL, is_urgent)
        else:
            self.of_move("_untested_is_urgent", [], BOOL, is_urgent)
            self.module.functions += map(inspect.getsource, (wrappers._excuse, wrappers.is_urgent))
        out = variable(POINTER)

        def describe(cell: Term) -> Term:
            def statement(moves: ActionMoves, arguments: Sequence[Argument]) -> Term:
                words = words_of_arguments(arguments)
                stores = [
                    do.line(f"{{0}}[{at}] = {{1}}", out, word) for at, word in enumerate(words)
                ]
                return do.block(*stores, keep(cell, whole(moves.index)))

            return self.for_the_move(statement)

        self.returning("describe", [self.move, out], INT, describe)
