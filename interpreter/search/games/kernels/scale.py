"""One scale of whole numbers for scores, wins and losses.

A score is a double of any size. Its bits, read as a sign and a magnitude, keep its order and its
negation, give it a next value for null windows, and leave room above the largest for wins.
"""

from solworld.interpreter.kernel.intrinsics import float_to_word, word_to_float

DECISIVE = 0x7FF0_0000_0000_0001  # above every double, infinity included
WIN = 0x7FF4_0000_0000_0000  # less the plies that it takes
UNBOUNDED = 0x7FF8_0000_0000_0000
LARGEST = 0x7FEF_FFFF_FFFF_FFFF  # the highest finite score

_MOST_SQUASHED = 0.999_999_999


def value_of(score: float) -> int:
    magnitude = float_to_word(score) & 0x7FFF_FFFF_FFFF_FFFF
    return -magnitude if score < 0.0 else magnitude


def score_of(value: int) -> float:
    """Of a value that is not decisive."""
    magnitude = word_to_float(abs(value))
    return -magnitude if value < 0 else magnitude


def is_decisive(value: int) -> bool:
    return abs(value) >= DECISIVE


def brought_nearer(value: int, plies: int) -> int:
    """The same value, seen from so many plies further on."""
    if value >= DECISIVE:
        return value + plies
    if value <= -DECISIVE:
        return value - plies
    return value


def squashed(score: float, players: int) -> float:
    """Strictly between a loss and a win, so that it can be averaged with them.

    A win is 1. A loss is -1, but a lone player's failure is 0.
    """
    share = max(-_MOST_SQUASHED, min(score / (1.0 + abs(score)), _MOST_SQUASHED))
    return share if players > 1 else (1.0 + share) / 2.0
