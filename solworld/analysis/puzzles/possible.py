"""An expression's values over the worlds that are possible some moves on."""

import re
import time

from solworld.core.node import Node
from solworld.core.position import Answer, Position, inside
from solworld.dsl.diagnostics import PlayError
from solworld.interpreter.search.budget import Budget
from solworld.interpreter.search.puzzles.findings import Limit
from solworld.interpreter.search.puzzles.tree import possible_worlds


def ask_at_time(
    position: Position, expression: str, moves_on: int, budget: Budget
) -> list[Answer] | Limit:
    """The distinct values in order, or the budget that ran out."""
    root = inside(position)
    root.rules.expression(expression)  # A mistake in it must show even if no world is possible.
    started = time.monotonic()
    with root.locating_faults():
        lines = possible_worlds(root.machine, root.packed, moves_on, budget, root.history)
    if isinstance(lines, str):
        return lines
    needs_history = root.rules.may_read_repetitions or "repetitions" in expression
    values: set[Answer] = set()
    for packed, line in lines.items():
        if budget.seconds is not None and time.monotonic() - started > budget.seconds:
            return "time"
        node = root.follow(line) if needs_history else Node(root.rules, packed)
        try:
            values.add(Position(node).ask(expression))
        except PlayError:
            Position(root.follow(line)).ask(expression)  # the same error, with its moves
            raise
    return sorted(values, key=in_reading_order)


def in_reading_order(value: Answer) -> list[object]:
    """Numbers by size, and names as a person would list them: A2, A10, B1."""
    if isinstance(value, tuple):
        return [in_reading_order(member) for member in value]
    if isinstance(value, str):
        parts = re.split("([0-9]{1,18})", value)
        return [int(part) if at % 2 else part for at, part in enumerate(parts)]
    return [] if value is None else [value]
