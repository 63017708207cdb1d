"""Functions that differ only in their numbers share one text, which reads those from a table."""

import re
import struct
from collections.abc import Callable, Iterator, Sequence
from functools import lru_cache
from itertools import chain
from typing import NamedTuple

from solworld.interpreter.compiler.layout import words_of_bitset

_LITERAL = re.compile(r"(?<![\w.])(bits\(0x\w+, \d+\)|-?\d[\d.]*(?:e[+-]?\d+)?|True|False)")
_BRACKET = re.compile(r"(\w*)[(\[]|[)\]]")
# Machine code needs the last argument of these to be a constant.
_SIZED = {
    *("Bits", "load_bits", "store_bits", "one_bit", "bits_up", "through_lowest", "bits_of_word"),
    *("bits", "word_of_bits", "local_words", "copy_words", "clear_words"),
}
# With more lines than this in all, copying each into its caller would be slow to compile.
_MOST_LINES_INLINED = 1000


class _Stencil(NamedTuple):
    name: str
    around: tuple[str, ...]  # the text before, between and after the literals
    members: dict[tuple[str, ...], int]  # each one's literals, and its number


class Stencils:
    def __init__(self, new_name: Callable[[str], str]) -> None:
        self.added = 0
        self._new_name = new_name
        self._stencils: dict[object, _Stencil] = {}
        self._sizes: dict[tuple[str, ...], list[int]] = {}

    def add(self, text: str) -> tuple[str, int]:
        """Takes a function from its first parameter on. Gives the name to call, and the number to
        pass ahead of the arguments."""
        self.added += 1
        parts = _LITERAL.split(text)
        around, literals = tuple(parts[::2]), tuple(parts[1::2])
        if (sizes := self._sizes.get(around)) is None:
            sizes = self._sizes[around] = list(_places_of_sizes(around))
        key = around, *map(_reading, literals), *[literals[at] for at in sizes]
        if (stencil := self._stencils.get(key)) is None:
            stencil = self._stencils[key] = _Stencil(self._new_name("alike"), around, {})
        return stencil.name, stencil.members.setdefault(literals, len(stencil.members))

    def functions(self, table: Callable[[bytes], int]) -> Iterator[str]:
        """`table` puts words in the workspace, and gives their place."""
        stencils = self._stencils.values()
        lines = sum(part.count("\n") for stencil in stencils for part in stencil.around)
        for stencil in stencils:
            yield "@never_inline\n" * (lines > _MOST_LINES_INLINED) + _function(stencil, table)


def _places_of_sizes(around: Sequence[str]) -> Iterator[int]:
    callees: list[str] = []
    for at, before in enumerate(around[:-1]):
        for bracket in _BRACKET.finditer(before):
            callees = callees[:-1] if bracket[1] is None else [*callees, bracket[1]]
        if callees and callees[-1] in _SIZED and around[at + 1].startswith((")", "]")):
            yield at


def _function(stencil: _Stencil, table: Callable[[bytes], int]) -> str:
    readings: dict[tuple[str, ...], str] = {}  # columns that are equal are kept once
    literals, width = [], 0
    for column in zip(*stencil.members, strict=True):
        if column not in readings and len(set(column)) > 1:
            readings[column] = _reading(column[0]).format(f"row + {width}")
            width += len(_words(column[0])) // 8
        literals.append(readings.get(column, column[0]))
    text = "".join(chain(*zip(stencil.around, [*literals, ""], strict=True)))
    head, body = text.split("\n", 1)
    if width:
        start = table(b"".join(map(_words, chain(*zip(*readings, strict=True)))))
        body = f"    row = member * {width} + {start}\n{body}"
    return f"def {stencil.name}(member: int, {head}\n{body}"


@lru_cache(maxsize=4096)
def _reading(literal: str) -> str:
    """The code that reads a value of its type from the place `{}`."""
    if literal.startswith("bits"):
        return f"load_bits(w, {{}}, {literal.partition(' ')[2]}"
    if literal in ("True", "False"):
        return "(w[{}] != 0)"
    return "w[{}]" if literal.lstrip("-").isdigit() else "word_to_float(w[{}])"


@lru_cache(maxsize=4096)
def _words(literal: str) -> bytes:
    if literal.startswith("bits"):
        value, width = literal[5:-1].split(", ")
        return words_of_bitset(int(value, 16), int(width))
    if literal in ("True", "False"):
        return struct.pack("q", literal == "True")
    if literal.lstrip("-").isdigit():
        return words_of_bitset(int(literal) % 2**64, 1)
    return struct.pack("d", float(literal))
