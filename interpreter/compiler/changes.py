"""Spares the tests whose answers a move cannot have changed."""

from collections.abc import Sequence

from solworld.interpreter.compiler import operations as ops
from solworld.interpreter.compiler.logic import all_of, any_of, negation
from solworld.interpreter.compiler.scheduling import is_cheap
from solworld.interpreter.compiler.tables import fold
from solworld.interpreter.compiler.terms import BOOL, Term, subterms


def newly(truths: Sequence[Term], state: Term, before: Term) -> list[Term]:
    """Truths about `state`, given that none holds of `before`.

    One that reads only sets of its own, such as a player's pieces, waits for those to change.
    """
    loads = [[part for part in subterms(truth) if state in part.args] for truth in truths]
    every = [load for some in loads for load in some]

    def is_its_own(load: Term) -> bool:
        return load.op is ops.LOAD_BITS and load.args[1].is_constant and every.count(load) == 1

    def has_changed(load: Term) -> Term:
        former = fold(load.op, load.sort, before, load.args[1], within=(load.low, load.high))
        return negation(fold(ops.EQUAL, BOOL, load, former))

    return [
        all_of(any_of(*map(has_changed, own)), truth)
        if truth.free == {state} and all(map(is_its_own, own)) and not is_cheap([truth], ())
        else truth
        for truth, own in zip(truths, loads, strict=True)
    ]
