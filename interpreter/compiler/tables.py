"""Constant folding, and its generalisation: a function of a few small values is a table."""

import math
from collections.abc import Callable, Hashable, Sequence
from functools import reduce
from itertools import product
from operator import or_
from typing import Any

from solworld.interpreter.compiler import operations as ops
from solworld.interpreter.compiler.operations import Operation
from solworld.interpreter.compiler.optimisations import Optimisation
from solworld.interpreter.compiler.terms import INT, Sort, Term, constant, make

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
    distinct = set(values)
    if len(distinct) == 1 and not any(term.fallible for term in inputs):
        return constant(values[0], sort)
    within = (0, reduce(or_, distinct)) if sort.width else (min(distinct), max(distinct))
    return make(ops.LOOKUP, sort, inputs, tuple(values), within=within)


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
    columns = [_column(term, inputs) for term in terms]
    return lookup(inputs, list(map(function, *columns)), sort)


def _inputs_of(term: Term) -> tuple[Term, ...]:
    return term.args if term.op is ops.LOOKUP else (term,)


def _share_inputs(terms: Sequence[Term]) -> bool:
    return all(term.op is ops.LOOKUP and term.args == terms[0].args for term in terms)


def _column(term: Term, inputs: list[Term]) -> Sequence[Any]:
    """A term's value for each combination of the inputs."""
    if term.is_constant:
        return [term.data] * domain_size(inputs)
    if term in inputs:
        position = inputs.index(term)
        return [values[position] for values in combinations(inputs)]
    if list(term.args) == inputs:
        return list(term.data)
    positions = [inputs.index(root) for root in term.args]
    return [
        term.data[place_in(term.args, [values[position] for position in positions])]
        for values in combinations(inputs)
    ]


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
