"""Terms: the compiler's shared, pure expression graph.

Equal terms are one object, so common subexpressions need no search. Each knows the range of its
values, which holds *wherever* it is evaluated: that is what keeps every index inside its array.
An object is its index and `nothing` is -1.
"""

import math
import weakref
from collections.abc import Hashable, Iterator, Sequence
from functools import lru_cache
from typing import Any, NamedTuple

from attrs import define

from solworld.dsl.model.types import WHOLE_MAX, WHOLE_MIN
from solworld.interpreter.compiler import operations as ops
from solworld.interpreter.compiler.operations import Operation


class Sort(NamedTuple):
    annotation: str
    width: int = 0  # of a bitset, in words


INT = Sort("int")
FLOAT = Sort("float")
BOOL = Sort("bool")
POINTER = Sort("Words")
STREAM = Sort("stream")
STATEMENT = Sort("None")


@lru_cache(maxsize=64)
def bitset_sort(places: int) -> Sort:
    width = max(1, -(-places // 64))
    return Sort(f"Bits[{width}]", width)


@define(eq=False, repr=False)
class Term:
    op: Operation
    sort: Sort
    args: tuple["Term", ...]
    data: Any
    low: Any
    high: Any  # for a bitset, every bit that it can have
    most: int  # for a stream, a bound on its length
    bound: tuple["Term", ...]  # the variables that it binds
    free: frozenset["Term"]
    fallible: bool  # it can raise a run-time error, so it may run only where the language says
    calls: bool  # it makes or lists moves
    work: int  # a bound on its loops' turns
    is_constant: bool = False

    @property
    def spread(self) -> int:
        """How many values a whole number can take."""
        return int(self.high - self.low + 1)

    def __repr__(self) -> str:
        return repr(self.data) if self.is_constant else f"{self.op.name}{list(self.args)}"


_interned: dict[Hashable, Term] = {}
_MOST_KEPT = 30_000
_NO_VARIABLES: frozenset[Term] = frozenset()


@lru_cache(maxsize=64)
def full_range(sort: Sort) -> tuple[Any, Any]:
    if sort.width:
        return 0, (1 << 64 * sort.width) - 1
    return {FLOAT: (-math.inf, math.inf), BOOL: (False, True)}.get(sort, (WHOLE_MIN, WHOLE_MAX))


def make(
    op: Operation,
    sort: Sort,
    args: Sequence[Term] = (),
    data: Hashable = None,
    *,
    within: tuple[Any, Any] | None = None,
    bound: tuple[Term, ...] = (),
    most: int = 0,
    turns: int = 0,
    fallible: bool = False,
) -> Term:
    """The one term of this shape. `turns` says how often it runs its arguments, if it loops."""
    key = (op, sort, data, bound, within, most, turns, fallible, *args)
    if (term := _interned.get(key)) is not None:
        return term
    free, calls, work = _NO_VARIABLES, op is ops.CALL, 0
    for argument in args:
        if not argument.free <= free:
            free = free | argument.free if free else argument.free
        fallible |= argument.fallible
        calls |= argument.calls
        if argument.work > work:
            work = argument.work
    if bound:
        free = free.difference(bound)
    if turns:
        work = turns * (work + 1)
    low, high = within or full_range(sort)
    term = Term(op, sort, tuple(args), data, low, high, most, bound, free, fallible, calls, work)
    term.is_constant = op is ops.CONSTANT
    _interned[key] = term
    return term


def forget_unused() -> None:
    """Between compiles, and only now and then: a weak reference costs as much as a term."""
    if len(_interned) <= _MOST_KEPT:
        return
    in_use = []
    while _interned:  # the latest first, so that each goes before its arguments
        key, term = _interned.popitem()
        reference = weakref.ref(term)
        del term
        if (survivor := reference()) is not None:
            in_use.append((key, survivor))
    _interned.update(reversed(in_use))


def variable(
    sort: Sort, within: tuple[Any, Any] | None = None, member_of: Sequence[Term] = ()
) -> Term:
    """A new variable. `member_of` lists bitsets that are known to hold it."""
    low, high = within or full_range(sort)
    term = Term(
        ops.VARIABLE, sort, (), tuple(member_of), low, high, 0, (), frozenset(), False, False, 0
    )
    term.free = frozenset({term})
    return term


@lru_cache(maxsize=2048)
def constant(value: Any, sort: Sort) -> Term:
    if sort.width:
        value &= full_range(sort)[1]
        return make(ops.CONSTANT, sort, (), value, within=(0, value))
    # Adding 0.0 clears the sign of a zero, which equality would not tell from the other.
    value = float(value) + 0.0 if sort == FLOAT else bool(value) if sort == BOOL else int(value)
    return make(ops.CONSTANT, sort, (), value, within=(value, value))


@lru_cache(maxsize=2048)
def whole(value: int) -> Term:
    return constant(value, INT)


def as_word(pattern: int) -> Term:
    """The whole number that has these 64 bits."""
    return whole((pattern - WHOLE_MIN) % 2**64 + WHOLE_MIN)


TRUE = constant(True, BOOL)
FALSE = constant(False, BOOL)
ZERO = whole(0)
ONE = whole(1)
NOTHING = whole(-1)
WORKSPACE = make(ops.WORKSPACE, POINTER)


def joint_range(*terms: Term) -> tuple[Any, Any]:
    """The range that covers them all."""
    if terms[0].sort.width:
        possible = 0
        for term in terms:
            possible |= term.high
        return 0, possible
    return min(term.low for term in terms), max(term.high for term in terms)


def subterms(root: Term) -> Iterator[Term]:
    """The term and everything in it, once each."""
    seen, waiting = {root}, [root]
    while waiting:
        term = waiting.pop()
        yield term
        for argument in term.args:
            if argument not in seen:
                seen.add(argument)
                waiting.append(argument)


def variables_of(term: Term) -> list[Term]:
    """Its free variables, in an order that is the same from run to run."""
    return [part for part in subterms(term) if part in term.free]
