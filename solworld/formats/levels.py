"""Loads a world with the picture in a user's file, whichever format that is in."""

from collections.abc import Callable, Sequence
from functools import cached_property, lru_cache
from typing import TypeVar

from solworld.dsl.decoding import tidied
from solworld.dsl.diagnostics import InputError
from solworld.dsl.hints import fail
from solworld.dsl.loading import PictureRows
from solworld.dsl.source import Source, Span
from solworld.formats import movingai, slc, sokoban, tiles, xsb
from solworld.formats.text import choose

T = TypeVar("T")
Picture = Source | PictureRows


@lru_cache(maxsize=1)
def level_file(source: Source) -> "LevelFile":
    """It is cut into levels once, however many of them are loaded."""
    return LevelFile(tidied(source))


def load_with_level(
    load: Callable[[Picture], T], source: Source, level: int | None = None, is_placed: bool = False
) -> T:
    """Calls `load` with the picture. `is_placed` says that the user gave a `start` as well."""
    return level_file(source).load(load, level, is_placed)


class LevelFile:
    def __init__(self, source: Source) -> None:
        self._source = source
        self._is_map = movingai.is_map(source)
        self._is_movingai = self._is_map or movingai.is_scenarios(source)
        self._is_slc = slc.recognises(source)

    def load(self, load: Callable[[Picture], T], level: int | None, is_placed: bool) -> T:
        source = self._source
        if self._is_map and level is None and (is_placed or self._scenarios is None):
            return load(movingai.walls_of(source))
        if self._is_movingai:
            if self._scenarios is None:
                hint = f"put its scenarios in {source.name}.scen, or give their file to --picture"
                fail(f"{source.name} is a map alone, with no levels", None, hint)
            line = choose(self._scenarios, level, self._scenarios[0].source, "scenario")
            return load(movingai.posed(line, source if self._is_map else None))
        if self._may_be_a_picture(level):
            try:
                return load(source)
            except InputError as error:
                places = (diagnostic.span for diagnostic in error.diagnostics)
                is_about_picture = any(not place or place.source is source for place in places)
                if not (is_about_picture and (self._rooms or self._positions)):
                    raise
        if self._rooms:
            return load(sokoban.picture_of(choose(self._rooms, level, source, "level")))
        if self._positions:
            return load(tiles.picture_of(choose(self._positions, level, source, "position")))
        return load(choose([source], level, source, "picture"))

    def listed_costs(self) -> list[float | None]:
        """An entry for each level: the cheapest plan's cost, where the file gives it."""
        if self._is_movingai:
            return [*map(movingai.listed_length, self._scenarios)] if self._scenarios else [None]
        return [None] * (len(self._rooms or self._positions) or 1)

    def titles(self) -> list[str | None]:
        """An entry for each level: its title, where the file gives one."""
        if self._is_movingai or not self._rooms:
            return [None] * len(self.listed_costs())
        if self._is_slc:
            return [title for title, _ in self._titled_rooms]
        return xsb.titles_of(self._rooms)

    def _may_be_a_picture(self, level: int | None) -> bool:
        """XSB and lists of tiles have no header, and a world's own symbols could look like them."""
        if level not in (None, 1):
            return self._source.text.isspace() or not self._source.text
        return not (self._is_slc or xsb.is_collection(self._rooms))

    @cached_property
    def _scenarios(self) -> Sequence[Span] | None:
        return (movingai.scenarios_beside if self._is_map else movingai.scenarios_in)(self._source)

    @cached_property
    def _rooms(self) -> Sequence[Sequence[sokoban.Line]]:
        if self._is_slc:
            return [lines for _, lines in self._titled_rooms]
        return xsb.levels_in(self._source)

    @cached_property
    def _titled_rooms(self) -> Sequence[tuple[str | None, Sequence[sokoban.Line]]]:
        return slc.levels_in(self._source)

    @cached_property
    def _positions(self) -> Sequence[tiles.Listing]:
        return tiles.listings_in(self._source)
