"""The operations that terms are made of.

One with a `template` is *plain*: it evaluates all its arguments and is safe on any values in their
ranges, so it may be run early or in vain. The emitter knows the others one by one.
"""

import math
import operator
from collections.abc import Callable
from typing import Any

from attrs import field, frozen

from solworld.interpreter.kernel import intrinsics


@frozen(eq=False)
class Operation:
    name: str
    # Kernel Python: {0}, {1}… are the arguments, {width} the bitsets' and {empty} the empty one.
    template: str = field(default="", repr=False)
    evaluate: Callable[..., Any] | None = field(default=None, repr=False)
    cost: int = field(default=1, repr=False)


def _intrinsic(name: str, arity: int, cost: int = 1) -> Operation:
    arguments = ", ".join(f"{{{place}}}" for place in range(arity))
    return Operation(name, f"{name}({arguments})", getattr(intrinsics, name), cost)


def _ray_down(ray: int, blockers: int, _square: int) -> int:
    return ray & -1 << intrinsics.highest_bit(ray & blockers | 1)


def _through_lowest(value: int) -> int:
    return value ^ value - 1


# Leaves.
CONSTANT = Operation("constant", cost=0)
VARIABLE = Operation("variable", cost=0)
WORKSPACE = Operation("workspace", cost=0)
SCRATCH = Operation("scratch", cost=0)  # memory that is written and never read; data: its words
CONSTANT_WORDS = Operation("constant words", cost=0)

# Control.
NOT = Operation("not", "not {0}", operator.not_)
ALL = Operation("all", evaluate=lambda *parts: all(parts))
ANY = Operation("any", evaluate=lambda *parts: any(parts))
SELECT = Operation("select", evaluate=intrinsics.choose)
GUARD = Operation("guard")  # (condition, value, number to report); data: the fault
SAME = Operation("same", "{0}", lambda value: value, cost=0)  # carries a narrower range
# (object, the condition under which it is not `nothing`)
ONLY_IF = Operation("only if", evaluate=lambda item, _exists: item, cost=0)
LET = Operation("let")  # (value, body)
AFTER = Operation("after")  # (statement, value)
LOOKUP = Operation("lookup")  # data: a value for each combination of the arguments
CALL = Operation("call", cost=100)  # data: the function's name

# Numbers.
ADD = Operation("add", "{0} + {1}", operator.add)
SUBTRACT = Operation("subtract", "{0} - {1}", operator.sub)
MULTIPLY = Operation("multiply", "{0} * {1}", operator.mul)
WRAPPING_ADD = _intrinsic("wrapping_add", 2)
WRAPPING_SUBTRACT = _intrinsic("wrapping_subtract", 2)
WRAPPING_MULTIPLY = _intrinsic("wrapping_multiply", 2)
ADD_OVERFLOWS = _intrinsic("add_overflows", 2)
SUBTRACT_OVERFLOWS = _intrinsic("subtract_overflows", 2)
MULTIPLY_OVERFLOWS = _intrinsic("multiply_overflows", 2)
# A divisor's range can hold 0 where its values do not; tables cover the whole range.
DIVIDE = Operation("divide", "{0} / {1}", lambda a, b: a / b if b else 0.0, 8)
QUOTIENT = Operation("quotient", "{0} // {1}", lambda a, b: a // b if b else 0, 12)
REMAINDER = Operation("remainder", "{0} % {1}", lambda a, b: a % b if b else 0, 12)
NATURAL_QUOTIENT = _intrinsic("natural_quotient", 2, 3)
NATURAL_REMAINDER = _intrinsic("natural_remainder", 2, 3)
SQRT = Operation("sqrt", "sqrt({0})", math.sqrt, 8)
ABS = Operation("abs", "abs({0})", abs)
MIN = Operation("min", "min({0}, {1})", min)
MAX = Operation("max", "max({0}, {1})", max)
TO_INT = Operation("to int", "int({0})", int)
TO_FLOAT = Operation("to float", "float({0})", float)
EQUAL = Operation("equal", "{0} == {1}", operator.eq)
LESS = Operation("less", "{0} < {1}", operator.lt)
AT_MOST = Operation("at most", "{0} <= {1}", operator.le)

# Memory.
LOAD = Operation("load", "{0}[{1}]")
LOAD_FLOAT = Operation("load float", "word_to_float({0}[{1}])")
LOAD_BITS = Operation("load bits", "load_bits({0}, {1}, {width})")
SLICE = Operation("slice", "{0}[{1}:]")
SHIFT_RIGHT = Operation("shift right", "{0} >> {1}", operator.rshift)
MASK = Operation("mask", "{0} & {1}", operator.and_)
EXTRACT = Operation("extract", "{0} >> {1} & {2}", lambda word, at, mask: word >> at & mask, 2)
FIELD = Operation("field", cost=0)  # (value, object, the objects with each value in turn…)

# Bitsets.
UNION = Operation("union", "{0} | {1}", operator.or_)
INTERSECTION = Operation("intersection", "{0} & {1}", operator.and_)
DIFFERENCE = Operation("difference", "{0} & ~{1}", lambda left, right: left & ~right)
UP = Operation("up", "bits_up({0}, {1}, {width})", operator.lshift)
DOWN = Operation("down", "bits_down({0}, {1})", operator.rshift)
ONE_BIT = Operation("one bit", "one_bit({0}, {width})", lambda place: 1 << place)
ONLY_LOWEST = Operation("only lowest", "{0} & through_lowest({0}, {width})", lambda s: s & -s)
HAS_BIT = _intrinsic("has_bit", 2)
OCCUPIED = Operation("occupied", "{0} != {empty}", bool)
COUNT = _intrinsic("count_bits", 1)
FIRST = Operation("first", "choose({0} != {empty}, lowest_bit({0}), -1)", intrinsics.lowest_bit, 2)
LAST = Operation("last", "choose({0} != {empty}, highest_bit({0}), -1)", intrinsics.highest_bit, 2)
WORD = Operation(
    "word",
    "bits_of_word(word_of_bits({0}, {1}), 1)",
    lambda members, index: members >> 64 * index & 2**64 - 1,
    0,
)
NTH_BIT = _intrinsic("nth_bit", 2, 15)
# (ray, blockers, square): the ray as far as its first blocker. data: the direction's `Stride`.
RAY_UP = Operation(
    "ray up",
    "{0} & through_lowest({0} & {1}, {width})",
    lambda ray, blockers, _square: ray & _through_lowest(ray & blockers),
    3,
)
RAY_DOWN = Operation(
    "ray down",
    "{0} & bits_up({full}, highest_bit({0} & {1} | bits(1, {width})), {width})",
    _ray_down,
    5,
)

# Streams: what a loop runs over.
MEMBERS = Operation("members")  # (bitset)
RANGE = Operation("range")  # (first, last)
STORED = Operation("stored")  # (pointer to a bitset); data: its words
LISTED = Operation("listed")  # (pointer to a count and that many items), which may grow
WALK = Operation("walk")  # (first, next), until `nothing`
GATED = Operation("gated")  # (condition, stream)

# Loops that give a value.
LOOP = Operation("loop", cost=40)  # (stream, initial, step, stop); data: the warning, if it is slow
# (start, the neighbours of a wave): all that is reached. With a goal too, the waves that it takes;
# data: the answer if there is no way.
FLOOD = Operation("flood", cost=40)
FILLED = Operation("filled", cost=100)  # (statement): memory that it has filled; data: its words

# Statements.
BLOCK = Operation("block", cost=0)
EACH = Operation("each", cost=40)  # (stream, statement); data: the warning, if it is slow
LOCAL = Operation("local")  # (statement), with memory of its own; data: its words
BIND = Operation("bind")  # (value, statement)
LINE = Operation("line")  # data: a template
PAINT = Operation("paint")  # (pointer, objects, whether their bit is set); data: the plane's place
APPEND = Operation("append")  # (list, count, item, whether to)
