"""Words and numbers that the reports on games share."""

_LARGEST_DENOMINATOR = 200


def number_text(number: float, signed: bool = False) -> str:
    """Short, but whole numbers in full."""
    if not abs(number) < 1e15 or 0 < abs(number) < 1:
        text = f"{number:.3g}"
    else:
        text = f"{number + 0.0:.3f}".rstrip("0").rstrip(".")
    return f"+{text}" if signed and number >= 0 else text


def plies_text(count: int) -> str:
    return "1 ply" if count == 1 else f"{count} plies"


def odds_text(probability: float) -> str:
    """As a fraction where it is a simple one."""
    from fractions import Fraction

    fraction = Fraction(probability).limit_denominator(_LARGEST_DENOMINATOR)
    return str(fraction) if abs(fraction - probability) < 1e-12 else f"{probability:.3g}"
