"""What a loop makes of its items: a sum, an extreme, a union, a truth or a statement."""

import math
from abc import ABC, abstractmethod
from typing import Any

from solworld.dsl.diagnostics import Diagnostic
from solworld.dsl.model.types import WHOLE_MAX, WHOLE_MIN
from solworld.dsl.source import Span
from solworld.interpreter.compiler import arithmetic, bitsets
from solworld.interpreter.compiler import statements as do
from solworld.interpreter.compiler.arithmetic import add, equal
from solworld.interpreter.compiler.lanes import Lanes
from solworld.interpreter.compiler.logic import all_of, any_of, select
from solworld.interpreter.compiler.painting import painted_at_once
from solworld.interpreter.compiler.tables import narrowed
from solworld.interpreter.compiler.terms import (
    FALSE,
    FLOAT,
    INT,
    TRUE,
    Sort,
    Term,
    constant,
    full_range,
    variable,
)

Slow = Diagnostic | None


class Reducer(ABC):
    neutral: Term  # what an item that is left out contributes
    in_any_order = True  # so long as no item can fail

    @abstractmethod
    def combine(self, total: Term, value: Term) -> Term: ...

    @abstractmethod
    def loop(self, total: Term, stream: Term, item: Term, value: Term, slow: Slow) -> Term:
        """`total` combined with `value` for each item. `slow` is the warning, if it needs one."""

    def at_once(self, lanes: Lanes, members: Term, value: Term) -> Term | None:
        return None

    def include(self, condition: Term, value: Term) -> Term:
        """One item's contribution."""
        return select(condition, value, self.neutral)

    def include_all(self, condition: Term, total: Term) -> Term:
        """The contribution of what `at_once` gave."""
        return self.include(condition, total)


class Some(Reducer):
    neutral = FALSE

    def combine(self, total: Term, value: Term) -> Term:
        return any_of(total, value)

    def include(self, condition: Term, value: Term) -> Term:
        return all_of(condition, value)

    def loop(self, total: Term, stream: Term, item: Term, value: Term, slow: Slow) -> Term:
        return any_of(total, do.some(stream, item, value, slow))

    def at_once(self, lanes: Lanes, members: Term, value: Term) -> Term | None:
        return bitsets.occupied(members) if value is TRUE else None


class Sum(Reducer):
    def __init__(self, sort: Sort, span: Span) -> None:
        self.neutral = constant(0, sort)
        self.in_any_order = sort == INT
        self.span = span

    def combine(self, total: Term, value: Term) -> Term:
        return add(total, value, self.span)

    def include(self, condition: Term, value: Term) -> Term:
        if value.is_constant and value.sort == INT and value.data == 1:
            return arithmetic.to_whole(condition)
        return select(condition, value, self.neutral)

    def loop(self, total: Term, stream: Term, item: Term, value: Term, slow: Slow) -> Term:
        slack = 2 if total.sort == FLOAT else 1  # for rounding
        low = slack * (min(0, total.low) + stream.most * min(0, value.low))
        high = slack * (max(0, total.high) + stream.most * max(0, value.high))
        limit = 1e300 if total.sort == FLOAT else WHOLE_MAX // 2
        if -limit <= low and high <= limit:
            running = variable(total.sort, (constant(low, total.sort).data, high))
        else:
            running = variable(total.sort)
        result = do.loop(stream, item, running, total, add(running, value, self.span), slow=slow)
        return arithmetic.finite(result, self.span) if total.sort == FLOAT else result

    def at_once(self, lanes: Lanes, members: Term, value: Term) -> Term | None:
        return lanes.total(members, value) if self.in_any_order else None


class Extreme(Reducer):
    """The least or greatest. The neutral value lies beyond them all, and stands for none."""

    def __init__(self, sort: Sort, least: bool) -> None:
        self.pick = arithmetic.minimum if least else arithmetic.maximum
        self.neutral = constant(full_range(sort)[1 if least else 0], sort)
        self.low: Any = math.inf
        self.high: Any = -math.inf

    def include(self, condition: Term, value: Term) -> Term:
        if value is not self.neutral or value.sort == INT:
            self.low, self.high = min(self.low, value.low), max(self.high, value.high)
        return select(condition, value, self.neutral)

    def combine(self, total: Term, value: Term) -> Term:
        return value if total is self.neutral else self.pick(total, value)

    def loop(self, total: Term, stream: Term, item: Term, value: Term, slow: Slow) -> Term:
        running = variable(total.sort)
        return do.loop(stream, item, running, total, self.pick(running, value), slow=slow)

    def at_once(self, lanes: Lanes, members: Term, value: Term) -> Term | None:
        cases = lanes.cases(value)
        if not cases or len(cases) > 4:
            return None
        total = self.neutral
        for number, where in cases.items():
            is_there = bitsets.meets(members, where)
            total = self.combine(total, self.include(is_there, constant(number, value.sort)))
        return total

    def include_all(self, condition: Term, total: Term) -> Term:
        return select(condition, total, self.neutral)

    @property
    def can_reach_neutral(self) -> bool:
        return self.neutral.sort == INT and (self.low == WHOLE_MIN or self.high == WHOLE_MAX)

    def result(self, total: Term, is_empty: Term | None, otherwise: Term) -> Term:
        chosen = select(is_empty or equal(total, self.neutral), otherwise, total)
        return narrowed(chosen, min(self.low, otherwise.low), max(self.high, otherwise.high))


class Union(Reducer):
    def __init__(self, sort: Sort) -> None:
        self.neutral = bitsets.empty(sort)

    def combine(self, total: Term, value: Term) -> Term:
        return bitsets.union(total, value)

    def loop(self, total: Term, stream: Term, item: Term, value: Term, slow: Slow) -> Term:
        running = variable(total.sort, (0, value.high))
        step = bitsets.union(running, value)
        return bitsets.union(total, do.loop(stream, item, running, self.neutral, step, slow=slow))

    def at_once(self, lanes: Lanes, members: Term, value: Term) -> Term | None:
        return lanes.image(members, value)


class Statements(Reducer):
    neutral = do.SKIP
    in_any_order = False

    def combine(self, total: Term, value: Term) -> Term:
        return do.block(total, value)

    def include(self, condition: Term, value: Term) -> Term:
        return do.when(condition, value)

    def loop(self, total: Term, stream: Term, item: Term, value: Term, slow: Slow) -> Term:
        return do.block(total, do.each(stream, item, value, slow))

    def at_once(self, lanes: Lanes, members: Term, value: Term) -> Term | None:
        return painted_at_once(lanes, members, value)
