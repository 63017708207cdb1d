"""The compiler's optimisations, each of which can be switched off for differential tests."""

from collections.abc import Iterator
from contextlib import contextmanager
from contextvars import ContextVar
from enum import Enum


class Optimisation(Enum):
    BITSETS = "sets of a small kind are machine words"
    PLANES = "a small property of a small kind is kept as bit planes"
    LANES = "conditions, sums and unions work on a set at a time"
    UNROLL = "short loops over constants are written out"
    SPLIT = "a loop over clauses is split by the property that guards them"
    TABLES = "functions of small values are tables"
    PREPARE = "what no action changes is worked out once"
    HOIST = "what a loop does not change is worked out before it"
    SPECIALISE = "each player has its own code"
    REORDER = "tests that list moves come last"
    DEFER = "an `afterwards` test waits until the move is made"
    ASSUME = "making a move does not test again what listing it has tested"
    RESUME = "a test of a goal builds on what was found a move before"
    PICK = "a random move is picked from a set, without listing the others"
    SPARSE = "a fact is data, and a loop along it visits only the rows that it has"
    WRITE_OUT = "each action and heuristic has its own code, unless they are very many"
    KEEP = "a puzzle's estimate is kept move by move, where a move changes few of its parts"

    @property
    def on(self) -> bool:
        return not (off := _switched_off.get()) or self not in off


_switched_off: ContextVar[frozenset[Optimisation]] = ContextVar("off", default=frozenset())


@contextmanager
def switched_off(optimisations: frozenset[Optimisation]) -> Iterator[None]:
    token = _switched_off.set(optimisations)
    try:
        yield
    finally:
        _switched_off.reset(token)
