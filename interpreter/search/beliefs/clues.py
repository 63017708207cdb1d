"""What a play has told one player, in the form that the sampler reads."""

from collections.abc import Iterable
from itertools import islice

from attrs import field, frozen

from solworld.interpreter.kernel.memory import allocate_words, words_of
from solworld.interpreter.machine import Machine, Packed
from solworld.interpreter.search.beliefs.kernels import evidence


@frozen
class Clues:
    """Equal for two plays from one start just if the player cannot tell them apart."""

    first: Packed  # known to all, as the rules are
    player: int
    steps: int
    words: bytes = field(repr=False)


def clues_of(machine: Machine, first: Packed, moves: Iterable[int], player: int) -> Clues:
    line, states = list(moves), [first]
    for move in line:
        states.append(machine.play(states[-1], move))
    kernel, w = machine.load(evidence), machine.workspace()
    worlds, scratch = words_of(b"".join(states)), allocate_words(machine.max_moves)
    words = allocate_words(len(line) * kernel.CLUE)
    for step, move in enumerate(line):
        kernel.note_clue(w, worlds, step, move, player, words[step * kernel.CLUE :], scratch)
        machine.raise_fault(w, first, islice(line, step + 1))
    return Clues(first, player, len(line), words.tobytes())
