"""What the benchmarks of `auto` share: worlds without heuristics, equal time, and the report."""

import argparse
import math
import random
import statistics
import time
from collections.abc import Callable, Iterator, Sequence
from contextlib import contextmanager
from dataclasses import dataclass, field

from solworld.agents.base import Agent
from solworld.core.position import Position, inside
from solworld.dsl.source import Source
from solworld.interpreter.search.budget import Budget

AUTO, RIVAL = 0, 1


def read_arguments(
    about: str | None, worlds: Sequence[str], games: int, seconds: float = 0.008
) -> argparse.Namespace:
    parser = argparse.ArgumentParser(description=about)
    parser.add_argument("worlds", nargs="*", default=worlds, help=f"default: {' '.join(worlds)}")
    parser.add_argument("--games", type=int, default=games, help="default: %(default)s")
    parser.add_argument("--time", type=float, default=seconds, help="seconds a move: %(default)s")
    parser.add_argument("--agent", default="auto", help="default: %(default)s")
    return parser.parse_args()


def without_heuristics(position: Position) -> Position:
    node = inside(position)
    return Position(node.under(node.rules.with_heuristics(Source("none", ""))))


def random_outcome(position: Position, luck: random.Random) -> str:
    chances = position.chances
    return luck.choices(list(chances), list(chances.values()))[0]


@dataclass
class Tally:
    """One match. The rival's allowance follows what `auto` has used, in processor time."""

    seconds_a_move: float
    points: list[float] = field(default_factory=list)
    payoffs: list[float] = field(default_factory=list)  # in a world that has them
    owed: float = 0.0  # to the rival
    used: list[float] = field(default_factory=lambda: [0.0, 0.0])
    moves: list[int] = field(default_factory=lambda: [0, 0])

    @contextmanager
    def thinking(self, side: int) -> Iterator[float]:
        """Gives the seconds that the side may take."""
        fair = min(max(self.owed, self.seconds_a_move / 8), 4 * self.seconds_a_move)
        allowed = self.seconds_a_move if side == AUTO else fair
        started, wall_started = time.process_time(), time.monotonic()
        yield allowed
        used = time.process_time() - started
        # What a side leaves unused, as after a proof, is neither saved up nor taken from the other.
        charged = max(used, allowed) if time.monotonic() - wall_started < 0.8 * allowed else used
        self.owed += charged if side == AUTO else -charged
        self.used[side] += used
        self.moves[side] += 1

    def move_of(self, side: int, agent: Agent, position: Position) -> str:
        with self.thinking(side) as seconds:
            return agent.choose(position, Budget(seconds=seconds)).move

    def report(self, world: str, rival: str) -> None:
        games = len(self.points)
        error = statistics.pstdev(self.points) / math.sqrt(games)
        wins, draws = self.points.count(1.0), self.points.count(0.5)
        times = " and ".join(
            f"{used:.1f} s ({1000 * used / max(1, moves):.1f} ms a move)"
            for used, moves in zip(self.used, self.moves, strict=True)
        )
        score = f"{statistics.fmean(self.points):.1%} ± {1.96 * error:.1%}"
        record = f"+{wins} ={draws} -{games - wins - draws}"
        if self.payoffs:
            error = statistics.pstdev(self.payoffs) / math.sqrt(games)
            record += f", mean payoff {statistics.fmean(self.payoffs):+.2f} ± {1.96 * error:.2f}"
        print(f"{world} against {rival}: {score} ({record}); time {times}", flush=True)


def run_match(play: Callable[[Tally, int], Position], games: int, seconds: float) -> Tally:
    """`play` gives the end of a game of that number, in which `auto` has seat `number % 2`."""
    play(Tally(seconds), 0)  # compiles all that the match needs
    tally = Tally(seconds)
    for number in range(games):
        end = play(tally, number)
        tally.points.append(float(end.players[number % 2] in end.outcome) if end.outcome else 0.5)
        if end.payoffs and inside(end).world.traits.payoffs:
            tally.payoffs.append(end.payoffs[number % 2])
    return tally
