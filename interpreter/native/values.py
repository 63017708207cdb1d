"""The types of kernel Python, and values as the translator holds them."""

import functools
import struct
from typing import TypeAlias

from solworld.interpreter.kernel.intrinsics import Floats, Words
from solworld.interpreter.kernel.records import is_record

Constant: TypeAlias = int | float | bool


class SubsetError(Exception):
    """Code outside the kernel subset. It is a fault in solworld, never in a user's world."""

    located = False


class Kind:
    """A type. Its values are `width` LLVM values of type `llvm`. Compare kinds with `is`."""

    __slots__ = ("is_bitset", "llvm", "name", "record", "width")

    def __init__(self, name: str, llvm: str, width: int = 1, record: type | None = None) -> None:
        self.name = name
        self.llvm = llvm
        self.width = width
        self.record = record
        self.is_bitset = name.startswith("Bits[")

    def __str__(self) -> str:
        return self.name

    @property
    def returned(self) -> str:
        """Its LLVM type as a function's result."""
        return f"[{self.width} x i64]" if self.width > 1 else self.llvm


INT = Kind("int", "i64")
FLOAT = Kind("float", "double")
BOOL = Kind("bool", "i1")
WORDS = Kind("Words", "ptr")
FLOATS = Kind("Floats", "ptr")
NONE = Kind("None", "void", width=0)
HUGE = Kind("a constant beyond 64 bits", "i64")

_KINDS: dict[object, Kind] = {int: INT, float: FLOAT, bool: BOOL, Words: WORDS, Floats: FLOATS}
_record_kinds: dict[str, Kind] = {}


@functools.cache
def bitset(width: int) -> Kind:
    if width < 1:
        raise SubsetError("a bitset has at least one word")
    return Kind(f"Bits[{width}]", "i64", width)


def kind_of(annotation: object) -> Kind:
    if annotation is None:
        return NONE
    if is_record(annotation):
        # Each world has its own copy of a class, and all the copies are one type.
        key = " ".join(
            f"{base.__module__} {base.__qualname__} {base.__annotations__}"
            for base in annotation.__mro__[:-1]
        )
        return _record_kinds.setdefault(key, Kind(annotation.__name__, "ptr", record=annotation))
    if annotation not in _KINDS:
        raise SubsetError(f"{annotation} is not a kernel type")
    return _KINDS[annotation]


class Value:
    """`parts` are LLVM operands: one, or a bitset's words from the lowest."""

    __slots__ = ("constant", "kind", "parts")

    def __init__(self, kind: Kind, parts: list[str], constant: Constant | None = None) -> None:
        self.kind = kind
        self.parts = parts
        self.constant = constant

    @property
    def text(self) -> str:
        return self.parts[0]


NOTHING = Value(NONE, [])


def signed_word(number: int) -> int:
    return (number + 2**63) % 2**64 - 2**63


def constant(value: object) -> Value:
    if isinstance(value, bool):
        return Value(BOOL, ["true" if value else "false"], value)
    if isinstance(value, int):
        if -(2**63) <= value < 2**63:
            return Value(INT, [str(int(value))], int(value))
        return Value(HUGE, [str(signed_word(value))], value)
    if isinstance(value, float):
        return Value(FLOAT, ["0x" + struct.pack(">d", value).hex()], value)
    if value is None:
        return NOTHING
    raise SubsetError(f"a {type(value).__name__} is not a kernel value")


def constant_bits(value: int, width: int) -> Value:
    if not 0 <= value < 1 << 64 * width:
        raise SubsetError(f"{value} does not fit Bits[{width}]")
    return Value(bitset(width), [str(signed_word(value >> 64 * word)) for word in range(width)])


def expect(value: Value, kind: Kind) -> Value:
    """The value, which must be of that kind. A constant from 0 up serves as a bitset."""
    if value.kind is kind:
        return value
    if value.kind.record and any(kind_of(base) is kind for base in value.kind.record.__mro__[:-1]):
        return Value(kind, [value.text])  # a record's base has the first of its fields
    if kind.is_bitset and type(value.constant) is int:
        return constant_bits(value.constant, kind.width)
    raise SubsetError(f"expected {kind}, not {value.kind}")


def alike(left: Value, right: Value) -> tuple[Value, Value]:
    """Two values that must be of one kind."""
    if right.kind.is_bitset:
        return expect(left, right.kind), right
    return left, expect(right, left.kind)


def known_number(value: Value) -> int:
    if type(value.constant) is not int:
        raise SubsetError("expected a constant whole number")
    return value.constant
