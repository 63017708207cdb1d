"""Constant folding, and its generalisation: a function of a few small values is a table."""

import math
import struct
from collections.abc import Callable, Collection, Hashable, Sequence
from functools import lru_cache, reduce
from itertools import product
from operator import or_
from typing import Any, NamedTuple

from solworld.interpreter.compiler import operations as ops
from solworld.interpreter.compiler.layout import words_of_bitset
from solworld.interpreter.compiler.operations import Operation
from solworld.interpreter.compiler.optimisations import Optimisation
from solworld.interpreter.compiler.terms import FLOAT, INT, Sort, Term, constant, make

# Larger tables cost more to build, and in cache misses, than they save.
MAX_ENTRIES = 5000


def domain_size(inputs: Sequence[Term]) -> int:
    return math.prod(term.spread for term in inputs)


def combinations(inputs: Sequence[Term]) -> "product[tuple[int, ...]]":
    return product(*[range(term.low, term.high + 1) for term in inputs])


def place_in(inputs: Sequence[Term], values: Sequence[int]) -> int:
    """Where a table over `inputs` keeps its entry for these values of them."""
    place = 0
    for term, value in zip(inputs, values, strict=True):
        place = place * term.spread + value - term.low
    return place


def lookup(inputs: Sequence[Term], values: Sequence[Any], sort: Sort) -> Term:
    """`values` has an entry for each of the inputs' `combinations`."""
    return _looked_up(inputs, _table_of(tuple(values), sort), sort)


def packed(values: Sequence[Any], sort: Sort) -> bytes:
    """As they lie in memory."""
    if sort.width > 1:
        return b"".join(words_of_bitset(value, sort.width) for value in values)
    code = "Q" if sort.width else "d" if sort == FLOAT else "q"
    return struct.pack(f"{len(values)}{code}", *values)


def range_of(values: Collection[Any], sort: Sort) -> tuple[Any, Any]:
    return (0, reduce(or_, values)) if sort.width else (min(values), max(values))


class _Table(NamedTuple):
    values: tuple[Any, ...]
    within: tuple[Any, Any]
    is_uniform: bool


def _table_of(values: tuple[Any, ...], sort: Sort) -> _Table:
    distinct = set(values)
    return _Table(values, range_of(distinct, sort), len(distinct) == 1)


def _looked_up(inputs: Sequence[Term], table: _Table, sort: Sort) -> Term:
    if table.is_uniform and not any(term.fallible for term in inputs):
        return constant(table.values[0], sort)
    return make(ops.LOOKUP, sort, inputs, table.values, within=table.within)


def long_lookup(index: Term, values: Sequence[Any], sort: Sort) -> Term:
    """A table of any size, which is not copied for each function that is taken of it."""
    found = lookup([index], values, sort)
    within = (found.low, found.high)
    return found if found.is_constant else make(ops.SAME, sort, (found,), within=within)


def meaning(term: Term) -> Callable[..., Any] | None:
    """The term's value as a function of its arguments' values."""
    if term.op is ops.LOOKUP:
        if len(term.args) == 1:
            low = term.args[0].low
            return lambda value: term.data[value - low]
        return lambda *values: term.data[place_in(term.args, values)]
    if term.op is ops.UP:
        return lambda value, places: value << places & term.high
    return term.op.evaluate


def tabulate(function: Callable[..., Any], sort: Sort, *terms: Term) -> Term | None:
    """`function` of the terms as a constant or a table, if they take few enough values."""
    varying = list(dict.fromkeys(term for term in terms if not term.is_constant))
    if not varying:
        return constant(function(*[term.data for term in terms]), sort)
    if not Optimisation.TABLES.on:
        return None
    roots = list(dict.fromkeys(root for term in varying for root in _inputs_of(term)))
    inputs = roots if len(roots) <= len(varying) or _share_inputs(varying) else varying
    if any(term.sort != INT for term in inputs) or domain_size(inputs) > MAX_ENTRIES:
        return None
    ranges = tuple([range(term.low, term.high + 1) for term in inputs])
    operands = tuple([_operand(term, inputs) for term in terms])
    return _looked_up(inputs, _worked_out(function, sort, ranges, operands), sort)


def _inputs_of(term: Term) -> tuple[Term, ...]:
    return term.args if term.op is ops.LOOKUP else (term,)


def _share_inputs(terms: Sequence[Term]) -> bool:
    if terms and terms[0].op is not ops.LOOKUP:
        return False
    return all(term.op is ops.LOOKUP and term.args == terms[0].args for term in terms)


# A term as a table: its sort, its values, and the positions of the inputs that choose among them.
_Operand = tuple[Sort, Sequence[Any], tuple[int, ...]]


def _operand(term: Term, inputs: list[Term]) -> _Operand:
    if term.is_constant:
        return term.sort, (term.data,), ()
    if term in inputs:
        return term.sort, range(term.low, term.high + 1), (inputs.index(term),)
    return term.sort, term.data, tuple(map(inputs.index, term.args))


@lru_cache(maxsize=512)  # each function and loop has variables of its own, but the same tables
def _worked_out(
    function: Callable[..., Any],
    sort: Sort,
    ranges: tuple[range, ...],
    operands: tuple[_Operand, ...],
) -> _Table:
    columns = [_column(values, positions, ranges) for _, values, positions in operands]
    return _table_of(tuple(map(function, *columns)), sort)


def _column(
    values: Sequence[Any], positions: tuple[int, ...], ranges: tuple[range, ...]
) -> Sequence[Any]:
    """An operand's value for each combination of the inputs."""
    if not positions:
        return [values[0]] * math.prod(map(len, ranges))
    if positions == tuple(range(len(ranges))):
        return values
    strides, stride = [0] * len(ranges), 1
    for position in reversed(positions):
        strides[position] += stride
        stride *= len(ranges[position])
    places = [0]
    for each, stride in zip(ranges, strides, strict=True):
        places = [place + stride * step for place in places for step in range(len(each))]
    return [values[place] for place in places]


def fold(
    op: Operation,
    sort: Sort,
    *args: Term,
    within: tuple[Any, Any] | None = None,
    data: Hashable = None,
) -> Term:
    """An operation's term, or the constant or table that it comes to."""
    varying = [argument for argument in args if not argument.is_constant]
    if op.evaluate and _share_inputs(varying) and (table := tabulate(op.evaluate, sort, *args)):
        return table
    if within and within[0] == within[1] and not any(argument.fallible for argument in args):
        return constant(within[0], sort)
    return make(op, sort, args, data, within=within)


def narrowed(term: Term, low: Any, high: Any) -> Term:
    """The same value, which the caller knows to lie in this range wherever it is evaluated."""
    if low <= term.low and term.high <= high:
        return term
    return fold(ops.SAME, term.sort, term, within=(max(low, term.low), min(high, term.high)))
