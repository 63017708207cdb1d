"""The intrinsics and built-in functions, as LLVM instructions."""

import ast
from collections.abc import Callable
from typing import TypeAlias

from solworld.interpreter.kernel import intrinsics
from solworld.interpreter.native.bitsets import BITSET_INTRINSICS
from solworld.interpreter.native.emitter import Emitter
from solworld.interpreter.native.operators import compare, shift
from solworld.interpreter.native.values import (
    BOOL,
    FLOAT,
    HUGE,
    INT,
    WORDS,
    SubsetError,
    Value,
    alike,
    constant,
    expect,
    known_number,
)

Primitive: TypeAlias = Callable[..., Value | None]

_MOST_WORDS_UNROLLED = 16


# Memory.


def _local_words(out: Emitter, count: Value) -> Value:
    return Value(WORDS, [out.slot(f"[{max(known_number(count), 1)} x i64]")])


def _is_short(count: Value) -> bool:
    return type(count.constant) is int and count.constant <= _MOST_WORDS_UNROLLED


def _byte_count(out: Emitter, count: Value) -> str:
    return "i64 " + out.compute(f"shl i64 {expect(count, INT).text}, 3")


def _copy_words(out: Emitter, target: Value, source: Value, count: Value) -> None:
    to, from_ = expect(target, WORDS).text, expect(source, WORDS).text
    if not _is_short(count):
        pointers = f"ptr {to}", f"ptr {from_}"
        out.intrinsic("void", "memcpy.p0.p0.i64", *pointers, _byte_count(out, count), "i1 false")
        return
    # Single words, since a vector load of words just stored one by one stalls the processor.
    for index in map(str, range(known_number(count))):
        word = out.load(INT, out.address(from_, index), "Words")
        out.store(word, out.address(to, index), "Words")


def _clear_words(out: Emitter, target: Value, count: Value) -> None:
    to = expect(target, WORDS).text
    if not _is_short(count):
        size = _byte_count(out, count)
        out.intrinsic("void", "memset.p0.i64", f"ptr {to}", "i8 0", size, "i1 false")
        return
    for index in range(known_number(count)):
        out.store(constant(0), out.address(to, str(index)), "Words")


def _element(out: Emitter, array: Value, index: Value) -> str:
    return "ptr " + out.address(expect(array, WORDS).text, expect(index, INT).text)


def _atomic_load(out: Emitter, array: Value, index: Value) -> Value:
    return out.value(INT, f"load atomic i64, {_element(out, array, index)} monotonic, align 8")


def _atomic_store(out: Emitter, array: Value, index: Value, value: Value) -> None:
    word, element = expect(value, INT).text, _element(out, array, index)
    out.lines.append(f"store atomic i64 {word}, {element} monotonic, align 8")


def _atomic_add(out: Emitter, array: Value, index: Value, amount: Value) -> Value:
    word, element = expect(amount, INT).text, _element(out, array, index)
    return out.value(INT, f"atomicrmw add {element}, i64 {word} acq_rel, align 8")


def _compare_and_swap(
    out: Emitter, array: Value, index: Value, expected: Value, value: Value
) -> Value:
    words = f"i64 {expect(expected, INT).text}, i64 {expect(value, INT).text}"
    pair = out.compute(f"cmpxchg {_element(out, array, index)}, {words} acq_rel acquire, align 8")
    return out.value(BOOL, f"extractvalue {{i64, i1}} {pair}, 1")


def _prefetch(out: Emitter, array: Value, index: Value) -> None:
    out.intrinsic("void", "prefetch.p0", _element(out, array, index), "i32 0", "i32 3", "i32 1")


# Whole numbers.


def _low_word(value: Value) -> str:
    return value.text if value.kind is HUGE else expect(value, INT).text


def _wrapping(instruction: str) -> Primitive:
    def lower(out: Emitter, left: Value, right: Value) -> Value:
        return out.value(INT, f"{instruction} i64 {_low_word(left)}, {_low_word(right)}")

    return lower


def _shifting(instruction: str) -> Primitive:
    def lower(out: Emitter, value: Value, count: Value) -> Value:
        return Value(INT, [shift(out, instruction, _low_word(value), expect(count, INT).text)])

    return lower


def _overflow_test(operation: str) -> Primitive:
    def lower(out: Emitter, left: Value, right: Value) -> Value:
        operands = f"i64 {expect(left, INT).text}", f"i64 {expect(right, INT).text}"
        pair = out.intrinsic("{i64, i1}", f"{operation}.with.overflow.i64", *operands)
        return out.value(BOOL, f"extractvalue {{i64, i1}} {pair}, 1")

    return lower


def _natural_division(instruction: str) -> Primitive:
    def lower(out: Emitter, left: Value, right: Value) -> Value:
        divisor = expect(right, INT).text
        if not right.constant:  # A stray 0 must not trap.
            divisor = out.intrinsic("i64", "umax.i64", f"i64 {divisor}", "i64 1")
        return out.value(INT, f"{instruction} i64 {expect(left, INT).text}, {divisor}")

    return lower


def _choose(out: Emitter, condition: Value, then: Value, otherwise: Value) -> Value:
    then, otherwise = alike(then, otherwise)
    if expect(condition, BOOL).constant is not None:
        return then if condition.constant else otherwise
    return out.choose(condition.text, then, otherwise)


# Floats.


def _of_float(function: str) -> Primitive:
    def lower(out: Emitter, value: Value) -> Value:
        operand = f"double {expect(value, FLOAT).text}"
        return Value(FLOAT, [out.intrinsic("double", f"{function}.f64", operand)])

    return lower


def _float_to_word(out: Emitter, value: Value) -> Value:
    return out.value(INT, f"bitcast double {expect(value, FLOAT).text} to i64")


def _word_to_float(out: Emitter, word: Value) -> Value:
    return out.value(FLOAT, f"bitcast i64 {expect(word, INT).text} to double")


# Python's own.


def _to_int(out: Emitter, value: Value) -> Value:
    if isinstance(value.constant, int):
        return constant(int(value.constant))
    if value.kind is BOOL:
        return out.value(INT, f"zext i1 {value.text} to i64")
    if value.kind is FLOAT:
        return Value(INT, [out.intrinsic("i64", "fptosi.sat.i64.f64", f"double {value.text}")])
    return expect(value, INT)


def _to_float(out: Emitter, value: Value) -> Value:
    if value.constant is not None:
        return constant(float(value.constant))
    if value.kind is FLOAT:
        return value
    return out.value(FLOAT, f"sitofp i64 {_to_int(out, value).text} to double")


def _abs(out: Emitter, value: Value) -> Value:
    if value.constant is not None:
        return constant(abs(value.constant))
    if value.kind is FLOAT:
        return Value(FLOAT, [out.intrinsic("double", "fabs.f64", f"double {value.text}")])
    operand = f"i64 {expect(value, INT).text}"
    return Value(INT, [out.intrinsic("i64", "abs.i64", operand, "i1 false")])


def _extreme(beats: type[ast.AST]) -> Primitive:
    def lower(out: Emitter, first: Value, second: Value) -> Value:
        if first.kind is not second.kind:
            raise SubsetError(f"expected {first.kind}, not {second.kind}")
        return _choose(out, compare(out, beats, second, first), second, first)

    return lower


PRIMITIVES: dict[object, Primitive] = {
    **BITSET_INTRINSICS,
    intrinsics.local_words: _local_words,
    intrinsics.copy_words: _copy_words,
    intrinsics.clear_words: _clear_words,
    intrinsics.atomic_load: _atomic_load,
    intrinsics.atomic_store: _atomic_store,
    intrinsics.atomic_add: _atomic_add,
    intrinsics.compare_and_swap: _compare_and_swap,
    intrinsics.prefetch: _prefetch,
    intrinsics.wrapping_add: _wrapping("add"),
    intrinsics.wrapping_subtract: _wrapping("sub"),
    intrinsics.wrapping_multiply: _wrapping("mul"),
    intrinsics.wrapping_shift_left: _shifting("shl"),
    intrinsics.unsigned_shift_right: _shifting("lshr"),
    intrinsics.add_overflows: _overflow_test("sadd"),
    intrinsics.subtract_overflows: _overflow_test("ssub"),
    intrinsics.multiply_overflows: _overflow_test("smul"),
    intrinsics.natural_quotient: _natural_division("udiv"),
    intrinsics.natural_remainder: _natural_division("urem"),
    intrinsics.choose: _choose,
    intrinsics.sqrt: _of_float("sqrt"),
    intrinsics.log: _of_float("log"),
    intrinsics.exp: _of_float("exp"),
    intrinsics.float_to_word: _float_to_word,
    intrinsics.word_to_float: _word_to_float,
    int: _to_int,
    float: _to_float,
    abs: _abs,
    min: _extreme(ast.Lt),
    max: _extreme(ast.Gt),
}
