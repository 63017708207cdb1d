"""Terms for `power`."""

from solworld.dsl.model.operations import OVERFLOWING_POWER
from solworld.dsl.model.types import WHOLE_MAX, WHOLE_MIN
from solworld.dsl.source import Span
from solworld.interpreter.compiler import arithmetic as calc
from solworld.interpreter.compiler import faults
from solworld.interpreter.compiler import statements as do
from solworld.interpreter.compiler.faults import Fault
from solworld.interpreter.compiler.logic import select
from solworld.interpreter.compiler.tables import tabulate
from solworld.interpreter.compiler.terms import INT, ONE, Term, variable, whole


def power(base: Term, exponent: Term, span: Span) -> Term:
    hint = "for a fraction, divide: `1 / X power(N)`"
    exponent = calc.in_range(exponent, 0, WHOLE_MAX, Fault(span, "a negative power, {value}", hint))
    if base.is_constant and abs(base.data) > 1:
        powers = range(OVERFLOWING_POWER)
        highest = max(n for n in powers if WHOLE_MIN <= base.data**n <= WHOLE_MAX)
        exponent = calc.in_range(exponent, 0, highest, faults.overflow(span))
    elif exponent.high > OVERFLOWING_POWER:
        capped = calc.add(whole(OVERFLOWING_POWER), calc.remainder(exponent, whole(2)))
        exponent = calc.minimum(exponent, capped)
    fits = base.is_constant and abs(base.data) > 1
    fits = fits or max(-base.low, base.high) ** exponent.high <= WHOLE_MAX
    if fits and (table := tabulate(pow, INT, base, exponent)):
        return table
    result = _by_squaring(base, exponent.data, span) if exponent.is_constant else None
    if result is None:
        rounds, product = do.numbers_from(ONE, exponent), variable(INT)
        result = do.loop(
            rounds, do.item_of(rounds), product, ONE, calc.multiply(product, base, span)
        )
    # The base is worked out, and can fail, even where the exponent is 0.
    return select(calc.equal(base, base), result, result)


def _by_squaring(base: Term, exponent: int, span: Span) -> Term:
    """Each step is a lower power, so none overflows unless the result does."""
    result = ONE
    for digit in f"{exponent:b}":
        result = calc.multiply(result, result, span)
        if digit == "1":
            result = calc.multiply(result, base, span)
    return result
