"""Makes a `StateSet`, and grows it within a bound on memory."""

from solworld.interpreter.kernel.intrinsics import Words
from solworld.interpreter.kernel.loading import Kernel
from solworld.interpreter.kernel.memory import WORD_BYTES, allocate_words
from solworld.interpreter.search.state_set import StateSet

_FIRST_SLOTS = 1 << 12
_WORDS_AT_A_TIME = 1 << 20  # Ctrl-C is seen between two such runs.


class StateStore:
    """`kernel` is `state_set`, loaded for the world. `states` is the record to give to a search.

    Room for all the entries is reserved at once and never moves; it takes real memory only as it
    fills. Only the slots grow. Setting `stop[0]` ends a growth early, and the set is then spoilt.
    """

    def __init__(
        self, kernel: Kernel, key_words: int, stride: int, max_bytes: int, stop: Words | None = None
    ) -> None:
        self._stop = stop
        self._kernel = kernel
        self._key_words = key_words
        self._stride = stride
        self._max_words = max_bytes // WORD_BYTES
        self.states = kernel.new(StateSet, entries=self._reserve_entries())
        self._use_slots(_FIRST_SLOTS)

    def grow(self) -> bool:
        """Makes room for more states, or says that there is no memory for them."""
        slot_count = (self.states.mask + 1) * 2
        if slot_count < _WORDS_AT_A_TIME and self._capacity(slot_count * 2) >= slot_count:
            slot_count *= 2
        if self._capacity(slot_count) <= self.states.capacity:
            return False
        try:
            self._use_slots(slot_count)
        except MemoryError:
            return False
        return not self._is_stopped()

    def _is_stopped(self) -> bool:
        return self._stop is not None and self._stop[0] != 0

    def _reserve_entries(self) -> Words:
        while True:
            try:
                return allocate_words(self._max_words)
            except MemoryError:
                if self._max_words < _WORDS_AT_A_TIME:
                    raise
                self._max_words //= 2

    def _capacity(self, slot_count: int) -> int:
        return max(0, min(slot_count * 5 // 8, (self._max_words - slot_count) // self._stride))

    def _use_slots(self, slot_count: int) -> None:
        states = self.states
        states.slots = allocate_words(slot_count)
        states.mask = slot_count - 1
        states.capacity = self._capacity(slot_count)
        step = max(1, _WORDS_AT_A_TIME // self._stride)
        for first in range(0, states.size, step):
            if self._is_stopped():
                return
            end = min(first + step, states.size)
            self._kernel.index_states(states, first, end, self._key_words, self._stride)
