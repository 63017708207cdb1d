"""Terms that read and write stored states. The subject is never `nothing` here."""

from functools import lru_cache
from typing import Any

from solworld.dsl.model.types import Scalar
from solworld.interpreter.compiler import bitsets
from solworld.interpreter.compiler import operations as ops
from solworld.interpreter.compiler.arithmetic import add, equal, multiply, subtract, to_whole
from solworld.interpreter.compiler.layout import Form, Storage
from solworld.interpreter.compiler.logic import select
from solworld.interpreter.compiler.statements import SKIP, block, line
from solworld.interpreter.compiler.tables import fold, narrowed
from solworld.interpreter.compiler.terms import (
    BOOL,
    FLOAT,
    INT,
    ONE,
    POINTER,
    STATEMENT,
    Sort,
    Term,
    bitset_sort,
    constant,
    make,
    whole,
)


def load_bitset(pointer: Term, offset: Term, size: int) -> Term:
    within = (0, (1 << size) - 1)
    return fold(ops.LOAD_BITS, bitset_sort(size), pointer, offset, within=within)


def load(pointer: Term, place: Term, sort: Sort, within: tuple[Any, Any]) -> Term:
    """A value of any sort that `statements.store` or `tables.packed` has put there."""
    if sort == BOOL:
        return equal(fold(ops.LOAD, INT, pointer, place), ONE)
    op = ops.LOAD_BITS if sort.width else ops.LOAD_FLOAT if sort == FLOAT else ops.LOAD
    return make(op, sort, (pointer, place), within=within)


def set_offset(storage: Storage, subject: Term) -> Term:
    return add(multiply(subject, whole(storage.width)), whole(storage.offset))


def sliced(pointer: Term, offset: Term) -> Term:
    return make(ops.SLICE, POINTER, (pointer, offset))


def extract(word: Term, shift: Term, bits: int, high: int | None = None) -> Term:
    mask = (1 << bits) - 1
    return fold(
        ops.EXTRACT, INT, word, shift, whole(mask), within=(0, mask if high is None else high)
    )


def read(storage: Storage, pointer: Term, subject: Term) -> Term:
    """Of a state that is not a set."""
    if storage.form is Form.PLANES:
        return _read_planes(storage, pointer, subject)
    if storage.bits == 0:
        return whole(storage.low)
    index, shift = _field_place(storage, subject)
    if storage.bits == 64:
        return fold(ops.LOAD, INT, pointer, index, within=(storage.low, storage.high))
    word = fold(ops.LOAD, INT, pointer, index)
    if _is_one_of_two(storage, index):
        first, second = (fold(ops.LOAD, INT, pointer, whole(at)) for at in (index.low, index.high))
        word = select(equal(index, whole(index.low)), first, second)
    code = extract(word, shift, storage.bits, storage.high - storage.low)
    return equal(code, ONE) if storage.state.type is Scalar.TRUTH else add(code, whole(storage.low))


def is_indexed(storage: Storage) -> bool:
    """Whether its words are reached by a changing index, which keeps a state out of registers."""
    if storage.form is Form.PLANES or storage.count == 1:
        return False
    return storage.words > (2 if storage.form is Form.FIELDS and storage.bits < 64 else 1)


def _is_one_of_two(storage: Storage, index: Term) -> bool:
    return index.spread == 2 and not (storage.is_fixed or is_indexed(storage))


def _field_place(storage: Storage, subject: Term) -> tuple[Term, Term]:
    """The word and the bit at which an object's field starts."""
    if storage.bits == 64:
        return add(subject, whole(storage.offset)), whole(0)
    bit = multiply(subject, whole(storage.bits))
    if storage.shares_a_word:
        return whole(storage.offset), add(bit, whole(storage.shift))
    word = fold(ops.SHIFT_RIGHT, INT, bit, whole(6), within=(bit.low >> 6, bit.high >> 6))
    return add(word, whole(storage.offset)), fold(ops.MASK, INT, bit, whole(63), within=(0, 63))


@lru_cache(maxsize=64)
def _planes(storage: Storage, pointer: Term) -> tuple[list[Term], list[Term]]:
    """The planes, and the objects that have each code."""
    planes = [
        load_bitset(pointer, whole(storage.offset + plane * storage.width), storage.count)
        for plane in range(storage.bits)
    ]
    codes = range(storage.high - storage.low + 1)
    return planes, [_holders(storage, planes, code) for code in codes]


def _holders(storage: Storage, planes: list[Term], code: int) -> Term:
    """The objects that have this code. A plane that could only show an unused code is skipped."""
    sort = planes[0].sort
    having = constant((1 << storage.count) - 1, sort)
    lacking = bitsets.empty(sort)
    for place, plane in enumerate(planes):
        if code >> place & 1:
            having = bitsets.intersection(having, plane)
        elif code | 1 << place <= storage.high - storage.low:
            lacking = bitsets.union(lacking, plane)
    return bitsets.difference(having, lacking)


@lru_cache(maxsize=256)
def _read_planes(storage: Storage, pointer: Term, subject: Term) -> Term:
    planes, holders = _planes(storage, pointer)
    if storage.state.type is Scalar.TRUTH:
        return bitsets.contains(planes[0], subject)
    if subject.op is ops.VARIABLE:
        for code, objects in enumerate(holders):
            if any(bitsets.is_inside(known, objects) for known in subject.data):
                return whole(storage.low + code)
    value = whole(0)
    for place, plane in enumerate(planes):
        bit = to_whole(fold(ops.HAS_BIT, BOOL, plane, subject))
        value = add(value, multiply(bit, whole(1 << place)))
    value = add(narrowed(value, 0, storage.high - storage.low), whole(storage.low))
    within = (storage.low, storage.high)
    return make(ops.FIELD, INT, (value, subject, *holders), tuple(planes), within=within)


def write(storage: Storage, pointer: Term, subject: Term, value: Term) -> Term:
    """Of a state that is not a set. The value is within its range."""
    if storage.form is Form.PLANES:
        objects = bitsets.singleton(subject, bitset_sort(storage.count))
        return block(
            *[
                make(
                    ops.PAINT,
                    STATEMENT,
                    (pointer, objects, _code_bit(storage, value, plane)),
                    storage.offset + plane * storage.width,
                )
                for plane in range(storage.bits)
            ]
        )
    if storage.bits == 0:
        return evaluated(value)
    index, shift = _field_place(storage, subject)
    if storage.bits == 64:
        return line("{0}[{1}] = {2}", pointer, index, value)
    code = to_whole(value) if value.sort == BOOL else subtract(value, whole(storage.low))
    mask = whole((1 << storage.bits) - 1)
    if _is_one_of_two(storage, index):
        place = whole(index.low), equal(index, whole(index.low))
        return line("_put_either({0}, {1}, {2}, {3}, {4}, {5})", pointer, *place, shift, mask, code)
    return line("_put({0}, {1}, {2}, {3}, {4})", pointer, index, shift, mask, code)


def mark(marks: Term, subject: Term, bit: Term) -> Term:
    """Writes an object's bit in a bitset that starts two words in."""
    return line("_put({0}, 2 + ({1} >> 6), {1} & 63, 1, {2})", marks, subject, bit)


def evaluated(value: Term) -> Term:
    """A statement that raises the value's errors, and does no more."""
    return line("pass", value) if value.fallible else SKIP


def _code_bit(storage: Storage, value: Term, plane: int) -> Term:
    if value.sort == BOOL:
        return value
    if value.op is ops.FIELD and value.low == storage.low and plane < len(value.data):
        return fold(ops.HAS_BIT, BOOL, value.data[plane], value.args[1])
    return equal(extract(subtract(value, whole(storage.low)), whole(plane), 1), ONE)
