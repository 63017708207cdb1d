"""The pieces of SOL that learnt sentences are made of."""

import re
from collections.abc import Iterable

from attrs import frozen


@frozen
class Need:
    """A define or fact that a phrase reads. The world's own have no `sentence` to write."""

    name: str
    sentence: str
    cost: float  # an estimate, in nanoseconds for each player


@frozen
class Phrase:
    """A chain that gives a number, or a set of `kind`: `discs size`, or `empty`."""

    chain: str
    name: str  # for naming what is made from it
    is_own: bool  # a property of a player, and not of the world
    needs: tuple[Need, ...]  # each after those that it reads
    kind: str | None = None
    is_single: bool = False  # one object
    parent: "Phrase | None" = None  # the set that it was made from

    def of(self, subject: str) -> str:
        return f"{subject} {self.chain}" if self.is_own else self.chain

    @property
    def own(self) -> str:
        return self.of("its")

    @property
    def rival(self) -> str:
        return self.of("its opponent")

    @property
    def generation(self) -> int:
        return self.parent.generation + 1 if self.parent else 0

    @property
    def size(self) -> "Phrase":
        return Phrase(
            f"{self.chain} size", f"{self.name}-size", self.is_own, self.needs, parent=self
        )


def merged(groups: Iterable[Iterable[Need]]) -> tuple[Need, ...]:
    return tuple(dict.fromkeys(need for group in groups for need in group))


class Namer:
    """Gives each definition one name, which hides nothing of the world's."""

    def __init__(self, taken: Iterable[str]) -> None:
        self._taken = set(taken)
        self._names: dict[str, str] = {}

    def fresh(self, stem: str, meaning: str | None = None) -> str:
        """The same again for the same `meaning`."""
        meaning = meaning or stem
        if meaning not in self._names:
            name, number = stem, 1
            while name in self._taken:
                number += 1
                name = f"{stem}{number}"
            self._taken.add(name)
            self._names[meaning] = name
        return self._names[meaning]

    def reserve(self, names: Iterable[str]) -> None:
        self._taken.update(names)

    def define(
        self,
        stem: str,
        body: str,
        cost: float,
        parts: Iterable[Iterable[Need]],
        kind: str | None = None,
        parent: Phrase | None = None,
    ) -> Phrase:
        """A property of a player, if `body` speaks of one."""
        words = re.findall(r"[\w-]+", body)
        is_own, name = "it" in words or "its" in words, self.fresh(stem, body)
        need = Need(name, f"define {'Player ' * is_own}{name} is {body}.", cost)
        return Phrase(name, name, is_own, merged([*parts, [need]]), kind, parent=parent)
