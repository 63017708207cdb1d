"""Cuts a world's code into units that are compiled and cached apart, without parsing it.

Each public function is a unit, with the helpers that only it needs. A unit has its own copy of a
short function that it calls, and links to a long one.
"""

import hashlib
import re
from collections.abc import Iterable, Mapping
from functools import cache, cached_property, lru_cache

# A function is copied if it and all that it calls have this few lines.
_MOST_LINES_IN_A_UNIT = 100
_MOST_LINES_IN_A_SEARCH = 250
# Where making a move is long, a call to these costs little, and an edit to them spares the search.
_HEURISTIC = ("score", "utility")

_FUNCTION = re.compile(r"^((?:@\w+\n)*def (\w+)\(.*\n(?:\n*[ )].*\n)*)", re.MULTILINE)
_CALL_BACKWARDS = re.compile(r"\((\w+)")  # a pattern that starts with a sign is found quickest
_CONSTANT = re.compile(r"[A-Z][A-Z_0-9]+")


class Excerpt:
    """Some of a world's functions, by name."""

    def __init__(self, copied: Mapping[str, str], linked: Mapping[str, str], preamble: str) -> None:
        self.copied = copied  # their texts
        self.linked = linked  # their heads
        self.preamble = preamble  # what the source has besides functions
        text = "\0".join([preamble, *copied.values(), "", *linked.values()])
        self._digest = hashlib.sha256(text.encode()).hexdigest()
        self._read = set(_CONSTANT.findall(text))

    def digest(self, constants: Mapping[str, int | bool], also_read: Iterable[str] = ()) -> str:
        read = sorted(self._read.union(also_read))
        return f"{self._digest} {[(name, constants[name]) for name in read if name in constants]}"


class Outline:
    def __init__(self, source: str) -> None:
        pieces = _FUNCTION.split(source + "\n")
        self.texts = dict(zip(pieces[2::3], pieces[1::3], strict=True))
        self._preamble = "\n".join(filter(None, map(str.strip, pieces[::3])))
        self._calls = {name: self._find_calls(name) for name in self.texts}
        self._sizes: dict[str, int] = {}
        self.unit = cache(self._unit)

    @cached_property
    def public(self) -> list[str]:
        return [name for name in self.texts if not name.startswith("_")]

    def whole(self) -> Excerpt:
        return Excerpt(self.texts, {}, self._preamble)

    def for_search(self, names: Iterable[str], copies: bool) -> Excerpt:
        """What a search that names these has of the world."""
        named = [name for name in sorted(names) if name in self.texts]
        short = [name for name in named if copies and self._is_copied_by_a_search(name)]
        copied = self._reached(short)
        return self._excerpt(copied, [name for name in named if name not in copied])

    def owner(self, name: str) -> str:
        """The unit that offers a function."""
        return self._owners.get(name, name)

    def _unit(self, root: str) -> tuple[list[str], Excerpt]:
        """The functions that it offers, and all that it holds."""
        wanted = {name for _, linked in self._units.values() for name in linked}
        copied, linked = self._units[root]
        offered = [name for name in copied if name in wanted and self.owner(name) == root]
        return [*dict.fromkeys([root, *offered])], self._excerpt(copied, linked)

    @cached_property
    def _owners(self) -> dict[str, str]:
        """Callees choose before their callers, so that no two units need each other."""

        def rank(root: str) -> tuple[int, bool]:
            return sum(name[0] != "_" for name in self._reached([root])), root != "make"

        owners: dict[str, str] = {}
        for root in sorted(self.public, key=rank):
            owners[root] = root
            for name in self._reached([root]):
                owners.setdefault(name, root)
        return owners

    @cached_property
    def _units(self) -> dict[str, tuple[list[str], list[str]]]:
        return {root: self._gather(root) for root in self.public}

    def _gather(self, root: str) -> tuple[list[str], list[str]]:
        copied, linked, seen = [root], list[str](), {root}
        for caller in copied:
            for name in self._calls[caller]:
                if name not in seen:
                    seen.add(name)
                    is_short = self._size(name) <= _MOST_LINES_IN_A_UNIT
                    is_own = self._owners[name] == root or self.texts[name].startswith("@inline")
                    (copied if is_short or is_own else linked).append(name)
        return copied, linked

    def _is_copied_by_a_search(self, name: str) -> bool:
        deciders = [name, "make"] if name in _HEURISTIC and "make" in self.texts else [name]
        return all(self._size(each) <= _MOST_LINES_IN_A_SEARCH for each in deciders)

    def _size(self, name: str) -> int:
        if name not in self._sizes:
            self._sizes[name] = sum(self.texts[it].count("\n") - 1 for it in self._reached([name]))
        return self._sizes[name]

    def _reached(self, roots: Iterable[str]) -> list[str]:
        reached = list(roots)
        seen = set(reached)
        for caller in reached:
            found = [name for name in self._calls[caller] if name not in seen]
            seen.update(found)
            reached += found
        return reached

    def _find_calls(self, name: str) -> list[str]:
        called = {word[::-1] for word in set(_CALL_BACKWARDS.findall(self.texts[name][::-1]))}
        return sorted(each for each in called if each in self.texts and each != name)

    def _excerpt(self, copied: Iterable[str], linked: Iterable[str]) -> Excerpt:
        heads = {name: self.texts[name].partition(":\n")[0] + ": pass" for name in linked}
        return Excerpt({name: self.texts[name] for name in copied}, heads, self._preamble)


outline_of = lru_cache(maxsize=16)(Outline)
