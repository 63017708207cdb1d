"""Finds the positions in which a player throws away a win or a draw."""

import random
from collections import deque
from collections.abc import Callable, Iterator, Sequence

from attrs import evolve, frozen

from solworld.interpreter.machine import Machine, Packed
from solworld.interpreter.search.budget import Budget
from solworld.interpreter.search.games.history import outcome_after
from solworld.interpreter.search.games.results import Result, Solution
from solworld.interpreter.search.games.simple import errors_after
from solworld.interpreter.search.games.solver import Solver

_WORTH = {"loss": 0, "draw": 1, "win": 2}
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
    before: Result
    after: Result
    better_move: int


@frozen
class Review:
    slips: tuple[Slip, ...]  # nearest the root first
    judged: int
    exhaustive: bool


class Reviewer:
    def __init__(
        self, machine: Machine, root: Packed, history: Sequence[Packed], memory_mb: int | None
    ) -> None:
        self._machine = machine
        self._root = root
        self._start = Route((), (*history, root))
        self._solver = Solver(machine)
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
            cases = ((route, self._solve(route)) for route in routes)
        slips, judged = [], 0
        for route, truth in cases:
            if truth.result == "loss":
                judged += 1  # There is nothing to throw away.
                continue
            after = None
            if truth.result is not None and truth.move is not None:
                move = choose(route)
                after = truth.result if move == truth.move else self._result_after(route, move)
                if after is not None and _WORTH[after] < _WORTH[truth.result]:
                    slips.append(Slip(route, move, truth.result, after, truth.move))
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

    def _result_after(self, route: Route, move: int) -> Result | None:
        return self._solve(self._extend(route, move), self._machine.turn(route.states[-1])).result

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
        """A shortest one to each unfinished world, unless there are over `most` worlds."""
        routes = []
        seen = {self._identity(self._start)}
        waiting = deque([self._start])
        while waiting:
            route = waiting.popleft()
            if moves := self._moves(route):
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
                if truth.result is None:
                    failures_left -= 1
                    break
                if truth.result == "loss" or len(self._moves(route)) == 1:
                    continue
                seen.add(self._identity(route))
                yield route, truth
                if len(seen) == count:
                    return

    def _random_game(self, rng: random.Random) -> list[Route]:
        """Its unfinished positions."""
        routes, route = [], self._start
        while len(route.line) < _LONGEST_SAMPLE_GAME and (moves := self._moves(route)):
            routes.append(route)
            route = self._extend(route, rng.choice(moves))
        return routes
