"""Loads a world: the way in to this package."""

import threading
from collections.abc import Callable, Mapping, Sequence
from functools import cache as once
from pathlib import Path
from types import MappingProxyType
from typing import TYPE_CHECKING

from attrs import evolve, field, frozen

from solworld.dsl.decoding import read_source, tidied
from solworld.dsl.finding import find_world, shipped_worlds
from solworld.dsl.model.effects import Effect
from solworld.dsl.model.expressions import Define, Expr, Fact, StateVariable
from solworld.dsl.model.world import World
from solworld.dsl.pictures import PictureRows
from solworld.dsl.recipe import Loaded, Texts
from solworld.dsl.remembering import Cache, is_worth_keeping, recall, remember
from solworld.dsl.source import Source

if TYPE_CHECKING:
    from solworld.dsl.checker.scope import Scope

__all__ = ["Checked", "PictureRows", "Recipe", "find_world", "load_world", "shipped_worlds"]


class Recipe(Texts):
    """A checked world's recipe pickles, and loads again with no disk."""

    def load(self, cache: Cache | None = None) -> "Checked":
        """Raises `InputError` with every error found."""
        recipe = self.tidied()
        cache = cache if is_worth_keeping(recipe) else None
        if cache and (recalled := recall(cache, recipe)):
            return recipe._checked(*recalled)
        from solworld.dsl.checking import check_world

        loaded, scope = check_world(recipe)
        if cache:
            remember(cache, recipe, loaded, scope)
        return recipe._checked(loaded, lambda: scope)

    def _checked(self, loaded: Loaded, scope: Callable[[], "Scope"]) -> "Checked":
        recipe = evolve(self, inclusions=loaded.inclusions)
        return Checked(loaded.world, loaded.sources, recipe, once(scope))


@frozen(eq=False)
class Checked:
    """A checked world, against which further expressions and effects can be checked."""

    world: World
    sources: tuple[Source, ...]  # the world's files in their order, then any of heuristics
    recipe: Recipe
    _scope: Callable[[], "Scope"] = field(repr=False)
    _lock: threading.Lock = field(factory=threading.Lock, repr=False)

    def expression(self, source: Source) -> Expr:
        from solworld.dsl.checking import check_question

        with self._lock:
            return check_question(self._scope(), tidied(source))

    def effects(self, source: Source) -> Effect:
        from solworld.dsl.checking import check_effects

        with self._lock:
            return check_effects(self._scope(), tidied(source))

    def properties(self) -> list[StateVariable | Define | Fact]:
        """`turn`, `time`, and the world's own states, facts, defines and goals."""
        with self._lock:
            entries = self._scope().properties.entries()
            return [entry.checked.get(self.world.span).target for entry in entries]

    def __reduce__(self) -> tuple[Callable[[Recipe], "Checked"], tuple[Recipe]]:
        return Recipe.load, (self.recipe,)


def load_world(
    source: Source | Path,
    *,
    settings: Mapping[str, str] = MappingProxyType({}),
    picture: Source | PictureRows | None = None,
    starts: Sequence[Source] = (),
    heuristics: Source | Path | None = None,
    cache: Cache | None = None,
) -> Checked:
    """Raises `InputError` with every error found.

    The files that a `Source` includes are looked for beside its name, taken as a path. With a
    `cache`, a world whose files have not changed is not parsed or checked again.
    """
    return Recipe(
        read_source(source) if isinstance(source, Path) else source,
        tuple(settings.items()),
        picture,
        tuple(starts),
        read_source(heuristics) if isinstance(heuristics, Path) else heuristics,
    ).load(cache)
