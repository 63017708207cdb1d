"""Makes a `Trail`."""

from collections.abc import Sequence

from solworld.interpreter.kernel.memory import allocate_words, words_of
from solworld.interpreter.machine import Machine, Packed
from solworld.interpreter.search import trail


def new_trail(machine: Machine, history: Sequence[Packed], room: int) -> trail.Trail:
    """It holds `history`, and has room for that many worlds more."""
    kernel = machine.load(trail)
    record = kernel.new(trail.Trail)
    if machine.program.constants["READS_REPETITIONS"]:
        capacity = len(history) + room
        record.keys = allocate_words(capacity * machine.key_words)
        record.links = allocate_words(2 * capacity)
        record.latest = allocate_words(trail.BUCKETS)
        kernel.remember(record, words_of(b"".join(history)), len(history), machine.words)
    return record
