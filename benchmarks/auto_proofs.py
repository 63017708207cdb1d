"""How often `auto` gives the answer of `selective`, where that reaches a proof in the same time.

The worlds have no heuristics. Each random game is walked back from its end, until `selective`
twice running proves nothing. A *hard* proof is one that took over an eighth of the time.
The searches' clocks count processor time, so a busy machine changes little.
"""

import random
import time
from collections import Counter
from collections.abc import Iterator

from auto_games import read_arguments, without_heuristics

import solworld
from solworld.agents.base import Thought
from solworld.agents.table import make_agent
from solworld.core.position import Position
from solworld.interpreter.search.budget import Budget

GAMES = ("connect4", "othello", "isolation", "hex", "draughts")
_MOST_FAILURES = 2


def random_game(start: Position, seed: int) -> list[Position]:
    luck, positions = random.Random(seed), [start]
    while positions[-1].outcome is None:
        positions.append(positions[-1].play(luck.choice(positions[-1].moves)))
    return positions[:-1]


def proofs_in(game: list[Position], budget: Budget) -> Iterator[tuple[Position, Thought]]:
    failures = 0
    for position in reversed(game):
        thought = make_agent("selective").choose(position, budget)
        failures = 0 if thought.result else failures + 1
        if failures == _MOST_FAILURES:
            return
        if thought.result:
            yield position, thought


def main() -> None:
    args = read_arguments(__doc__, GAMES, 10, seconds=0.1)
    time.monotonic = time.perf_counter = time.process_time
    budget = Budget(seconds=args.time)
    for name in args.worlds:
        start, counts = without_heuristics(solworld.load(name)), Counter[str]()
        make_agent(args.agent).choose(start, budget)  # compiles
        for seed in range(args.games):
            for position, proof in proofs_in(random_game(start, seed), budget):
                thought = make_agent(args.agent).choose(position, budget)
                is_hard = (proof.seconds or 0) > args.time / 8
                is_proved = thought.result == proof.result
                is_same = is_proved and (thought.move, thought.plies) == (proof.move, proof.plies)
                counts["proofs"] += 1
                counts["same result"] += is_proved
                counts["same move and length too"] += is_same
                counts["other result"] += thought.result not in (None, proof.result)
                counts["hard"] += is_hard
                counts["hard with the same result"] += is_hard and is_proved
        print(f"{name}: " + ", ".join(f"{n} {what}" for what, n in counts.items()), flush=True)


if __name__ == "__main__":
    main()
