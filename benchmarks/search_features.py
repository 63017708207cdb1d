"""Plays the selective search against itself with one feature switched off.

    python benchmarks/search_features.py connect4 --games 200 --nodes 20000 reductions pvs

A score above 50% says that the feature helps. Each random opening is played from both seats.
Join features with `+` to switch them off together.
"""

import argparse
import random
import statistics
from collections.abc import Sequence

from scoring import describe_score

from solworld.dsl.loading import find_world, load_world
from solworld.interpreter.machine import Machine, Packed
from solworld.interpreter.reference import Reference
from solworld.interpreter.search.budget import Budget
from solworld.interpreter.search.games.history import outcome_after
from solworld.interpreter.search.games.searcher import Searcher, make_searcher
from solworld.interpreter.search.games.selective import FEATURES
from solworld.lab.statistics import Tally

OPENING_MOVES = 4
LONGEST_GAME = 200  # plies; then it counts as drawn
AGREEING_PLIES = 4


def random_opening(machine: Machine, rng: random.Random) -> list[Packed]:
    states = [machine.start]
    while len(states) <= OPENING_MOVES and outcome_after(machine, states[-1], states[:-1]) is None:
        states.append(machine.play(states[-1], rng.choice(machine.moves(states[-1]))))
    return states


def first_players_points(
    searchers: Sequence[Searcher], opening: list[Packed], budget: Budget, resign: float
) -> float:
    """A game ends early on a proof, or when both sides see a lead beyond `resign`."""
    machine = searchers[0].machine
    *history, state = opening
    leads: list[float] = []
    while len(history) < LONGEST_GAME:
        if (outcome := outcome_after(machine, state, history)) is not None:
            return float(0 in outcome) if outcome else 0.5
        mover = machine.turn(state)
        choice = searchers[mover].search(state, history, budget, seed=len(history))
        if choice.result == "win":
            return float(mover == 0)
        if choice.score is not None:
            leads = [*leads, -choice.score if mover else choice.score][-AGREEING_PLIES:]
        if len(leads) == AGREEING_PLIES and (min(leads) > resign or max(leads) < -resign):
            return float(leads[0] > 0)
        history.append(state)
        state = machine.play(state, choice.move)
    return 0.5


def match(machine: Machine, without: list[str], arguments: argparse.Namespace) -> str:
    rng = random.Random(arguments.seed)
    budget = Budget(nodes=arguments.nodes)
    tally = Tally()
    for pair in range(max(1, arguments.games // 2)):
        opening = random_opening(machine, rng)
        for seat in (0, 1):
            searchers = [make_searcher(machine, without=without)]
            searchers.insert(seat, make_searcher(machine))
            first = first_players_points(searchers, opening, budget, arguments.resign)
            tally.add(pair, abs(seat - first))
    return describe_score(tally)


def nodes_to_depth(machine: Machine, without: list[str], arguments: argparse.Namespace) -> float:
    """The geometric mean over the openings."""
    rng = random.Random(arguments.seed)
    counts = []
    for _ in range(arguments.games):
        *history, state = random_opening(machine, rng)
        searcher = make_searcher(machine, without=without)
        counts.append(searcher.search(state, history, Budget(depth=arguments.depth)).nodes)
    return statistics.geometric_mean(counts)


def main() -> None:
    parser = argparse.ArgumentParser(description="Measures what each search feature is worth.")
    parser.add_argument("world", help="a game for two")
    parser.add_argument("features", nargs="*", metavar="FEATURE", help=", ".join(FEATURES))
    parser.add_argument("--games", type=int, default=100)
    parser.add_argument("--nodes", type=int, default=50_000, help="a move")
    parser.add_argument("--resign", type=float, default=float("inf"), metavar="SCORE")
    parser.add_argument("--depth", type=int, help="play no games: count the nodes to this depth")
    parser.add_argument("--seed", type=int, default=0)
    arguments = parser.parse_intermixed_args()
    world = load_world(find_world(arguments.world)).world
    machine = Machine(world, Reference(world).start())
    usual_nodes = nodes_to_depth(machine, [], arguments) if arguments.depth else 0
    for feature in arguments.features or FEATURES:
        without = feature.split("+")
        if arguments.depth:
            result = f"{nodes_to_depth(machine, without, arguments) / usual_nodes:.2f}× without"
        else:
            result = match(machine, without, arguments)
        print(f"{feature}: {result}", flush=True)


if __name__ == "__main__":
    main()
