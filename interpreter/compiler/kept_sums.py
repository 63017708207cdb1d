"""What a move adds to a puzzle's estimate, worked out without making the move."""

from collections.abc import Iterator, Sequence
from functools import reduce

from attrs import frozen

from solworld.dsl.model import effects as f
from solworld.dsl.model import expressions as e
from solworld.dsl.model.walking import walk
from solworld.interpreter.compiler import statements as do
from solworld.interpreter.compiler.arithmetic import (
    add,
    equal,
    exists,
    multiply,
    or_first,
    subtract,
)
from solworld.interpreter.compiler.choices import Argument
from solworld.interpreter.compiler.exporter import Exporter
from solworld.interpreter.compiler.field_sums import as_table_of_fields
from solworld.interpreter.compiler.local_sums import LocalSum, as_local_sum
from solworld.interpreter.compiler.logic import all_of, negation, select
from solworld.interpreter.compiler.lowering import Lowering, Scope, View
from solworld.interpreter.compiler.moves import ActionMoves
from solworld.interpreter.compiler.optimisations import Optimisation
from solworld.interpreter.compiler.sets import Lowered, as_term
from solworld.interpreter.compiler.terms import INT, POINTER, TRUE, ZERO, Term, variable, whole
from solworld.interpreter.kernel.world import MOST_KEPT, RATED_MOVE_BITS, RATING_SHIFT

# Past these, making the move and adding up afresh is as quick, and quicker to compile.
_MAX_ACTIONS = 8
_MAX_WRITES = 6
_MAX_ENTRIES = 2800  # of all the tables of an action's moves


@frozen
class _Write:
    state: e.StateVariable
    condition: Term
    subject: Term
    value: Term


@frozen
class _After(View):
    writes: tuple[_Write, ...] = ()


class _Foresight(Lowering):
    """Reads a successor that is not in memory."""

    def read(self, state: e.StateVariable, subject: Term, view: View) -> Lowered:
        value = super().read(state, subject, view)
        for write in view.writes if isinstance(view, _After) else ():
            if write.state is state:
                is_hit = all_of(write.condition, equal(subject, write.subject))
                value = select(is_hit, write.value, as_term(value))
        return value


def write_rated_candidates(exporter: Exporter) -> dict[str, int | bool]:
    base, listed = variable(INT, (-(2**62), 2**62)), variable(POINTER)
    total = _kept_sum(exporter)
    lowering = _Foresight(exporter.layout, exporter.rules)
    changes: list[Term] = []

    def of_action(moves: ActionMoves, total: LocalSum, count: Term) -> Term:
        entries = _MAX_ENTRIES // max(1, moves.most)

        def append(arguments: Sequence[Argument]) -> Term:
            scope = moves.scope.plus(exporter.world.measures[0].subject, ZERO)
            for parameter, argument in zip(moves.action.parameters, arguments, strict=True):
                scope = scope.plus(parameter.variable, argument.value)
            changes.append(_change(lowering, total, moves.action.effect, scope))
            rated = add(multiply(changes[-1], whole(1 << RATING_SHIFT)), moves.code(arguments))
            return do.append(listed, count, add(base, as_table_of_fields(rated, entries) or rated))

        return moves.each_candidate(append)

    def body(count: Term) -> Term:
        listing = do.block(
            *[of_action(moves, total, count) for moves in exporter.all_moves if total]
        )
        return do.SKIP if any(change.fallible for change in changes) else listing

    exporter.returning("rated_candidates", [base, listed], INT, body)
    return {"KEEPS_SUM": bool(changes) and not any(change.fallible for change in changes)}


def _kept_sum(exporter: Exporter) -> LocalSum | None:
    """A move that is left unmade must hide nothing: no error, no refusal and no cost."""
    world = exporter.world
    if not (Optimisation.KEEP.on and world.is_puzzle and len(world.actions) <= _MAX_ACTIONS):
        return None
    if world.tracking or len(world.heuristics) != 1 or not world.measures:
        return None
    (measure,) = world.measures
    total = as_local_sum(measure.value, exporter.layout.changing)
    if total is None or world.turn in total.marks or not all(map(_is_plain, exporter.all_moves)):
        return None
    scope = Scope(View(exporter.state), {measure.subject: ZERO})
    value = exporter.lowering.term(measure.value, scope)
    return None if value.fallible or max(-value.low, value.high) >= MOST_KEPT else total


def _is_plain(moves: ActionMoves) -> bool:
    parts = [part for part in walk(moves.action.effect) if isinstance(part, f.Effect)]
    return (
        all(isinstance(part, f.Assign | f.When | f.Together | f.Bind) for part in parts)
        and sum(isinstance(part, f.Assign) for part in parts) <= _MAX_WRITES
        and not (moves.deferred or moves.action.cost or moves.by_place)
        and moves.move_bits <= RATED_MOVE_BITS
        and not moves.attempt(moves.scope_of_move, variable(POINTER)).fallible
    )


def _change(lowering: Lowering, total: LocalSum, effect: f.Effect, scope: Scope) -> Term:
    writes = tuple(_writes(lowering, effect, scope, total.own | total.marks, TRUE))
    after = Scope(_After(scope.view.pointer, scope.view.turn, writes), scope.values)
    touched: dict[Term, None] = {}
    for write in writes:
        if write.state in total.marks:
            touched |= {
                as_term(lowering.read(write.state, ZERO, scope.view)): None,
                write.value: None,
            }
        else:
            touched[write.subject] = None

    def of_member(member: Term, earlier: Sequence[Term]) -> Term:
        new, old = (
            lowering.term(total.part, world.plus(total.member, or_first(member)))
            for world in (after, scope)
        )
        is_another = all_of(exists(member), *[negation(equal(member, other)) for other in earlier])
        return select(is_another, subtract(new, old), ZERO)

    members = [member for member in touched if member.high >= 0]
    return reduce(add, [of_member(member, members[:at]) for at, member in enumerate(members)], ZERO)


def _writes(
    lowering: Lowering,
    effect: f.Effect,
    scope: Scope,
    wanted: frozenset[e.StateVariable],
    condition: Term,
) -> Iterator[_Write]:
    match effect:
        case f.Assign() if effect.state in wanted:
            subject = lowering.term(effect.subject, scope) if effect.subject else ZERO
            yield _Write(effect.state, condition, subject, lowering.term(effect.value, scope))
        case f.When():
            condition = all_of(condition, lowering.term(effect.condition, scope))
            yield from _writes(lowering, effect.effect, scope, wanted, condition)
        case f.Bind():
            scope = scope.plus(effect.variable, lowering.lower(effect.value, scope))
            yield from _writes(lowering, effect.effect, scope, wanted, condition)
        case f.Together():
            for part in effect.parts:
                yield from _writes(lowering, part, scope, wanted, condition)
