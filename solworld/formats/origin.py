"""Where a starting position comes from, as the command line or a record says it."""

from pathlib import Path

from attrs import frozen

from solworld.core.position import Position
from solworld.dsl.source import Source
from solworld.formats.loading import load
from solworld.interpreter.machine import Engine


@frozen
class Origin:
    world: str  # a path, or a shipped world's name
    settings: tuple[tuple[str, str], ...] = ()
    picture: Path | None = None
    level: int | None = None
    fen: str | None = None
    starts: tuple[str, ...] = ()
    heuristics: Path | None = None

    def load(
        self, engine: Engine = "native", pgn: Path | None = None, read: Source | None = None
    ) -> Position:
        """`read` is the picture's file, if that has been read already."""
        return load(
            Path(self.world) if "\n" in self.world else self.world,
            set=dict(self.settings),
            picture=read or self.picture,
            level=self.level,
            fen=self.fen,
            pgn=pgn,
            start=self.starts,
            heuristics=self.heuristics,
            engine=engine,
        )
