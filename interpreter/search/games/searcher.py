"""The searches that choose a move in a world without chance, by name."""

from collections.abc import Collection

from solworld.interpreter.machine import Machine
from solworld.interpreter.search.games.exact import ExactSearcher
from solworld.interpreter.search.games.selective import SelectiveSearcher
from solworld.interpreter.search.games.task import DEFAULT_SECONDS, TABLE_MEGABYTES, Searcher

__all__ = ["DEFAULT_SECONDS", "STRATEGIES", "TABLE_MEGABYTES", "Searcher", "make_searcher"]

STRATEGIES = ("selective", "alphabeta", "minimax")


def make_searcher(
    machine: Machine,
    strategy: str = "selective",
    *,
    threads: int = 1,
    without: Collection[str] = (),
    table_buckets: int | None = None,
) -> Searcher:
    """`threads` and `without`, the names of features to switch off, are for `selective`.

    `table_buckets`, 0 or a power of two, overrides the budget's memory. A bucket has two entries.
    """
    if strategy == "selective":
        return SelectiveSearcher(machine, threads, without, table_buckets)
    if strategy not in STRATEGIES:
        raise ValueError(f"no game search is called {strategy!r}")
    return ExactSearcher(machine, strategy == "alphabeta", table_buckets)
