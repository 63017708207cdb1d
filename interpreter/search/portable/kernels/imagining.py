"""From a game to what one player knows of it, and from that to worlds that they think possible."""

from solworld.interpreter.kernel.intrinsics import Words, clear_words
from solworld.interpreter.kernel.world import WORDS
from solworld.interpreter.search.beliefs.kernels.evidence import CLUE, NAMED_WORDS, note_clue
from solworld.interpreter.search.beliefs.kernels.replay import Belief
from solworld.interpreter.search.beliefs.kernels.sampler import (
    begin,
    gather_worlds,
    settling,
    wander,
)
from solworld.interpreter.search.equilibrium.kernels.walk import first_knowledge, next_knowledge
from solworld.interpreter.search.portable.kernels.hosting import Host
from solworld.interpreter.search.selfplay.kernels.turns import Game

IMAGINED = 8
_MOST_STEPS = 2_000_000  # replayed, while a person waits


def note_clues(w: Words, game: Game, player: int, belief: Belief) -> int:
    """Gives how many words they take."""
    belief.player, belief.steps = player, game.length
    for step in range(game.length):
        clue = belief.clues[step * CLUE :]
        note_clue(w, game.states, step, game.moves[step], player, clue, belief.spare_moves)
    return game.length * CLUE


def find_world(w: Words, belief: Belief, most_steps: int) -> bool:
    clear_words(belief.named, NAMED_WORDS)
    if not begin(w, belief, most_steps):
        return False
    wander(w, belief, settling(belief))
    return True


def imagine(host: Host) -> int:
    """After `note_clues`, writes worlds that are not alike, and counts them."""
    w, belief = host.w, host.belief
    belief.generator[0] = 0  # so that equal clues give equal worlds
    if not find_world(w, belief, _MOST_STEPS):
        return 0
    return gather_worlds(w, belief, settling(belief), IMAGINED, host.imagined)


def knowledge(w: Words, host: Host, player: int) -> int:
    """The hash by which a solved strategy knows the game so far."""
    game = host.game
    known = first_knowledge(w, game.states, player, host.moves)
    for ply in range(game.length):
        s = game.states[ply * WORDS :]
        known = next_knowledge(w, known, s, game.moves[ply], s[WORDS:], player, host.moves)
    return known
