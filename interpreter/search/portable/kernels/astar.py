"""Best-first search for a puzzle's plan, some worlds at a time."""

from solworld.interpreter.kernel.intrinsics import Record, Words
from solworld.interpreter.kernel.world import WORDS
from solworld.interpreter.search.portable.kernels.thinking import LOSS, WIN, Thinker
from solworld.interpreter.search.puzzles.kernels.best_first import BestFirst, advance, plant
from solworld.interpreter.search.puzzles.kernels.common import EXHAUSTED, FOUND, NO_MOVE, STOPPED
from solworld.interpreter.search.puzzles.kernels.nodes import MOVE, node_at, parent_of


class Planning(Record):
    w: Words
    best_first: BestFirst


def begin(thinker: Thinker, search: Planning) -> None:
    game = thinker.game
    plant(search.best_first, search.w, -1, NO_MOVE, game.states[game.length * WORDS :])


def go_on(thinker: Thinker, search: Planning, nodes: int) -> bool:
    effort = search.best_first.effort
    effort.most_expanded = effort.expanded + min(nodes, effort.expanded + 1)
    status = advance(search.best_first, search.w)
    thinker.spent = effort.expanded
    if status == EXHAUSTED:
        thinker.proof = LOSS
    elif status == FOUND:
        _note_plan(thinker, search.best_first)
    return status == STOPPED


def _note_plan(thinker: Thinker, search: BestFirst) -> None:
    """One that is longer than a game can be is no answer."""
    length, node = 0, search.effort.node
    while node != 0:
        length, node = length + 1, parent_of(node_at(search.nodes, node))
    if length < thinker.game.room:
        thinker.length, thinker.proof, node = length, WIN, search.effort.node
        for at in range(length - 1, -1, -1):
            entry = node_at(search.nodes, node)
            thinker.line[at], node = entry[MOVE], parent_of(entry)
