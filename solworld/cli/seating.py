"""Who plays each player."""

from collections.abc import Mapping, Sequence

from solworld.agents.table import DEFAULT_AGENT
from solworld.core.position import Position, inside, player_named
from solworld.dsl.decoding import tidy
from solworld.dsl.hints import fail, quoted
from solworld.storage.records import Entry

HUMAN = "human"


def choose_seats(
    position: Position,
    flags: Sequence[str],
    saved: Mapping[str, Entry],
    is_automatic: bool,
    is_watched: bool,
) -> dict[str, str]:
    """Each player's agent: as the flags say, else as saved, else by default.

    If the play `is_watched`, a person takes the first free seat, from the player to act.
    A puzzle that nobody was seated at has no entry: a strategy solves it.
    """
    seats = dict(read_seat(flag, position.players) for flag in flags)
    for name, entry in saved.items():
        player = position.players[player_named(name, position.players, entry.span)]
        if player not in seats and not (is_automatic and name_of(entry.text) == HUMAN):
            seats[player] = _saved_agent(player, entry)
    if inside(position).world.traits.is_puzzle:
        return seats
    free = [player for player in (position.turn, *position.players) if player not in seats]
    if is_watched and free and not has_person(seats):
        seats[free[0]] = HUMAN
    return {player: seats.get(player, DEFAULT_AGENT) for player in position.players}


def has_person(seats: Mapping[str, str]) -> bool:
    return HUMAN in map(name_of, seats.values())


def name_of(spec: str) -> str:
    return spec.partition(":")[0].strip()


def read_seat(flag: str, players: Sequence[str]) -> tuple[str, str]:
    """The player and the agent of `--player PLAYER=AGENT`."""
    name, _, spec = flag.partition("=")
    if not spec or ":" in name:
        hint = f"write it as in `--player {players[0]}={flag if ':' in name else HUMAN}`"
        fail(f"--player {quoted(flag)} is not PLAYER=AGENT", None, hint)
    return players[player_named(tidy(name).strip(), players)], spec.strip()


def _saved_agent(player: str, entry: Entry) -> str:
    if name_of(entry.text) == "uci":  # a file from someone else must not start a program
        hint = f"if you trust it, give it again: --player '{player}={entry.text}'"
        fail("a record cannot seat an outside engine", entry.span, hint)
    return entry.text
