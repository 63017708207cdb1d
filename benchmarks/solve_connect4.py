"""Solves Pascal Pons's connect four test sets, and checks every score.

    python benchmarks/solve_connect4.py PATH/Test_L2_R2 PATH/Test_L1_R1

Each line holds the columns played, then the score for the side to move: 22 less the winner's discs
at the end, negative for a loss, 0 for a draw. Each position gets an empty table.
"""

import argparse
import sys
import time
from pathlib import Path

from solworld.dsl.loading import find_world, load_world
from solworld.interpreter.machine import Machine
from solworld.interpreter.reference import Reference
from solworld.interpreter.search.games.results import Solution
from solworld.interpreter.search.games.solver import Solver


def pons_score(solution: Solution, discs_played: int) -> int:
    if solution.plies is None:
        return 0
    score = 22 - (discs_played + solution.plies + 1) // 2
    return score if solution.result == "win" else -score


def solve_set(machine: Machine, path: Path, most: int | None) -> bool:
    cases = [line.split() for line in path.read_text(encoding="ascii").splitlines()][:most]
    right = nodes = 0
    slowest = 0.0
    started = time.process_time()
    for columns, expected in cases:
        state = machine.start
        for column in columns:
            drops = {str(machine.describe(state, move)): move for move in machine.moves(state)}
            state = machine.play(state, drops[f"drop {column}"])
        solution = Solver(machine).solve(state)
        if (score := pons_score(solution, len(columns))) == int(expected):
            right += 1
        else:
            print(f"  {columns}: expected {expected}, got {score}")
        nodes += solution.nodes
        slowest = max(slowest, solution.seconds)
    seconds = time.process_time() - started
    print(
        f"{path.name}: {right} of {len(cases)} right, {seconds:.1f} s of CPU, "
        f"{nodes // len(cases):,} nodes a position, slowest {slowest:.2f} s"
    )
    return right == len(cases)


def main() -> int:
    parser = argparse.ArgumentParser(description="Solves connect four test sets.")
    parser.add_argument("sets", nargs="+", type=Path, metavar="FILE")
    parser.add_argument("--most", type=int, metavar="N", help="only the first N of each file")
    parser.add_argument("--world", default="connect4")
    arguments = parser.parse_args()
    world = load_world(find_world(arguments.world)).world
    machine = Machine(world, Reference(world).start())
    Solver(machine)  # compiles
    passed = [solve_set(machine, path, arguments.most) for path in arguments.sets]
    return 0 if all(passed) else 1


if __name__ == "__main__":
    sys.exit(main())
