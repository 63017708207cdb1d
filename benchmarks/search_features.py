"""Plays the selective search against itself with one feature switched off, at equal CPU time.

    python benchmarks/search_features.py connect4 --nodes 5000 reductions pvs

Each match is a sequential test of whether the feature gains nothing or `--gain` Elo. Each random
opening is played from both seats. Join features with `+` to switch them off together.
"""

import argparse
import random

from scoring import describe_score

import solworld
from solworld.core.position import inside
from solworld.interpreter.kernel.world import NOBODY, UNFINISHED
from solworld.interpreter.machine import Machine
from solworld.interpreter.search.budget import Budget
from solworld.interpreter.search.games.selective import FEATURES
from solworld.interpreter.search.selfplay.kernels.turns import PROVED
from solworld.interpreter.search.selfplay.seats import Board, Player, Seat
from solworld.lab.statistics import Tally, sequential_test

OPENING_MOVES = 4
LONGEST_GAME = 260  # plies; then it counts as drawn
AGREEING_PLIES = 4
FEWEST_PAIRS = 20


class Referee(Board):
    """Ends a game early once both sides see a lead of `resign`."""

    def __init__(self, machine: Machine, resign: float) -> None:
        super().__init__(machine, [machine.start], is_practice=True)
        self._resign = resign

    def leader(self) -> int | None:
        game = self.game
        plies = range(max(OPENING_MOVES, game.length - AGREEING_PLIES), game.length)
        leads = [game.scores[ply] * (-1 if game.actors[ply] else 1) for ply in plies]
        if len(leads) == AGREEING_PLIES and max(min(leads), -max(leads)) >= self._resign:
            return int(leads[0] < 0)
        return None

    def first_players_points(self, seats: list[Seat], luck: int) -> float:
        game = self.game
        game.luck[0], game.fancy[0], game.opening = luck, luck + 1, OPENING_MOVES
        self.play(seats, LONGEST_GAME)
        if game.ending == UNFINISHED and (leader := self.leader()) is not None:
            return float(leader == 0)
        return (1 + game.payoffs[2 * game.length]) / 2


class ResigningSeat(Seat):
    def __init__(self, referee: Referee, place: int, player: Player) -> None:
        super().__init__(referee, place, player)
        self._referee = referee

    def take_turns(self) -> None:
        super().take_turns()
        if self._referee.leader() is not None:
            self._referee.game.due = NOBODY


def match(machine: Machine, without: tuple[str, ...], arguments: argparse.Namespace) -> str:
    """The side without gets the nodes that have so far taken as long as the other's."""
    referee, dice = Referee(machine, arguments.resign), random.Random(arguments.seed)
    tally, nodes, seconds, pace = Tally(), [0, 0], [0.0, 0.0], 1.0
    for pair in range(max(1, arguments.games // 2)):
        luck = dice.getrandbits(62)
        for sides in ((0, 1), (1, 0)):
            budgets = [Budget(nodes=round(arguments.nodes * p), memory_mb=2) for p in (1, pace)]
            players = (
                Player(machine, "selective", budgets[0]),
                Player(machine, "selective", budgets[1], without),
            )
            seats: list[Seat] = [
                ResigningSeat(referee, at, players[side]) for at, side in enumerate(sides)
            ]
            tally.add(pair, abs(sides[0] - referee.first_players_points(seats, luck)))
            for seat, side in zip(seats, sides, strict=True):
                nodes[side] += seat.record.spent
                seconds[side] += seat.seconds
        pace = (nodes[1] / seconds[1]) / (nodes[0] / seconds[0])
        test = sequential_test(tally.sample, (0, arguments.gain))
        if test.verdict != "undecided" and pair >= FEWEST_PAIRS:
            break
    verdict = f"{test.verdict} (LLR {test.llr:+.2f})"
    return f"{verdict}, {describe_score(tally)}; a node takes {pace:.2f} times as long"


def main() -> None:
    parser = argparse.ArgumentParser(
        description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter
    )
    parser.add_argument("world", help="a game for two, which is won or lost, without chance")
    parser.add_argument("features", nargs="*", metavar="FEATURE", help=", ".join(FEATURES))
    parser.add_argument("--games", type=int, default=2000, help="at most")
    parser.add_argument("--gain", type=float, default=30, metavar="ELO")
    parser.add_argument("--nodes", type=int, default=3000, help="a move")
    parser.add_argument("--resign", type=float, default=PROVED, metavar="SCORE")
    parser.add_argument("--seed", type=int, default=0)
    arguments = parser.parse_intermixed_args()
    machine = inside(solworld.load(arguments.world)).machine
    for feature in arguments.features or FEATURES:
        print(f"{feature}: {match(machine, tuple(feature.split('+')), arguments)}", flush=True)


if __name__ == "__main__":
    main()
