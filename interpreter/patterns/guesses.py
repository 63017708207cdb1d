"""Values in a world that is only partly known: each that is possible, with its condition."""

from collections.abc import Callable, Iterable, Sequence
from itertools import product
from math import prod
from typing import Any, TypeAlias

from attrs import frozen

from solworld.dsl.limits import MAX_TRACKED_VALUES
from solworld.interpreter.patterns.conditions import Condition, Meter, Place, every, some

_MOST_COMBINATIONS = 1 << 16


class Unknown(Exception):  # noqa: N818
    """A value has too many possibilities to list."""


@frozen(eq=False)
class Guess:
    """An object, a number or a truth. The condition of the real value always holds."""

    cases: dict[Any, Condition]
    origin: Place | None = None  # it is exactly what this place held before the move
    hinge: "Guess | None" = None  # it might have an origin, were this one settled

    def when(self, value: object) -> Condition:
        return self.cases.get(value, False)

    def is_surely(self, value: object) -> bool:
        return len(self.cases) == 1 and value in self.cases


# A set: whether each object is a member. Those that are not listed are not.
Members: TypeAlias = dict[int, Guess]
# Numbers, or a set's members in order: each value, and whether it is there.
Run: TypeAlias = list[tuple[Guess, Guess]]


def certain(value: object) -> Guess:
    return Guess({value: True})


YES, NO, MAYBE = certain(True), certain(False), Guess({True: True, False: True})


def gathered(pairs: Iterable[tuple[Any, Condition]], hinge: Guess | None = None) -> Guess:
    ways: dict[Any, list[Condition]] = {}
    for value, condition in pairs:
        if condition is not False:
            ways.setdefault(value, []).append(condition)
    if len(ways) > MAX_TRACKED_VALUES:
        raise Unknown
    if len(ways) == 1:
        return certain(*ways)
    return Guess({value: some(conditions) for value, conditions in ways.items()}, None, hinge)


def truth(holds: Condition, fails: Condition) -> Guess:
    return NO if holds is False else YES if fails is False else Guess({True: holds, False: fails})


def negation(guess: Guess) -> Guess:
    return truth(guess.when(False), guess.when(True))


def _joined(guesses: Iterable[Guess], decisive: bool) -> Guess:
    open_ones = []
    for guess in guesses:
        if guess.is_surely(decisive):
            return YES if decisive else NO
        if not guess.is_surely(not decisive):
            open_ones.append(guess)
    if len(open_ones) == 1:
        return open_ones[0]  # with its origin
    one_does = some(guess.when(decisive) for guess in open_ones)
    none_does = every(guess.when(not decisive) for guess in open_ones)
    return truth(one_does, none_does) if decisive else truth(none_does, one_does)


def all_hold(guesses: Iterable[Guess]) -> Guess:
    return _joined(guesses, False)


def any_holds(guesses: Iterable[Guess]) -> Guess:
    return _joined(guesses, True)


def combinations(guesses: Sequence[Guess], meter: Meter) -> list[tuple[list[Any], Condition]]:
    if (count := prod(len(guess.cases) for guess in guesses)) > _MOST_COMBINATIONS:
        raise Unknown
    meter.spend(count)
    return [
        ([value for value, _ in pairs], every(condition for _, condition in pairs))
        for pairs in product(*(guess.cases.items() for guess in guesses))
    ]


def mapped(function: Callable[..., Any], guesses: Sequence[Guess], meter: Meter) -> Guess:
    return gathered((function(*values), way) for values, way in combinations(guesses, meter))


def one_of(options: Sequence[tuple[Condition, Any]], meter: Meter, hinge: Guess | None) -> Any:
    """The value, of any type, that goes with whichever of these conditions is the real one."""
    values = [value for _, value in options]
    if len(values) == 1:
        return values[0]
    if not values or isinstance(values[0], list):
        raise Unknown
    if isinstance(values[0], dict):
        members = sorted({member for value in values for member in value})
        return {
            member: one_of([(way, value.get(member, NO)) for way, value in options], meter, hinge)
            for member in members
        }
    if all(value is values[0] for value in values):
        return values[0]
    meter.spend(sum(len(value.cases) for value in values))
    pairs = (
        (case, every((way, condition)))
        for way, value in options
        for case, condition in value.cases.items()
    )
    return gathered(pairs, hinge)


def lifted(value: Any) -> Any:
    """A value of the reference interpreter's, which is known."""
    if isinstance(value, frozenset):
        return dict.fromkeys(value, YES)
    if isinstance(value, tuple | range):
        if len(value[: MAX_TRACKED_VALUES + 1]) > MAX_TRACKED_VALUES:
            raise Unknown
        return [(certain(number), YES) for number in value]
    return certain(value)


def run_of(source: Members | Run) -> Run:
    if isinstance(source, list):
        return source
    return [(certain(member), source[member]) for member in sorted(source)]


def present(pairs: Iterable[tuple[int, Guess]]) -> Members:
    return {member: guess for member, guess in pairs if True in guess.cases}


def union(sets: Iterable[Members]) -> Members:
    ways: dict[int, list[Guess]] = {}
    for members in sets:
        for member, guess in members.items():
            ways.setdefault(member, []).append(guess)
    return {member: any_holds(guesses) for member, guesses in ways.items()}


def intersection(left: Members, right: Members) -> Members:
    fewer, more = sorted((left, right), key=len)
    return present((at, all_hold((guess, more[at]))) for at, guess in fewer.items() if at in more)


def difference(left: Members, right: Members) -> Members:
    return present(
        (at, all_hold((guess, negation(right[at]))) if at in right else guess)
        for at, guess in left.items()
    )


def single(item: Guess) -> Members:
    """An object as a set."""
    if len(item.cases) == 1:
        return {value: YES for value in item.cases if value is not None}
    return {
        value: truth(way, some(other for case, other in item.cases.items() if case != value))
        for value, way in item.cases.items()
        if value is not None
    }
