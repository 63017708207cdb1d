"""Decides when a term is worked out: in vain to spare a branch, before a loop, or once for all."""

from collections.abc import Container, Iterator, Mapping, Sequence

from solworld.interpreter.compiler import operations as ops
from solworld.interpreter.compiler.optimisations import Optimisation
from solworld.interpreter.compiler.tables import MAX_ENTRIES, domain_size
from solworld.interpreter.compiler.terms import INT, POINTER, STATEMENT, STREAM, WORKSPACE, Term

BRANCH_COST = 14  # about what a mispredicted branch costs, in simple operations
MAX_EARLY_WORK = 50_000_000  # loop turns that may be spent on a value that goes unused
_LOADS = (ops.LOAD, ops.LOAD_BITS, ops.LOAD_FLOAT, ops.SLICE)


def costs_at_most(limit: int, terms: Sequence[Term], known: Container[Term]) -> bool:
    """Whether what is left to work out of the terms is within the limit."""
    seen, waiting = set(terms), list(terms)
    while waiting:
        term = waiting.pop()
        if term in known:
            continue
        limit -= term.op.cost * max(1, term.sort.width)
        if limit < 0:
            return False
        for argument in term.args[:1] if term.op is ops.FIELD else term.args:
            if argument not in seen:
                seen.add(argument)
                waiting.append(argument)
    return True


def is_cheap(terms: Sequence[Term], known: Container[Term]) -> bool:
    """Whether working these out in vain beats branching around them."""
    unknown = [term for term in terms if term not in known]
    return not any(term.fallible for term in unknown) and costs_at_most(BRANCH_COST, unknown, known)


def is_worth_preparing(term: Term) -> bool:
    """Whether a term reads no state that changes, and a table over its variables would pay."""
    if term.fallible or term.calls or (term.free and not term.work) or not term.op.cost:
        return False
    if term.op in _LOADS and term.args[0] is WORKSPACE and term.args[1].is_constant:
        return False
    if term.sort == POINTER and (term.free or term.op is not ops.FILLED):
        return False
    if any(name.sort != INT for name in term.free) or not Optimisation.PREPARE.on:
        return False
    entries = domain_size(list(term.free))
    return entries <= MAX_ENTRIES and entries * term.work <= MAX_EARLY_WORK


def _surely_needed(root: Term, known: Container[Term]) -> dict[Term, None]:
    """The values that working out the root works out, whichever branches it takes."""
    found: dict[Term, None] = {}
    waiting = [root]
    while waiting:
        term = waiting.pop()
        if term in found or term in known or not term.args:
            continue
        found[term] = None
        if term.op is ops.GUARD or (term.op.template and not is_worth_preparing(term)):
            waiting += reversed(term.args)
        elif term.op in (ops.SELECT, ops.ALL, ops.ANY, ops.FIELD):
            waiting.append(term.args[0])
    return found


def needed_by_both(first: Term, second: Term, known: Container[Term]) -> list[Term]:
    """What two branches share, which is then written once, ahead of them."""
    if not Optimisation.HOIST.on:
        return []
    other = _surely_needed(second, known)
    return [term for term in _surely_needed(first, known) if term in other and not term.fallible]


def invariants(body: Sequence[Term], known: Mapping[Term, str]) -> Iterator[Term]:
    """The largest parts of a loop's body that can be worked out before it.

    A set that is built in memory always is: else testing each member would build it again.
    """
    hoists_all = Optimisation.HOIST.on
    seen, waiting = set(body), list(reversed(body))
    while waiting:
        term = waiting.pop()
        if term in known or not term.args:
            continue
        is_value = term.sort not in (STATEMENT, STREAM)
        is_safe = not (term.fallible or term.calls) and term.work <= MAX_EARLY_WORK
        is_wanted = is_value if hoists_all else term.op is ops.FILLED
        if is_wanted and is_safe and all(name in known for name in term.free):
            yield term
        elif not (is_value and is_worth_preparing(term)):
            for argument in reversed(term.args[:1] if term.op is ops.FIELD else term.args):
                if argument not in seen:
                    seen.add(argument)
                    waiting.append(argument)
