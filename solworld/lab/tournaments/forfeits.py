"""Games that an agent loses by a mistake, and what they count for."""

import hashlib
from collections.abc import Sequence
from typing import Any

from attrs import evolve, frozen

from solworld.core.position import inside
from solworld.lab.arena import Arena, standing_payoffs
from solworld.lab.entrants import Entrant
from solworld.lab.tournaments.messages import Fault
from solworld.lab.tournaments.seats import Fouled, script_in
from solworld.storage.games import Fixture, Game


@frozen
class Forfeit:
    game: int  # its place among the match's games
    agent: int
    fault: Fault
    reason: str


@frozen
class RefereedArena(Arena):
    def play(self, fixture: Fixture) -> Game:
        try:
            return super().play(fixture)
        except Fouled as fouled:
            node, foul = fouled.node, fouled.foul
        assert node is not None
        agent, names = fixture.seats[node.turn], node.world.players.objects
        winners = tuple(n for n, seat in zip(names, fixture.seats, strict=True) if seat != agent)
        moves = node.line[inside(self.entrants[agent].start).plies :]
        notes = {"forfeit": agent, "fault": foul.fault, "reason": foul.reason}
        return Game(fixture.seats, moves, winners, standing_payoffs(node), notes)


def files_of(entrants: Sequence[Entrant]) -> dict[str, Any]:
    """For a record's heading, so that a file that has changed does not inherit its old games."""
    scripts = [script for entrant in entrants if (script := script_in(entrant))]
    digests = [hashlib.sha256(script.source).hexdigest()[:16] for script in scripts]
    return {"files": digests} if digests else {}


def forfeits_in(games: Sequence[Game]) -> tuple[Forfeit, ...]:
    return tuple(
        Forfeit(at, game.notes["forfeit"], game.notes["fault"], game.notes["reason"])
        for at, game in enumerate(games)
        if "forfeit" in game.notes
    )


def settled(games: Sequence[Game], among: Sequence[Game]) -> list[Game]:
    """A forfeit pays its agent the lowest payoff of the match, and the others the highest.

    Payoffs as they stood would reward a poker player for crashing on a bad hand.
    """
    if not any(game.payoffs and "forfeit" in game.notes for game in games):
        return list(games)
    payoffs = [payoff for game in among for payoff in game.payoffs or ()]
    low, high = min(payoffs), max(payoffs)

    def settle(game: Game) -> Game:
        paid = tuple(low if seat == game.notes["forfeit"] else high for seat in game.seats)
        return evolve(game, payoffs=paid)

    return [settle(game) if "forfeit" in game.notes else game for game in games]
