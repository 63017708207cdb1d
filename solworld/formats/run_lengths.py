"""Sokoban's short way to write rows and moves: `3#` is `###`, and `2(#-)` is `#-#-`."""

import re

_PART = re.compile(r"([0-9]*)(.?)", re.DOTALL)
_MOST_DIGITS = 9


class RunLengthError(ValueError):
    """It says what is wrong, as the end of a sentence about the text."""


def expanded(text: str, longest: int) -> str:
    groups: list[tuple[int, list[str]]] = [(1, [])]  # those that are open, each with its count
    length = 0
    for digits, symbol in _PART.findall(text):
        if digits and symbol in ("", ")", "|"):
            raise RunLengthError("has a count with nothing to repeat")
        count = longest + 1 if len(digits) > _MOST_DIGITS else int(digits or 1)
        if count == 0:
            raise RunLengthError("has a count of 0")
        if symbol == "(":
            groups.append((count, []))
            continue
        if symbol == ")":
            if len(groups) == 1:
                raise RunLengthError("has a `)` that closes no group")
            count, parts = groups.pop()
            symbol = "".join(parts)
            length -= len(symbol)
        length += count * len(symbol)
        if max(length, len(groups)) > longest:
            raise RunLengthError("is too large")
        groups[-1][1].append(symbol * count)
    if len(groups) > 1:
        raise RunLengthError("has a `(` that is never closed")
    return "".join(groups[0][1])
