"""Plays one game. This is all that a worker does, here or on another machine."""

import random
from contextlib import ExitStack, closing
from statistics import median_low

from attrs import frozen

from solworld.core.node import Node
from solworld.core.position import Position, inside
from solworld.interpreter.search.budget import Budget
from solworld.lab.entrants import Entrant
from solworld.storage.games import Fixture, Game

_LONGEST_USUAL_OPENING = 6
_OPENINGS_IN_A_GAME = 5
_TRIAL_GAMES = 15


@frozen
class Arena:
    """What all the games of a run share."""

    entrants: tuple[Entrant, ...]
    budget: Budget
    opening: int
    max_moves: int
    seed: int

    def play(self, fixture: Fixture) -> Game:
        # Each agent follows the game in a world that has its own heuristics.
        views = {agent: self._start(agent, fixture) for agent in sorted(set(fixture.seats))}
        judge = fixture.seats[0]
        dice = random.Random(f"{self.seed}/{fixture.series}/{fixture.pair}")
        opening = random_line(views[judge], self.opening, dice)
        dice.seed(f"{dice.random()}/{fixture.seats}")  # a pair shares only its opening
        moves: list[str] = []
        with ExitStack() as stack:
            agents = [
                stack.enter_context(closing(self.entrants[agent].new_agent(dice.getrandbits(63))))
                for agent in fixture.seats
            ]
            while views[judge].outcome is None and len(moves) < self.max_moves:
                if len(moves) < len(opening):
                    move = opening[len(moves)].last_move or ""
                else:
                    turn = views[judge].turn
                    view = Position(views[fixture.seats[turn]])
                    move = agents[turn].choose(view, self.budget).move
                moves.append(move)
                views = _after(views, move)
        return Game(fixture.seats, tuple(moves), Position(views[judge]).outcome)

    def _start(self, agent: int, fixture: Fixture) -> Node:
        start = inside(self.entrants[agent].start)
        return start.with_weights(fixture.weights[agent]) if fixture.weights else start


def _after(views: dict[int, Node], spelled: str) -> dict[int, Node]:
    """Spelling every legal move costs as much as a small search, so it is done at most once."""
    children: dict[Node, Node] = {}
    move = None
    for node in views.values():
        if node not in children:
            if move is None or move not in node.moves or node.spell(move) != spelled:
                move = next(move for move in node.moves if node.spell(move) == spelled)
            children[node] = node.child(move)
    return {agent: children[node] for agent, node in views.items()}


def random_line(node: Node, length: int, dice: random.Random) -> list[Node]:
    """Where random moves lead, none of which ends the game. It is short if all would."""
    line: list[Node] = []
    while len(line) < length:
        children = map(node.child, dice.sample(node.moves, len(node.moves)))
        child = next((child for child in children if child.outcome is None), None)
        if child is None:
            break
        line.append(node := child)
    return line


def usual_opening(start: Node) -> int:
    """A fifth of a random game, so that the opening varies a short game without deciding it."""
    dice = random.Random(0)

    def length() -> int:
        node, most = start, _LONGEST_USUAL_OPENING * _OPENINGS_IN_A_GAME
        while node.moves and node.plies - start.plies < most:
            node = node.child(dice.choice(node.moves))
        return node.plies - start.plies

    return median_low(length() for _ in range(_TRIAL_GAMES)) // _OPENINGS_IN_A_GAME
