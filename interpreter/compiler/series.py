"""Code for very many actions or heuristics: a loop over a table, and a function for each shape.

Written out one after another they would make one huge function, whose time in LLVM grows faster
than its length.
"""

from collections.abc import Sequence, Sized
from functools import reduce
from itertools import groupby
from typing import NamedTuple

from solworld.interpreter.compiler import operations as ops
from solworld.interpreter.compiler import statements as do
from solworld.interpreter.compiler.arithmetic import less
from solworld.interpreter.compiler.common_terms import Common
from solworld.interpreter.compiler.emitting.emitter import write_shared
from solworld.interpreter.compiler.logic import select
from solworld.interpreter.compiler.module import Module
from solworld.interpreter.compiler.optimisations import Optimisation
from solworld.interpreter.compiler.reducers import Reducer, Statements
from solworld.interpreter.compiler.tables import long_lookup
from solworld.interpreter.compiler.terms import (
    INT,
    TRUE,
    WORKSPACE,
    ZERO,
    Term,
    joint_range,
    make,
    variables_of,
    whole,
)

_MOST_WRITTEN_OUT = 128  # up to this, code of their own runs quicker, and compiles in seconds
_MOST_LOOPS = 64


class _Piece(NamedTuple):
    function: str
    member: int
    body: Term


def are_many(items: Sized) -> bool:
    return len(items) > (_MOST_WRITTEN_OUT if Optimisation.WRITE_OUT.on else 1)


def by_number(number: Term, values: Sequence[int], cases: Sequence[Term]) -> Term:
    """The case for a number, which is one of these rising values."""
    if len(cases) == 1:
        return cases[0]
    half = len(cases) // 2
    lower = by_number(number, values[:half], cases[:half])
    upper = by_number(number, values[half:], cases[half:])
    return select(less(number, whole(values[half])), lower, upper)


def one_of(module: Module, index: Term, bodies: Sequence[Term]) -> Term:
    """The value or statement at an index, whose range is theirs."""
    return _called(index, *_written(module, bodies))


def combined(
    module: Module, reducer: Reducer, bodies: Sequence[Term], in_order: bool = True
) -> Term:
    """All of them in turn. Unless they must be `in_order`, only those that can fail are."""
    bodies = [body for body in bodies if body is not reducer.neutral]
    if not are_many(bodies) or TRUE in bodies:
        return reduce(reducer.combine, bodies, reducer.neutral)
    common = Common(bodies)
    pieces, parameters = _written(module, [*map(common.recalled_in, bodies)])
    if not in_order:
        pieces.sort(key=lambda piece: "" if piece.body.fallible else piece.function)
    # A loop over pieces of one shape has no choice to make for each.
    runs = [list(run) for _, run in groupby(pieces, lambda piece: piece.function)]
    total = reducer.neutral
    for run in runs if len(runs) <= _MOST_LOOPS else [pieces]:
        stream = do.numbers_from(ZERO, whole(len(run) - 1))
        index = do.item_of(stream)
        total = reducer.loop(total, stream, index, _called(index, run, parameters), None)
    return common.ahead_of(total, lambda stores: combined(module, Statements(), stores, False))


def _written(module: Module, bodies: Sequence[Term]) -> tuple[list[_Piece], list[Term]]:
    """Their functions, and the parameters that they all take."""
    names = {WORKSPACE: None}
    for body in bodies:
        if not body.free <= names.keys():
            names.update(dict.fromkeys(variables_of(body)))
    parameters = list(names)
    pieces = {
        body: _Piece(*write_shared(module, parameters, body), body)
        for body in dict.fromkeys(bodies)
    }
    return [pieces[body] for body in bodies], parameters


def _called(index: Term, pieces: Sequence[_Piece], parameters: Sequence[Term]) -> Term:
    alike: dict[str, list[Term]] = {}
    for piece in pieces:
        alike.setdefault(piece.function, []).append(piece.body)
    numbers = {function: number for number, function in enumerate(alike)}
    shape = long_lookup(index, [numbers[piece.function] for piece in pieces], INT)
    arguments = [long_lookup(index, [piece.member for piece in pieces], INT), *parameters]
    calls = [
        make(
            ops.CALL,
            bodies[0].sort,
            arguments,
            function,
            within=joint_range(*bodies),
            fallible=any(body.fallible for body in bodies),
        )
        for function, bodies in alike.items()
    ]
    return by_number(shape, range(len(calls)), calls)
