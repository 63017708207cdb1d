"""Where each state lives: in a position's words, or in the workspace if no action changes it."""

import struct
from collections.abc import Iterable, Sequence
from enum import Enum, auto
from typing import Any

from attrs import frozen

from solworld.dsl.model.effects import Repeat, While
from solworld.dsl.model.expressions import ReadState, Repetitions, StateVariable
from solworld.dsl.model.types import WHOLE_MAX, WHOLE_MIN, Kind, ObjectOf, Scalar, SetOf
from solworld.dsl.model.walking import Node
from solworld.dsl.model.world import World
from solworld.interpreter import usage
from solworld.interpreter.compiler.optimisations import Optimisation
from solworld.interpreter.kernel.world import FIRST_FIXED
from solworld.interpreter.values import State

MAX_BITSET = 512  # objects; wider integers are slow to compile and to run
_MAX_SWEPT_VALUES = 24  # with more, planes are not compared a set at a time


class Form(Enum):
    FIELDS = auto()  # each object's code in `bits` bits, side by side
    PLANES = auto()  # for each bit of the code, a bitset of `width` words over the objects
    SETS = auto()  # each object's value as a bitset of `width` words


@frozen
class Storage:
    state: StateVariable
    form: Form
    is_fixed: bool
    count: int  # of objects; 1 for a state of the world
    low: int  # the range of its values, `nothing` being -1
    high: int
    bits: int
    width: int
    offset: int = 0
    shift: int = 0  # of fields that share one word with others

    @property
    def base(self) -> int:
        """A value's code is how far it lies above this."""
        return 0 if self.bits == 64 else self.low

    @property
    def shares_a_word(self) -> bool:
        return self.form is Form.FIELDS and self.count * self.bits <= 64

    @property
    def words(self) -> int:
        if self.form is Form.FIELDS:
            return -(-self.count * self.bits // 64)
        return self.width * (self.bits if self.form is Form.PLANES else self.count)

    def placed(self, offset: int, shift: int = 0) -> "Storage":
        sizes = (self.count, self.low, self.high, self.bits, self.width)
        return Storage(self.state, self.form, self.is_fixed, *sizes, offset, shift)


def is_small(kind: Kind, world: World) -> bool:
    """Whether sets of this kind are bitsets. Sets of lines stay conditions until they are used."""
    is_lines = any(lines.kind is kind for lines in world.lines)
    return kind.size <= MAX_BITSET and not is_lines and Optimisation.BITSETS.on


def words_for(places: int) -> int:
    return max(1, -(-places // 64))


def _value_range(state: StateVariable, world: World) -> tuple[int, int]:
    if isinstance(state.type, ObjectOf):
        return 0 if state is world.turn else -1, state.type.kind.size - 1
    if state.type is Scalar.TRUTH:
        return 0, 1
    return (state.bounds.low, state.bounds.high) if state.bounds else (WHOLE_MIN, WHOLE_MAX)


def _swept_states(rules: Sequence[Node]) -> set[StateVariable]:
    """Those that a `while` or `repeat` tests, which it may do many times in a move."""
    tests = [node.condition for node in rules if isinstance(node, While)]
    tests += [node.source for node in rules if isinstance(node, Repeat)]
    return {state for test in tests for state in usage.states_read(test)}


def _storage(state: StateVariable, world: World, is_fixed: bool, is_swept: bool) -> Storage:
    count = state.subject.size if state.subject else 1
    if isinstance(state.type, SetOf):
        return Storage(state, Form.SETS, is_fixed, count, 0, 0, 0, words_for(state.type.kind.size))
    low, high = _value_range(state, world)
    bits = (high - low).bit_length()
    # Four-bit values that fit one word, such as sliding tiles, are read singly more than by sets.
    suits_planes = count > 4 and (0 < bits <= 3 or (bits == 4 and count > 16))
    suits_planes |= is_swept and count > 4 and 0 < high - low < _MAX_SWEPT_VALUES
    if state.subject and suits_planes and is_small(state.subject, world) and Optimisation.PLANES.on:
        return Storage(state, Form.PLANES, is_fixed, count, low, high, bits, words_for(count))
    if count * bits > 64 or bits > 62:
        bits = 1 << (bits - 1).bit_length()  # so that no field straddles two words
    return Storage(state, Form.FIELDS, is_fixed, count, low, high, bits, 0)


class Layout:
    """A position's words: its states, then the clocks that rules read, then the other clocks."""

    def __init__(self, world: World) -> None:
        self.world = world
        self.changing = usage.changing_states(world)
        rules = usage.rules_of(world)
        read = {node.state for node in rules if isinstance(node, ReadState)}
        self.reads_repetitions = any(isinstance(node, Repetitions) for node in rules)
        self._swept = _swept_states(rules)
        self.storages: dict[StateVariable, Storage] = {}

        states = [state for state in world.states if state in self.changing]
        self.key_words = max(1, self._place([state for state in states if not state.is_clock], 0))
        clocks = [state for state in states if state.is_clock]
        self.exact_words = self._place([state for state in clocks if state in read], self.key_words)
        self.words = self._place([state for state in clocks if state not in read], self.exact_words)
        fixed = [state for state in world.states if state not in self.changing]
        self.fixed_end = self._place(fixed, FIRST_FIXED)

    def _place(self, states: Sequence[StateVariable], offset: int) -> int:
        used: dict[int, int] = {}  # bits taken in each shared word
        for state in states:
            storage = _storage(state, self.world, state not in self.changing, state in self._swept)
            if storage.shares_a_word and storage.words:
                size = storage.count * storage.bits
                word = next((word for word in used if used[word] + size <= 64), offset)
                self.storages[state] = storage.placed(word, used.get(word, 0))
                used[word] = used.get(word, 0) + size
                offset += word == offset
            else:
                self.storages[state] = storage.placed(offset)
                offset += storage.words
        return offset

    @property
    def key_bits(self) -> int:
        if self.key_words > 1:
            return 64 * self.key_words
        keyed = [s for s in self.storages.values() if not s.is_fixed and not s.state.is_clock]
        return max(_bits_taken(storage) for storage in keyed)

    def pack(self, state: State) -> bytes:
        return self._words(state, False, 0, self.words)

    def pack_fixed(self, state: State) -> bytes:
        """The workspace's words from `FIRST_FIXED`."""
        return self._words(state, True, FIRST_FIXED, self.fixed_end)

    def _words(self, state: State, fixed: bool, start: int, end: int) -> bytes:
        number = 0
        for storage in self.storages.values():
            if storage.is_fixed == fixed:
                entry: Any = state[storage.state.index]
                values = entry if storage.state.subject else (entry,)
                number |= _encode(storage, values) << 64 * (storage.offset - start) + storage.shift
        return words_of_bitset(number, end - start)

    def unpack(self, packed: bytes, start: State) -> State:
        """`start` supplies the states that no action changes."""
        ordered = struct.pack(f"<{self.words}Q", *struct.unpack(f"{self.words}Q", packed))
        number, entries = int.from_bytes(ordered, "little"), list(start)
        for storage in self.storages.values():
            if not storage.is_fixed:
                values = _decode(storage, number >> 64 * storage.offset + storage.shift)
                entries[storage.state.index] = tuple(values) if storage.state.subject else values[0]
        return tuple(entries)


def words_of_bitset(value: int, words: int) -> bytes:
    """As the machine's words, lowest first."""
    return struct.pack(
        f"{words}Q", *struct.unpack(f"<{words}Q", value.to_bytes(8 * words, "little"))
    )


def _bits_taken(storage: Storage) -> int:
    if isinstance(storage.state.type, SetOf):
        return storage.state.type.kind.size * storage.count
    return storage.shift + storage.count * storage.bits


# Going through strings of binary digits keeps these linear in a million squares.


def mask_of(places: Iterable[int]) -> int:
    members = list(places)
    if (last := max(members, default=0)) < MAX_BITSET:
        return sum({1 << member for member in members})
    digits = bytearray(b"0") * (last + 1)
    for member in members:
        digits[-1 - member] = 49  # "1"
    return int(digits, 2)


def _encode(storage: Storage, values: Sequence[Any]) -> int:
    if not storage.words:
        return 0
    if storage.form is Form.SETS:
        spelled = [f"{mask_of(value):0{64 * storage.width}b}" for value in reversed(values)]
        return int("".join(spelled), 2)
    digits = {
        value: f"{((-1 if value is None else value) - storage.base) % 2**64:0{storage.bits}b}"
        for value in set(values)
    }
    text = "".join(map(digits.__getitem__, reversed(values)))
    if storage.form is Form.PLANES:
        planes = [text[plane :: storage.bits] for plane in range(storage.bits)]
        text = "".join(plane.zfill(64 * storage.width) for plane in planes)
    return int(text, 2)


def _decode(storage: Storage, number: int) -> list[Any]:
    size, count, bits = 64 * storage.words, storage.count, storage.bits
    text = f"{number & (1 << size) - 1:0{size}b}"[::-1]
    stride = 64 * storage.width
    if storage.form is Form.SETS:
        runs = [text[at * stride : (at + 1) * stride] for at in range(count)]
        return [frozenset(at for at, digit in enumerate(run) if digit == "1") for run in runs]
    if storage.form is Form.PLANES:
        codes = [text[at::stride] for at in range(count)]
    else:
        codes = [text[at * bits : (at + 1) * bits] for at in range(count)]
    values = {code: _value(storage, int(code[::-1] or "0", 2)) for code in set(codes)}
    return list(map(values.__getitem__, codes))


def _value(storage: Storage, code: int) -> int | bool | None:
    value = (code + storage.base - WHOLE_MIN) % 2**64 + WHOLE_MIN
    if storage.state.type is Scalar.TRUTH:
        return bool(value)
    return None if isinstance(storage.state.type, ObjectOf) and value < 0 else value
