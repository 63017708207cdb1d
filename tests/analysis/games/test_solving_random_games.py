"""The solver against plain recursion, on games played over random graphs with cycles."""

import functools
import os
import random

import pytest
from attrs import frozen
from game_support import WON, game, value_of

from solworld.interpreter.search.games.solver import Solver

SPOTS = 7
GAMES = int(os.environ.get("SOLWORLD_RANDOM_GAMES", "16"))
NAMES = ("Ann", "Bob", "Cy")


@frozen
class Walk:
    """The players move one token. Some spots win for someone, and some earn another turn."""

    players: int
    exits: tuple[tuple[int, ...], ...]
    winners: tuple[tuple[int, int], ...]
    again: int
    reset: int
    repeats: int  # a draw; 0 for never
    idle: int  # likewise
    opens: int  # no goal holds before this time

    @classmethod
    def at_random(cls, rng):
        players, repeats = rng.choice([2, 2, 2, 3]), rng.choice([0, 2, 2, 3])
        return cls(
            players,
            tuple(tuple(rng.sample(range(SPOTS), rng.choice([1, 2, 2]))) for _ in range(SPOTS)),
            tuple((rng.randrange(1, SPOTS), rng.randrange(players)) for _ in range(3)),
            again=rng.randrange(2 * SPOTS),
            reset=rng.randrange(SPOTS),
            repeats=repeats,
            idle=rng.choice([0, 3, 6]) if repeats else rng.choice([3, 6]),
            opens=rng.choice([0, 0, 4, 7]),
        )

    @property
    def text(self):
        lines = [
            f"players {' '.join(NAMES[: self.players])}. state spot: 0 to {SPOTS}. clock idle.",
            *(
                f"define exits is {{{', '.join(map(str, exits))}}} when spot = {spot}."
                for spot, exits in enumerate(self.exits)
            ),
            "action Player go N in exits then spot becomes N,",
            f"  turn becomes it when N = {self.again}, idle becomes 0 when N = {self.reset}.",
        ]
        late = f" and time >= {self.opens}" if self.opens else ""
        for spot, who in self.winners:
            lines.append(f"goal {NAMES[who]} win if spot = {spot} and turn = it{late}.")
        lines += [f"draw if idle >= {self.idle}."] * bool(self.idle)
        lines += [f"draw if repetitions >= {self.repeats}."] * bool(self.repeats)
        return "\n".join([*lines, "" if self.repeats else "draw if time >= 30."])

    def value(self, line):
        """For the player to act after these moves, on the scale of `Game.minimax`."""

        def after(world, to):
            spot, turn, idle, time, seen = world
            seen = tuple(sorted([*seen, (spot, turn)])) if self.repeats else ()
            turn = turn if to == self.again else (turn + 1) % self.players
            return to, turn, 0 if to == self.reset else idle + 1, time + 1, seen

        @functools.cache
        def value(world):
            spot, turn, idle, time, seen = world
            if (spot, turn) in self.winners and time >= self.opens:
                return (WON - time + len(line)) * (1 if turn == root[1] else -1)
            over = seen.count((spot, turn)) + 1 >= self.repeats if self.repeats else time >= 30
            if over or 0 < self.idle <= idle:
                return 0
            return (max if turn == root[1] else min)(
                value(after(world, to)) for to in self.exits[spot]
            )

        root = functools.reduce(after, line, (0, 0, 0, 0, ()))
        return value(root), {to: value(after(root, to)) for to in self.exits[root[0]]}


@pytest.mark.parametrize("seed", range(GAMES))
def test_result_distance_and_move(seed):
    rng = random.Random(seed)
    walk = Walk.at_random(rng)
    world = game(walk.text, "python")
    machine, solver = world.machine, Solver(world.machine)
    for _ in range(3):
        states, line = [machine.start], []
        while world.outcome(states) is None and len(line) < 8:
            solution = solver.solve(states[-1], states[:-1])
            expected, by_move = walk.value(line)
            spots = {m: int(world.spell(states[-1], m)[3:]) for m in machine.moves(states[-1])}
            assert value_of(solution) == expected == by_move[spots[solution.move]], line
            move = rng.choice(list(spots))
            line.append(spots[move])
            states.append(machine.play(states[-1], move))
