"""Tunes othello and connect four from weights that are bad on purpose.

    python benchmarks/tune_bad_weights.py [--games 1000] [--nodes 200] [--seed 1]

The result plays the bad weights, as `tune` always has it do, and then the shipped ones.
"""

import argparse
import os
import tempfile
import time
from pathlib import Path

import solworld
from solworld.core.position import inside
from solworld.lab.rewriting import heuristics_text

BAD_WEIGHTS = {"connect4": (-10, 0, 1), "othello": (-5, 0.1, -3)}


def in_words(played: solworld.Match) -> str:
    low, high = played.elo_interval
    return f"{played.elo:+.0f} ({low:+.0f} to {high:+.0f})"


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    for flag, default in [("--games", 1000), ("--nodes", 200), ("--seed", 1)]:
        parser.add_argument(flag, type=int, default=default)
    args = parser.parse_args()
    shared = {"nodes": args.nodes, "seed": args.seed}
    for world, weights in BAD_WEIGHTS.items():
        shipped = solworld.load(world)
        bad = solworld.load(
            world, heuristics=heuristics_text(inside(shipped).rules.checked, weights)
        )
        with tempfile.TemporaryDirectory() as folder:
            output = Path(folder, "tuned.sol")
            wall, cpu = time.monotonic(), sum(os.times()[:4])
            tuned = solworld.tune(bad, output=output, games=args.games, **shared)
            wall, cpu = time.monotonic() - wall, sum(os.times()[:4]) - cpu
            agents = f"selective:heuristics={output}", "selective"
            against_shipped = solworld.match(shipped, *agents, games=200, **shared)
        print(f"{world}: {weights} to {tuple(weight.after for weight in tuned.heuristics)}")
        print(f"  against the bad weights {in_words(tuned.match)} Elo")
        print(f"  against the shipped weights {in_words(against_shipped)} Elo")
        print(f"  {wall:.0f} s, and {cpu:.0f} s of CPU", flush=True)


if __name__ == "__main__":
    main()
