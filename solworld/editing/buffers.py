"""An editor's text, and the way between its positions and places in the tidied source."""

import re
from bisect import bisect_left, bisect_right
from itertools import accumulate

from solworld.dsl.decoding import tidy
from solworld.dsl.source import Source

_LINE_END = re.compile("\r\n|\r|\n")
# For each encoding that an editor may count columns in, a codec and the bytes in one unit.
_UNITS = {"utf-8": ("utf-8", 1), "utf-16": ("utf-16-le", 2), "utf-32": ("utf-32-le", 4)}


class Buffer:
    """Tidying drops, joins and replaces characters, so a column is found by tidying a prefix."""

    def __init__(self, name: str, text: str, encoding: str = "utf-16") -> None:
        self._lines = _LINE_END.split(text)
        self._codec, self._unit_bytes = _UNITS[encoding]
        tidied = [tidy(line) for line in self._lines]
        self._starts = [0, *accumulate(len(line) + 1 for line in tidied)]
        self.source = Source(name, "\n".join(tidied))

    def offset(self, line: int, character: int) -> int:
        """A position past the end of a line, or of the text, means that end."""
        if line >= len(self._lines):
            return len(self.source.text)
        text = self._lines[line]
        ends = range(len(text) + 1)
        index = bisect_right(ends, character, key=lambda end: self._units(text[:end])) - 1
        return self._starts[line] + len(tidy(text[:index]))

    def position(self, offset: int) -> tuple[int, int]:
        line = bisect_right(self._starts, min(offset, len(self.source.text))) - 1
        text, column = self._lines[line], offset - self._starts[line]
        # The longest prefix that tidies to this length, so that an accent stays with its letter.
        ends = range(len(text) + 1)
        index = bisect_left(ends, column + 1, key=lambda end: len(tidy(text[:end]))) - 1
        return line, self._units(text[:index])

    def _units(self, text: str) -> int:
        return len(text.encode(self._codec, "surrogatepass")) // self._unit_bytes
