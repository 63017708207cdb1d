"""The memory that a game search works in, and how a search is set on a position."""

from collections.abc import Sequence
from typing import TypeVar

from solworld.interpreter.kernel.intrinsics import Words
from solworld.interpreter.kernel.loading import Kernel
from solworld.interpreter.kernel.memory import (
    WORD_BYTES,
    allocate_floats,
    allocate_words,
    words_of,
)
from solworld.interpreter.kernel.world import FAULT
from solworld.interpreter.machine import Machine, Packed
from solworld.interpreter.search.games.kernels.ordering import MERIT_BITS
from solworld.interpreter.search.games.kernels.table import BUCKET_WORDS, Table
from solworld.interpreter.search.games.kernels.walk import FILTER_WORDS, MAX_PLY, Walk

W = TypeVar("W", bound=Walk)

ENDLESS = 2**62

_FIRST_BUCKETS = 1 << 10
_STACK_WORDS = 1 << 22


def buckets_in(size: int) -> int:
    """The largest table that fits in so many bytes."""
    count = size // (BUCKET_WORDS * WORD_BYTES)
    return 1 << count.bit_length() >> 1


def new_table(kernel: Kernel, most_buckets: int, stop: Words) -> Table:
    """Halves the size until the system grants it."""
    while True:
        try:
            entries = allocate_words(most_buckets * BUCKET_WORDS)
        except MemoryError:
            if most_buckets <= _FIRST_BUCKETS:
                raise
            most_buckets //= 2
        else:
            buckets = min(most_buckets, _FIRST_BUCKETS)
            return kernel.new(
                Table, entries=entries, stop=stop, buckets=buckets, most_buckets=most_buckets
            )


def share_table(kernel: Kernel, table: Table) -> Table:
    """Another thread's handle. A shared table cannot grow, so it takes its full size now."""
    table.buckets = buckets = table.most_buckets
    return kernel.new(
        Table, entries=table.entries, stop=table.stop, buckets=buckets, most_buckets=buckets
    )


def new_walk(machine: Machine, kernel: Kernel, record: type[W], stop: Words, **fields: object) -> W:
    """`fields` are those that the search's record adds to `Walk`."""
    room = stack_room(machine)
    return kernel.new(
        record,
        w=machine.workspace(kernel),
        stop=stop,
        states=allocate_words(machine.words * MAX_PLY),
        path=allocate_words(MAX_PLY),
        tops=allocate_words(MAX_PLY + 1),
        moves=allocate_words(room),
        ranks=allocate_words(room),
        room=room,
        keys=allocate_words(MAX_PLY),
        trails=allocate_words(MAX_PLY),
        past_filter=allocate_words(FILTER_WORDS),
        **fields,
    )


def stack_room(machine: Machine) -> int:
    return min(machine.max_moves * MAX_PLY, 2 * machine.max_moves + _STACK_WORDS)


def lookahead_fields(machine: Machine, table: Table) -> dict[str, object]:
    merit_bits = min(machine.constants["MOVE_BITS"], MERIT_BITS)
    return {
        "table": table,
        "is_zero_sum": machine.world.players.size == 2,
        "lines": allocate_words(MAX_PLY * MAX_PLY),
        "killers": allocate_words(2 * MAX_PLY),
        "merits": allocate_words(2 << merit_bits),
        "scores": allocate_floats(MAX_PLY),
    }


def grow_older(table: Table) -> None:
    """Entries of earlier searches are the first to be replaced."""
    table.age = (table.age + 1) & 255


def set_position(
    machine: Machine, kernel: Kernel, walk: Walk, state: Packed, history: Sequence[Packed]
) -> None:
    if not machine.constants["READS_REPETITIONS"]:
        history = ()
    walk.states[: machine.words] = words_of(state)
    walk.past_keys = allocate_words(len(history) + 1)
    walk.me = machine.turn(state)
    walk.node_limit = ENDLESS
    kernel.start(walk, words_of(b"".join((*history, state))), len(history))


def raise_any_fault(
    machine: Machine, walk: Walk, root: Packed, way_there: Sequence[int] = ()
) -> None:
    """`way_there` leads from `root` to the search's ply 0."""
    if walk.fault_ply >= 0:
        machine.raise_fault(walk.w, root, [*way_there, *walk.path[: walk.fault_ply]])
    # An error met while a halted search was unwinding has no line, and mattered to no result.
    walk.w[FAULT] = 0
