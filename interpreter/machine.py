"""A compiled world, ready to be asked about positions and to run searches."""

import copy
import random
import threading
import time
from collections.abc import Callable, Iterable, Sequence
from functools import cached_property, partial
from types import ModuleType
from typing import TYPE_CHECKING, Any, TypeAlias, TypeVar

from solworld.dsl.diagnostics import Diagnostic, PlayError
from solworld.dsl.model.world import Measure, World
from solworld.interpreter.compiler.layout import Layout
from solworld.interpreter.compiler.optimisations import Optimisation, switched_off
from solworld.interpreter.engines import Engine as Engine
from solworld.interpreter.engines import native_available
from solworld.interpreter.kernel import running
from solworld.interpreter.kernel import world as world_kernel
from solworld.interpreter.kernel.intrinsics import Words, float_to_word, word_to_float
from solworld.interpreter.kernel.loading import Kernel
from solworld.interpreter.kernel.memory import allocate_words, words_of
from solworld.interpreter.kernel.program import Program
from solworld.interpreter.kernel.world import (
    CHANCE,
    DRAWN,
    FAULT,
    FAULT_VALUE,
    FIRST_FIXED,
    NOBODY,
    RANDOM_BITS,
    UNFINISHED,
)
from solworld.interpreter.values import Move, Outcome, State
from solworld.interpreter.world_code import WorldCode

if TYPE_CHECKING:
    from solworld.interpreter.patterns.tables import Tables

Packed: TypeAlias = bytes  # a state's words

T = TypeVar("T")

_LONGEST_QUESTION_SECONDS = 55.0


def outcome_of_ending(ending: int) -> Outcome:
    if ending == UNFINISHED:
        return None
    return tuple(at for at in range(ending.bit_length()) if ending > 0 and ending >> at & 1)


class Machine:
    """The states that no action changes are fixed as they are in `start`.

    Any thread may use it. A run-time error is a `PlayError` with no moves.
    """

    def __init__(
        self,
        world: World,
        start: State,
        engine: Engine = "native",
        without: Iterable[Optimisation] = (),
    ) -> None:
        self.world = world
        self.engine: Engine = engine if engine == "python" or native_available() else "python"
        switches = frozenset(without)
        with switched_off(switches):
            self.layout = layout = Layout(world)
        self.code = WorldCode(layout, switches, self.engine)
        self.constants = self.code.core.program.constants  # but for those of playouts
        self.words, self.key_words = layout.words, layout.key_words
        self.exact_words = layout.exact_words
        self.max_moves = int(self.constants["MAX_MOVES"])
        self.action_numbers = int(self.constants["ACTION_NUMBERS"])
        self.move_numbers = int(self.constants["MOVE_NUMBERS"])
        self._steps = (*world.actions, *world.chances)
        self.weights = tuple(heuristic.weight for heuristic in world.heuristics)
        self.start = layout.pack(start)
        self._start_state = start
        self._fixed = layout.pack_fixed(start)
        # The workspaces that the others are copies of, by whether they serve playouts too.
        self._prepared: dict[bool, Words] = {}
        self._has_long_loops = self.constants["HAS_LONG_LOOPS"]
        self._local = threading.local()
        self.tables: Tables | None = None  # of a `tracks` sentence
        if world.tracking:
            from solworld.interpreter.patterns import tables

            self.tables = tables.Tables(layout, start, self.engine)

    def with_weights(self, weights: Sequence[float]) -> "Machine":
        """Shares this machine's code. A weight is as written: `minimize` negates it."""
        other = copy.copy(self)
        other.weights, other._local = tuple(map(float, weights)), threading.local()
        other._prepared = {}
        return other

    @property
    def program(self) -> Program:
        return self.code.whole.program

    def load(self, kernel: ModuleType, *, is_light: bool = False) -> Kernel:
        """One that `is_light` calls nothing that is for playouts, and returns to Python often. So
        it can start on quick code, which gives way to tuned code between two calls."""
        return self.code.load(kernel, is_light)

    def warm_up(self) -> None:
        """Compiles all that its questions call, so that no clock counts the wait."""
        self.code.questions.warm_up(tuned=True)

    def workspace(self, kernel: Kernel | None = None, *, scores: bool = True) -> Words:
        """A new `w` for one thread, and for any kernel unless one is named.

        Only one that `scores` worlds needs the pattern tables.
        """
        prepared = self._prepare(kernel is None or kernel.program is not self.code.core.program)
        parts = self.tables.parts() if self.tables and scores else []
        end = len(prepared)
        w = allocate_words(end + sum(map(len, parts)) // 8)
        w[:end] = prepared
        if parts:
            w[self.constants["TRACKING"]] = end
        for part in parts:
            w[end : (end := end + len(part) // 8)] = memoryview(part).cast("q")
        # In Python any `while` may be long.
        if (kernel or self).program.constants["HAS_LONG_LOOPS"] or self.engine == "python":
            running.watch(w)
        return w

    def _prepare(self, is_whole: bool) -> Words:
        if is_whole in self._prepared:
            return self._prepared[is_whole]
        compiled = self.code.whole if is_whole else self.code.core
        w = allocate_words(compiled.workspace_words)
        if is_whole:
            core = self._prepare(is_whole=False)
            w[: len(core)] = core
        first = self.constants["FIRST_WEIGHT"]
        for heuristic, weight in zip(self.world.heuristics, self.weights, strict=True):
            w[first + heuristic.index] = float_to_word(float(heuristic.sign * weight))
        memory = w.cast("B")
        for start, data in [(FIRST_FIXED, self._fixed), *compiled.tables.items()]:
            memory[8 * start : 8 * start + len(data)] = data
        if is_whole:
            self.load(world_kernel).prepare_playouts(w)
        else:
            self.code.questions.prepare(w)
        self._prepared[is_whole] = w
        return w

    @property
    def slow_spots(self) -> tuple[Diagnostic, ...]:
        """The expressions that go through their members one at a time."""
        return self.code.notes.slow_spots

    def raise_fault(self, w: Words, root: Packed, line: Iterable[int] = ()) -> None:
        """Raises the workspace's fault, if it has one, as met after these moves from `root`."""
        if number := w[FAULT]:
            w[FAULT] = 0
            diagnostic = self.code.notes.faults[number].diagnostic(w[FAULT_VALUE])
            raise PlayError(diagnostic, self.spell_line(root, line))

    # States.

    def pack(self, state: State) -> Packed:
        return self.layout.pack(state)

    def unpack(self, packed: Packed) -> State:
        return self.layout.unpack(packed, self._start_state)

    def key(self, packed: Packed) -> bytes:
        """Equal for equal worlds: clocks are left out."""
        return packed[: 8 * self.key_words]

    def turn(self, packed: Packed) -> int:
        return int(self.code.questions.turn(words_of(packed)))

    def _call(self, name: str, packed: Packed, *arguments: Any, into: Words | None = None) -> Any:
        local = self._local
        if not hasattr(local, "w"):
            local.s, local.bound = allocate_words(self.words).cast("B"), {}
            local.w = self.workspace(self.code.questions, scores=False)
        if name == "score" and self.tables and not local.w[self.constants["TRACKING"]]:
            local.w, local.bound = self.workspace(self.code.questions), {}
        w, local.s[:] = local.w, packed
        function: Callable[..., Any] | None
        if into is not None:
            function = partial(getattr(self.code.questions, name), w, local.s.cast("q"))
            arguments = (*arguments, into)
        elif (function := local.bound.get(name)) is None:
            function = local.bound[name] = self.code.questions.bind(name, w, local.s.cast("q"))
        if self._has_long_loops:
            deadline = time.monotonic() + _LONGEST_QUESTION_SECONDS
            result = self.run(partial(function, *arguments), w, deadline)
        else:
            result = function(*arguments)
        if w[FAULT]:
            self.raise_fault(w, packed)
        return result

    def run(self, call: Callable[[], T], w: Words, deadline: float | None = None) -> T:
        """Makes a call that works in `w`, so that Ctrl-C can end a world's very long loops."""
        if not self._has_long_loops:
            return call()
        try:
            return running.run_interruptibly(call, allocate_words(1), deadline=deadline)
        except KeyboardInterrupt:
            w[FAULT] = 0
            raise

    def actor(self, packed: Packed, repetitions: int = 1) -> int:
        """A player, CHANCE, or NOBODY once play has ended."""
        if self.ending(packed, repetitions) != UNFINISHED:
            return NOBODY
        return CHANCE if self.is_chance(packed) else self.turn(packed)

    def is_chance(self, packed: Packed) -> bool:
        """Whether a chance is due. Endings are ignored."""
        return bool(self.world.chances) and self._call("actor", packed) == CHANCE

    def ending(self, packed: Packed, repetitions: int = 1) -> int:
        """As `kernel.world` has it, but a world with no legal move has ended too."""
        ending: int = self._call("ending", packed, repetitions)
        if ending != UNFINISHED or self._call("can_move", packed):
            return ending
        if self.constants["STUCK_IS_DRAWN"]:
            return DRAWN
        return int(self._call("stuck_ending", packed, repetitions))

    def outcome(self, packed: Packed, repetitions: int = 1) -> Outcome:
        return outcome_of_ending(self.ending(packed, repetitions))

    def payoffs(self, packed: Packed, repetitions: int = 1) -> tuple[float, ...] | None:
        """Each player's; None while play goes on."""
        if (ending := self.ending(packed, repetitions)) == UNFINISHED:
            return None
        return tuple(self.payoff(packed, at, ending) for at in range(self.world.players.size))

    def payoff(self, packed: Packed, player: int, ending: int = UNFINISHED) -> float:
        """In a world with payoffs, as it stands."""
        return float(self._call("payoff", packed, ending, player))

    def score(self, packed: Packed, player: int) -> float:
        return float(self._call("score", packed, player))

    def measures(self, packed: Packed, player: int) -> dict[int, float]:
        """Each goal heuristic's unweighted value, by its index."""
        self._unweighted.score(packed, player)
        return self._measured(self.world.measures, player)

    @cached_property
    def _unweighted(self) -> "Machine":
        """Its scores cannot overflow, and leave the same values in its workspace."""
        return self.with_weights([0.0] * len(self.weights))

    def _measured(self, measures: Iterable[Measure], player: int) -> dict[int, float]:
        first = self.constants["FIRST_MEASURE"] + player * len(self.weights)
        values = self._unweighted._local.w[first:]
        indices = [measure.heuristic.index for measure in measures]
        return {index: word_to_float(values[index]) for index in indices}

    # Chance.

    def chances(self, packed: Packed) -> dict[int, float]:
        """Each outcome's probability, in move order; none if no chance is due."""
        if not self.is_chance(packed):
            return {}
        odds = {move: self._call("odds", packed, move) for move in self.moves(packed)}
        total = sum(odds.values())
        return {move: weight / total for move, weight in odds.items()}

    def draw_outcome(self, packed: Packed, generator: random.Random) -> int:
        """One of the outcomes of the chance that is due, at its odds."""
        return int(self._call("random_outcome", packed, generator.getrandbits(RANDOM_BITS)))

    # Moves.

    def moves(self, packed: Packed) -> list[int]:
        """The legal moves in move order, or the outcomes of a chance. Endings are ignored."""
        if not hasattr(self._local, "moves"):
            self._local.moves = allocate_words(self.max_moves)
        listed: Words = self._local.moves
        moves = listed[: self._call("candidates", packed, into=listed)].tolist()
        if self.constants["ALWAYS_LEGAL"]:
            return moves
        return [move for move in moves if self._call("is_legal", packed, move)]

    def play(self, packed: Packed, move: int) -> Packed:
        result = allocate_words(self.words)
        self._call("make", packed, move, into=result)
        return result.tobytes()

    def describe(self, packed: Packed, move: int) -> Move:
        words = allocate_words(2 * self.constants["MAX_ARGUMENTS"] + 1)
        action = self._steps[self._call("describe", packed, move, into=words)]
        places = range(0, 2 * len(action.parameters), 2)
        return Move(action, tuple(words[at + 1] if words[at] else None for at in places))

    def move_number(self, packed: Packed, move: int) -> int:
        """The same in every state, and below `move_numbers` unless that is 0."""
        return int(self._call("move_number", packed, move))

    def spell_line(self, packed: Packed, moves: Iterable[int]) -> tuple[str, ...]:
        """The last move is not made, so it may be one that fails."""
        spelled, line = [], list(moves)
        for place, move in enumerate(line, 1):
            spelled.append(str(self.describe(packed, move)))
            if place < len(line):
                try:
                    packed = self.play(packed, move)
                except PlayError as error:
                    raise error.after(*spelled) from None
        return tuple(spelled)

    def cost(self, packed: Packed, move: int) -> float:
        return float(self._call("cost", packed, move))

    def is_urgent(self, packed: Packed, move: int) -> bool:
        return bool(self._call("is_urgent", packed, move))

    def utility(self, packed: Packed, move: int) -> float:
        return float(self._call("utility", packed, move))

    def move_measures(self, packed: Packed, move: int) -> dict[int, float]:
        """Each of the move's heuristics' unweighted value, by its index."""
        self._unweighted.utility(packed, move)
        return self._measured(self.describe(packed, move).action.utilities, self.turn(packed))
