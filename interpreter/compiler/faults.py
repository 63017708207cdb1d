"""The run-time errors that compiled code can report."""

from attrs import frozen

from solworld.dsl.diagnostics import Diagnostic
from solworld.dsl.source import Span


@frozen
class Fault:
    """One place and cause. `{value}` in the message is the number that the code reports."""

    span: Span
    message: str
    hint: str

    def diagnostic(self, value: int) -> Diagnostic:
        return Diagnostic(self.message.replace("{value}", str(value)), self.span, self.hint)


def overflow(span: Span) -> Fault:
    return Fault(span, "overflow: this number is too large", "whole numbers have 64 bits")


def division_by_zero(span: Span) -> Fault:
    return Fault(span, "division by zero", "test the divisor first, with `if … then … else …`")


def negative_root(span: Span) -> Fault:
    return Fault(span, "the sqrt of a negative number", "take `abs` first, or test the sign")


def negative_cost(span: Span) -> Fault:
    return Fault(span, "a move has a negative cost", "a cost is 0 or more")


def negative_weight(span: Span) -> Fault:
    return Fault(span, "an outcome has a negative weight", "a weight is 0 or more")


def endless_loop(span: Span, limit: int) -> Fault:
    return Fault(
        span,
        f"this `while` is still going after {limit:,} passes",
        "make its effects change what its condition reads",
    )


def endless_chance(span: Span, limit: int) -> Fault:
    return Fault(
        span,
        f"chances have happened {limit:,} times in a row",
        "a chance is due whenever it has an outcome: make its effects end that, or use `after`",
    )


def distance_to_nothing(span: Span) -> Fault:
    return Fault(span, "a distance from or to `nothing`", "test that both squares exist first")


def turn_of_nothing(span: Span) -> Fault:
    return Fault(span, "`turn` becomes nothing", "give the turn to a player")


def out_of_range(span: Span, name: str, low: int, high: int) -> Fault:
    return Fault(
        span,
        f"{{value}} is outside the range of `{name}`, {low} to {high}",
        "widen the range, or add a condition that keeps the number inside it",
    )


def too_many_moves(span: Span, limit: int) -> Fault:
    return Fault(
        span,
        f"a position has more than {limit:,} moves",
        "narrow the action's parameters, or split the move into several turns",
    )


def given_up(span: Span) -> Fault:
    return Fault(
        span,
        "this loop was still running when its time was long over",
        "loop over fewer numbers or objects, or nest fewer loops",
    )
