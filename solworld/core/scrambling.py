"""A new start, made by moves from the old one."""

import random
import re

from solworld.core.needs import Needs
from solworld.core.node import Node
from solworld.dsl.decoding import tidy
from solworld.dsl.hints import counted, fail
from solworld.dsl.source import Source, Span

MOST_RANDOM_MOVES = 10_000

_NEEDS = Needs(
    "a scramble",
    secrets=False,
    hint="every player knows a start, so it would give secrets away; use `--moves`",
)


class _Endless(Node):
    """Play goes on past a goal or a draw."""

    @property
    def outcome(self) -> None:
        return None

    def child(self, move: int) -> "Node":
        return _Endless(self.rules, super().child(move).packed, self, move)


def is_count(scramble: str | int) -> bool:
    return (
        isinstance(scramble, int) or re.fullmatch(r"[-+]?\d+", tidy(scramble).strip()) is not None
    )


def scrambled(start: Node, scramble: str | int, seed: int | None) -> Node:
    """It has no past, and its clocks stand as they did at the start."""
    key = _walk(start, scramble, seed).key
    return Node(start.rules, key + start.packed[len(key) :])


def scramble_moves(start: Node, scramble: str | int, seed: int | None) -> str:
    """A scramble with the same result that leaves nothing to luck."""
    return ", ".join(_walk(start, scramble, seed).line)


def _walk(start: Node, scramble: str | int, seed: int | None) -> Node:
    _NEEDS.require(start.world)
    if start.parent:
        fail("a scramble cannot follow a game's moves", None, "give the position as a FEN")
    node = _Endless(start.rules, start.packed)
    text = tidy(str(scramble))
    if not is_count(scramble):
        return node.read_line(text, Span(Source("--scramble", text), 0, len(text)))
    if len(text) > 99 or not 0 <= int(text) <= MOST_RANDOM_MOVES:
        hint = f"give a number from 0 to {MOST_RANDOM_MOVES:,}, or the moves themselves"
        fail(f"a scramble cannot be {text.strip()[:20]} moves long", None, hint)
    return _wander(node, int(text), random.Random(None if seed is None else f"scramble {seed}"))


def _wander(node: Node, count: int, generator: random.Random) -> Node:
    """It keeps to worlds that it has not been in, where it can, so that no move is wasted."""
    seen = {node.key}
    while node.actions < count or (count and node.is_chance):
        if node.is_chance:
            with node.locating_faults():
                node = node.child(node.machine.draw_outcome(node.packed, generator))
            continue
        if not node.moves:
            message = f"no move is left after {counted(node.actions, 'move')} of the scramble"
            fail(message, None, "ask for fewer, or try another --seed")
        moves = generator.sample(node.moves, len(node.moves))
        fresh = (child for child in map(node.child, moves) if child.key not in seen)
        node = next(fresh, None) or node.child(moves[0])
        seen.add(node.key)
    return node
