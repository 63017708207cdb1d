"""Terms for statements, streams and loops."""

from collections.abc import Callable, Iterable, Sequence
from typing import Any

from solworld.dsl import limits
from solworld.dsl.diagnostics import Diagnostic
from solworld.dsl.source import Span
from solworld.interpreter.compiler import operations as ops
from solworld.interpreter.compiler.bitsets import most_members
from solworld.interpreter.compiler.logic import select
from solworld.interpreter.compiler.operations import Operation
from solworld.interpreter.compiler.tables import packed
from solworld.interpreter.compiler.terms import (
    BOOL,
    FALSE,
    FLOAT,
    INT,
    POINTER,
    STATEMENT,
    STREAM,
    TRUE,
    Sort,
    Term,
    make,
    variable,
)

SKIP = make(ops.BLOCK, STATEMENT)
WHILE = Operation("while", cost=40)  # (world, condition, statement); data: the source span
_NOTED = Operation("noted", "_noted(w, {1}, {0})")


def block(*statements: Term) -> Term:
    parts = [
        part
        for statement in statements
        for part in (statement.args if statement.op is ops.BLOCK else (statement,))
    ]
    return parts[0] if len(parts) == 1 else make(ops.BLOCK, STATEMENT, parts)


def line(template: str, *args: Term) -> Term:
    """One line of kernel Python, with {0}, {1}… for the arguments."""
    return make(ops.LINE, STATEMENT, args, template)


def failing(template: str, *args: Term) -> Term:
    """A `line` that raises a run-time error."""
    return make(ops.LINE, STATEMENT, args, template, fallible=True)


def when(condition: Term, statement: Term) -> Term:
    if statement.op is ops.APPEND and statement.args[3] is TRUE and not condition.is_constant:
        # Writing the item either way, and counting it or not, spares the branch.
        moves, count, item, _ = statement.args
        if not item.fallible:
            return make(ops.APPEND, STATEMENT, (moves, count, item, condition))
    return select(condition, statement, SKIP)


def append(items: Term, count: Term, item: Term) -> Term:
    """`count` points at the list's length. The list has room for one item more."""
    return make(ops.APPEND, STATEMENT, (items, count, item, TRUE))


def bind(name: Term, value: Term, statement: Term) -> Term:
    return make(ops.BIND, STATEMENT, (value, statement), bound=(name,))


def let(name: Term, value: Term, body: Term) -> Term:
    """`body` is a value or a statement."""
    if body.sort == STATEMENT:
        return bind(name, value, body)
    return make(ops.LET, body.sort, (value, body), within=(body.low, body.high), bound=(name,))


def store(memory: Term, place: Term, value: Term) -> Term:
    if value.sort.width:
        return line("store_bits({0}, {1}, {2}, {width})", memory, place, value)
    word = {BOOL: "int({2})", FLOAT: "float_to_word({2})"}.get(value.sort, "{2}")
    return line(f"{{0}}[{{1}}] = {word}", memory, place, value)


def constant_words(values: Sequence[Any], sort: Sort = INT) -> Term:
    """A pointer to them."""
    return make(ops.CONSTANT_WORDS, POINTER, (), packed(values, sort))


def as_it_stands(pointer: Term, body: Callable[[Term], Term]) -> Term:
    """A statement that reads memory which changes, under a name that no earlier read has had."""
    name = variable(POINTER)
    return bind(name, pointer, body(name))


def noted(value: Term, place: Term, state: Term) -> Term:
    """A decimal that is stored in the workspace, afresh for each state, as it is worked out."""
    return make(_NOTED, value.sort, (value, place, state), within=(value.low, value.high))


def assuming(truths: Iterable[Term], statement: Term) -> Term:
    """The statement, where it is known that these hold."""
    for truth in truths:
        is_negated = truth.op is ops.NOT
        known = truth.args[0] if is_negated else truth
        if known.args:
            statement = bind(known, FALSE if is_negated else TRUE, statement)
    return statement


def with_memory(words: int, body: Callable[[Term], Term]) -> Term:
    """Runs a statement with uninitialised memory of its own.

    Terms take memory to be unchanging, so only `line`s may read it before its last write.
    """
    pointer = variable(POINTER)
    return make(ops.LOCAL, STATEMENT, (body(pointer),), words, bound=(pointer,))


def filled(words: int, fill: Callable[[Term], Term], fallible: bool = False) -> Term:
    """A pointer to the memory that a statement fills."""
    pointer = variable(POINTER)
    return make(ops.FILLED, POINTER, (fill(pointer),), words, bound=(pointer,), fallible=fallible)


def members_of(bitset: Term) -> Term:
    within = (
        max(0, (bitset.high & -bitset.high).bit_length() - 1),
        max(0, bitset.high.bit_length() - 1),
    )
    return make(ops.MEMBERS, STREAM, (bitset,), within=within, most=most_members(bitset))


def numbers_from(first: Term, last: Term) -> Term:
    most = max(0, last.high - first.low + 1)
    within = (first.low, max(first.low, last.high))
    return make(ops.RANGE, STREAM, (first, last), within=within, most=most)


def stored_members(pointer: Term, size: int) -> Term:
    within = (0, max(0, size - 1))
    return make(ops.STORED, STREAM, (pointer,), -(-size // 64), within=within, most=size)


def listed(pointer: Term, within: tuple[int, int], most: int) -> Term:
    return make(ops.LISTED, STREAM, (pointer,), most, within=within, most=most)


def walk(first: Term, following: Callable[[Term], Term], size: int, most: int) -> Term:
    item = variable(INT, (0, size - 1))
    args = (first, following(item))
    return make(ops.WALK, STREAM, args, within=(0, size - 1), bound=(item,), most=most)


def gated(condition: Term, stream: Term) -> Term:
    """The stream if the condition holds, else no items."""
    if condition is TRUE:
        return stream
    within = (stream.low, stream.high)
    return make(ops.GATED, STREAM, (condition, stream), within=within, most=stream.most)


def item_of(stream: Term) -> Term:
    """A new variable for a stream's items."""
    member_of = stream.args if stream.op is ops.MEMBERS else ()
    return variable(INT, (stream.low, stream.high), member_of)


def each(stream: Term, item: Term, statement: Term, slow: Diagnostic | None = None) -> Term:
    if statement is SKIP:
        return SKIP
    return make(
        ops.EACH, STATEMENT, (stream, statement), slow, bound=(item,), turns=stream.most or 1
    )


def passes(
    world: Term, condition: Callable[[Term], Term], body: Callable[[Term], Term], span: Span
) -> Term:
    """A `while`, each pass of which reads `world` as it stands."""
    name = variable(POINTER)
    args = (world, condition(name), body(name))
    return make(WHILE, STATEMENT, args, span, bound=(name,), turns=limits.MAX_PASSES, fallible=True)


def loop(
    stream: Term,
    item: Term,
    total: Term,
    initial: Term,
    step: Term,
    stop: Term = FALSE,
    slow: Diagnostic | None = None,
) -> Term:
    """`total` starts as `initial` and becomes `step` for each item, until `stop` holds of it."""
    return make(
        ops.LOOP,
        total.sort,
        (stream, initial, step, stop),
        slow,
        within=(total.low, total.high),
        bound=(item, total),
        turns=stream.most or 1,
    )


def some(stream: Term, item: Term, condition: Term, slow: Diagnostic | None = None) -> Term:
    found = variable(BOOL)
    return loop(stream, item, found, FALSE, condition, found, slow)
