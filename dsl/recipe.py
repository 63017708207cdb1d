"""What goes into loading a world, and what comes out."""

from typing import NamedTuple, Self

from attrs import evolve, frozen

from solworld.dsl.decoding import tidied, tidy
from solworld.dsl.finding import Inclusion
from solworld.dsl.model.world import World
from solworld.dsl.pictures import PictureRows
from solworld.dsl.source import Source


@frozen
class Texts:
    """Every text that a world is made from. An `include` not in `inclusions` reads the disk."""

    source: Source
    settings: tuple[tuple[str, str], ...] = ()
    picture: Source | PictureRows | None = None
    starts: tuple[Source, ...] = ()
    heuristics: Source | None = None
    inclusions: tuple[Inclusion, ...] = ()

    def tidied(self) -> Self:
        return evolve(
            self,
            source=tidied(self.source),
            settings=tuple((tidy(name).strip(), tidy(text)) for name, text in self.settings),
            picture=tidied(self.picture) if isinstance(self.picture, Source) else self.picture,
            starts=tuple(map(tidied, self.starts)),
            heuristics=self.heuristics and tidied(self.heuristics),
        )


class Loaded(NamedTuple):
    world: World
    sources: tuple[Source, ...]
    inclusions: tuple[Inclusion, ...]
