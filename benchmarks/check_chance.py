"""Checks the searches over chance on the shipped 2048 and pig.

    python benchmarks/check_chance.py 2048 --games 50 --time 0.01
    python benchmarks/check_chance.py pig

A game of 2048 stops at the tile. `--nodes` in place of `--time` gives the same games anywhere.
"""

import argparse
import random
import sys
import time
from pathlib import Path

import solworld
from solworld.core.node import Node
from solworld.core.position import Position, inside
from solworld.interpreter.search.budget import Budget
from solworld.interpreter.search.chance.expectimax import ExpectimaxSearcher

TILE = 11  # the rank of 2048
MOVES_BETWEEN_LOOKS = 10
# The first player's chance of winning, by target, from a separate value iteration.
PIG = {10: 0.709424, 20: 0.615559, 100: 0.530593}


def play_2048(start: Node, budget: Budget, seed: int) -> tuple[int, int, int]:
    """The highest rank, the moves and the nodes."""
    machine, state, luck = start.machine, start.packed, random.Random(seed)
    searcher = ExpectimaxSearcher(machine)
    moves = nodes = highest = 0
    while highest < TILE:
        while machine.is_chance(state):
            state = machine.play(state, machine.draw_outcome(state, luck))
        is_over = machine.outcome(state) is not None
        if is_over or moves % MOVES_BETWEEN_LOOKS == 0:
            highest = int(str(Position(Node(start.rules, state)).ask("Square rank max")))
        if is_over:
            break
        choice = searcher.search(state, (), budget)
        state = machine.play(state, choice.move)
        moves, nodes = moves + 1, nodes + choice.nodes
    return highest, moves, nodes


def check_2048(arguments: argparse.Namespace) -> bool:
    start = inside(solworld.load("2048", heuristics=arguments.heuristics))
    seconds = None if arguments.nodes else arguments.time
    budget = Budget(seconds=seconds, nodes=arguments.nodes)
    reached = 0
    for seed in range(arguments.seed, arguments.seed + arguments.games):
        started = time.process_time()
        highest, moves, nodes = play_2048(start, budget, seed)
        milliseconds = 1000 * (time.process_time() - started) / moves
        reached += highest >= TILE
        a_move = f"{nodes // moves:,} nodes and {milliseconds:.1f} CPU ms a move"
        print(f"seed {seed}: {2**highest} after {moves} moves; {a_move}", flush=True)
    print(f"2048 reached in {reached} of {arguments.games} games")
    return bool(reached >= 0.9 * arguments.games)


def check_pig(arguments: argparse.Namespace) -> bool:
    right = 0
    for target, expected in PIG.items():
        started = time.process_time()
        solution = solworld.solve(solworld.load("pig", set={"target": target}))
        assert isinstance(solution, solworld.GameSolution) and solution.wins
        work = f"{solution.nodes:,} nodes, {time.process_time() - started:.1f} CPU s"
        print(f"target {target}: {solution.wins[0]:.6f} (expected {expected}); {work}", flush=True)
        right += round(solution.wins[0], 6) == expected
    return right == len(PIG)


def main() -> None:
    checks = {"2048": check_2048, "pig": check_pig}
    parser = argparse.ArgumentParser(description="Checks expectimax and value iteration.")
    parser.add_argument("world", choices=checks)
    parser.add_argument("--games", type=int, default=50)
    parser.add_argument("--time", type=float, default=0.01, help="seconds a move")
    parser.add_argument("--nodes", type=int, help="a move")
    parser.add_argument("--heuristics", type=Path)
    parser.add_argument("--seed", type=int, default=0, help="of the first game")
    arguments = parser.parse_args()
    sys.exit(0 if checks[arguments.world](arguments) else 1)


if __name__ == "__main__":
    main()
