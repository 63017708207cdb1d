"""A puzzle's tree of possible worlds: the rounds of `prune`."""

import math
from collections.abc import Iterator, Sequence
from typing import TypeAlias

from solworld.interpreter.machine import Machine, Packed
from solworld.interpreter.search.games.results import result_for
from solworld.interpreter.search.games.simple import errors_after
from solworld.interpreter.search.games.trees import Grower, Shape, Twig

_Seen: TypeAlias = dict[tuple[int, bytes], float]  # the least cost, by first move and world


class _PuzzleGrower(Grower):
    def grow_round(self, certain: Twig, horizon: int) -> Twig | None:
        """The most promising of the goals and the worlds at the horizon, if any is left."""
        has_costs = certain.cost is not None
        level, goals = [certain], []
        for _ in range(len(certain.line), horizon):
            seen: _Seen = {}
            parents, level = level, []
            for parent in parents:
                for child in self._fresh_children(parent, len(certain.line), seen):
                    if child.result == "win" and not has_costs:
                        return child  # no later goal is cheaper
                    if child.result == "win":
                        goals.append(child)
                    elif child.outcome is None:
                        level.append(child)
        return min([*goals, *level], key=_prospect, default=None)

    def _fresh_children(self, parent: Twig, certain_moves: int, seen: _Seen) -> Iterator[Twig]:
        machine = self.machine
        on_path = {machine.key(twig.state) for twig in self.path_to(parent)}
        for move in self.moves(parent):
            child = self.sprout(parent, move)
            if parent.cost is not None:
                with errors_after(machine, self.root.state, child.line):
                    child.cost = parent.cost + machine.cost(parent.state, move)
            identity = child.line[certain_moves], child.state[: 8 * machine.exact_words]
            cost = child.cost or 0.0
            if machine.key(child.state) not in on_path and cost < seen.get(identity, math.inf):
                seen[identity] = cost
                self.judge(child)
                yield self.attach(parent, child)

    def judge(self, twig: Twig) -> None:
        twig.result = result_for(self.player, twig.outcome)
        twig.plies = 0 if twig.result == "win" else None
        twig.score = self.static_score(twig) if twig.result is None else None


def _prospect(twig: Twig) -> float:
    """Lower is better. With costs it is what `astar` goes by: the cost so far plus the estimate."""
    estimate = -(twig.score or 0.0)
    return estimate if twig.cost is None else twig.cost + max(0.0, estimate)


def grow_puzzle_tree(
    machine: Machine, root: Packed, history: Sequence[Packed], shape: Shape
) -> Twig:
    """`picked` marks the way to the last round's pick. May raise `TreeTooLarge`."""
    grower = _PuzzleGrower(machine, root, history, shape)
    depth, max_time_ahead = shape.depth, shape.max_time_ahead if shape.cut_offs else None
    certain = grower.root
    certain.cost = 0.0 if machine.world.traits.costs else None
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
