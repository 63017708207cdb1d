"""Information-set Monte Carlo tree search, with a tree for each player.

Each simulation starts from one possible world. A node stands for what its player knows: all that
they see at the start, and all that they have learned since. So nobody's choice can turn on what
is hidden from them. A child holds its move's lasting number, since it serves many worlds.
"""

from solworld.interpreter.kernel.intrinsics import Record, Words, copy_words, local_words
from solworld.interpreter.kernel.world import (
    FAULT,
    PLAYERS,
    UNFINISHED,
    WORDS,
    actor,
    candidates,
    ending,
    make,
    move_number,
)
from solworld.interpreter.search.information import joined, learned, shown
from solworld.interpreter.search.sampling.kernels.experience import note_ending
from solworld.interpreter.search.sampling.kernels.nodes import (
    CHILDREN_END,
    FIRST_CHILD,
    LONGEST_PATH,
    MOVE,
    NODE,
    OUTSIDE,
    VISITS,
    Tree,
    add_child,
    add_reward,
    consult_heuristics,
    end_simulation,
    form_hunches,
    has_hunches,
    is_spent,
    most_promising,
)
from solworld.interpreter.search.sampling.kernels.playout import (
    arrive,
    ending_with_no_move,
    extend_line,
)
from solworld.interpreter.search.sampling.kernels.policy import evaluate, make_wisely, note_move
from solworld.interpreter.search.state_set import StateSet, add_state, find_state, has_room
from solworld.interpreter.search.trail import rewind, visit

ENTRY = 2  # a hash of knowledge, then its node; 0 until that knowledge is met a second time


class Guesses(Record):
    worlds: Words
    count: int
    latest: int  # the place of the world that the last simulation started from
    index: StateSet


def grow(w: Words, tree: Tree, guesses: Guesses, simulations: int) -> None:
    """Until the budget is spent or a move faults. The root has the first world's legal moves."""
    while w[FAULT] == 0 and not is_spent(tree, simulations):
        guesses.latest = tree.simulations % guesses.count
        _simulate(w, tree, guesses)


def _simulate(w: Words, tree: Tree, guesses: Guesses) -> None:
    sampler = tree.sampler
    state, successor = local_words(WORDS), local_words(WORDS)
    copy_words(state, guesses.worlds[guesses.latest * WORDS :], WORDS)
    rewind(sampler.trail, 0)
    visit(sampler.trail, state)
    sampler.length = 0
    # A player leaves the tree at the first knowledge that has no node, and then knows 0.
    known = local_words(PLAYERS)
    for player in range(PLAYERS):
        known[player] = joined(player, shown(w, state, player, sampler.moves))
    inside, actions, result = PLAYERS, 0, UNFINISHED
    while inside > 0 and actions < tree.max_depth and sampler.length < LONGEST_PATH:
        step, mover = sampler.length, actor(w, state)
        parent = OUTSIDE
        if mover >= 0 and known[mover] != 0:
            parent = _node_for(w, tree, guesses.index, known[mover:], state, mover)
            if parent == OUTSIDE:
                known[mover] = 0
                inside -= 1
        if w[FAULT] != 0:
            return
        tree.path[2 * step] = parent
        if parent == OUTSIDE:
            move = make_wisely(w, tree.policy, state, successor, mover)
        else:
            tree.path[2 * step + 1] = most_promising(tree, parent, mover)
            move = _numbered(w, state, tree.nodes[tree.path[2 * step + 1] + MOVE], sampler.moves)
            make(w, state, move, successor)
            tree.depth = max(tree.depth, actions + 1)
        if move < 0:
            result = ending_with_no_move(w, sampler, state)
            break
        actions += int(mover >= 0)
        note_move(w, tree.policy, state, move, mover)
        result = arrive(w, sampler, successor, sampler.length)
        for player in range(PLAYERS):
            if result == UNFINISHED and known[player] != 0:
                news = learned(w, state, move, successor, player, sampler.moves)
                known[player] = joined(known[player], news)
        copy_words(state, successor, WORDS)
        if result != UNFINISHED or w[FAULT] != 0:
            break
    if w[FAULT] != 0:
        return
    depth = sampler.length
    if result == UNFINISHED:
        result = evaluate(w, tree.policy, state)
    else:
        note_ending(w, tree.experience, state, result)
    if result != UNFINISHED and w[FAULT] == 0:
        _back_up(tree, depth)
        end_simulation(tree, depth, result)


def _node_for(w: Words, tree: Tree, index: StateSet, known: Words, state: Words, mover: int) -> int:
    """An expanded node, or OUTSIDE."""
    if tree.sampler.length == 0:
        is_expanded = tree.nodes[FIRST_CHILD] != 0 or _expand(w, tree, 0, state, mover)
        return 0 if is_expanded else OUTSIDE
    number = find_state(index, known, 1, ENTRY)
    if number < 0:
        if has_room(index, 1):
            add_state(index, known, 1, ENTRY)
        return OUTSIDE
    node = index.entries[number * ENTRY + 1]
    if node == 0:
        node = tree.used
        if not _expand(w, tree, node, state, mover):
            return OUTSIDE
        index.entries[number * ENTRY + 1] = node
    return node


def _expand(w: Words, tree: Tree, parent: int, state: Words, mover: int) -> bool:
    """Puts a node's children straight after it, if it has any, there is room and nothing faults."""
    nodes, sampler = tree.nodes, tree.sampler
    count = candidates(w, state, sampler.moves)
    first = parent + NODE
    if w[FAULT] != 0 or first + count * NODE > tree.capacity:
        return False
    successor = local_words(WORDS)
    child = first
    for place in range(count):
        move = sampler.moves[place]
        if make(w, state, move, successor):
            add_child(w, tree, child, state, move)
            if ending(w, successor, 1) == UNFINISHED:
                consult_heuristics(w, tree, child, state, successor, mover)
            nodes[child + MOVE] = move_number(w, state, move)
            child += NODE
        if w[FAULT] != 0:
            extend_line(sampler, move)
            return False
    if child == first:
        return False
    nodes[parent + VISITS] = 0
    nodes[parent + FIRST_CHILD], nodes[parent + CHILDREN_END] = first, child
    tree.used = child
    if has_hunches(tree):
        form_hunches(tree, parent, mover)
    return True


def _numbered(w: Words, state: Words, number: int, moves: Words) -> int:
    """A player knows their legal moves, so every world of a node has its children's."""
    last = candidates(w, state, moves) - 1
    for place in range(last):
        if move_number(w, state, moves[place]) == number:
            return moves[place]
    return moves[last]


def _back_up(tree: Tree, depth: int) -> None:
    nodes, experience = tree.nodes, tree.experience
    for step in range(depth):
        parent, child = tree.path[2 * step], tree.path[2 * step + 1]
        if parent != OUTSIDE:
            nodes[parent + VISITS] += 1
            nodes[child + VISITS] += 1
            add_reward(nodes, child, experience.rewards[experience.movers[step]])
