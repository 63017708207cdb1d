"""What kernel Python can call. These bodies define the meaning; the translator has its own.

The subset:

- Types are `int` (signed, 64 bits), `float`, `bool`, `Words`, `Floats` and `Record` subclasses.
  Functions are annotated; a local keeps the type of its first assignment. Only `bool` is a
  condition. `int(…)` and `float(…)` convert, and nothing converts by itself.
- `+ - * <<` and unary `-` must not overflow (use the `wrapping_` forms), a shift count is 0 to 63,
  `>>` keeps the sign, `//` and `%` floor as Python's do, and no divisor is 0.
- Statements: assignment (augmented, and of tuples too), `if`, `while`, `for … in range(…)` with a
  constant step, `break`, `continue`, `return`, `pass` and calls, which may recurse.
- Expressions also have `and`, `or`, `not`, `A if C else B`, `abs`, two-argument `min` and `max`,
  `array[index]`, `array[start:]` (the same memory), fields, module-level constants, chained
  comparisons and `in` a tuple. An index is never negative. Machine code skips `assert`.

A *bitset* of `width` words is a Python int from 0 up, and that many words in machine code. It
takes `& | ^ ~ == !=` and the functions below, and a `~` stands only as an operand of `&`. Widths
are literals, and a bitset parameter or result is annotated `Bits[width]`.
"""

import math
import struct
import threading
from collections.abc import Callable
from typing import TYPE_CHECKING, Annotated, NewType, TypeAlias, TypeVar

if TYPE_CHECKING:
    Words: TypeAlias = memoryview[int]
    Floats: TypeAlias = memoryview[float]
else:
    Words = NewType("Words", memoryview)
    Floats = NewType("Floats", memoryview)

_Function = TypeVar("_Function", bound=Callable[..., object])
_Scalar = TypeVar("_Scalar", int, float, bool)

_WORD_MASK = 2**64 - 1
_SIGN = 2**63
_atomically = threading.Lock()


class Record:
    """A struct, passed by reference. Subclasses annotate its fields, with any kernel type.

    One that extends another serves wherever that one does.
    """


class Bits:
    """`Bits[width]` annotates a bitset."""

    def __class_getitem__(cls, width: int) -> object:
        return Annotated[int, width]


def inline(function: _Function) -> _Function:
    """Has every call replaced by the function's body. Small functions are inlined anyway."""
    return function


def never_inline(function: _Function) -> _Function:
    """Keeps a seldom-run function out of its callers."""
    return function


def _signed(value: int) -> int:
    return ((value + _SIGN) & _WORD_MASK) - _SIGN


# Memory.


def local_words(count: int) -> Words:
    """A few uninitialised words on the stack. `count` is a constant."""
    return memoryview(bytearray(8 * count)).cast("q")


def copy_words(target: Words, source: Words, count: int) -> None:
    """The two runs are the same or do not overlap."""
    target[:count] = source[:count]


def clear_words(target: Words, count: int) -> None:
    target[:count] = local_words(count)


def atomic_load(array: Words, index: int) -> int:
    """A read that sees another thread's write."""
    return array[index]


def atomic_store(array: Words, index: int, value: int) -> None:
    array[index] = value


def atomic_add(array: Words, index: int, amount: int) -> int:
    """Gives the word as it was. What this thread wrote before is seen by whoever reads the sum."""
    with _atomically:
        former = array[index]
        array[index] = _signed(former + amount)
    return former


def compare_and_swap(array: Words, index: int, expected: int, value: int) -> bool:
    """Stores the value if the word is as expected, and says so. It orders memory as a lock does."""
    with _atomically:
        if is_expected := array[index] == expected:
            array[index] = value
    return is_expected


def prefetch(array: Words, index: int) -> None:
    """Hints that a word will be read soon."""


# Whole numbers.


def wrapping_add(left: int, right: int) -> int:
    return _signed(left + right)


def wrapping_subtract(left: int, right: int) -> int:
    return _signed(left - right)


def wrapping_multiply(left: int, right: int) -> int:
    return _signed(left * right)


def wrapping_shift_left(value: int, count: int) -> int:
    return _signed(value << count)


def unsigned_shift_right(value: int, count: int) -> int:
    return _signed((value & _WORD_MASK) >> count)


def add_overflows(left: int, right: int) -> bool:
    return not -_SIGN <= left + right < _SIGN


def subtract_overflows(left: int, right: int) -> bool:
    return not -_SIGN <= left - right < _SIGN


def multiply_overflows(left: int, right: int) -> bool:
    return not -_SIGN <= left * right < _SIGN


def natural_quotient(left: int, right: int) -> int:
    """`//` where neither is negative, which is faster."""
    return left // right


def natural_remainder(left: int, right: int) -> int:
    return left % right


def choose(condition: bool, then: _Scalar, otherwise: _Scalar) -> _Scalar:
    """A conditional without a branch. It takes bitsets too."""
    return then if condition else otherwise


# Floats.


def sqrt(value: float) -> float:
    """Of a value that is not negative."""
    return math.sqrt(value)


def log(value: float) -> float:
    """The natural logarithm of a value above 0."""
    return math.log(value)


def exp(value: float) -> float:
    """Of a value below 709."""
    return math.exp(value)


def float_to_word(value: float) -> int:
    """The same 64 bits."""
    word: int = struct.unpack("q", struct.pack("d", value))[0]
    return word


def word_to_float(word: int) -> float:
    value: float = struct.unpack("d", struct.pack("q", word))[0]
    return value


# Bitsets.


def bits(value: int, width: int) -> int:
    """A literal."""
    return value


def load_bits(array: Words, index: int, width: int) -> int:
    if width == 1:
        return array[index] & _WORD_MASK
    return sum((array[index + word] & _WORD_MASK) << 64 * word for word in range(width))


def store_bits(array: Words, index: int, value: int, width: int) -> None:
    for word in range(width):
        array[index + word] = _signed(value >> 64 * word)


def one_bit(place: int, width: int) -> int:
    """`place` is inside the width, here and below."""
    return 1 << place


def has_bit(value: int, place: int) -> bool:
    return value >> place & 1 == 1


def bits_up(value: int, count: int, width: int) -> int:
    return (value << count) & ((1 << 64 * width) - 1)


def bits_down(value: int, count: int) -> int:
    return value >> count


def count_bits(value: int) -> int:
    return value.bit_count()


def lowest_bit(value: int) -> int:
    """The place of the lowest bit of a bitset that is not empty."""
    return (value & -value).bit_length() - 1


def highest_bit(value: int) -> int:
    return value.bit_length() - 1


def nth_bit(value: int, rank: int) -> int:
    """The place of the first word's bit that has `rank % 64` others below it; with none, 63."""
    value &= _WORD_MASK
    for _ in range(rank % 64):
        value &= value - 1
    return lowest_bit(value | _SIGN)


def has_run(value: int, length: int, steps: int, starts: int) -> bool:
    """Whether one word has `length` evenly spaced bits, in one of four ways.

    The last three are literals. For each way, `steps` has a word for the spacing, which keeps a run
    inside the word, and `starts` one for the places where it may start.
    """
    while starts:
        found, step = starts & value, steps & _WORD_MASK
        for later in range(1, length):
            found &= value >> later * step
        if found:
            return True
        starts, steps = starts >> 64, steps >> 64
    return False


def without_lowest(value: int) -> int:
    return value & (value - 1)


def through_lowest(value: int, width: int) -> int:
    """All places up to and including the lowest bit's; every place if there is none."""
    return (value ^ (value - 1)) & ((1 << 64 * width) - 1)


def word_of_bits(value: int, index: int) -> int:
    """One word of a bitset, as an `int`. `index` is a constant."""
    return _signed(value >> 64 * index)


def bits_of_word(word: int, width: int) -> int:
    """The bitset whose first word is this one, and whose others are empty."""
    return word & _WORD_MASK
