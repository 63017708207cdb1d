"""Has games played, by whatever pool, and hands them back in the order that they were asked for."""

import os
import random
from collections import Counter, deque
from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from concurrent.futures import FIRST_COMPLETED, BrokenExecutor, wait
from contextlib import ExitStack, closing, contextmanager
from functools import partial
from typing import Any, TypedDict

from attrs import evolve, frozen

from solworld.core.budgets import budget_for
from solworld.core.needs import Needs
from solworld.core.position import Position, inside
from solworld.dsl.hints import fail
from solworld.interpreter.search.budget import Budget
from solworld.lab.arena import Arena
from solworld.lab.entrants import Entrant
from solworld.lab.headings import heading_of, only_shipped_files_differ, still_holds
from solworld.lab.luck import usual_opening
from solworld.lab.payoffs import counts_payoffs
from solworld.lab.pools import Pending, Pool, ThisProcess, Venue
from solworld.storage.games import Fixture, Game
from solworld.storage.journal import Journal

MAX_MOVES = 1000
MAX_MOVES_ALONE = 10_000  # a lone player often does better the longer play lasts

_BUDGET_KEYS = ("depth", "max_time_ahead", "time", "nodes", "memory")
_MOST_WORKERS = 1024
_MOST_AHEAD = 10_000
_ATTEMPTS = 3
_SECONDS_BETWEEN_CHECKS = 0.5


@frozen
class Progress:
    played: int
    planned: int  # at most
    stage: str  # how things stand, in words


class Conditions(TypedDict, total=False):
    """The keywords that `match`, `ablate` and `tune` share. Each but the last is a flag."""

    depth: int | None
    max_time_ahead: int | None
    time: float | None
    nodes: int | None
    memory: int | None
    seed: int | None
    opening: int | None
    max_moves: int | None
    workers: int | None
    scheduler: str | None
    record: str | os.PathLike[str] | None
    on_progress: Callable[[Progress], None] | None


class Runner:
    def __init__(
        self,
        arena: Arena,
        pool: Callable[[], Pool],
        journal: Journal | None,
        on_progress: Callable[[Progress], None] | None,
    ) -> None:
        self.arena, self.players = arena, arena.entrants[0].start.players
        self.counts_payoffs = counts_payoffs(inside(arena.entrants[0].start).world)
        self._open_pool, self._journal, self._on_progress = pool, journal, on_progress
        self._pool: Pool | None = None  # a finished record needs none
        self._deaths = Counter[Fixture]()
        self.played = self.planned = 0

    def expect(self, games: int) -> None:
        self.planned = games
        is_slow = any(is_unbounded(entrant, self.arena.budget) for entrant in self.arena.entrants)
        self.report("a search takes a second; `--nodes N` is faster" if is_slow else "")

    def report(self, stage: str) -> None:
        if self._on_progress:
            self._on_progress(Progress(self.played, self.planned, stage))

    def has_recorded(self, fixtures: Iterable[Fixture]) -> bool:
        """Whether these games, which are yet to be handed back, need no playing."""
        return all(self._journal and fixture in self._journal.games for fixture in fixtures)

    def play(self, fixtures: Iterable[Fixture]) -> Iterator[tuple[Fixture, Game]]:
        """The order makes a result, and where a test stops, the same for any number of workers."""
        ended = self._journal.games if self._journal else {}
        upcoming = iter(fixtures)
        asked: deque[Fixture] = deque()
        under_way: dict[Pending, Fixture] = {}
        while True:
            while asked and asked[0] in ended:
                self.played += 1
                yield asked[0], ended.pop(asked.popleft())
            room = self._pool.room() if self._pool else 1
            has_room = len(under_way) < room and len(asked) < _MOST_AHEAD
            if has_room and (fixture := next(upcoming, None)):
                asked.append(fixture)
                if fixture not in ended:
                    under_way[self._submit(fixture)] = fixture
            elif under_way:
                done, _ = wait(under_way, _SECONDS_BETWEEN_CHECKS, FIRST_COMPLETED)
                errors = []  # raised once the other games are recorded
                for future in done:
                    fixture = under_way.pop(future)
                    if isinstance(future.exception(), BrokenExecutor):
                        under_way[self._submit_again(fixture)] = fixture
                    elif isinstance(answer := future.result(), Exception):
                        errors.append(answer)
                    else:
                        ended[fixture] = answer
                        if self._journal:
                            self._journal.add(fixture, answer)
                if errors:
                    raise errors[0]
            else:
                return

    def _submit(self, fixture: Fixture) -> Pending:
        self._pool = self._pool or self._open_pool()
        return self._pool.submit(fixture)

    def _submit_again(self, fixture: Fixture) -> Pending:
        self._deaths[fixture] += 1
        if self._deaths[fixture] == _ATTEMPTS:
            hint = "if memory ran out, lower `--memory` or `--workers`"
            fail(f"{_ATTEMPTS} workers in a row died in one game", None, hint)
        return self._submit(fixture)

    def close(self) -> None:
        if self._pool:
            self._pool.close()


@contextmanager
def running(
    command: str,
    entrants: Sequence[Entrant],
    conditions: Conditions,
    sort: type[Arena] = Arena,
    particulars: Mapping[str, Any] | None = None,
) -> Iterator[Runner]:
    """`particulars` are further keys of a record's heading, which a resumed run must share."""
    check_conditions(conditions)
    start = inside(entrants[0].start)
    budget = budget_of(entrants[0], conditions)
    opening = conditions.get("opening")
    opening = usual_opening(start) if opening is None else opening
    with ExitStack() as stack:
        path, seed = conditions.get("record"), conditions.get("seed")
        journal = None if path is None else stack.enter_context(closing(Journal(path)))
        if seed is None and journal:
            seed = journal.seed
        if seed is None:
            seed = random.SystemRandom().randrange(10**9)
        max_moves = conditions.get("max_moves") or (
            MAX_MOVES if len(entrants[0].start.players) > 1 else MAX_MOVES_ALONE
        )
        arena = sort(tuple(entrants), budget, opening, max_moves, seed)
        if journal:
            heading = heading_of(command, arena, _bounds(conditions)) | {**(particulars or {})}
            is_upgrade = only_shipped_files_differ(journal.heading or {}, heading, arena)
            holds = partial(still_holds, start=entrants[0].start)
            journal.begin(heading, holds if is_upgrade else None)
        # A function may keep notes of its own, which a copy in another process would not share.
        has_function = any(entrant.is_function for entrant in entrants)
        pool = partial(open_pool, arena, conditions, has_function)
        runner = Runner(arena, pool, journal, conditions.get("on_progress"))
        yield stack.enter_context(closing(runner))


def budget_of(entrant: Entrant, conditions: Conditions) -> Budget:
    return budget_for(inside(entrant.start).world, **_bounds(conditions))


def is_unbounded(entrant: Entrant, budget: Budget) -> bool:
    return entrant.setup.budget == evolve(budget, memory_mb=None) == Budget()


def _bounds(conditions: Conditions) -> dict[str, Any]:
    return {key: conditions.get(key) for key in _BUDGET_KEYS if conditions.get(key) is not None}


def require_game(position: Position, command: str, hint: str) -> None:
    node = inside(position)
    Needs(command, is_puzzle=False, hint=hint).require(node.world)
    if node.outcome is not None:
        fail("play is over here, so there is no game to play", None, "stop a move earlier")


def require_whole(name: str, value: object, least: int) -> None:
    if not (isinstance(value, int) and value >= least):
        fail(f"`{name}` cannot be {value!r}", None, f"give a whole number from {least} up")


def check_conditions(conditions: Conditions) -> None:
    if unknown := conditions.keys() - Conditions.__annotations__.keys():
        raise TypeError(f"unexpected keyword argument {min(unknown)!r}")
    for name, least in [("opening", 0), ("max_moves", 1), ("workers", 1)]:
        if conditions.get(name) is not None:
            require_whole(name, conditions.get(name), least)
    workers = conditions.get("workers")
    if workers and conditions.get("scheduler") is not None:
        fail("a cluster has workers of its own", None, "give `--workers` or `--scheduler`")
    if workers and workers > _MOST_WORKERS:
        fail(f"a machine runs at most {_MOST_WORKERS} workers", None, "give one for each core")


def open_pool(venue: Venue, conditions: Conditions, stays_here: bool = False) -> Pool:
    if (address := conditions.get("scheduler")) is not None:
        from solworld.lab.cluster import Cluster

        return Cluster(venue, address)
    workers = conditions.get("workers") or (1 if stays_here else None)
    if workers != 1:
        from loky import cpu_count

        from solworld.lab.processes import Processes

        if (workers := workers or cpu_count()) > 1:
            return Processes(venue, workers)
    return ThisProcess(venue)
