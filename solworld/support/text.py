"""Wording that is safe and alike wherever it is shown."""

import unicodedata
from collections.abc import Sequence

# Control codes, separators that end a line, and halves of characters.
_UNSAFE_CATEGORIES = frozenset({"Cc", "Cs", "Zl", "Zp"})
_DIRECTION_OVERRIDES = frozenset("\u202a\u202b\u202c\u202d\u202e\u2066\u2067\u2068\u2069")


def printable(text: str) -> str:
    """The text on one line, with whatever a terminal would obey spelled as an escape."""
    if text.isprintable():
        return text
    return "".join(ascii(c)[1:-1] if _is_unsafe(c) else c for c in text)


def printable_lines(text: str) -> str:
    """As `printable`, but line ends stay, and tabs become spaces."""
    return "\n".join(printable(line.replace("\t", " ")) for line in text.split("\n"))


def _is_unsafe(character: str) -> bool:
    return (
        unicodedata.category(character) in _UNSAFE_CATEGORIES
        or character in _DIRECTION_OVERRIDES
        or character in "\ufffe\uffff"
    )


def width_of(text: str) -> int:
    """The terminal columns that a printable text fills."""
    return len(text) if text.isascii() else sum(map(_character_width, text))


def _character_width(character: str) -> int:
    if unicodedata.category(character) in ("Mn", "Me", "Cf"):
        return 0
    return 2 if unicodedata.east_asian_width(character) in "WF" else 1


def padded(text: str, width: int, to_the_right: bool = False) -> str:
    gap = " " * (width - width_of(text))
    return gap + text if to_the_right else text + gap


def plain_number(number: float) -> str:
    """A score or cost, without a decimal's noise."""
    return f"{number + 0.0:.10g}"


def joined(names: Sequence[str]) -> str:
    return f"{', '.join(names[:-1])} and {names[-1]}" if len(names) > 1 else "".join(names)
