"""Games between this solworld and the last release, each in a process of its own.

Both read the release's world, so the heuristics are the same. Run as a program, this is one side:
it is sent a game's moves so far as a line of JSON, and answers with a move and its seconds.
"""

import json
import random
import sys
import time
from typing import Any

import solworld
from solworld.agents.table import make_agent
from solworld.interpreter.search.budget import Budget

OPENING_MOVES = 6
LONGEST_GAME = 400  # plies; then it is drawn


class ReleaseMatch:
    def __init__(self, world: str, agent: str, seconds: float) -> None:
        from release import HERE, checkout, python_in  # which the release does not have

        path = checkout() / "worlds" / f"{world}.sol"
        if not path.exists():
            raise SystemExit(f"error: the last release has no world {world!r}")
        self._start = solworld.load(path)
        self._sides = [
            python_in(folder, __file__, path, agent, str(seconds)) for folder in (HERE, checkout())
        ]
        for side in (0, 1):  # Neither may still be compiling while the other thinks.
            self._ask(side, -1, [])

    def play(self, number: int) -> dict[str, Any]:
        """Two games in a row have one random opening, with the seats swapped."""
        position, ours = self._opening(number // 2), self._start.players[number % 2]
        seconds, counts = [0.0, 0.0], [0, 0]
        while position.outcome is None and len(position.history) < LONGEST_GAME:
            side = int(position.turn != ours)
            move, spent = self._ask(side, number, list(position.history))
            seconds[side] += spent
            counts[side] += 1
            position = position.play(move)
        return {
            "points": float(ours in position.outcome) if position.outcome else 0.5,
            "remark": "too_long" if position.outcome is None else "played_out",
            "seconds": seconds,
            "counts": counts,
            "moves": ", ".join(position.history),
        }

    def close(self) -> None:
        for side in self._sides:
            side.communicate()

    def _opening(self, pair: int) -> solworld.Position:
        dice, position = random.Random(pair), self._start
        for _ in range(OPENING_MOVES):
            later = position.play(dice.choice(position.moves))
            position = position if later.outcome is not None else later
        return position

    def _ask(self, side: int, game: int, moves: list[str]) -> tuple[str, float]:
        process = self._sides[side]
        assert process.stdin and process.stdout
        print(json.dumps([game, moves]), file=process.stdin, flush=True)
        if not (answer := process.stdout.readline()):
            raise SystemExit("error: a player has stopped")
        move, seconds = json.loads(answer)
        return move, seconds


def answer(world: str, spec: str, seconds: float) -> None:
    start, last_game = solworld.load(world), None
    for line in sys.stdin:
        game, moves = json.loads(line)
        if game != last_game:
            position, agent, last_game = start, make_agent(spec), game
        for move in moves[len(position.history) :]:
            position = position.play(move)
        started = time.perf_counter()
        thought = agent.choose(position, Budget(seconds=seconds))
        print(json.dumps([thought.move, time.perf_counter() - started]), flush=True)


if __name__ == "__main__":
    answer(sys.argv[1], sys.argv[2], float(sys.argv[3]))
