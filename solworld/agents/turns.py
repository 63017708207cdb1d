"""Seats agents, and has them take turns."""

from collections.abc import Iterator, Sequence
from contextlib import ExitStack, contextmanager

from solworld.agents.base import Agent
from solworld.agents.table import DEFAULT_AGENT, AgentLike, make_agent
from solworld.core.node import past_chance
from solworld.core.position import Position, inside
from solworld.dsl.hints import counted, fail

MAX_GAME_MOVES = 10_000


def play(
    position: Position,
    *agents: AgentLike,
    seed: int | None = None,
    max_moves: int = MAX_GAME_MOVES,
) -> Position:
    """Plays on, with one agent for all players or one for each, and gives the last position.

    Chance is drawn from `seed`. Its `outcome` is None if `max_moves` moves did not end the play.

    >>> solworld.play(solworld.load("tictactoe"), "alphabeta:depth=9").outcome
    ()
    """
    players = len(position.players)
    if len(agents) not in (0, 1, players):
        message = f"{counted(len(agents), 'agent')} cannot sit in {counted(players, 'seat')}"
        fail(message, None, "give one agent, or one for each player")
    specs = agents if len(agents) == players else (agents or (DEFAULT_AGENT,)) * players
    node = past_chance(inside(position), seed)
    with seated(specs, seed) as seats:
        for _ in range(max_moves):
            if node.outcome is not None:
                break
            node = node.child(node.read_move(seats[node.turn](Position(node))))
            node = past_chance(node, seed)
    return Position(node)


@contextmanager
def seated(specs: Sequence[AgentLike], seed: int | None) -> Iterator[list[Agent]]:
    """An agent for each seat. Those made here are closed afterwards."""
    with ExitStack() as stack:
        agents = []
        for seat, spec in enumerate(specs):
            agents.append(make_agent(spec, seed_of_seat(seed, seat, len(specs))))
            if agents[-1] is not spec:
                stack.callback(agents[-1].close)
        yield agents


def seed_of_seat(seed: int | None, seat: int, seats: int) -> int | None:
    return None if seed is None else seed * seats + seat
