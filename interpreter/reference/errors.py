"""The run-time errors of the language."""

import math

from solworld.dsl import limits
from solworld.dsl.diagnostics import Diagnostic, PlayError
from solworld.dsl.model.types import WHOLE_MAX, WHOLE_MIN, Bounds
from solworld.dsl.model.world import Chance
from solworld.dsl.source import Span


class Concealed(Exception):  # noqa: N818
    """An expression came to read a value that is `HIDDEN`, so its own is not known either."""


def failure(span: Span, message: str, hint: str) -> PlayError:
    return PlayError(Diagnostic(message, span, hint))


def within_limits(number: float, span: Span) -> float:
    """The number itself, if it fits in 64 bits or is a finite decimal."""
    if isinstance(number, float):
        if not math.isfinite(number):
            raise failure(
                span,
                "overflow: this decimal is too large",
                "decimals reach about 1.8e308; use smaller numbers",
            )
    elif not WHOLE_MIN <= number <= WHOLE_MAX:
        raise failure(
            span,
            f"overflow: {number} does not fit in a whole number",
            "whole numbers have 64 bits; keep them small with `mod`, or use decimals",
        )
    return number


def check_range(number: int, bounds: Bounds, name: str, span: Span) -> None:
    if not bounds.low <= number <= bounds.high:
        raise failure(
            span,
            f"{number} is outside the range of `{name}`, {bounds.low} to {bounds.high}",
            "widen the range, or add a condition that keeps the number inside it",
        )


def endless_loop(span: Span) -> PlayError:
    return failure(
        span,
        f"this `while` goes on past the limit of {limits.MAX_PASSES:,} passes",
        "make each pass change something that its condition reads, so that it comes to an end",
    )


def endless_chance(chance: Chance) -> PlayError:
    return failure(
        chance.span,
        f"`{chance.name}` is still due after the limit of {limits.MAX_CHANCES:,} chances in a row",
        "a chance is due whenever it has an outcome: give it an `if` that its effects make "
        "false, or `after ACTION`",
    )


def negative_weight(span: Span, weight: float) -> PlayError:
    return failure(
        span,
        f"this weight is negative: {weight:g}",
        "an outcome's weight is 0 or more; leave such outcomes out with `if`",
    )
