"""The luck of a pair of games, and the random lines that open them."""

import hashlib
import math
import random
from collections import Counter
from collections.abc import Callable
from statistics import median_low

from solworld.core.node import Node

_LONGEST_USUAL_OPENING = 6
_OPENINGS_IN_A_GAME = 5
_TRIAL_GAMES = 15


class Luck:
    """One game's draws. Games with one seed have the same luck, even after their play parts.

    The Nth time that a chance of one name falls in one player's turn, each outcome gets a waiting
    time from the seed, and the soonest happens. So a seat gets the same dice whatever the others
    roll, and a card is drawn in both games unless one of them lacks it or has a sooner one.
    """

    def __init__(self, seed: str) -> None:
        self._seed = seed
        self._draws = Counter[tuple[str, int]]()

    def draw(self, node: Node) -> int:
        chances = node.chances
        stream = node.describe(next(iter(chances))).action.name, node.turn
        self._draws[stream] += 1
        occasion = f"{self._seed}/{stream}/{self._draws[stream]}"

        def waiting_time(move: int) -> float:
            name = f"{occasion}/{node.machine.move_number(node.packed, move)}"
            bits = int.from_bytes(hashlib.blake2b(name.encode(), digest_size=6).digest())
            return -math.log((bits + 0.5) / 2**48) / chances[move]

        return min(chances, key=waiting_time)


def random_line(
    node: Node, length: int, dice: random.Random, draw: Callable[[Node], int] | None = None
) -> list[Node]:
    """Each step of `length` random moves and the chances before them, drawn by `draw` or `dice`.

    No move ends the game, and the line is short if all would.
    """
    line, end = [], node.actions + length
    while node.actions < end and node.outcome is None:
        if node.is_chance:
            node = node.child(draw(node) if draw else node.machine.draw_outcome(node.packed, dice))
        else:
            children = map(node.child, dice.sample(node.moves, len(node.moves)))
            if (child := next((c for c in children if c.outcome is None), None)) is None:
                break
            node = child
        line.append(node)
    return line


def usual_opening(start: Node) -> int:
    """A fifth of a random game, so that the opening varies a short game without deciding it.

    Luck varies games by itself, and with secrets a random move would tell a lie about its mover.
    """
    if start.world.traits.chance or start.world.traits.secrets:
        return 0
    dice = random.Random(0)

    def length() -> int:
        node, most = start, _LONGEST_USUAL_OPENING * _OPENINGS_IN_A_GAME
        while node.moves and node.plies - start.plies < most:
            node = node.child(dice.choice(node.moves))
        return node.plies - start.plies

    return median_low(length() for _ in range(_TRIAL_GAMES)) // _OPENINGS_IN_A_GAME
