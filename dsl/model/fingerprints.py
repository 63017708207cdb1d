"""Digests of what parts of a checked world mean, whatever their places and their weights."""

import hashlib
from collections.abc import Callable, Mapping, Sequence
from enum import Enum
from functools import cache
from operator import attrgetter
from typing import Any

import attrs

from solworld.dsl.model.world import Heuristic
from solworld.dsl.source import Span

_PLAIN = frozenset({int, float, bool, str, bytes, range, type(None)})


class Fingerprinter:
    """Digests values that may share objects with those that it digested before."""

    def __init__(self, earlier: "Fingerprinter | None" = None) -> None:
        # What is compared by identity, and each place, counts only by when it was first met.
        self._met: dict[object, int] = dict(earlier._met) if earlier else {}

    def __call__(self, *values: object) -> str:
        met = self._met
        tokens: list[object] = []
        waiting: list[Any] = list(values)  # a stack, as clauses nest deeper than Python's own
        while waiting:
            value = waiting.pop()
            kind: type = type(value)
            if kind in _PLAIN:
                tokens.append(value)
            elif kind is Span:
                tokens.append(met.setdefault((value.source, value.start, value.end), len(met)))
            elif kind is tuple or kind is list:
                tokens.append([len(value)])
                waiting += value
            elif kind is frozenset or kind is set:
                tokens.append([sorted([met.get(member, member) for member in value])])
            elif (reading := _reading(kind)) is not None:
                name, read, has_identity = reading
                if has_identity and (number := met.get(value)) is not None:
                    tokens.append((number,))
                    continue
                if has_identity:
                    met[value] = len(met)
                tokens.append(name)
                waiting += read(value)
            elif isinstance(value, Mapping):
                waiting.append(tuple(value.items()))
            elif isinstance(value, Enum):
                tokens.append(value)
            else:  # what was left out of a key would bring back the code of another world
                assert isinstance(value, Sequence), f"a {kind.__name__} has no fingerprint"
                waiting.append(tuple(value))
        return hashlib.sha256(ascii(tokens).encode()).hexdigest()


@cache
def _reading(kind: type) -> tuple[bytes, Callable[[Any], tuple[object, ...]], bool] | None:
    if not attrs.has(kind):
        return None
    names = [field.name for field in attrs.fields(kind)]
    if kind is Heuristic:
        names.remove("weight")
    read = attrgetter(*names) if len(names) > 1 else lambda it: attrs.astuple(it, recurse=False)
    return kind.__name__.encode(), read, kind.__eq__ is object.__eq__
