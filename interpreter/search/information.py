"""Kernel code: hashes of what a player knows, which name information states."""

from solworld.interpreter.kernel.intrinsics import Words, inline, local_words, wrapping_add
from solworld.interpreter.kernel.world import (
    ALWAYS_LEGAL,
    SIGHT_WORDS,
    actor,
    candidates,
    is_legal,
    move_number,
    sight,
    told,
)
from solworld.interpreter.search.hashing import GOLDEN, hash_words, mix


@inline
def joined(known: int, news: int) -> int:
    """The hash of what was known, followed by something more."""
    return mix(wrapping_add(mix(known), news ^ GOLDEN))


def choices_shown(w: Words, s: Words, player: int, moves: Words) -> int:
    """A hash of who acts and, if that is the player, of the legal moves. `moves` is scratch."""
    acting = actor(w, s)
    total = mix(acting)
    if acting == player:
        for place in range(candidates(w, s, moves)):
            if ALWAYS_LEGAL or is_legal(w, s, moves[place]):
                total = wrapping_add(total, mix(move_number(w, s, moves[place]) ^ GOLDEN))
    return total


def shown(w: Words, s: Words, player: int, moves: Words) -> int:
    """A hash of all that an unfinished world shows a player, who at the start knows just this."""
    seen = local_words(SIGHT_WORDS)
    sight(w, s, player, seen)
    return joined(hash_words(seen, SIGHT_WORDS), choices_shown(w, s, player, moves))


def learned(w: Words, s: Words, move: int, t: Words, player: int, moves: Words) -> int:
    """A hash of what a player learns from the step that leads from `s` to an unfinished `t`."""
    return joined(told(w, s, move, player), shown(w, t, player, moves))
