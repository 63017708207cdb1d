"""Monte Carlo tree search with secrets. It is given clues, and never the game.

Its answer is a `move_number`, since a move means something only in one world.
"""

from solworld.interpreter.kernel.world import FAULT, WORDS
from solworld.interpreter.search.beliefs.kernels.replay import Belief
from solworld.interpreter.search.beliefs.kernels.sampler import gather_worlds
from solworld.interpreter.search.portable.kernels.imagining import find_world
from solworld.interpreter.search.portable.kernels.mcts import Growth, next_stop, note_best
from solworld.interpreter.search.portable.kernels.thinking import Thinker
from solworld.interpreter.search.sampling.kernels.knowledge_tree import Guesses, grow


class Guessing(Growth):
    belief: Belief
    guesses: Guesses
    room: int  # for worlds
    most_steps: int  # replayed in search of the first
    spacing: int


def begin(thinker: Thinker, search: Guessing) -> None:
    search.tree.sampler.generator[0] = thinker.seeds[0]
    search.belief.generator[0] = ~thinker.seeds[0]
    thinker.count = int(find_world(search.w, search.belief, search.most_steps))


def go_on(thinker: Thinker, search: Guessing, nodes: int) -> bool:
    """Each simulation has a new world, while there is room. With none there is no answer."""
    if thinker.count == 0:
        return False
    w, guesses, stop = search.w, search.guesses, next_stop(thinker, nodes)
    more, end = min(stop, search.room) - guesses.count, guesses.worlds[guesses.count * WORDS :]
    guesses.count += gather_worlds(w, search.belief, search.spacing, more, end)
    grow(w, search.tree, guesses, stop)
    return w[FAULT] == 0 and note_best(thinker, search.tree)
