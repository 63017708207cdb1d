"""Loads a world: the way in to this package."""

import hashlib
import threading
from collections.abc import Callable, Iterator, Mapping, Sequence
from contextlib import contextmanager
from pathlib import Path
from types import MappingProxyType

from attrs import evolve, field, frozen

from solworld.dsl.checker.scope import Scope
from solworld.dsl.checker.world import Inputs, WorldChecker, check_start, sentences_of
from solworld.dsl.decoding import read_source, tidied, tidy
from solworld.dsl.hints import fail
from solworld.dsl.includes import Gatherer, Inclusion, find_world, shipped_worlds
from solworld.dsl.model.effects import Effect
from solworld.dsl.model.expressions import Expr
from solworld.dsl.model.world import World
from solworld.dsl.pictures import PictureRows
from solworld.dsl.source import Source, Span
from solworld.dsl.syntax import nodes
from solworld.dsl.syntax.parser import parse_effects, parse_expression

__all__ = ["Checked", "PictureRows", "Recipe", "find_world", "load_world", "shipped_worlds"]


@frozen
class Recipe:
    """Every text that a world is made from. It pickles, and loads again with no disk."""

    source: Source
    settings: tuple[tuple[str, str], ...] = ()
    picture: Source | PictureRows | None = None
    starts: tuple[Source, ...] = ()
    heuristics: Source | None = None
    inclusions: tuple[Inclusion, ...] = ()

    def load(self) -> "Checked":
        """Raises `InputError` with every error found."""
        recipe = self._tidied()
        gatherer = Gatherer(recipe.inclusions)
        inputs = Inputs(
            files=gatherer.gather(recipe.source),
            heuristics=gatherer.gather(recipe.heuristics) if recipe.heuristics else (),
            settings=dict(recipe.settings),
            picture=recipe.picture,
            starts=recipe.starts,
        )
        with _stack_guard(recipe.source):
            checker = WorldChecker(inputs)
            world = checker.check()
        return Checked(
            evolve(world, digest=_digest(inputs, world)),
            tuple(file.source for file in [*inputs.files, *inputs.heuristics]),
            evolve(recipe, inclusions=gatherer.inclusions),
            checker.scope,
        )

    def _tidied(self) -> "Recipe":
        return evolve(
            self,
            source=tidied(self.source),
            settings=tuple((tidy(name).strip(), tidy(text)) for name, text in self.settings),
            picture=tidied(self.picture) if isinstance(self.picture, Source) else self.picture,
            starts=tuple(map(tidied, self.starts)),
            heuristics=self.heuristics and tidied(self.heuristics),
        )


@frozen(eq=False)
class Checked:
    """A checked world, against which further expressions and effects can be checked."""

    world: World
    sources: tuple[Source, ...]  # the world's files in their order, then any of heuristics
    recipe: Recipe
    _scope: Scope = field(repr=False)
    _lock: threading.Lock = field(factory=threading.Lock, repr=False)

    def expression(self, source: Source) -> Expr:
        with self._lock, _stack_guard(source):
            expr = self._scope.value(parse_expression(tidied(source)))
            self._scope.context.analyser.admit(expr, may_repeat=True, compiled=False)
            return expr

    def effects(self, source: Source) -> Effect:
        with self._lock, _stack_guard(source):
            return check_start(self._scope, parse_effects(tidied(source)))

    def __reduce__(self) -> tuple[Callable[[Recipe], "Checked"], tuple[Recipe]]:
        return Recipe.load, (self.recipe,)


def load_world(
    source: Source | Path,
    *,
    settings: Mapping[str, str] = MappingProxyType({}),
    picture: Source | PictureRows | None = None,
    starts: Sequence[Source] = (),
    heuristics: Source | Path | None = None,
) -> Checked:
    """Raises `InputError` with every error found.

    The files that a `Source` includes are looked for beside its name, taken as a path.
    """
    return Recipe(
        read_source(source) if isinstance(source, Path) else source,
        tuple(settings.items()),
        picture,
        tuple(starts),
        read_source(heuristics) if isinstance(heuristics, Path) else heuristics,
    ).load()


@contextmanager
def _stack_guard(source: Source) -> Iterator[None]:
    """The depth limit fits Python's stack, unless the caller has already used much of it."""
    try:
        yield
    except RecursionError:
        message = "this is nested deeper than the limit of Python's stack"
        fail(message, Span(source, 0, 0), "flatten its deepest expression or series of defines")


def _digest(inputs: Inputs, world: World) -> str:
    """Weights are data to a compiled world, so tuning them must leave this as it is."""
    parts: list[object] = [len(inputs.files), sorted(inputs.settings.items())]
    parts.append(world.grid and (world.grid.columns, world.grid.rows))
    for file in [*inputs.files, *inputs.heuristics]:
        pieces, start = [], 0
        for heuristic in sentences_of([file], nodes.Heuristic):
            pieces.append(file.source.text[start : heuristic.weight.span.start])
            start = heuristic.weight.span.end
        parts.append([*pieces, file.source.text[start:]])
    return hashlib.sha256(repr(parts).encode()).hexdigest()
