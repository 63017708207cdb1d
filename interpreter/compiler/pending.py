"""Terms for which chance is due."""

from solworld.dsl.model.world import Chance
from solworld.interpreter.compiler.arithmetic import equal
from solworld.interpreter.compiler.lowering import Lowering, Scope, View
from solworld.interpreter.compiler.sets import as_term
from solworld.interpreter.compiler.terms import ZERO, Term, whole


def pending_code(lowering: Lowering, chance: Chance) -> Term:
    """What `World.pending` holds while this `after` chance is due."""
    return whole(1 + lowering.world.chances.index(chance))


def has_outcome(lowering: Lowering, chance: Chance, view: View) -> Term:
    turn = lowering.read(lowering.world.turn, ZERO, view)
    return lowering.term(chance.has_outcome, Scope(view, {chance.subject: turn}))


def is_due(lowering: Lowering, chance: Chance, view: View) -> Term:
    """Unless another comes before it."""
    if chance.after is None:
        return has_outcome(lowering, chance, view)
    assert lowering.world.pending
    pending = as_term(lowering.read(lowering.world.pending, ZERO, view))
    return equal(pending, pending_code(lowering, chance))
