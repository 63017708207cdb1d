"""Python's operators on kernel values."""

import ast
import operator
from collections.abc import Callable
from typing import Any

from solworld.interpreter.native.emitter import Emitter
from solworld.interpreter.native.values import (
    BOOL,
    FLOAT,
    HUGE,
    INT,
    SubsetError,
    Value,
    alike,
    constant,
    expect,
)

_MEANINGS: dict[type[ast.AST], Callable[[Any, Any], object]] = {
    ast.Add: operator.add,
    ast.Sub: operator.sub,
    ast.Mult: operator.mul,
    ast.Div: operator.truediv,
    ast.FloorDiv: operator.floordiv,
    ast.Mod: operator.mod,
    ast.Pow: operator.pow,
    ast.LShift: operator.lshift,
    ast.RShift: operator.rshift,
    ast.BitAnd: operator.and_,
    ast.BitOr: operator.or_,
    ast.BitXor: operator.xor,
    ast.Eq: operator.eq,
    ast.NotEq: operator.ne,
    ast.Lt: operator.lt,
    ast.LtE: operator.le,
    ast.Gt: operator.gt,
    ast.GtE: operator.ge,
}
_Table = dict[type[ast.AST], str]
_BITWISE: _Table = {ast.BitAnd: "and", ast.BitOr: "or", ast.BitXor: "xor"}
_WHOLE: _Table = {ast.Add: "add", ast.Sub: "sub", ast.Mult: "mul"}
_SHIFTS: _Table = {ast.LShift: "shl", ast.RShift: "ashr"}
_DECIMAL: _Table = {ast.Add: "fadd", ast.Sub: "fsub", ast.Mult: "fmul", ast.Div: "fdiv"}
_EQUALITIES: _Table = {ast.Eq: "eq", ast.NotEq: "ne"}
_ORDERINGS: _Table = {ast.Lt: "lt", ast.LtE: "le", ast.Gt: "gt", ast.GtE: "ge"}


def binary(out: Emitter, op: type[ast.AST], left: Value, right: Value) -> Value:
    if left.kind is not right.kind or left.constant is not None:
        if (folded := _fold(op, left, right)) is not None:
            return folded
        left, right = _operands(left, right)
    kind = left.kind
    if op in _BITWISE and (kind.is_bitset or kind is INT):
        pairs = zip(left.parts, right.parts, strict=True)
        return Value(kind, [out.bitwise(_BITWISE[op], a, b) for a, b in pairs])
    if op in _BITWISE and kind is BOOL:
        return out.value(BOOL, f"{_BITWISE[op]} i1 {left.text}, {right.text}")
    if op in _DECIMAL and kind is FLOAT:
        return out.value(FLOAT, f"{_DECIMAL[op]} double {left.text}, {right.text}")
    if op in _WHOLE and kind is INT:
        return out.value(INT, f"{_WHOLE[op]} i64 {left.text}, {right.text}")
    if op in _SHIFTS and kind is INT:
        return Value(INT, [shift(out, _SHIFTS[op], left.text, right.text)])
    if op in (ast.FloorDiv, ast.Mod) and kind is INT:
        return _floored(out, left, right, wants_remainder=op is ast.Mod)
    raise SubsetError(f"{kind} has no operator {op.__name__}")


def compare(out: Emitter, op: type[ast.AST], left: Value, right: Value) -> Value:
    if (folded := _fold(op, left, right)) is not None:
        return folded
    left, right = _operands(left, right)
    kind = left.kind
    test = _EQUALITIES.get(op) or _ORDERINGS.get(op)
    if test and kind is FLOAT:
        nan_rule = "u" if op is ast.NotEq else "o"
        return out.value(BOOL, f"fcmp {nan_rule}{test} double {left.text}, {right.text}")
    if op in _ORDERINGS and kind is INT:
        return out.value(BOOL, f"icmp s{test} i64 {left.text}, {right.text}")
    if op in _EQUALITIES and kind.width > 1:
        differences = "0"
        for a, b in zip(left.parts, right.parts, strict=True):
            differences = out.bitwise("or", differences, out.bitwise("xor", a, b))
        return out.value(BOOL, f"icmp {test} i64 {differences}, 0")
    if op in _EQUALITIES and (kind is INT or kind is BOOL or kind.is_bitset):
        return out.value(BOOL, f"icmp {test} {kind.llvm} {left.text}, {right.text}")
    raise SubsetError(f"{kind} has no comparison {op.__name__}")


def unary(out: Emitter, op: type[ast.AST], value: Value) -> Value:
    kind, known = value.kind, value.constant
    if op is ast.Not:
        expect(value, BOOL)
        if known is not None:
            return constant(not known)
        return out.value(BOOL, f"xor i1 {value.text}, true")
    if op is ast.Invert and type(known) is int:
        return constant(~known)
    if op is ast.Invert and (kind is INT or kind.is_bitset):
        return Value(kind, [out.bitwise("xor", word, "-1") for word in value.parts])
    if op is ast.USub and known is not None and kind is not BOOL:
        return constant(-known)
    if op is ast.USub and kind is INT:
        return out.value(INT, f"sub i64 0, {value.text}")
    if op is ast.USub and kind is FLOAT:
        return out.value(FLOAT, f"fneg double {value.text}")
    raise SubsetError(f"{kind} has no operator {op.__name__}")


def shift(out: Emitter, instruction: str, word: str, count: str) -> str:
    # The processor masks the count anyway; without the mask a stray one would be undefined.
    count = out.bitwise("and", count, "63")
    if count == "0" or word == "0":
        return word
    return out.compute(f"{instruction} i64 {word}, {count}")


def _fold(op: type[ast.AST], left: Value, right: Value) -> Value | None:
    if left.constant is None or right.constant is None or op not in _MEANINGS:
        return None
    if op in _SHIFTS and not 0 <= right.constant < 1 << 16:
        return None
    try:
        folded = constant(_MEANINGS[op](left.constant, right.constant))
    except ZeroDivisionError:
        return None  # A world's own test keeps this from being run.
    except TypeError as error:
        raise SubsetError(str(error)) from None
    return folded


def _operands(left: Value, right: Value) -> tuple[Value, Value]:
    """Of one kind. Beside a float, a constant whole number is a float."""
    if left.kind is FLOAT and right.kind is INT and right.constant is not None:
        return left, constant(float(right.constant))
    if right.kind is FLOAT and left.kind is INT and left.constant is not None:
        return constant(float(left.constant)), right
    if left.kind is HUGE and not right.kind.is_bitset:
        raise SubsetError(f"expected {right.kind}, not {HUGE}")
    return alike(left, right)


def _floored(out: Emitter, left: Value, right: Value, wants_remainder: bool) -> Value:
    divisor = right.constant
    if isinstance(divisor, int) and divisor > 0 and divisor.bit_count() == 1:
        if wants_remainder:
            return Value(INT, [out.bitwise("and", left.text, str(divisor - 1))])
        return Value(INT, [shift(out, "ashr", left.text, str(divisor.bit_length() - 1))])
    a, b = left.text, right.text
    if divisor in (None, 0, -1):
        # The processor traps on 0, and on the lowest number over -1.
        negates = out.compute(f"icmp eq i64 {b}, -1")
        a = out.select(negates, out.compute(f"sub i64 0, {a}"), a)
        b = out.select(out.compute(f"icmp ule i64 {out.compute(f'add i64 {b}, 1')}, 1"), "1", b)
    remainder = out.compute(f"srem i64 {a}, {b}")
    inexact = out.compute(f"icmp ne i64 {remainder}, 0")
    signs_differ = out.compute(f"icmp slt i64 {out.bitwise('xor', remainder, b)}, 0")
    rounded_up = out.compute(f"and i1 {inexact}, {signs_differ}")
    if wants_remainder:
        return out.value(INT, f"add i64 {remainder}, {out.select(rounded_up, b, '0')}")
    quotient = out.compute(f"sdiv i64 {a}, {b}")
    return out.value(INT, f"add i64 {quotient}, {out.select(rounded_up, '-1', '0')}")
