"""Finds the positions in which a player throws away a win, a draw or some payoff."""

import random
from collections import deque
from collections.abc import Callable, Iterator, Sequence
from typing import TypeAlias

from attrs import evolve, frozen

from solworld.interpreter.machine import Packed
from solworld.interpreter.search.budget import Budget
from solworld.interpreter.search.games.history import outcome_after
from solworld.interpreter.search.games.results import PAYOFFS, Judge, Result, Solution
from solworld.interpreter.search.games.simple import errors_after

Verdict: TypeAlias = Result | float  # with chance or payoffs, the expected payoff

_ROUNDING = 1e-7
_SAMPLE_NODES = 300_000  # to solve one sampled position
_LONGEST_SAMPLE_GAME = 400
_LEAST_FAILURES = 10


@frozen
class Route:
    """Moves from the root, and the game's states up to and including the one they lead to."""

    line: tuple[int, ...]
    states: tuple[Packed, ...]


@frozen
class Slip:
    route: Route
    move: int
    before: Verdict
    after: Verdict
    better_move: int


@frozen
class Review:
    slips: tuple[Slip, ...]  # nearest the root first
    judged: int
    exhaustive: bool


class Reviewer:
    def __init__(
        self, solver: Judge, root: Packed, history: Sequence[Packed], memory_mb: int | None
    ) -> None:
        self._machine = machine = solver.machine
        self._root = root
        self._start = Route((), (*history, root))
        self._solver = solver
        self._by_value = machine.world.traits.chance or machine.world.traits.payoffs
        self._budget = Budget(memory_mb=memory_mb)

    def review(
        self,
        choose: Callable[[Route], int],
        most_positions: int,
        samples: int,
        rng: random.Random,
        progress: Callable[[int], None] | None = None,
    ) -> Review:
        """Judges `choose` in every position if there are few enough, and else in a sample."""
        routes = self._every_route(most_positions)
        exhaustive = routes is not None
        if routes is None:
            self._budget = evolve(self._budget, nodes=_SAMPLE_NODES)
            cases = self._sample(samples, rng)
        else:
            if self._by_value:
                self._solve(self._start)  # its graph then serves every later position
            cases = ((route, self._solve(route)) for route in routes)
        slips, judged = [], 0
        for route, truth in cases:
            before = self._verdict(truth, route)
            if before == "loss":
                judged += 1  # There is nothing to throw away.
                continue
            after = None
            if before is not None and truth.move is not None:
                move = choose(route)
                after = before if move == truth.move else self._verdict_after(route, move)
                if after is not None and _is_worse(after, before):
                    slips.append(Slip(route, move, before, after, truth.move))
            judged += after is not None
            exhaustive &= after is not None
            if progress is not None:
                progress(judged)
        slips.sort(key=lambda slip: len(slip.route.line))
        return Review(tuple(slips), judged, exhaustive)

    def _solve(self, route: Route, player: int | None = None) -> Solution:
        with errors_after(self._machine, self._root, route.line):
            *history, state = route.states
            return self._solver.solve(state, history, self._budget, player=player)

    def _verdict(self, truth: Solution, route: Route) -> Verdict | None:
        """For the player who acts at the end of `route`."""
        if not self._by_value:
            return truth.result
        return truth.values[self._machine.turn(route.states[-1])] if truth.values else None

    def _verdict_after(self, route: Route, move: int) -> Verdict | None:
        player = self._machine.turn(route.states[-1])
        return self._verdict(self._solve(self._extend(route, move), player), route)

    def _extend(self, route: Route, move: int) -> Route:
        line = (*route.line, move)
        with errors_after(self._machine, self._root, line):
            return Route(line, (*route.states, self._machine.play(route.states[-1], move)))

    def _moves(self, route: Route) -> list[int]:
        """A finished world has none."""
        with errors_after(self._machine, self._root, route.line):
            *history, state = route.states
            unfinished = outcome_after(self._machine, state, history) is None
            return self._machine.moves(state) if unfinished else []

    def _identity(self, route: Route) -> bytes:
        return route.states[-1][: 8 * self._machine.exact_words]

    def _every_route(self, most: int) -> list[Route] | None:
        """A shortest one to each world where a player acts, unless there are over `most` worlds."""
        routes = []
        seen = {self._identity(self._start)}
        waiting = deque([self._start])
        while waiting:
            route = waiting.popleft()
            if (moves := self._moves(route)) and not self._machine.is_chance(route.states[-1]):
                routes.append(route)
            for move in moves:
                longer = self._extend(route, move)
                if self._identity(longer) not in seen:
                    seen.add(self._identity(longer))
                    waiting.append(longer)
            if len(seen) > most:
                return None
        return routes

    def _sample(self, count: int, rng: random.Random) -> Iterator[tuple[Route, Solution]]:
        """Goes back from the ends of random games for as long as the positions can be solved.

        Only those count in which there is something to throw away, and a choice.
        """
        seen: set[bytes] = set()
        failures_left = max(_LEAST_FAILURES, count // 3)  # each costs a whole node budget
        for _ in range(count + _LEAST_FAILURES):
            if failures_left == 0:
                return
            for route in reversed(self._random_game(rng)):
                if self._identity(route) in seen:
                    continue
                truth = self._solve(route)
                if (verdict := self._verdict(truth, route)) is None:
                    failures_left -= 1
                    break
                if verdict == "loss" or len(self._moves(route)) == 1:
                    continue
                seen.add(self._identity(route))
                yield route, truth
                if len(seen) == count:
                    return

    def _random_game(self, rng: random.Random) -> list[Route]:
        """The positions in it where a player acts."""
        routes, route = [], self._start
        while len(route.line) < _LONGEST_SAMPLE_GAME and (moves := self._moves(route)):
            if self._machine.is_chance(route.states[-1]):
                route = self._extend(route, self._machine.draw_outcome(route.states[-1], rng))
            else:
                routes.append(route)
                route = self._extend(route, rng.choice(moves))
        return routes


def _is_worse(after: Verdict, before: Verdict) -> bool:
    low, high = (PAYOFFS[each] if isinstance(each, str) else each for each in (after, before))
    return low < high - _ROUNDING * max(1.0, abs(high))
