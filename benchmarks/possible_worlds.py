"""How long the sampler takes to give a whist player worlds that fit all that they have seen.

Prints processor time over seeded random deals, by the number of cards played.
"""

import argparse
import random
import statistics
import time

from solworld.dsl.finding import find_world
from solworld.dsl.loading import load_world
from solworld.interpreter.machine import Machine
from solworld.interpreter.reference import Reference
from solworld.interpreter.search.beliefs.beliefs import Beliefs
from solworld.interpreter.search.beliefs.clues import clues_of

DEALT = 26
BATCH = 500


def sample(machine, cards_played, seed):
    """Milliseconds to the first world and for a batch, and how many of the batch differ."""
    generator, packed, line = random.Random(seed), machine.start, []
    for _ in range(DEALT + cards_played):
        line.append(generator.choice(machine.moves(packed)))
        packed = machine.play(packed, line[-1])
    beliefs = Beliefs(machine, clues_of(machine, machine.start, line, machine.turn(packed)), seed)
    started = time.process_time()
    beliefs.play()
    found = time.process_time()
    worlds = beliefs.worlds(BATCH)
    return 1000 * (found - started), 1000 * (time.process_time() - found), len(set(worlds))


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--deals", type=int, default=200)
    deals = parser.parse_args().deals
    world = load_world(find_world("whist")).world
    machine = Machine(world, Reference(world).start())
    sample(machine, 0, 0)  # compiles
    print(f"| Cards played | First world, median | Slowest | {BATCH} more | Of which differ |")
    print("|---|---|---|---|---|")
    for played in (0, 8, 16, 22):
        rows = [sample(machine, played, seed) for seed in range(deals)]
        first, batch, distinct = (statistics.median(column) for column in zip(*rows, strict=True))
        slowest = max(row[0] for row in rows)
        print(f"| {played} | {first:.1f} ms | {slowest:.1f} ms | {batch:.1f} ms | {distinct:.0f} |")


if __name__ == "__main__":
    main()
