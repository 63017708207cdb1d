"""Monte Carlo tree search: UCT, with proved endings backed up as in MCTS-Solver.

Nodes hold no states: a descent makes its moves again. Each node is judged for the player who moved
into it, so extra turns and any number of players need nothing special.
"""

from solworld.interpreter.kernel.intrinsics import (
    Record,
    Words,
    atomic_load,
    choose,
    copy_words,
    float_to_word,
    has_bit,
    local_words,
    prefetch,
    sqrt,
    word_to_float,
)
from solworld.interpreter.kernel.world import (
    DRAWN,
    FAULT,
    PLAYERS,
    UNFINISHED,
    WORDS,
    candidates,
    ending,
    make,
    turn,
)
from solworld.interpreter.search.randomness import random_below
from solworld.interpreter.search.sampling.kernels.playout import Sampler, play_out
from solworld.interpreter.search.trail import rewind, visit

# A node's words. A node is known by the place of its first, and the root is 0.
MEAN = 0  # of the rewards, as a float
DOUBT = 1  # one over the square root of the visits, as a float
VISITS = 2
MOVE = 3
FIRST_CHILD = 4  # 0 until it is expanded
CHILDREN_END = 5
PROOF = 6  # the ending under best play, or UNFINISHED
DISTANCE = 7  # moves from here to that ending
NODE = 8

# In a puzzle a draw is a dead end.
DRAW_REWARD = 1 / PLAYERS if PLAYERS > 1 else 0.0
_EXPLORATION = 0.7
_UNTRIED = 100.0  # above any tried node's priority
_VISITS_BEFORE_EXPANDING = 2
_FAR = 1 << 32


class Tree(Record):
    nodes: Words
    used: int
    capacity: int
    path: Words  # for each move of a descent, the node and who moved into it
    max_depth: int
    depth: int  # the deepest so far
    simulations: int
    sampler: Sampler


def grow(w: Words, tree: Tree, root: Words, simulations: int) -> None:
    """Until the budget is spent, the root is proved or a move faults. The root is expanded."""
    sampler = tree.sampler
    root_length = sampler.trail.length
    while tree.nodes[PROOF] == UNFINISHED and w[FAULT] == 0:
        is_spent = tree.simulations >= simulations or atomic_load(sampler.stop, 0) != 0
        if is_spent and tree.nodes[FIRST_CHILD] != 0:
            return
        rewind(sampler.trail, root_length)
        _simulate(w, tree, root)


def _simulate(w: Words, tree: Tree, root: Words) -> None:
    nodes, sampler = tree.nodes, tree.sampler
    state, successor = local_words(WORDS), local_words(WORDS)
    copy_words(state, root, WORDS)
    node = 0
    depth = 0
    while nodes[node + PROOF] == UNFINISHED:
        if nodes[node + FIRST_CHILD] == 0:
            is_ripe = node == 0 or nodes[node + VISITS] >= _VISITS_BEFORE_EXPANDING
            sampler.length = depth
            if not is_ripe or depth >= tree.max_depth or not _expand(w, tree, node, state):
                break
            if nodes[node + PROOF] != UNFINISHED:
                break
        node = _most_promising(nodes, node)
        prefetch(nodes, nodes[node + FIRST_CHILD])
        tree.path[2 * depth] = node
        tree.path[2 * depth + 1] = turn(state)
        sampler.line[depth] = nodes[node + MOVE]
        depth += 1
        make(w, state, nodes[node + MOVE], successor)
        copy_words(state, successor, WORDS)
        visit(sampler.trail, state)
    if w[FAULT] != 0:
        return
    result = nodes[node + PROOF]
    if result == UNFINISHED:
        sampler.length = depth
        result = play_out(w, sampler, state)
    if result != UNFINISHED:
        _back_up(tree, depth, result)


def _most_promising(nodes: Words, parent: int) -> int:
    boldness = _EXPLORATION * sqrt(_logarithm(nodes[parent + VISITS] + 1))
    best = 0
    highest = 0
    for child in range(nodes[parent + FIRST_CHILD], nodes[parent + CHILDREN_END], NODE):
        mean, doubt = word_to_float(nodes[child + MEAN]), word_to_float(nodes[child + DOUBT])
        # Floats from 0 up are ordered as their bits are, and whole numbers need no branch.
        priority = float_to_word(mean + boldness * doubt)
        best = choose(priority >= highest, child, best)
        highest = max(priority, highest)
    return best


def _logarithm(number: int) -> float:
    """The natural one, to within 0.06: a float's bits are nearly its logarithm to base 2."""
    return float(float_to_word(float(number)) - (1023 << 52)) * (0.6931471805599453 / 2.0**52)


def _expand(w: Words, tree: Tree, parent: int, state: Words) -> bool:
    """Gives a node its children, if there is room and nothing faults."""
    nodes, sampler = tree.nodes, tree.sampler
    count = candidates(w, state, sampler.moves)
    if w[FAULT] != 0 or tree.used + count * NODE > tree.capacity:
        return False
    successor = local_words(WORDS)
    mover = turn(state)
    child = tree.used
    for index in range(count):
        move = sampler.moves[index]
        if make(w, state, move, successor):
            result = ending(w, successor, visit(sampler.trail, successor))
            rewind(sampler.trail, sampler.trail.length - 1)
            # A random share decides the order in which they are first tried.
            untried = _UNTRIED + float(random_below(sampler.generator, 1 << 20))
            nodes[child + MEAN] = float_to_word(untried)
            nodes[child + MOVE] = move
            if result != UNFINISHED:
                nodes[child + PROOF] = result
                _freeze(nodes, child, mover)
            child += NODE
        if w[FAULT] != 0:
            sampler.line[sampler.length] = move
            sampler.length += 1
            return False
    nodes[parent + FIRST_CHILD] = tree.used
    nodes[parent + CHILDREN_END] = child
    tree.used = child
    _try_to_prove(nodes, parent, mover)
    return True


def _reward(result: int, player: int) -> float:
    return choose(result == DRAWN, DRAW_REWARD, float(has_bit(result, player)))


def _freeze(nodes: Words, node: int, mover: int) -> None:
    """A proved node is worth just what its ending is."""
    nodes[node + MEAN] = float_to_word(_reward(nodes[node + PROOF], mover))
    nodes[node + DOUBT] = 0


def merit(nodes: Words, node: int, mover: int) -> int:
    """Of a proved node: above 0 for a win, the more the sooner, and below 0 for a loss."""
    proof = nodes[node + PROOF]
    if proof == DRAWN:
        return 0 if PLAYERS > 1 else nodes[node + DISTANCE] - _FAR
    nearness = _FAR - nodes[node + DISTANCE]
    return nearness if has_bit(proof, mover) else -nearness


def _try_to_prove(nodes: Words, parent: int, mover: int) -> None:
    """A node is proved by one child that wins for its mover, or by all of them."""
    best = 0
    highest = -_FAR - 1
    is_open = False
    for child in range(nodes[parent + FIRST_CHILD], nodes[parent + CHILDREN_END], NODE):
        if nodes[child + PROOF] == UNFINISHED:
            is_open = True
        elif merit(nodes, child, mover) > highest:
            best, highest = child, merit(nodes, child, mover)
    if highest > 0 or not is_open:
        nodes[parent + PROOF] = nodes[best + PROOF] if best != 0 else DRAWN
        nodes[parent + DISTANCE] = nodes[best + DISTANCE] + 1 if best != 0 else 0


def _back_up(tree: Tree, depth: int, result: int) -> None:
    nodes, path = tree.nodes, tree.path
    for step in range(depth - 1, -1, -1):
        node, mover = path[2 * step], path[2 * step + 1]
        visits = nodes[node + VISITS] + 1
        nodes[node + VISITS] = visits
        if nodes[node + PROOF] != UNFINISHED:
            _freeze(nodes, node, mover)
            _try_to_prove(nodes, path[2 * step - 2] if step > 0 else 0, mover)
        else:
            share = 1.0 / float(visits)
            mean = word_to_float(nodes[node + MEAN])
            nodes[node + MEAN] = float_to_word(
                mean * (1.0 - share) + _reward(result, mover) * share
            )
            nodes[node + DOUBT] = float_to_word(sqrt(share))
    nodes[VISITS] += 1
    tree.simulations += 1
    tree.depth = max(tree.depth, depth)
