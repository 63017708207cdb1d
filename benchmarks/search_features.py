"""Plays the selective search against itself with one feature switched off.

    python benchmarks/search_features.py connect4 --games 200 --nodes 20000 reductions killers

A score above 50% says that the feature helps. Each random opening is played from both seats.
"""

import argparse
import math
import random
import statistics

from solworld.dsl.loading import find_world, load_world
from solworld.interpreter.machine import Machine, Packed
from solworld.interpreter.reference import Reference
from solworld.interpreter.search.budget import Budget
from solworld.interpreter.search.games.history import outcome_after
from solworld.interpreter.search.games.searcher import make_searcher
from solworld.interpreter.search.games.selective import FEATURES

OPENING_MOVES = 4
LONGEST_GAME = 240  # plies; then it counts as drawn


def random_opening(machine: Machine, rng: random.Random) -> list[Packed]:
    states = [machine.start]
    while len(states) <= OPENING_MOVES and outcome_after(machine, states[-1], states[:-1]) is None:
        states.append(machine.play(states[-1], rng.choice(machine.moves(states[-1]))))
    return states


def points_with(
    feature: str, machine: Machine, opening: list[Packed], seat: int, budget: Budget
) -> float:
    full, reduced = make_searcher(machine), make_searcher(machine, without=[feature])
    *history, state = opening
    while (outcome := outcome_after(machine, state, history)) is None:
        if len(history) >= LONGEST_GAME:
            break
        searcher = full if machine.turn(state) == seat else reduced
        move = searcher.search(state, history, budget, seed=len(history)).move
        history.append(state)
        state = machine.play(state, move)
    return float(seat in outcome) if outcome else 0.5


def main() -> None:
    parser = argparse.ArgumentParser(description="Measures what each search feature is worth.")
    parser.add_argument("world")
    parser.add_argument("features", nargs="*", metavar="FEATURE", help=", ".join(FEATURES))
    parser.add_argument("--games", type=int, default=100)
    parser.add_argument("--nodes", type=int, default=50_000, help="a move")
    arguments = parser.parse_intermixed_args()
    world = load_world(find_world(arguments.world)).world
    machine = Machine(world, Reference(world).start())
    budget = Budget(nodes=arguments.nodes)
    for feature in arguments.features or FEATURES:
        rng = random.Random(0)
        pairs = []
        for _ in range(max(2, arguments.games // 2)):
            opening = random_opening(machine, rng)
            points = [points_with(feature, machine, opening, seat, budget) for seat in (0, 1)]
            pairs.append(statistics.mean(points))
        margin = 1.96 * statistics.stdev(pairs) / math.sqrt(len(pairs))
        print(f"{feature}: {statistics.mean(pairs):.1%} ± {margin:.1%}", flush=True)


if __name__ == "__main__":
    main()
