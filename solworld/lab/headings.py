"""What a record says of the run that it belongs to, and whether that is this run."""

import hashlib
import json
from collections.abc import Mapping, Sequence
from pathlib import Path
from typing import Any

from solworld.core.position import Position, inside
from solworld.dsl.diagnostics import InputError, PlayError
from solworld.dsl.finding import shipped_worlds
from solworld.dsl.source import Source
from solworld.formats.chess.men import is_chess
from solworld.lab.arena import Arena
from solworld.lab.payoffs import counts_payoffs
from solworld.storage.games import Game
from solworld.storage.records import fingerprint_of

# The shipped games' fingerprints in 0.1.0, whose records have no `variations`.
_FIRST_FINGERPRINTS = {
    "chase": "cacf92203b986a5c",
    "chess": "cbdb99e2b413fae1",
    "chess-strong": "3527da3276b1ad87",
    "connect4": "c0445875d9788a68",
    "isolation": "c5ce8f44be091ca6",
    "othello": "1f97f441e3ea9917",
    "tictactoe": "96fb8b63c591adf1",
}


def heading_of(command: str, arena: Arena, bounds: Mapping[str, Any]) -> dict[str, Any]:
    starts = [entrant.start for entrant in arena.entrants]
    return {
        "command": command,
        "world": inside(starts[0]).rules.name,
        "players": starts[0].players,
        "agents": [entrant.setup.spec for entrant in arena.entrants],
        "fingerprints": [_digest(start, fingerprint_of(inside(start).rules)) for start in starts],
        # In an ablation, the other agents' sentences follow from the first one's.
        "variations": [*map(_variation, starts[:1] if command == "ablate" else starts)],
        "opening": arena.opening,
        "max_moves": arena.max_moves,
        "seed": arena.seed,
        "budget": bounds,
        **({"payoffs": True} if counts_payoffs(inside(starts[0]).world) else {}),
    }


def only_shipped_files_differ(
    recorded: Mapping[str, Any], ours: Mapping[str, Any], arena: Arena
) -> bool:
    """Whether an upgrade accounts for a record's other fingerprints."""
    if recorded.get("world") != ours["world"]:
        return False
    if "variations" in recorded:
        return bool(recorded["variations"] == ours["variations"])
    starts = [entrant.start for entrant in arena.entrants][: len(ours["variations"])]
    theirs = recorded.get("fingerprints")
    return isinstance(theirs, list) and all(map(_may_have_had, starts, theirs))


def still_holds(game: Game, start: Position) -> bool:
    """Whether today's rules allow a recorded game, and give it the same result."""
    node = inside(start)
    try:
        for move in game.moves:
            node = node.child(node.read_move(move))
        if "forfeit" in game.notes:
            return node.outcome is None
        return Position(node).outcome == game.winners and (
            game.payoffs is None or node.payoffs in (None, game.payoffs)
        )
    except (InputError, PlayError):
        return False


def _may_have_had(start: Position, fingerprint: object) -> bool:
    rules = inside(start).rules
    recipe, first = rules.checked.recipe, _FIRST_FINGERPRINTS.get(rules.name)
    if first is None or not _is_shipped(recipe.source):
        return False
    if recipe.heuristics is None and recipe.picture is None:
        return _digest(start, first) == fingerprint
    # These were hashed together with the world's text. If that has changed, nothing can be told.
    return _hash([s.text.split() for s in rules.checked.sources if _is_shipped(s)]) != first


def _variation(start: Position) -> str:
    """A fingerprint that knows a shipped file by its name alone."""
    checked = inside(start).rules.checked
    texts = [Path(s.name).name if _is_shipped(s) else s.text.split() for s in checked.sources]
    picture = checked.recipe.picture
    rows = picture.text.splitlines() if isinstance(picture, Source) else picture and picture.rows
    return _digest(start, [texts, rows])


def _is_shipped(source: Source) -> bool:
    return Path(source.name) in shipped_worlds().values()


def _digest(start: Position, texts: object) -> str:
    recipe = inside(start).rules.checked.recipe
    starts = [source.text.split() for source in recipe.starts]
    first = inside(start).lineage()[0]
    # A scramble shows in no text. Nor does a FEN, but its records must keep their fingerprints.
    is_scrambled = first.packed != first.machine.start and not is_chess(first.world)
    placed = [Position(first).picture] if is_scrambled else []
    return _hash([texts, sorted(recipe.settings), starts, start.history, *placed])


def _hash(parts: Sequence[object]) -> str:
    return hashlib.sha256(json.dumps(parts).encode()).hexdigest()[:16]
