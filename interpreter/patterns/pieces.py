"""What each case of the rules does to one tracked piece, whatever else the world holds."""

from collections.abc import Iterable
from typing import Any, NoReturn

from attrs import Factory, define

from solworld.dsl.hints import fail, quoted
from solworld.dsl.model.expressions import StateVariable
from solworld.dsl.model.tracking import Track, Way
from solworld.dsl.model.types import ObjectOf, SetOf
from solworld.interpreter.patterns.cases import Case, possible
from solworld.interpreter.patterns.conditions import Place, places_in
from solworld.interpreter.patterns.guesses import Guess
from solworld.interpreter.patterns.puzzle import Puzzle

Atom = tuple[Place, Any]  # that this place has this value


@define
class Step:
    """Where one case may take a piece. At a position that is not listed, it stays."""

    onward: dict[int, list[int]] = Factory(dict)  # nowhere: with the piece there, it cannot apply
    lost: list[int] = Factory(list)  # positions from which the piece may vanish
    movers: list[Atom] = Factory(list)  # it moves the piece only where one of these holds


@define(eq=False)
class Piece:
    """A value that moves between places, or a place that moves between values.

    Of a value there may be several copies, which are alike.
    """

    state: StateVariable
    positions: list[Atom]  # what holds with the piece at each
    steps: list[Step]  # one for each of the puzzle's cases
    is_value: bool
    at_start: int = 1  # its copies
    source: tuple[Case, Place] | None = None  # a write that may make one more

    @property
    def may_be_lost(self) -> bool:
        return any(step.lost for step in self.steps)


class Pieces:
    """The pieces of some tracks. The values of one state have the same places as positions."""

    def __init__(self, puzzle: Puzzle, tracks: Iterable[Track]) -> None:
        self._puzzle = puzzle
        self._made: dict[object, Piece] = {}
        self._values: dict[StateVariable, set[Any]] = {}
        for track in tracks:
            if track.state not in puzzle.setting.changing:
                hint = "what never changes is known to every table; track what moves"
                fail(f"no action changes `{track.state.name}`", track.span, hint)
            if track.way is not Way.OBJECTS:
                self._values.setdefault(track.state, set()).update(track.chosen)

    def of(self, track: Track) -> list[Piece]:
        """Raises if the rules may make more of a value whose copies are all to be tracked."""
        keys = [(track.state, track.way is Way.OBJECTS, chosen) for chosen in track.chosen]
        for key in keys:
            if key not in self._made:
                self._made[key] = (self._place if key[1] else self._value)(track.state, key[2])
        pieces = [self._made[key] for key in keys]
        for value, piece in zip(track.chosen, pieces, strict=True):
            if track.way is Way.VALUES and piece.source:
                _refuse_source(track, value, *piece.source)
        return pieces

    def _place(self, state: StateVariable, subject: Any) -> Piece:
        place = Place(state.index, subject)
        values = sorted(self._puzzle.known[place], key=lambda value: -1 if value is None else value)
        numbers = {value: number for number, value in enumerate(values)}
        steps = [_step_of_place(case, place, numbers) for case in self._puzzle.cases]
        return Piece(state, [(place, value) for value in values], steps, False)

    def _value(self, state: StateVariable, value: Any) -> Piece:
        puzzle = self._puzzle
        places = sorted(
            place
            for place in puzzle.written
            if place.state == state.index and puzzle.known[place] & self._values[state]
        )
        numbers = {place: number for number, place in enumerate(places)}
        copies = sum(puzzle.setting.at_start(place) == value for place in places)
        piece = Piece(state, [(place, value) for place in places], [], True, copies)
        piece.steps = [_step_of_value(case, piece, value, numbers) for case in puzzle.cases]
        if copies == 1 and not piece.source:
            for case, step in zip(puzzle.cases, piece.steps, strict=True):
                _pin(case, step, value, numbers)
        return piece


def _step_of_place(case: Case, place: Place, numbers: dict[Any, int]) -> Step:
    step, written = Step(), case.writes.get(place)
    is_read = place in places_in(case.rest, *(written.cases.values() if written else ()))
    if not (written or is_read or place in case.known.narrowed):
        return step
    case.known.meter.spend(len(numbers) // 8)
    for value, number in numbers.items():
        known = case.known.given(place, [value]) if is_read else case.known
        if value not in case.known[place] or (is_read and not known.allows(case.rest)):
            step.onward[number] = []
        elif written:
            after = possible(written, known).cases
            step.onward[number] = sorted(numbers[new] for new in after if new in numbers)
            if set(step.onward[number]) - {number}:
                step.movers.append((place, value))
    return step


def _step_of_value(case: Case, piece: Piece, value: Any, numbers: dict[Place, int]) -> Step:
    step, read = Step(), places_in(case.rest)
    writes = {place: guess for place, guess in case.writes.items() if place in numbers}
    case.known.meter.spend(len(writes) + len(read))

    def may_hold(place: Place) -> bool:
        if value not in case.known[place]:
            return False
        return place not in read or case.known.given(place, [value]).allows(case.rest)

    held = {place for place in (*writes, *read, *case.known.narrowed) if place in numbers}
    barred = {place for place in held if not may_hold(place)}
    goes_to, new = _flow(case, value, writes, barred)
    if new:
        piece.source = piece.source or (case, new[0])
    for place in sorted(barred | writes.keys()):
        step.onward[numbers[place]] = [numbers[goes_to[place]]] if place in goes_to else []
        if place not in goes_to and place not in barred:
            step.lost.append(numbers[place])
        elif goes_to.get(place, place) != place:
            step.movers.append((place, value))
    return step


def _flow(
    case: Case, value: Any, writes: dict[Place, Guess], barred: set[Place]
) -> tuple[dict[Place, Place], list[Place]]:
    """Where a copy at each written place goes, and the places that may get a new one."""
    goes_to: dict[Place, Place] = {}
    arrivals = []
    for place, guess in sorted(writes.items(), key=lambda pair: pair[0]):
        if value not in guess.cases or guess.origin in barred:
            continue
        if guess.origin is not None and guess.origin in writes and guess.origin not in goes_to:
            goes_to[guess.origin] = place
        else:
            arrivals.append(place)
    # Copies are alike, so one that surely leaves may as well be the one that surely arrives.
    leaving = [p for p in sorted(writes) if case.known[p] == {value} and p not in goes_to]
    certain = [place for place in arrivals if writes[place].is_surely(value)]
    goes_to |= zip(leaving, certain, strict=False)
    return goes_to, [place for place in arrivals if place not in goes_to.values()]


def _pin(case: Case, step: Step, value: Any, numbers: dict[Place, int]) -> None:
    """A case that needs the one copy at some place cannot apply with it anywhere else."""
    for place, values in case.known.narrowed.items():
        if values == {value} and place in numbers:
            step.onward |= {number: [] for other, number in numbers.items() if other != place}
            step.lost = [number for number in step.lost if number == numbers[place]]
            step.movers = [atom for atom in step.movers if atom[0] == place]


def spelled(state: StateVariable, value: Any) -> str:
    if isinstance(value, bool):
        return "yes" if value else "no"
    return str(state.type.kind.objects[value] if isinstance(state.type, ObjectOf) else value)


def _refuse_source(track: Track, value: Any, case: Case, place: Place) -> NoReturn:
    state = track.state
    if isinstance(state.type, SetOf):
        what, instead = f"add a member to `{state.name}`", f"`any 2 of {state.name}`"
    else:
        what = f"make a new {spelled(state, value)} in `{state.name}`"
        instead = f"`{state.name} of OBJECTS`"
    effect = case.spans[place]
    fail(
        f"{quoted(track.span.text)} cannot be tracked: `{case.move}` may {what}, by"
        f" {quoted(effect.text)} on line {effect.line}",
        track.span,
        f"a table that missed the new one could overestimate; leave it out, or track {instead}",
    )
