"""Random games, to see whether a lead in the score foretells the winner."""

from solworld.interpreter.kernel.intrinsics import Words, copy_words, has_bit, local_words
from solworld.interpreter.kernel.world import DRAWN, UNFINISHED, WORDS, make, score
from solworld.interpreter.search.sampling.kernels.playout import Sampler, play_out
from solworld.interpreter.search.trail import rewind


def count_leads(w: Words, sampler: Sampler, root: Words, games: int, counts: Words) -> None:
    """Counts the games that the leader at half way lost, and then those that they won."""
    state, successor = local_words(WORDS), local_words(WORDS)
    for _ in range(games):
        rewind(sampler.trail, 1)
        sampler.length = 0
        copy_words(state, root, WORDS)
        result = play_out(w, sampler, state)
        if result == UNFINISHED:
            return
        copy_words(state, root, WORDS)
        for step in range(sampler.length // 2):
            make(w, state, sampler.line[step], successor)
            copy_words(state, successor, WORDS)
        lead = score(w, state, 0)
        if result != DRAWN and lead != 0.0:
            counts[int(has_bit(result, 0) == (lead > 0.0))] += 1
