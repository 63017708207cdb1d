"""Small trees of possible worlds, grown to be looked at."""

import math
import threading
from collections.abc import Iterator, Sequence
from typing import Literal, TypeAlias

from attrs import Factory, define

from solworld.interpreter.machine import Machine, Packed
from solworld.interpreter.search.games.history import outcome_after
from solworld.interpreter.search.games.kernels import scale
from solworld.interpreter.search.games.kernels.horizon import URGENT_PLIES
from solworld.interpreter.search.games.results import Result, result_for
from solworld.interpreter.search.games.simple import errors_after
from solworld.interpreter.values import Outcome

Cut: TypeAlias = Literal["alpha-beta", "max-time-ahead"]
Bound: TypeAlias = Literal["exact", "at-least", "at-most"]


class TreeTooLarge(Exception):
    pass


class TreeCancelled(Exception):
    pass


@define(eq=False)
class Twig:
    """A world in the tree. Scores and results are the root player's."""

    state: Packed
    line: tuple[int, ...] = ()
    outcome: Outcome = None
    score: float | None = None
    result: Result | None = None
    plies: int | None = None  # from here to a win or a loss
    bound: Bound = "exact"
    cut: Cut | None = None
    picked: bool = False
    children: dict[int, "Twig"] = Factory(dict)


class _Grower:
    def __init__(
        self,
        machine: Machine,
        root: Packed,
        history: Sequence[Packed],
        most_worlds: int,
        cancel: threading.Event | None,
    ) -> None:
        self.cancel = cancel
        self.machine = machine
        self.history = history
        self.root = Twig(root, outcome=outcome_after(machine, root, history))
        self.player = machine.turn(root)
        self.room = most_worlds - 1

    def path_to(self, twig: Twig) -> list[Twig]:
        path = [self.root]
        for move in twig.line:
            path.append(path[-1].children[move])
        return path

    def sprout(self, parent: Twig, move: int) -> Twig:
        """Makes a child without attaching it."""
        if self.cancel is not None and self.cancel.is_set():
            raise TreeCancelled
        line = (*parent.line, move)
        earlier = [*self.history, *(twig.state for twig in self.path_to(parent))]
        with errors_after(self.machine, self.root.state, line):
            state = self.machine.play(parent.state, move)
            return Twig(state, line, outcome_after(self.machine, state, earlier))

    def attach(self, parent: Twig, child: Twig) -> Twig:
        if child.line[-1] not in parent.children:
            if self.room <= 0:
                raise TreeTooLarge
            self.room -= 1
        return parent.children.setdefault(child.line[-1], child)

    def static_score(self, twig: Twig) -> float:
        with errors_after(self.machine, self.root.state, twig.line):
            return self.machine.score(twig.state, self.player)

    def moves(self, twig: Twig) -> list[int]:
        with errors_after(self.machine, self.root.state, twig.line):
            return self.machine.moves(twig.state)


class _GameGrower(_Grower):
    """Textbook alpha-beta: the root player maximizes, and moves go by utility, then move order."""

    prunes = True
    horizon = 0
    shows_beyond = False

    def value(self, twig: Twig, alpha: int, beta: int) -> int:
        ply = len(twig.line)
        if twig.outcome is not None:
            twig.result = result_for(self.player, twig.outcome)
            value = {"win": scale.WIN - ply, "loss": ply - scale.WIN}.get(twig.result or "", 0)
        else:
            value = self._value_by_moves(twig, alpha, beta)
            if ply < self.horizon or twig.children:
                twig.bound = _bound(value, alpha, beta)
        if scale.is_decisive(value):
            twig.result = "win" if value > 0 else "loss"
            twig.plies = scale.WIN - abs(value) - ply
        elif twig.result is None:
            twig.score = scale.score_of(value)
        if ply == self.horizon:
            self._trim(twig)
        return value

    def _value_by_moves(self, twig: Twig, alpha: int, beta: int) -> int:
        maximizes = self.machine.turn(twig.state) == self.player
        beyond = len(twig.line) - self.horizon
        best = -scale.UNBOUNDED if maximizes else scale.UNBOUNDED
        if beyond >= 0:
            best = scale.value_of(self.static_score(twig))
        if beyond == 0 and not self.prunes:
            alpha, beta = -scale.UNBOUNDED, scale.UNBOUNDED
        for move in self._ordered_moves(twig, beyond):
            if self.prunes or beyond >= 0:
                alpha, beta = (max(alpha, best), beta) if maximizes else (alpha, min(beta, best))
            if alpha >= beta and beyond >= 0:
                break
            child = self.sprout(twig, move)
            if beyond >= 0:
                twig.children[move] = child  # only until `_trim`
            else:
                self.attach(twig, child)
            if alpha >= beta:
                child.cut = "alpha-beta"
                continue
            value = self.value(child, alpha, beta)
            if value > best if maximizes else value < best:
                best = value
                for sibling in twig.children.values():
                    sibling.picked = sibling is child
        return best

    def _ordered_moves(self, twig: Twig, beyond: int) -> list[int]:
        machine, state = self.machine, twig.state
        if beyond >= (URGENT_PLIES if machine.program.constants["HAS_URGENT"] else 0):
            return []
        moves = self.moves(twig)
        with errors_after(machine, self.root.state, twig.line):
            if beyond >= 0:
                moves = [move for move in moves if machine.is_urgent(state, move)]
            return sorted(moves, key=lambda move: -machine.utility(state, move))

    def _trim(self, twig: Twig) -> None:
        """Urgent moves count toward a horizon's score, but are not shown."""
        twig.children = {}
        if self.shows_beyond and twig.outcome is None:
            for move in self.moves(twig):
                self.attach(twig, self.sprout(twig, move)).cut = "max-time-ahead"


def _bound(value: int, alpha: int, beta: int) -> Bound:
    if value >= beta:
        return "at-least"
    return "at-most" if value <= alpha else "exact"


def grow_game_tree(
    machine: Machine,
    root: Packed,
    history: Sequence[Packed],
    depth: int,
    max_time_ahead: int | None,
    prunes: bool,
    most_worlds: int,
    cancel: threading.Event | None = None,
) -> Twig:
    """`picked` marks the expected line. May raise `TreeTooLarge`."""
    grower = _GameGrower(machine, root, history, most_worlds, cancel)
    grower.prunes = prunes
    grower.horizon = depth if max_time_ahead is None else min(depth, max_time_ahead)
    grower.shows_beyond = grower.horizon < depth
    grower.value(grower.root, -scale.UNBOUNDED, scale.UNBOUNDED)
    grower.root.picked = True
    for twig in _descendants(grower.root):
        for child in twig.children.values():
            child.picked &= twig.picked
    return grower.root


class _PuzzleGrower(_Grower):
    """The rounds of `prune`."""

    def grow_round(self, certain: Twig, horizon: int) -> Twig | None:
        """The first goal met, else the best world at the horizon, if any is left."""
        level = [certain]
        for _ in range(len(certain.line), horizon):
            seen: set[tuple[int, bytes]] = set()
            parents, level = level, []
            for parent in parents:
                for child in self._fresh_children(parent, len(certain.line), seen):
                    if child.result == "win":
                        return child
                    if child.outcome is None:
                        level.append(child)
        return max(level, key=_score_or_least, default=None)

    def _fresh_children(
        self, parent: Twig, certain_moves: int, seen: set[tuple[int, bytes]]
    ) -> Iterator[Twig]:
        machine = self.machine
        on_path = {machine.key(twig.state) for twig in self.path_to(parent)}
        for move in self.moves(parent):
            child = self.sprout(parent, move)
            identity = child.line[certain_moves], child.state[: 8 * machine.exact_words]
            if machine.key(child.state) not in on_path and identity not in seen:
                seen.add(identity)
                self.judge(child)
                yield self.attach(parent, child)

    def judge(self, twig: Twig) -> None:
        twig.result = result_for(self.player, twig.outcome)
        twig.plies = 0 if twig.result == "win" else None
        twig.score = self.static_score(twig) if twig.result is None else None


def _score_or_least(twig: Twig) -> float:
    return -math.inf if twig.score is None else twig.score


def grow_puzzle_tree(
    machine: Machine,
    root: Packed,
    history: Sequence[Packed],
    depth: int,
    max_time_ahead: int | None,
    most_worlds: int,
    cancel: threading.Event | None = None,
) -> Twig:
    """`picked` marks the way to the last round's pick. May raise `TreeTooLarge`."""
    grower = _PuzzleGrower(machine, root, history, most_worlds, cancel)
    certain = grower.root
    grower.judge(certain)
    pick: Twig | None = certain
    horizon = 0
    while pick is not None and pick.outcome is None and horizon < depth:
        horizon += max_time_ahead or depth
        pick = grower.grow_round(certain, min(horizon, depth))
        if pick is not None and pick.outcome is None and max_time_ahead and horizon <= depth:
            kept = certain.children[pick.line[len(certain.line)]]
            for child in certain.children.values():
                child.cut = None if child is kept else "max-time-ahead"
            certain = kept
    for twig in grower.path_to(pick or certain):
        twig.picked = True
    return grower.root


def _descendants(root: Twig) -> Iterator[Twig]:
    """Parents first."""
    waiting = [root]
    while waiting:
        twig = waiting.pop()
        yield twig
        waiting += twig.children.values()
