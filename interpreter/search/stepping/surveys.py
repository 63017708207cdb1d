"""Moves made for Python callers, at one call into machine code for each."""

import threading
from collections.abc import Callable, Sequence
from typing import TypeAlias

from solworld.interpreter.kernel.memory import allocate_words
from solworld.interpreter.machine import Machine, Packed, outcome_of_ending
from solworld.interpreter.search.stepping.kernels import survey as kernel_module
from solworld.interpreter.search.stepping.kernels.survey import (
    ENDING,
    IS_CHANCE,
    LENGTH,
    PAIRS,
    TURN,
)

# A few moves are made sooner by the machine's own questions than the kernel is compiled.
STEPS_BEFORE_COMPILING = 400
_MOST_BYTES_REMEMBERED = 1 << 19
_MOST_SPELLINGS = 100_000


class Menu:
    """The legal moves' full spellings, in move order, and the move that each one means."""

    __slots__ = ("moves", "spellings")

    def __init__(self, spellings: tuple[str, ...], moves: Sequence[int]) -> None:
        self.spellings = spellings
        self.moves = dict(zip(spellings, moves, strict=True))
        if len(self.moves) < len(moves):  # two are spelled alike, which the reader must report
            self.moves = {}


class Survey:
    """How a world stands, and its legal moves. Worlds that agree in these may share one."""

    __slots__ = ("_found", "is_chance", "menu", "outcome", "turn")

    def __init__(self, found: bytes) -> None:
        self._found = found
        words = memoryview(found).cast("q")
        self.outcome = outcome_of_ending(words[ENDING])
        self.turn = words[TURN]
        self.is_chance = words[IS_CHANCE] != 0
        self.menu: Menu | None = None

    @property
    def moves(self) -> tuple[int, ...]:
        return tuple(memoryview(self._found).cast("q")[PAIRS::2].tolist())

    @property
    def numbers(self) -> tuple[int, ...]:
        return tuple(memoryview(self._found).cast("q")[PAIRS + 1 :: 2].tolist())


Step: TypeAlias = Callable[[Packed, int, int], tuple[Packed, Survey] | None]


class Surveyor(threading.local):
    """`step(packed, move, repetitions)` gives the next world with its survey, or None.

    After None the caller asks the machine, one question at a time. So a run-time error is still
    raised by the question that meets it, and never by one that was only foreseen here.
    """

    def __init__(self, machine: Machine) -> None:
        self._machine = machine
        self._spellings: dict[int, str] = {}  # by move number
        self._steps = 0
        # Only the machine's questions can be interrupted, and plain Python gains nothing.
        self._suits = machine.engine == "native" and not machine.constants["HAS_LONG_LOOPS"]
        self.step: Step = self._count

    def _count(self, packed: Packed, move: int, repetitions: int) -> None:
        self._steps += 1
        if self._suits and self._steps >= STEPS_BEFORE_COMPILING:
            self.step = _compiled_step(self._machine)

    def menu(self, survey: Survey, packed: Packed) -> Menu:
        if survey.menu is None:
            known, moves, numbers = self._spellings, survey.moves, survey.numbers
            try:
                spellings = tuple(map(known.__getitem__, numbers))
            except KeyError:
                if len(known) > _MOST_SPELLINGS:
                    known.clear()
                for move, number in zip(moves, numbers, strict=True):
                    if number not in known:
                        known[number] = str(self._machine.describe(packed, move))
                spellings = tuple(map(known.__getitem__, numbers))
            survey.menu = Menu(spellings, moves)
        return survey.menu


def _compiled_step(machine: Machine) -> Step:
    kernel = machine.load(kernel_module)
    before, after = allocate_words(machine.words), allocate_words(machine.words)
    asked, found = allocate_words(2), allocate_words(PAIRS + 2 * machine.max_moves)
    desk = kernel.new(
        kernel_module.Desk,
        w=machine.workspace(scores=False),
        before=before,
        after=after,
        asked=asked,
        found=found,
        moves=allocate_words(machine.max_moves),
    )
    call, before_bytes, found_bytes = kernel.bind("step", desk), before.cast("B"), found.cast("B")
    surveys: dict[int, Survey] = {}  # by a 64-bit hash
    made, remembered = after.tobytes, 0

    def step(packed: Packed, move: int, repetitions: int) -> tuple[Packed, Survey] | None:
        nonlocal remembered
        before_bytes[:] = packed
        asked[0] = move
        asked[1] = repetitions
        if not (key := call()):
            return None
        if (survey := surveys.get(key)) is None:
            size = 8 * found[LENGTH]
            if (remembered := remembered + size) > _MOST_BYTES_REMEMBERED:
                surveys.clear()
                remembered = size
            survey = surveys[key] = Survey(found_bytes[:size].tobytes())
        return made(), survey

    return step
