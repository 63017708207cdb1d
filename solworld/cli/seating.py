"""Who plays each player."""

from collections.abc import Mapping, Sequence

from solworld.agents.table import DEFAULT_AGENT
from solworld.core.position import Position
from solworld.dsl.decoding import tidy
from solworld.dsl.hints import fail, listing, quoted, suggest
from solworld.dsl.source import Span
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
        player = _player(name, position.players, entry.span)
        if player not in seats and not (is_automatic and name_of(entry.text) == HUMAN):
            seats[player] = _saved_agent(player, entry)
    if len(position.players) == 1:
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
    return _player(tidy(name).strip(), players, None), spec.strip()


def _player(name: str, players: Sequence[str], span: Span | None) -> str:
    alike = [player for player in players if player.casefold() == name.casefold()]
    if name not in players and len(alike) != 1:
        hint = suggest(name, players, f"the players are {listing(players)}")
        fail(f"there is no player {quoted(name)}", span, hint)
    return name if name in players else alike[0]


def _saved_agent(player: str, entry: Entry) -> str:
    if name_of(entry.text) == "uci":  # a file from someone else must not start a program
        hint = f"if you trust it, give it again: --player '{player}={entry.text}'"
        fail("a record cannot seat an outside engine", entry.span, hint)
    return entry.text
