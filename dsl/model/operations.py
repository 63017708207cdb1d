"""What each plain operation makes of evaluated operands, in a constant and in play alike."""

import math
import operator
from collections.abc import Callable

from solworld.dsl.model.expressions import Op
from solworld.dsl.model.types import DIRECTION, Kind, Value

# Operations that cannot fail and need nothing but their operands.
PLAIN: dict[Op, Callable[..., Value]] = {
    Op.TO_WHOLE: int,
    Op.TO_DECIMAL: float,
    Op.TO_SET: lambda member: frozenset(() if member is None else (member,)),
    Op.NOT: operator.not_,
    Op.EQUAL: operator.eq,
    Op.NOT_EQUAL: operator.ne,
    Op.LESS: operator.lt,
    Op.LESS_OR_EQUAL: operator.le,
    Op.GREATER: operator.gt,
    Op.GREATER_OR_EQUAL: operator.ge,
    Op.UNION: frozenset.union,
    Op.INTERSECTION: operator.and_,
    Op.DIFFERENCE: operator.sub,
    Op.IN: lambda member, members: member in members,
    Op.WITHIN: operator.le,
    Op.MEETS: lambda left, right: not left.isdisjoint(right),
    Op.SIZE: len,
    Op.FIRST: lambda members: min(members, default=None),
    Op.LAST: lambda members: max(members, default=None),
    Op.AT: lambda members, n: sorted(members)[n - 1] if 1 <= n <= len(members) else None,
    Op.RANGE: lambda low, high: range(low, high + 1),
    Op.LIST: lambda *numbers: numbers,
}

ARITHMETIC: dict[Op, Callable[..., float]] = {
    Op.ADD: operator.add,
    Op.SUBTRACT: operator.sub,
    Op.MULTIPLY: operator.mul,
    Op.NEGATE: operator.neg,
    Op.ABS: abs,
    Op.DIVIDE: operator.truediv,
    Op.SQRT: math.sqrt,
    Op.DIV: operator.floordiv,
    Op.MOD: operator.mod,
}

# Each takes an object that is not `nothing`, and its kind.
OF_AN_OBJECT: dict[Op, Callable[[int, Kind], Value]] = {
    Op.NUMBER: lambda index, kind: index + 1,
    Op.NEXT: lambda index, kind: index + 1 if index + 1 < kind.size else None,
    Op.PREVIOUS: lambda index, kind: index - 1 if index > 0 else None,
    Op.OPPOSITE: lambda index, kind: (index + DIRECTION.size // 2) % DIRECTION.size,
    Op.OPPONENT: lambda index, kind: (index + 1) % kind.size,
}
