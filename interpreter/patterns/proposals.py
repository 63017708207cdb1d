"""What a `tracks` sentence could name in a puzzle, as text."""

import math
from collections.abc import Callable, Iterator, Sequence
from typing import Any

from solworld.dsl.diagnostics import InputError
from solworld.dsl.limits import MAX_TABLES
from solworld.dsl.model.expressions import StateVariable
from solworld.dsl.model.tracking import Track, Way
from solworld.dsl.model.types import ObjectOf, Scalar, SetOf
from solworld.interpreter.patterns.conditions import Place
from solworld.interpreter.patterns.pieces import Piece, Pieces, spelled
from solworld.interpreter.patterns.puzzle import Puzzle

_MOST_OF_ANY = 3


def proposals(puzzle: Puzzle, most_entries: int) -> list[str]:
    """Each has tables of at most about that size."""
    written = sorted({place.state for place in puzzle.written})
    states = [puzzle.world.states[index] for index in written]
    singles = [state for state in states if _is_single(state)]
    single_names = " and ".join(_name(puzzle, state) for state in singles)
    single_entries = math.prod(len(puzzle.known[Place(state.index, 0)]) for state in singles)
    helped = [("", most_entries)]
    found = []
    if singles and single_entries <= most_entries:
        found.append(single_names)
        helped.append((f" with {single_names}", most_entries // single_entries))
    elif singles:
        found.append(", ".join(_name(puzzle, state) for state in singles[:MAX_TABLES]))
    for state in (state for state in states if state not in singles):
        for helpers, room in helped:
            found += [tables + helpers for tables in _for_state(puzzle, state, room)]
    return list(dict.fromkeys(found))


def _is_single(state: StateVariable) -> bool:
    return not isinstance(state.type, SetOf) and (state.subject is None or state.subject.size == 1)


def _name(puzzle: Puzzle, state: StateVariable) -> str:
    is_shared = sum(other.name == state.name for other in puzzle.world.states) > 1
    return f"{state.subject.name} {state.name}" if is_shared and state.subject else state.name


def _for_state(puzzle: Puzzle, state: StateVariable, room: int) -> Iterator[str]:
    name = _name(puzzle, state)
    places = sorted(place for place in puzzle.written if place.state == state.index)
    if isinstance(state.type, SetOf) or state.type is Scalar.TRUTH:
        counts = range(1, min(_MOST_OF_ANY, len(places)) + 1)
        yield from (f"any {n} of {name}" for n in counts if math.comb(len(places), n) <= room)
    if isinstance(state.type, SetOf) or state.subject is None:
        return
    movable = _movable_values(puzzle, state, places)

    def value_entries(values: Sequence[Any]) -> int:
        entries, left = 1, len(places)
        for copies in (movable[value].at_start for value in values):
            entries, left = entries * math.comb(left, copies), left - copies
        return entries

    def object_entries(chosen: Sequence[Place]) -> int:
        return math.prod(len(puzzle.known[place]) for place in chosen)

    for runs in _partitions(list(movable), value_entries, room):
        yield ", ".join(f"{name} in {_values(state, run)}" for run in runs)
    objects = state.subject.objects
    for runs in _partitions(places, object_entries, room):
        yield ", ".join(f"{name} of {_braces([objects[p.subject] for p in run])}" for run in runs)


def _movable_values(puzzle: Puzzle, state: StateVariable, places: list[Place]) -> dict[Any, Piece]:
    """Those that the rules carry from place to place, and never make."""
    held = map(puzzle.setting.at_start, places)
    values = sorted({value for value in held if value is not None and value is not False})
    pieces = Pieces(puzzle, [Track(state, Way.VALUES, tuple(values), 0, state.span)])
    movable = {}
    for value in values:
        try:
            [movable[value]] = pieces.of(Track(state, Way.VALUES, (value,), 0, state.span))
        except InputError:
            continue
    return movable


def _partitions(
    items: list[Any], entries: Callable[[Sequence[Any]], int], room: int
) -> Iterator[list[list[Any]]]:
    """Into runs that are as long as will fit: from the first, from the last, and both at once."""
    both: list[list[Any]] = []
    for order in (items, items[::-1]):
        runs: list[list[Any]] = []
        for item in (item for item in order if entries([item]) <= room):
            if runs and entries([*runs[-1], item]) <= room:
                runs[-1].append(item)
            else:
                runs.append([item])
        if runs := sorted(map(sorted, runs))[:MAX_TABLES]:
            both += [run for run in runs if run not in both]
            yield runs
    if 0 < len(both) <= MAX_TABLES:
        yield both


def _values(state: StateVariable, values: Sequence[Any]) -> str:
    if state.type is Scalar.TRUTH:
        return spelled(state, values[0])
    if not isinstance(state.type, ObjectOf) and 1 < values[-1] - values[0] == len(values) - 1:
        return f"{values[0]} to {values[-1]}"
    return _braces([spelled(state, value) for value in values])


def _braces(names: Sequence[str]) -> str:
    return "{" + ", ".join(names) + "}"
