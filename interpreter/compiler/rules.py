"""All the actions of all the players, and what expressions can ask about them."""

from collections.abc import Callable, Sequence

from solworld.dsl.model.world import Action
from solworld.interpreter.compiler import operations as ops
from solworld.interpreter.compiler import series
from solworld.interpreter.compiler import statements as do
from solworld.interpreter.compiler.arithmetic import equal, exists, or_first
from solworld.interpreter.compiler.emitting.emitter import write_function
from solworld.interpreter.compiler.layout import Layout
from solworld.interpreter.compiler.logic import all_of, select
from solworld.interpreter.compiler.lowering import Lowering, View
from solworld.interpreter.compiler.module import Module
from solworld.interpreter.compiler.moves import ActionMoves
from solworld.interpreter.compiler.optimisations import Optimisation
from solworld.interpreter.compiler.pending import is_due
from solworld.interpreter.compiler.reducers import Some, Sum
from solworld.interpreter.compiler.scheduling import costs_at_most
from solworld.interpreter.compiler.terms import (
    FALSE,
    INT,
    ONE,
    TRUE,
    WORKSPACE,
    ZERO,
    Term,
    constant,
    make,
    variable,
    whole,
)

_MAX_SPECIALISED = 3
_MAX_INLINED_COST = 60


class Rulebook:
    def __init__(self, layout: Layout, module: Module) -> None:
        self.world = layout.world
        self.module = module
        self.lowering = Lowering(layout, self)
        players = self.world.players.size
        self.is_specialised = players == 1 or (
            players <= _MAX_SPECIALISED and Optimisation.SPECIALISE.on
        )
        # One constant for each player, or one variable for them all.
        self.seats = (
            [whole(player) for player in range(players)]
            if self.is_specialised
            else [variable(INT, (0, players - 1))]
        )
        self._moves: dict[tuple[Action, Term], ActionMoves] = {}

    def moves_of(self, seat: Term, name: str | None = None) -> list[ActionMoves]:
        """Of the actions that the seat may have. `is_open_to` settles it for a variable seat."""
        actions = [
            action
            for action in self.world.actions
            if name in (None, action.name) and self.is_open_to(action, seat) is not FALSE
        ]
        return self._of_each(actions, seat)

    def steps_of(self, seat: Term) -> list[ActionMoves]:
        """Its actions' moves, then the outcomes of each chance in its turn."""
        return [*self.moves_of(seat), *self._of_each(self.world.chances, seat)]

    def _of_each(self, actions: Sequence[Action], seat: Term) -> list[ActionMoves]:
        for action in actions:
            if (action, seat) not in self._moves:
                self._moves[action, seat] = ActionMoves(self.lowering, self.module, action, seat)
        return [self._moves[action, seat] for action in actions]

    def is_open_to(self, action: Action, seat: Term) -> Term:
        return TRUE if action.player is None else equal(seat, whole(action.player))

    def by_seat(self, player: Term, result_for: Callable[[Term], Term]) -> Term:
        """The value or statement for whichever seat a player has."""
        if not self.is_specialised:
            return do.let(self.seats[0], player, result_for(self.seats[0]))
        seats = self.seats[player.low : player.high + 1]
        result = result_for(seats[-1])
        for seat in reversed(seats[:-1]):
            result = select(equal(player, seat), result_for(seat), result)
        return result

    def by_actor(
        self,
        turn: Term,
        of_chance: Callable[[ActionMoves], Term],
        of_player: Callable[[Term], Term],
    ) -> Term:
        """The value or statement for the chance that is due, else for the seat whose turn it is."""

        def of_seat(seat: Term) -> Term:
            view, result = View(self.lowering.state, seat), of_player(seat)
            # An `after` chance comes before any other, so it is tested outermost.
            for chance in sorted(self.world.chances, key=lambda each: not each.after)[::-1]:
                [outcomes] = self._of_each([chance], seat)
                result = select(is_due(self.lowering, chance, view), of_chance(outcomes), result)
            return result

        return self.by_seat(turn, of_seat)

    def mobility(self, view: View, player: Term) -> Term:
        def count(seat: Term) -> Term:
            counts, total = [], Sum(INT, self.world.span)
            for moves in self.moves_of(seat):
                number = moves.over_legal(Sum(INT, moves.action.span), ONE)
                counts.append(select(self.is_open_to(moves.action, seat), number, ZERO))
            return series.combined(self.module, total, counts, in_order=False)

        return self._asked(("mobility", None), count, view, player, ZERO)

    def can(self, view: View, player: Term, action: str | None) -> Term:
        def any_move(seat: Term) -> Term:
            tests = [
                all_of(self.is_open_to(moves.action, seat), moves.over_legal(Some(), TRUE))
                for moves in self.moves_of(seat, action)
            ]
            return series.combined(self.module, Some(), tests)

        return self._asked(("can", action), any_move, view, player, FALSE)

    def _asked(
        self,
        question: tuple[str, str | None],
        answer: Callable[[Term], Term],
        view: View,
        player: Term,
        of_nothing: Term,
    ) -> Term:
        """A call to the function that answers a question, which is written when first asked."""

        def call(seat: Term, argument: list[Term]) -> Term:
            answers, key = self.module.answers, (*question, seat.low)
            if key not in answers:
                state, name = self.lowering.state, self.module.new_name("ask")
                body = answer(seat)
                parameters = [WORKSPACE, state, *([] if seat.is_constant else [seat])]
                is_small = costs_at_most(_MAX_INLINED_COST, [body], ())
                write_function(self.module, name, parameters, body, inline=is_small)
                answers[key] = name, body.low, body.high, body.is_constant, body.fallible
            name, low, high, is_constant, fallible = answers[key]
            if is_constant:
                return constant(low, of_nothing.sort)
            args, within = [WORKSPACE, view.pointer, *argument], (low, high)
            return make(ops.CALL, of_nothing.sort, args, name, within=within, fallible=fallible)

        known = or_first(player)
        if self.is_specialised:
            result = self.by_seat(known, lambda seat: call(seat, []))
        else:
            result = call(self.seats[0], [known])
        return select(exists(player), result, of_nothing)
