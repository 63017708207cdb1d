"""Terms for truths, choices and run-time checks."""

from collections.abc import Iterable

from solworld.interpreter.compiler import operations as ops
from solworld.interpreter.compiler.faults import Fault
from solworld.interpreter.compiler.operations import Operation
from solworld.interpreter.compiler.optimisations import Optimisation
from solworld.interpreter.compiler.tables import fold
from solworld.interpreter.compiler.terms import (
    BOOL,
    FALSE,
    INT,
    STATEMENT,
    TRUE,
    ZERO,
    Term,
    as_word,
    joint_range,
    make,
)


def negation(term: Term) -> Term:
    return term.args[0] if term.op is ops.NOT else fold(ops.NOT, BOOL, term)


def all_of(*parts: Term) -> Term:
    return _junction(ops.ALL, parts, TRUE, FALSE)


def any_of(*parts: Term) -> Term:
    return _junction(ops.ANY, parts, FALSE, TRUE)


def conjuncts(term: Term) -> tuple[Term, ...]:
    if term.op is ops.NOT and term.args[0].op is ops.ANY:
        return tuple(negation(part) for part in term.args[0].args)
    return () if term is TRUE else term.args if term.op is ops.ALL else (term,)


def _junction(op: Operation, parts: Iterable[Term], neutral: Term, decisive: Term) -> Term:
    kept: dict[Term, None] = {}
    for part in parts:
        kept.update(dict.fromkeys(part.args if part.op is op else (part,)))
    kept.pop(neutral, None)
    if decisive in kept:
        return decisive
    ordered = _calls_last(list(kept)) if Optimisation.REORDER.on else list(kept)
    if len(ordered) > 1 and Optimisation.TABLES.on:
        ordered = _fields_at_once(ordered, wanted=op is ops.ALL)
    if len(ordered) <= 1:
        return ordered[0] if ordered else neutral
    return fold(op, BOOL, *ordered)


def _fields_at_once(parts: list[Term], wanted: bool) -> list[Term]:
    """Joins tests that fields of one word are (or, in an `any`, are not) constants."""
    words: dict[Term, tuple[int, int]] = {}
    others = []
    for part in parts:
        test = part if wanted else negation(part)
        field, value = test.args if test.op is ops.EQUAL else (test, test)
        if value.is_constant and not part.fallible and (found := _masked(field, value.data)):
            word, mask, wanted_bits = found
            masks, values = words.get(word, (0, 0))
            if not (masks & mask or wanted_bits & ~mask):
                words[word] = masks | mask, values | wanted_bits
                continue
        others.append(part)
    if len(words) >= len(parts) - len(others):
        return parts
    tests = [
        fold(ops.EQUAL, BOOL, fold(ops.MASK, INT, word, as_word(masks)), as_word(values))
        for word, (masks, values) in words.items()
    ]
    return [*(tests if wanted else map(negation, tests)), *others]


def _masked(field: Term, value: int) -> tuple[Term, int, int] | None:
    """A field's word, its bits there, and what they are when it has the value."""
    if field.op is ops.EXTRACT and field.args[1].is_constant and value >= 0:
        word, shift, mask = field.args
        return word, mask.data << shift.data, value << shift.data
    if field.op is ops.MASK and field.args[1].is_constant:
        return field.args[0], field.args[1].data % 2**64, value % 2**64
    return None


def _calls_last(parts: list[Term]) -> list[Term]:
    """Lets tests that cannot fail overtake one that lists moves."""
    first_call = next((place for place, part in enumerate(parts) if part.calls), len(parts))
    later = sorted(parts[first_call:], key=lambda part: part.calls or part.fallible)
    return parts[:first_call] + later


def select(condition: Term, then: Term, otherwise: Term) -> Term:
    """Evaluates only the branch that is taken. The branches may be statements."""
    if condition.is_constant:
        return then if condition.data else otherwise
    if then is otherwise and not condition.fallible:
        return then
    if then.sort == STATEMENT:
        return make(ops.SELECT, STATEMENT, (condition, then, otherwise))
    if condition.op is ops.NOT:
        return select(condition.args[0], otherwise, then)
    if then.sort == BOOL and then.is_constant and then is not otherwise:
        return any_of(condition, otherwise) if then.data else all_of(negation(condition), otherwise)
    if then.sort == BOOL and otherwise.is_constant and then is not otherwise:
        return any_of(negation(condition), then) if otherwise.data else all_of(condition, then)
    within = joint_range(then, otherwise)
    return fold(ops.SELECT, then.sort, condition, then, otherwise, within=within)


def guard(condition: Term, value: Term, fault: Fault, reported: Term = ZERO) -> Term:
    """`value`, after raising the fault unless the condition holds. It is used either way."""
    if condition is TRUE:
        return value
    within = (value.low, value.high)
    return make(
        ops.GUARD, value.sort, (condition, value, reported), fault, within=within, fallible=True
    )
