"""Loads a world with the picture in a user's file, whichever format that is in."""

from collections.abc import Callable
from typing import TypeVar

from solworld.dsl.decoding import tidied
from solworld.dsl.diagnostics import InputError
from solworld.dsl.loading import PictureRows
from solworld.dsl.source import Source
from solworld.formats import movingai, sokoban, tiles
from solworld.formats.text import choose

T = TypeVar("T")


def load_with_level(
    load: Callable[[Source | PictureRows], T],
    source: Source,
    level: int | None = None,
    is_placed: bool = False,
) -> T:
    """Calls `load` with the picture. `is_placed` says that the user gave a `start` as well."""
    source = tidied(source)
    if movingai.is_map(source):
        return load(movingai.read_map(source, level, is_placed))
    if movingai.is_scenarios(source):
        return load(movingai.read_scenarios(source, level))
    # These two have no header, and a world's own symbols could look like either.
    if level in (None, 1) or not source.text.strip():
        try:
            return load(source)
        except InputError as error:
            is_about_picture = any(not d.span or d.span.source is source for d in error.diagnostics)
            if not is_about_picture or not (sokoban.recognises(source) or tiles.recognises(source)):
                raise
    for format_ in (sokoban, tiles):
        if format_.recognises(source):
            return load(format_.read(source, level))
    return load(choose([source], level, source, "picture"))


def listed_costs(source: Source) -> list[float | None]:
    """An entry for each level of a file: the cheapest plan's cost, where the file gives it."""
    source = tidied(source)
    if movingai.is_map(source) or movingai.is_scenarios(source):
        return movingai.listed_lengths(source)
    counts = (format_.count(source) for format_ in (sokoban, tiles) if format_.recognises(source))
    return [None] * next(counts, 1)
