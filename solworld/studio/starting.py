"""Where the studio's play starts, as the command line said it and as another command can."""

import os
from collections.abc import Callable, Iterator
from pathlib import Path

from attrs import define, evolve, field

from solworld.core.node import Node
from solworld.core.position import Position, inside
from solworld.dsl.decoding import read_source
from solworld.dsl.finding import find_world, shipped_worlds
from solworld.formats.levels import level_file
from solworld.formats.loading import holds_chess
from solworld.formats.origin import Origin
from solworld.interpreter.machine import Engine
from solworld.studio.stage import Stage


@define
class Start:
    origin: Origin
    engine: Engine = "native"
    pgn: Path | None = None
    make_moves: Callable[[Position], Position] | None = None  # those of `--moves`
    _opening: tuple[str, ...] | None = field(default=None, init=False)

    def __attrs_post_init__(self) -> None:
        self._prefer_own_file()

    def load(self) -> Stage:
        """`--moves` are read once, so a later edit that rules one out is no error."""
        self._prefer_own_file()
        position = self.origin.load(self.engine, self.pgn)
        if self.make_moves is None:
            return Stage(inside(position), self._opening, self._titles())
        opened = self.make_moves(position)
        self._opening = opened.history if opened.history != position.history else None
        self.make_moves = None
        return Stage(inside(position), self._opening, self._titles())

    def choose(self, level: int) -> None:
        self.origin, self._opening = evolve(self.origin, level=level), None

    @property
    def path(self) -> Path:
        return find_world(self.origin.world)

    @property
    def files(self) -> list[str]:
        """Those that were named, and the one that would take a shipped world's place."""
        origin = self.origin
        named = [self._own_file, origin.world, origin.picture, origin.heuristics, self.pgn]
        return [os.fspath(file) for file in named if file]

    @property
    def _own_file(self) -> str | None:
        name = self.origin.world.removesuffix(".sol")
        return os.path.join(os.curdir, f"{name}.sol") if name in shipped_worlds() else None

    def _prefer_own_file(self) -> None:
        """Once there is one, it is named by its path, so that no shipped world stands in for it."""
        if self._own_file and os.path.isfile(self._own_file):
            self.origin = evolve(self.origin, world=self._own_file)

    def _titles(self) -> list[str | None]:
        source = self.origin.picture and read_source(self.origin.picture)
        return level_file(source).titles() if source and not holds_chess(source) else []

    def words(self, stage: Stage, node: Node, heuristics: str | None) -> Iterator[str]:
        """The arguments that lead another command to `node`. `heuristics` replaces the flag's."""
        origin = self.origin
        given: dict[str, object] = {"picture": origin.picture, "fen": origin.fen, "pgn": self.pgn}
        given["level"] = origin.level
        if stage.file_made_moves:  # which play may have taken back
            from solworld.formats.chess.boards import fen_of

            given = {"fen": fen_of(node.lineage()[0])}
        given |= {
            "moves": ", ".join(node.line) or None,
            "heuristics": heuristics or origin.heuristics,
            "engine": None if self.engine == "native" else self.engine,
        }
        yield origin.world
        for name, value in origin.settings:
            yield from flag("set", f"{name}={value}")
        for effects in () if stage.file_made_moves else origin.starts:
            yield from flag("start", effects)
        yield from flag("scramble", origin.with_scramble_spelled(self.engine).scramble)
        for name, each in given.items():
            yield from flag(name, each)


def flag(name: str, value: object) -> list[str]:
    """No words for None."""
    name, text = "--" + name.replace("_", "-"), str(value)
    return [] if value is None else [f"{name}={text}"] if text.startswith("-") else [name, text]
