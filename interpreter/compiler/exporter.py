"""The shapes that the functions of `kernel.world` take."""

from collections.abc import Callable, Sequence
from functools import cached_property, partial

from solworld.dsl.model.types import WHOLE_MAX
from solworld.interpreter.compiler import access, series
from solworld.interpreter.compiler import arithmetic as calc
from solworld.interpreter.compiler import operations as ops
from solworld.interpreter.compiler import statements as do
from solworld.interpreter.compiler.choices import Argument
from solworld.interpreter.compiler.emitting.emitter import write_function
from solworld.interpreter.compiler.layout import Layout
from solworld.interpreter.compiler.lowering import Scope, View
from solworld.interpreter.compiler.module import Module
from solworld.interpreter.compiler.moves import ActionMoves
from solworld.interpreter.compiler.rules import Rulebook
from solworld.interpreter.compiler.sets import as_term
from solworld.interpreter.compiler.terms import (
    BOOL,
    FLOAT,
    INT,
    WORKSPACE,
    ZERO,
    Sort,
    Term,
    constant,
    make,
    variable,
    whole,
)

OfMove = Callable[[ActionMoves, Sequence[Argument]], Term]


class Exporter:
    """Each function takes the workspace, the state, and then `more`."""

    def __init__(self, layout: Layout, module: Module) -> None:
        self.layout, self.world, self.module = layout, layout.world, module
        self.rules = Rulebook(layout, module)
        self.lowering = self.rules.lowering
        self.state, self.move = self.lowering.state, variable(INT, (0, WHOLE_MAX))
        self.player = variable(INT, (0, self.world.players.size - 1))
        self.turn = as_term(self.lowering.read(self.world.turn, ZERO, View(self.state)))

    @cached_property
    def all_moves(self) -> list[ActionMoves]:
        return [moves for seat in self.rules.seats for moves in self.rules.steps_of(seat)]

    @cached_property
    def most_actions(self) -> int:
        rules = self.rules
        return max(sum(moves.most for moves in rules.moves_of(seat)) for seat in rules.seats)

    def function(
        self, name: str, more: Sequence[Term], body: Term, result: Sort | None = None
    ) -> None:
        write_function(self.module, name, [WORKSPACE, self.state, *more], body, result)

    def call(self, name: str, more: Sequence[Term], sort: Sort) -> Term:
        return make(ops.CALL, sort, [WORKSPACE, self.state, *more], name, fallible=True)

    def returning(
        self, name: str, more: Sequence[Term], sort: Sort, body: Callable[[Term], Term]
    ) -> None:
        """A function whose statement leaves the result in the word that it is given."""
        result = {BOOL: "{0}[0] != 0", FLOAT: "word_to_float({0}[0])"}.get(sort, "{0}[0]")

        def statement(cell: Term) -> Term:
            return do.block(
                do.line("{0}[0] = 0", cell), body(cell), do.line(f"return {result}", cell)
            )

        self.function(name, more, do.with_memory(1, statement), sort)

    def for_the_move(self, statement: OfMove) -> Term:
        steps = self.lowering.step_numbers
        index = access.extract(self.move, ZERO, (len(steps) - 1).bit_length())

        def of_seat(seat: Term) -> Term:
            cases = {
                moves.index: moves.decoded(self.move, partial(statement, moves))
                for moves in self.rules.steps_of(seat)
            }
            if not series.are_many(cases):
                return series.by_number(index, [*cases], [*cases.values()]) if cases else do.SKIP
            bodies = [cases.get(number, do.SKIP) for number in steps.values()]
            return series.one_of(self.module, calc.minimum(index, whole(len(steps) - 1)), bodies)

        return self.rules.by_seat(self.turn, of_seat)

    def of_move(
        self,
        name: str,
        more: Sequence[Term],
        sort: Sort,
        value: Callable[[ActionMoves, Scope], Term],
    ) -> None:
        values = {moves: value(moves, moves.scope_of_move) for moves in self.all_moves}
        first, *others = {*values.values()} or {constant(0, sort)}
        if first.is_constant and not others:
            self.function(name, [self.move, *more], first)
            return

        def body(cell: Term) -> Term:
            return self.for_the_move(lambda moves, _: keep(cell, values[moves]))

        self.returning(name, [self.move, *more], sort, body)


def keep(cell: Term, value: Term) -> Term:
    return do.store(cell, ZERO, value)
