"""A game that is to be played, and one that has been."""

from collections.abc import Iterator, Mapping
from typing import Any, TypeAlias

from attrs import field, frozen

Weights: TypeAlias = tuple[float, ...]


@frozen
class Fixture:
    """With the arena's seed, it decides everything about a game that is not on a clock."""

    series: str  # with `pair`, picks the opening and the luck
    pair: int
    seats: tuple[int, ...]  # each player's agent
    weights: tuple[Weights, ...] = ()  # each agent's, in place of those written


@frozen
class Game:
    """`seats` has the number of each player's agent, from 0, and `moves` starts with the opening.

    The outcomes of chances are among the moves. `winners` are players' names: none for a draw,
    and None if the game was cut off.
    """

    seats: tuple[int, ...]
    moves: tuple[str, ...]
    winners: tuple[str, ...] | None
    payoffs: tuple[float, ...] | None = None  # by player, with payoffs or with one player
    # What else its arena saw, as JSON holds it: a forfeit, or a playtest's observations.
    notes: Mapping[str, Any] = field(factory=dict, hash=False, repr=False)


def points_of(agent: int, game: Game, players: tuple[str, ...]) -> float:
    """A win that is shared with the other agent is a draw."""
    winners = {game.seats[players.index(name)] for name in game.winners or ()}
    return float(agent in winners) if len(winners) == 1 else 0.5


def seatings(first: int, second: int, players: int, pair: int) -> Iterator[tuple[int, ...]]:
    """The agents take every other seat, and then swap.

    Round an odd table two neighbours are alike, and they move on a seat with each pair.
    """
    shift = pair if players % 2 else 0
    for agents in ((first, second), (second, first)):
        yield tuple(agents[(seat + shift) % players % 2] for seat in range(players))
