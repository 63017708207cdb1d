"""Conditions on a world that is only partly known.

Each is *necessary*: it holds wherever what it stands for does, and perhaps elsewhere. So `True`
can stand for anything that is not understood, and there is no negation.
"""

from collections.abc import Callable, Iterable
from typing import Any, NamedTuple, TypeAlias

from attrs import frozen

from solworld.dsl.limits import MAX_ANALYSIS_WORK

NO_MEMBER = -1


class Place(NamedTuple):
    """One stored value. A set is a truth for each possible member."""

    state: int
    subject: int
    member: int = NO_MEMBER


@frozen(eq=False)
class Has:
    place: Place
    values: frozenset[Any]


@frozen(eq=False)
class Every:
    parts: tuple["Condition", ...]


@frozen(eq=False)
class Some:
    parts: tuple["Condition", ...]


Condition: TypeAlias = bool | Has | Every | Some


class TooMuchWork(Exception):  # noqa: N818
    pass


class Meter:
    def __init__(self) -> None:
        self._left = MAX_ANALYSIS_WORK

    def spend(self, steps: int) -> None:
        self._left -= steps
        if self._left < 0:
            raise TooMuchWork


def every(parts: Iterable[Condition]) -> Condition:
    kept = []
    for part in parts:
        if part is False:
            return False
        if part is not True:
            kept.append(part)
    return Every(tuple(kept)) if len(kept) > 1 else kept[0] if kept else True


def some(parts: Iterable[Condition]) -> Condition:
    kept: list[Condition] = []
    values: dict[Place, set[Any]] = {}
    for part in parts:
        if part is True:
            return True
        if isinstance(part, Has):
            values.setdefault(part.place, set()).update(part.values)
        elif part is not False:
            kept.append(part)
    kept += [Has(place, frozenset(allowed)) for place, allowed in values.items()]
    return Some(tuple(kept)) if len(kept) > 1 else kept[0] if kept else False


def places_in(*conditions: Condition) -> set[Place]:
    places, seen, pending = set(), set(), list(conditions)
    while pending:
        if isinstance(condition := pending.pop(), Has):
            places.add(condition.place)
        elif not isinstance(condition, bool) and condition not in seen:
            seen.add(condition)
            pending += condition.parts
    return places


class Knowledge:
    """The values that each place may have: those in `narrowed`, else those that `usual` gives."""

    def __init__(
        self,
        usual: Callable[[Place], frozenset[Any]],
        meter: Meter,
        narrowed: dict[Place, frozenset[Any]] | None = None,
    ) -> None:
        self._usual = usual
        self.meter = meter
        self.narrowed = narrowed or {}

    def __getitem__(self, place: Place) -> frozenset[Any]:
        return self.narrowed[place] if place in self.narrowed else self._usual(place)

    def given(self, place: Place, values: Iterable[Any]) -> "Knowledge":
        return Knowledge(self._usual, self.meter, self.narrowed | {place: frozenset(values)})

    def allows(self, condition: Condition) -> bool:
        return self.rest_of(condition) is not False

    def rest_of(self, condition: Condition) -> Condition:
        """What is left of a condition once what is known has been put in."""
        done: dict[Condition, Condition] = {}

        def rest(part: Condition) -> Condition:
            if isinstance(part, bool):
                return part
            if isinstance(part, Has):
                known = self[part.place]
                return not known.isdisjoint(part.values) and (known <= part.values or part)
            if part not in done:
                self.meter.spend(len(part.parts))
                done[part] = (every if isinstance(part, Every) else some)(map(rest, part.parts))
            return done[part]

        return rest(condition)

    def assuming(self, condition: Condition) -> tuple["Knowledge", Condition] | None:
        """What follows for single places, and the rest of the condition. None if it cannot hold."""
        known = Knowledge(self._usual, self.meter, dict(self.narrowed))
        while (condition := known.rest_of(condition)) is not False:
            if not (required := _required(condition)):
                return known, condition
            for part in required:
                known.narrowed[part.place] = known[part.place] & part.values
                if not known[part.place]:
                    return None
        return None


def _required(condition: Condition) -> list[Has]:
    found, seen, pending = [], set(), [condition]
    while pending:
        if isinstance(part := pending.pop(), Has):
            found.append(part)
        elif isinstance(part, Every) and part not in seen:
            seen.add(part)
            pending += part.parts
    return found
