"""Plays one game. This is all that a worker does, here or on another machine."""

import random
from contextlib import ExitStack, closing

from attrs import frozen

from solworld.core.node import Node
from solworld.core.position import Position, inside
from solworld.interpreter.search.budget import Budget
from solworld.lab.compiled import play_compiled
from solworld.lab.entrants import Entrant
from solworld.lab.luck import Luck, random_line
from solworld.lab.payoffs import counts_payoffs
from solworld.storage.games import Fixture, Game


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
        plays = {agent: self._start(agent, fixture) for agent in sorted(set(fixture.seats))}
        node = start = plays[fixture.seats[0]]
        pair = f"{self.seed}/{fixture.series}/{fixture.pair}"
        dice, luck = random.Random(pair), Luck(pair)
        opening = random_line(start, self.opening, dice, luck.draw)
        dice.seed(f"{dice.random()}/{fixture.seats}")  # a pair shares only its opening and luck
        seeds = [dice.getrandbits(63) for _ in fixture.seats]
        sides = [(self.entrants[agent], plays[agent]) for agent in fixture.seats]
        played = play_compiled(sides, seeds, self.budget, opening, self.max_moves, luck)
        if played:
            return Game(fixture.seats, *played)
        moves: list[str] = []
        with ExitStack() as stack:
            agents = [
                stack.enter_context(closing(self.entrants[agent].new_agent(seed)))
                for agent, seed in zip(fixture.seats, seeds, strict=True)
            ]
            while node.outcome is None and node.actions - start.actions < self.max_moves:
                if len(moves) < len(opening):
                    move = opening[len(moves)].last_move or ""
                elif node.is_chance:
                    move = node.spell(luck.draw(node))
                else:  # where there are secrets, `choose` passes on only the mover's view
                    own = Position(plays[fixture.seats[node.turn]])
                    move = agents[node.turn].choose(own, self.budget).move
                moves.append(move)
                plays = _after(plays, move)
                node = plays[fixture.seats[0]]
        return Game(fixture.seats, tuple(moves), Position(node).outcome, standing_payoffs(node))

    def _start(self, agent: int, fixture: Fixture) -> Node:
        start = inside(self.entrants[agent].start)
        return start.with_weights(fixture.weights[agent]) if fixture.weights else start


def standing_payoffs(node: Node) -> tuple[float, ...] | None:
    """A game that was cut off has them as they stand."""
    if not counts_payoffs(node.world):
        return None
    players = range(node.world.traits.players)
    with node.locating_faults():
        return node.payoffs or tuple(node.machine.payoff(node.packed, player) for player in players)


def _after(plays: dict[int, Node], spelled: str) -> dict[int, Node]:
    """Spelling every legal move costs as much as a small search, so it is done at most once."""
    children: dict[Node, Node] = {}
    move = None
    for node in plays.values():
        if node not in children:
            if move is None or move not in node.moves or node.spell(move) != spelled:
                move = next(move for move in node.moves if node.spell(move) == spelled)
            children[node] = node.child(move)
    return {agent: children[node] for agent, node in plays.items()}
