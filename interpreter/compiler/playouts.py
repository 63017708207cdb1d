"""Writes the functions that only random games and counts call."""

from solworld.dsl import limits
from solworld.interpreter.compiler import picking
from solworld.interpreter.compiler.arithmetic import add
from solworld.interpreter.compiler.changes import write_may_end
from solworld.interpreter.compiler.exporter import Exporter
from solworld.interpreter.compiler.logic import select
from solworld.interpreter.compiler.moves import ActionMoves
from solworld.interpreter.compiler.optimisations import Optimisation
from solworld.interpreter.compiler.terms import NOTHING, ZERO, Term


def write_playouts(out: Exporter) -> dict[str, int | bool]:
    write_may_end(out)
    return picking.write_picking(out) | {"COUNTS": _write_counting(out)}


def _write_counting(out: Exporter) -> bool:
    rules = out.rules

    def of_seat(seat: Term) -> Term:
        total = ZERO
        for moves in rules.moves_of(seat):
            total = add(total, select(rules.is_open_to(moves.action, seat), moves.count(), ZERO))
        return total

    # Only listing finds that there are too many moves.
    counts = Optimisation.PICK.on and picking.has_few_actions(out)
    counts = counts and all(moves.most <= limits.MAX_MOVES for moves in out.all_moves)
    counts = counts and out.most_actions <= limits.MAX_MOVES
    total = rules.by_actor(out.turn, ActionMoves.count, of_seat) if counts else NOTHING
    out.function("legal_count", [], total)
    return counts
