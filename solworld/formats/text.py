"""What the readers of level files share: lines that know their place, and choosing a level."""

import re
from collections.abc import Sequence
from typing import TypeVar

from solworld.dsl.hints import fail
from solworld.dsl.source import Source, Span

T = TypeVar("T")


def lines_of(source: Source) -> list[Span]:
    """Each line, without the white space at its end."""
    return [
        Span(source, line.start(), line.start() + len(line[0].rstrip()))
        for line in re.finditer(r"^.*$", source.text, re.MULTILINE)
    ]


def part_of(line: Span, match: re.Match[str]) -> Span:
    """The place of a match in the line's text."""
    return Span(line.source, line.start + match.start(), line.start + match.end())


def choose(levels: Sequence[T], level: int | None, source: Source, noun: str) -> T:
    """Level number `level`, counting from 1, or else the first."""
    count = len(levels)
    number = 1 if level is None else level
    if not 1 <= number <= count:
        fail(
            f"there is no level {number}: {source.name} holds {count} {noun}{'s' * (count != 1)}",
            None,
            f"give --level a number from 1 to {count}" if count > 1 else "leave out --level",
        )
    return levels[number - 1]
