"""The names of objects that follow a pattern, made on demand: a grid can have millions."""

import re
from abc import abstractmethod
from collections.abc import Sequence
from typing import overload

from attrs import frozen

from solworld.dsl.model.board_shapes import Outline

SQUARE_NAME = re.compile(r"([A-Z]{1,6})([1-9][0-9]{0,8})")
_NUMBER = re.compile(r"[1-9][0-9]{0,8}")


def column_name(column: int) -> str:
    """`A` for 0, `Z` for 25, `AA` for 26."""
    higher, letter = divmod(column, 26)
    return (column_name(higher - 1) if higher else "") + chr(ord("A") + letter)


def number_after(prefix: str, name: str) -> int | None:
    """3, for `Disk` and `Disk3`."""
    match = _NUMBER.fullmatch(name, len(prefix)) if name.startswith(prefix) else None
    return int(match[0]) if match else None


class PatternedNames(Sequence[str]):
    """`in` and `index` take constant time."""

    @abstractmethod
    def find(self, name: str) -> int | None: ...

    @abstractmethod
    def _spell(self, index: int) -> str: ...

    @overload
    def __getitem__(self, index: int) -> str: ...
    @overload
    def __getitem__(self, index: slice) -> Sequence[str]: ...
    def __getitem__(self, index: int | slice) -> str | Sequence[str]:
        indices = range(len(self))
        if isinstance(index, slice):
            return tuple(map(self._spell, indices[index]))
        return self._spell(indices[index])

    def __contains__(self, name: object) -> bool:
        return isinstance(name, str) and self.find(name) is not None

    def index(self, value: str, start: int = 0, stop: int | None = None) -> int:
        found = self.find(value)
        if found is None or found not in range(len(self))[start:stop]:
            raise ValueError(value)
        return found


@frozen
class NumberedNames(PatternedNames):
    prefix: str
    size: int

    def __len__(self) -> int:
        return self.size

    def find(self, name: str) -> int | None:
        number = number_after(self.prefix, name)
        return number - 1 if number and number <= self.size else None

    def _spell(self, index: int) -> str:
        return f"{self.prefix}{index + 1}"


@frozen
class SquareNames(PatternedNames):
    outline: Outline

    def __len__(self) -> int:
        return self.outline.size

    def find(self, name: str) -> int | None:
        if not (match := SQUARE_NAME.fullmatch(name)):
            return None
        column = 0
        for letter in match[1]:
            column = column * 26 + ord(letter) - ord("A") + 1
        return self.outline.cell_at(column - 1, int(match[2]) - 1)

    def _spell(self, index: int) -> str:
        column, row = self.outline.coordinates(index)
        return f"{column_name(column)}{row + 1}"
