"""Counts of move sequences and of distinct positions."""

from collections.abc import Callable, Mapping
from types import MappingProxyType
from typing import Literal

from attrs import evolve, field, frozen

from solworld.core.budgets import budget_for
from solworld.core.position import Position, inside
from solworld.dsl.hints import fail
from solworld.interpreter.search.counting.counters import Ignored, SequenceCounter, WorldCounter

MAX_DEPTH = 1_000_000


@frozen
class Count:
    """`counts` starts at length 1. After a `limit` it has only the lengths that were finished."""

    counts: tuple[int, ...]
    _divided: tuple[tuple[str, int], ...] = field(repr=False)
    limit: Literal["time", "nodes", "memory"] | None  # the budget that ran out
    seconds: float = field(eq=False)
    ended: bool = False  # play is over at the start, which is why nothing is counted

    @property
    def total(self) -> int:
        """Of all the lengths, with the start."""
        return 1 + sum(self.counts)

    @property
    def divide(self) -> Mapping[str, int]:
        """If it was asked for, the last length's count by first move."""
        return MappingProxyType(dict(self._divided))


def count(
    position: Position,
    depth: int,
    *,
    distinct: bool = False,
    ignore_draws: bool = False,
    ignore_endings: bool = False,
    divide: bool = False,
    time: float | None = None,
    nodes: int | None = None,
    memory: int | None = None,
    on_progress: Callable[[int], None] | None = None,
) -> Count:
    """The move sequences of each length up to `depth`, or the positions first reached at each.

    An outcome of chance counts as a move. `nodes` bounds the moves made, and `on_progress` is told
    how many have been so far.

    >>> solworld.count(solworld.load("tictactoe"), 9, distinct=True).total
    5478
    """
    if not 0 <= depth <= MAX_DEPTH:
        fail(f"a count cannot be {depth:,} moves deep", None, f"give 0 to {MAX_DEPTH:,}")
    if distinct and divide:
        message = "distinct worlds cannot be divided by first move, as several may lead to one"
        fail(message, None, "count them after each first move instead")
    node = inside(position)
    # A world's options are for choosing moves, and must not cut a count short.
    checked = budget_for(node.world, time=time, nodes=nodes, memory=memory)
    task = node.machine, node.packed, depth, evolve(checked, seconds=time, nodes=nodes)
    ignored: Ignored = "endings" if ignore_endings else "draws" if ignore_draws else None
    counter = (
        WorldCounter(*task, history=node.history, ignored=ignored)
        if distinct
        else SequenceCounter(*task, history=node.history, ignored=ignored, divide=divide)
    )
    with node.locating_faults():
        tally = counter.run(on_progress)
    ended = tally.counts[:1] == (0,) and node.outcome is not None
    divided = tuple((node.spell(move), number) for move, number in tally.by_first_move.items())
    return Count(tally.counts, divided, tally.limit, tally.seconds, ended)
