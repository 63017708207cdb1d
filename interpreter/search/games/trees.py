"""Small trees of possible worlds, grown to be looked at."""

import threading
from collections.abc import Iterator, Sequence
from typing import Literal, TypeAlias

from attrs import Factory, define, frozen

from solworld.interpreter.machine import Machine, Packed
from solworld.interpreter.search.games.history import (
    expected_at,
    outcome_after,
    payoffs_after,
    worth_of,
)
from solworld.interpreter.search.games.kernels import scale
from solworld.interpreter.search.games.kernels.lookahead import URGENT_PLIES
from solworld.interpreter.search.games.kernels.walk import MAX_DEPTH
from solworld.interpreter.search.games.results import Result, result_for
from solworld.interpreter.search.games.simple import errors_after
from solworld.interpreter.values import Outcome

Cut: TypeAlias = Literal["alpha-beta", "max-time-ahead"]
Window: TypeAlias = tuple[int, int]  # alpha and beta, on the scale of `kernels.scale`
Bound: TypeAlias = Literal["exact", "at-least", "at-most"]

_ANYTHING = -scale.UNBOUNDED, scale.UNBOUNDED


class TreeTooLarge(Exception):
    pass


class TreeCancelled(Exception):
    pass


@define(eq=False)
class Twig:
    """A world in the tree. Scores and results are all one player's."""

    state: Packed
    line: tuple[int, ...] = ()
    outcome: Outcome = None
    actions: int = 0  # in `line`, which may hold outcomes of chance too
    odds: float | None = None  # of the outcome that led here
    cost: float | None = None  # of `line`, in a puzzle whose moves have costs
    payoffs: tuple[float, ...] | None = None  # at an ending, in a payoff world
    score: float | None = None
    result: Result | None = None
    plies: int | None = None  # from here to a win or a loss
    bound: Bound = "exact"
    cut: Cut | None = None
    picked: bool = False
    children: dict[int, "Twig"] = Factory(dict)
    windows: list[Window] = Factory(list)  # on entry, then after each child that is searched
    span: tuple[int, int] = _ANYTHING  # the least and most it may be worth, whatever was cut off


@frozen
class Shape:
    """How a tree is to be grown."""

    depth: int
    max_time_ahead: int | None
    cut_offs: bool
    most_worlds: int
    cancel: threading.Event | None = None
    in_order: bool = False  # moves go as written, whatever their utility

    @property
    def horizon(self) -> int:
        """In a game."""
        return self.depth if self.max_time_ahead is None else min(self.depth, self.max_time_ahead)


class Allowance:
    """Counts a tree's worlds."""

    def __init__(self, shape: Shape) -> None:
        self._cancel = shape.cancel
        self._room = shape.most_worlds - 1

    def heed_cancel(self) -> None:
        if self._cancel is not None and self._cancel.is_set():
            raise TreeCancelled

    def take_one(self) -> None:
        if self._room <= 0:
            raise TreeTooLarge
        self._room -= 1


class Grower(Allowance):
    def __init__(
        self, machine: Machine, root: Packed, history: Sequence[Packed], shape: Shape
    ) -> None:
        super().__init__(shape)
        self.machine = machine
        self.history = history
        self.root = Twig(root, outcome=outcome_after(machine, root, history))
        self.player = machine.turn(root)

    def path_to(self, twig: Twig) -> list[Twig]:
        path = [self.root]
        for move in twig.line:
            path.append(path[-1].children[move])
        return path

    def earlier(self, twig: Twig) -> list[Packed]:
        return [*self.history, *(before.state for before in self.path_to(twig)[:-1])]

    def sprout(self, parent: Twig, move: int) -> Twig:
        """Makes a child without attaching it."""
        self.heed_cancel()
        line = (*parent.line, move)
        earlier = [*self.earlier(parent), parent.state]
        with errors_after(self.machine, self.root.state, line):
            state = self.machine.play(parent.state, move)
            actions = parent.actions + (not self.machine.is_chance(parent.state))
            return Twig(state, line, outcome_after(self.machine, state, earlier), actions)

    def attach(self, parent: Twig, child: Twig) -> Twig:
        if child.line[-1] not in parent.children:
            self.take_one()
        return parent.children.setdefault(child.line[-1], child)

    def static_score(self, twig: Twig) -> float:
        with errors_after(self.machine, self.root.state, twig.line):
            if self.machine.world.traits.chance:
                return expected_at(self.machine, twig.state, self.earlier(twig), self.player)
            return worth_of(self.machine, twig.state, self.player)

    def moves(self, twig: Twig) -> list[int]:
        with errors_after(self.machine, self.root.state, twig.line):
            return self.machine.moves(twig.state)


class _GameGrower(Grower):
    """Textbook alpha-beta: the root player maximizes, and moves go by utility, then move order.

    A chance is the average of all its outcomes, which no bound from above cuts off.
    """

    prunes = True
    horizon = 0
    shows_beyond = False
    in_order = False

    def value(self, twig: Twig, alpha: int, beta: int) -> int:
        ply = twig.actions
        if twig.outcome is not None:
            value = self._value_of_ending(twig)
            twig.span = value, value
        elif self.machine.is_chance(twig.state):
            twig.score = self._average(twig)
            value = scale.value_of(twig.score)
            twig.span = value, value
            return value
        else:
            value = self._value_by_moves(twig, alpha, beta)
            if twig.span != (value, value):
                twig.bound = _bound(value, alpha, beta)
        if scale.is_decisive(value):
            twig.result = "win" if value > 0 else "loss"
            twig.plies = scale.WIN - abs(value) - ply
        elif twig.result is None:
            twig.score = scale.score_of(value)
        if ply == self.horizon:
            self._trim(twig)
        return value

    def _value_of_ending(self, twig: Twig) -> int:
        traits = self.machine.world.traits
        with errors_after(self.machine, self.root.state, twig.line):
            payoffs = payoffs_after(self.machine, twig.state, self.earlier(twig))
        assert payoffs is not None
        if traits.payoffs:
            twig.payoffs = payoffs
        else:
            twig.result = result_for(self.player, twig.outcome)
        if traits.payoffs or traits.chance:
            twig.score = payoffs[self.player]
            return scale.value_of(twig.score)
        return int(payoffs[self.player]) * (scale.WIN - twig.actions)

    def _average(self, twig: Twig) -> float:
        if len(twig.line) >= MAX_DEPTH:
            raise TreeTooLarge
        with errors_after(self.machine, self.root.state, twig.line):
            chances = self.machine.chances(twig.state)
        total = 0.0
        for outcome, odds in chances.items():
            child = self._grow(twig, outcome)
            child.odds, child.picked = odds, True
            total += odds * scale.score_of(self.value(child, -scale.UNBOUNDED, scale.UNBOUNDED))
        return total

    def _grow(self, twig: Twig, move: int) -> Twig:
        """What lies past the horizon is kept only until `_trim`, so it takes no room."""
        child = self.sprout(twig, move)
        if child.actions <= self.horizon:
            return self.attach(twig, child)
        twig.children[move] = child
        return child

    def _value_by_moves(self, twig: Twig, alpha: int, beta: int) -> int:
        maximizes = self.machine.turn(twig.state) == self.player
        beyond = twig.actions - self.horizon
        best = -scale.UNBOUNDED if maximizes else scale.UNBOUNDED
        if beyond >= 0:
            best = scale.value_of(self.static_score(twig))
        spans, windows = [(best, best)], [(alpha, beta)]
        if beyond == 0 and not self.prunes:
            alpha, beta = -scale.UNBOUNDED, scale.UNBOUNDED
        for move in self._ordered_moves(twig, beyond):
            if self.prunes or beyond >= 0:
                alpha, beta = (max(alpha, best), beta) if maximizes else (alpha, min(beta, best))
            if alpha >= beta:
                spans.append(_ANYTHING)
                if beyond >= 0:
                    break
            child = self._grow(twig, move)
            if alpha >= beta:
                child.cut = "alpha-beta"
                continue
            value = self.value(child, alpha, beta)
            if value > best if maximizes else value < best:
                best = value
                for sibling in twig.children.values():
                    sibling.picked = sibling is child
            spans.append(child.span)
            windows.append((max(alpha, best), beta) if maximizes else (alpha, min(beta, best)))
        better = max if maximizes else min
        twig.span = better(least for least, _ in spans), better(most for _, most in spans)
        twig.windows = windows if self.prunes and beyond < 0 else []
        return best

    def _ordered_moves(self, twig: Twig, beyond: int) -> list[int]:
        machine, state = self.machine, twig.state
        if beyond >= (URGENT_PLIES if machine.program.constants["HAS_URGENT"] else 0):
            return []
        moves = self.moves(twig)
        with errors_after(machine, self.root.state, twig.line):
            if beyond >= 0:
                moves = [move for move in moves if machine.is_urgent(state, move)]
            elif self.in_order:
                return moves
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
    machine: Machine, root: Packed, history: Sequence[Packed], shape: Shape, player: int
) -> Twig:
    """`picked` marks the expected lines, one for each outcome. May raise `TreeTooLarge`."""
    grower = _GameGrower(machine, root, history, shape)
    grower.player, grower.prunes, grower.horizon = player, shape.cut_offs, shape.horizon
    grower.shows_beyond, grower.in_order = shape.horizon < shape.depth, shape.in_order
    grower.value(grower.root, -scale.UNBOUNDED, scale.UNBOUNDED)
    grower.root.picked = True
    for twig in _descendants(grower.root):
        for child in twig.children.values():
            child.picked &= twig.picked
    return grower.root


def _descendants(root: Twig) -> Iterator[Twig]:
    """Parents first."""
    waiting = [root]
    while waiting:
        twig = waiting.pop()
        yield twig
        waiting += twig.children.values()
