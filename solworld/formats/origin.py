"""Where a starting position comes from, as the command line or a record says it."""

from pathlib import Path

from attrs import evolve, frozen

from solworld.core.position import Position, inside
from solworld.core.scrambling import scramble_moves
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
    scramble: str | None = None  # moves, or how many random ones to draw from the seed
    seed: int | None = None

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
            scramble=self.scramble,
            seed=self.seed,
            heuristics=self.heuristics,
            engine=engine,
        )

    def with_scramble_spelled(self, engine: Engine) -> "Origin":
        """A record keeps the moves, since another release may draw others from the same seed."""
        if self.scramble is None:
            return self
        start = inside(evolve(self, scramble=None).load(engine))
        moves = scramble_moves(start, self.scramble, self.seed)
        return evolve(self, scramble=moves or None, seed=None)
