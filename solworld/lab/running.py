"""Has games played, by whatever pool, and hands them back in the order that they were asked for."""

import hashlib
import json
import os
import random
from collections import deque
from collections.abc import Callable, Iterable, Iterator, Sequence
from concurrent.futures import FIRST_COMPLETED, Future, wait
from contextlib import ExitStack, closing, contextmanager
from functools import partial
from typing import Any, TypedDict

from attrs import evolve, frozen

from solworld.core.budgets import budget_for
from solworld.core.position import Position, inside
from solworld.dsl.hints import fail
from solworld.interpreter.search.budget import Budget
from solworld.lab.arena import Arena, usual_opening
from solworld.lab.entrants import Entrant
from solworld.lab.pools import Pool, Processes, ThisProcess, usable_cores
from solworld.storage.games import Fixture, Game
from solworld.storage.journal import Journal
from solworld.storage.records import fingerprint_of

MAX_MOVES = 1000

_BUDGET_KEYS = ("depth", "max_time_ahead", "time", "nodes", "memory")
_MOST_WORKERS = 1024
_MOST_AHEAD = 10_000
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
        self._open_pool, self._journal, self._on_progress = pool, journal, on_progress
        self._pool: Pool | None = None  # a finished record needs none
        self.played = self._planned = 0

    def expect(self, games: int) -> None:
        self._planned = games
        is_slow = any(is_unbounded(entrant, self.arena.budget) for entrant in self.arena.entrants)
        self.report("a search takes a second; `--nodes N` is faster" if is_slow else "")

    def report(self, stage: str) -> None:
        if self._on_progress:
            self._on_progress(Progress(self.played, self._planned, stage))

    def play(self, fixtures: Iterable[Fixture]) -> Iterator[tuple[Fixture, Game]]:
        """The order makes a result, and where a test stops, the same for any number of workers."""
        ended = self._journal.games if self._journal else {}
        upcoming = iter(fixtures)
        asked: deque[Fixture] = deque()
        under_way: dict[Future[Game], Fixture] = {}
        while True:
            while asked and asked[0] in ended:
                self.played += 1
                yield asked[0], ended.pop(asked.popleft())
            room = self._pool.room() if self._pool else 1
            has_room = len(under_way) < room and len(asked) < _MOST_AHEAD
            if has_room and (fixture := next(upcoming, None)):
                asked.append(fixture)
                if fixture not in ended:
                    self._pool = self._pool or self._open_pool()
                    under_way[self._pool.submit(fixture)] = fixture
            elif under_way:
                done, _ = wait(under_way, _SECONDS_BETWEEN_CHECKS, FIRST_COMPLETED)
                # Results are recorded before an error is raised.
                for future in sorted(done, key=lambda future: future.exception() is not None):
                    fixture = under_way.pop(future)
                    ended[fixture] = future.result()
                    if self._journal:
                        self._journal.add(fixture, ended[fixture])
            else:
                return

    def close(self) -> None:
        if self._pool:
            self._pool.close()


@contextmanager
def running(command: str, entrants: Sequence[Entrant], conditions: Conditions) -> Iterator[Runner]:
    _check(conditions)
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
        max_moves = conditions.get("max_moves") or MAX_MOVES
        arena = Arena(tuple(entrants), budget, opening, max_moves, seed)
        if journal:
            journal.begin({"command": command, **_heading(arena), "budget": _bounds(conditions)})
        pool = partial(_pool, arena, conditions)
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
    if node.world.is_puzzle:
        fail(f"{command} is for games, and {node.rules.name} is a puzzle", None, hint)
    if node.outcome is not None:
        fail("play is over here, so there is no game to play", None, "stop a move earlier")


def require_whole(name: str, value: object, least: int) -> None:
    if not (isinstance(value, int) and value >= least):
        fail(f"`{name}` cannot be {value!r}", None, f"give a whole number from {least} up")


def _check(conditions: Conditions) -> None:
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


def _pool(arena: Arena, conditions: Conditions) -> Pool:
    if (address := conditions.get("scheduler")) is not None:
        from solworld.lab.cluster import Cluster

        return Cluster(arena, address)
    # A function may keep notes of its own, which a copy in another process would not share.
    has_function = any(entrant.is_function for entrant in arena.entrants)
    workers = conditions.get("workers") or (1 if has_function else usable_cores())
    return ThisProcess(arena) if workers == 1 else Processes(arena, workers)


def _heading(arena: Arena) -> dict[str, object]:
    start = arena.entrants[0].start
    return {
        "world": inside(start).rules.name,
        "players": start.players,
        "agents": [entrant.setup.spec for entrant in arena.entrants],
        "fingerprints": [_fingerprint(entrant.start) for entrant in arena.entrants],
        "opening": arena.opening,
        "max_moves": arena.max_moves,
        "seed": arena.seed,
    }


def _fingerprint(start: Position) -> str:
    rules = inside(start).rules
    recipe = rules.checked.recipe
    starts = [source.text.split() for source in recipe.starts]
    parts = [fingerprint_of(rules), sorted(recipe.settings), starts, start.history]
    return hashlib.sha256(json.dumps(parts).encode()).hexdigest()[:16]
