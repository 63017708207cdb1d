"""Gives each state its entries in an observation, and writes the table that the kernel reads."""

from array import array
from collections.abc import Iterator, Sequence
from functools import cached_property

from attrs import frozen

from solworld.dsl.hints import fail, quoted
from solworld.dsl.model.expressions import StateVariable
from solworld.dsl.model.types import Kind, ObjectOf, Scalar, SetOf
from solworld.interpreter.compiler.layout import Form, Storage
from solworld.interpreter.kernel.intrinsics import Words, float_to_word
from solworld.interpreter.machine import Machine
from solworld.interpreter.search.stepping.kernels import observing
from solworld.interpreter.search.stepping.witness import marks_of

MOST_ENTRIES = 4_000_000
MOST_VALUES_APART = 32  # a number with more is scaled into one entry

_FORMS = {
    Form.FIELDS: observing.IN_FIELDS,
    Form.PLANES: observing.IN_PLANES,
    Form.SETS: observing.IN_SETS,
}


@frozen(eq=False)
class _Block:
    """An entry for each subject and value. If either is a cell, they are planes."""

    state: StateVariable
    relation: str  # between the state's name and the value's
    values: Kind | Sequence[str]

    @property
    def subject_names(self) -> Sequence[str]:
        return self.state.subject.objects if self.state.subject else ("",)

    @property
    def value_names(self) -> Sequence[str]:
        return self.values.objects if isinstance(self.values, Kind) else self.values

    def name(self, subject: str, value: str) -> str:
        return " ".join(filter(None, (subject, self.state.name, self.relation, value)))


def _values_block(storage: Storage) -> _Block:
    state = storage.state
    match state.type:
        case ObjectOf(kind):
            return _Block(state, "=", kind)
        case SetOf(kind):
            return _Block(state, "has", kind)
    if state.type is Scalar.TRUTH or _shown(storage) != observing.BY_CODE:
        return _Block(state, "", ("",))
    return _Block(state, "=", [str(value) for value in range(storage.low, storage.high + 1)])


def _shown(storage: Storage) -> int:
    if storage.state.type is not Scalar.WHOLE or storage.high - storage.low < MOST_VALUES_APART:
        return observing.BY_CODE
    return observing.SCALED if storage.state.bounds else observing.SQUASHED


def _observed(machine: Machine) -> Iterator[Storage]:
    """The states that can differ and can matter: of the clocks, those that the rules read."""
    world = machine.world
    for state in world.states:
        storage = machine.layout.storages[state]
        is_idle = state.is_clock and (storage.is_fixed or storage.offset >= machine.exact_words)
        if storage.words and not is_idle and state not in (world.pending, world.streak):
            yield storage


class Features:
    """The planes come first, each with its rows from the top, then the vector."""

    def __init__(self, machine: Machine) -> None:
        self._world = world = machine.world
        self._grid = grid = world.grid
        self._cells = grid.kind if grid else None
        self._area = grid.rows * grid.columns if grid else 0
        self._marks = dict(marks_of(world, machine.words))
        self._values = {storage: _values_block(storage) for storage in _observed(machine)}
        self._hidden = {state: _Block(state, "is hidden", ("",)) for state in self._marks}
        blocks = [*self._values.values(), *self._hidden.values()]
        self._firsts, self.size = {}, 0
        for block in sorted(blocks, key=lambda block: not self._plane_count(block)):
            self._firsts[block] = self.size
            self.size += self._size_of(block)
        if self.size > MOST_ENTRIES:
            largest = max(blocks, key=self._size_of)
            message = (
                f"an observation would have {self.size:,} entries, and the most is "
                f"{MOST_ENTRIES:,}: {quoted(largest.state.name)} takes {self._size_of(largest):,}"
            )
            fail(message, largest.state.span, "use a smaller board, or a state with fewer values")
        self._observer = self.size
        self.size += world.players.size * (world.players.size > 1)
        planes = sum(map(self._plane_count, blocks))
        self.planes_shape = (planes, grid.rows, grid.columns) if grid else (0, 0, 0)
        self.may_be_negative = observing.SQUASHED in map(_shown, self._values)

    def _plane_count(self, block: _Block) -> int:
        if self._cells and block.state.subject is self._cells:
            return len(block.value_names)
        return len(block.subject_names) if block.values is self._cells else 0

    def _size_of(self, block: _Block) -> int:
        planes = self._plane_count(block)
        return planes * self._area or len(block.subject_names) * len(block.value_names)

    @cached_property
    def _cell_places(self) -> list[int]:
        assert (grid := self._grid) is not None
        coordinates = map(grid.outline.coordinates, range(grid.kind.size))
        return [(grid.rows - 1 - row) * grid.columns + column for column, row in coordinates]

    def _places(self, block: _Block) -> tuple[list[int], Sequence[int]]:
        """An entry's place is its subject's plus its value's."""
        subjects: Sequence[int]
        values: Sequence[int] = range(len(block.value_names))
        if self._cells and block.state.subject is self._cells:
            subjects, values = self._cell_places, range(0, self._size_of(block), self._area)
        elif block.values is self._cells:
            subjects, values = range(0, self._size_of(block), self._area), self._cell_places
        else:
            subjects = range(0, self._size_of(block), len(values) or 1)
        return [self._firsts[block] + place for place in subjects], values

    def names(self) -> tuple[str, ...]:
        """A plane's places that are off the board have an empty name."""
        names = [""] * self._observer
        for block in self._firsts:
            subjects, values = self._places(block)
            for subject, first in zip(block.subject_names, subjects, strict=False):
                for value, place in zip(block.value_names, values, strict=True):
                    names[first + place] = block.name(subject, value)
        observers = self._world.players.objects if self.size > self._observer else ()
        return (*names, *[f"observer = {player}" for player in observers])

    def plane_names(self) -> tuple[str, ...]:
        """As its entries' names, with the cells' kind in place of a cell."""
        names, cell = [], self._cells.name if self._cells else ""
        for block in filter(self._plane_count, self._firsts):
            if block.state.subject is self._cells:
                names += [block.name(cell, value) for value in block.value_names]
            else:
                names += [block.name(subject, cell) for subject in block.subject_names]
        return tuple(names)

    def table(self) -> Words:
        words = array("q", [self.size, len(self._values), self._observer])
        lists, lists_start = array("q"), observing.HEADING + len(self._values) * observing.FIELD

        def listed(places: Sequence[int]) -> int:
            lists.extend(places)
            return lists_start + len(lists) - len(places)

        for storage, block in self._values.items():
            state, (subjects, values) = storage.state, self._places(block)
            # Code 0 has no entry where it stands for `nothing` or for false.
            low = int(storage.low < 0 and isinstance(state.type, ObjectOf))
            low |= state.type is Scalar.TRUTH
            bounds = [low, low + len(values)]
            if _shown(storage) == observing.SCALED:
                ends = storage.low - storage.base, storage.high - storage.low
                bounds = [float_to_word(float(end)) for end in ends]
            words.extend([_FORMS[storage.form], storage.is_fixed, storage.offset, storage.shift])
            words.extend([storage.count, storage.bits, storage.width, _shown(storage), *bounds])
            words.extend([listed(subjects), listed([0] * low + [*values])])
            hidden = self._places(self._hidden[state])[0] if state in self._hidden else ()
            words.extend([self._marks.get(state, 0), listed(hidden)])
        return memoryview(words + lists)
