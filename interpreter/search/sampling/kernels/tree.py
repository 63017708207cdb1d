"""Monte Carlo tree search of a world without secrets."""

from solworld.interpreter.kernel.intrinsics import (
    Words,
    copy_words,
    float_to_word,
    local_words,
    never_inline,
    prefetch,
    unsigned_shift_right,
    word_to_float,
    wrapping_add,
)
from solworld.interpreter.kernel.world import (
    CHANCE,
    FAULT,
    HAS_CHANCE,
    HAS_PAYOFFS,
    UNFINISHED,
    WORDS,
    actor,
    candidates,
    ending,
    make,
    odds,
)
from solworld.interpreter.search.hashing import GOLDEN
from solworld.interpreter.search.randomness import random_word
from solworld.interpreter.search.sampling.kernels.experience import (
    note_ending,
)
from solworld.interpreter.search.sampling.kernels.nodes import (
    CHILDREN_END,
    DOUBT,
    FIRST_CHILD,
    LONGEST_PATH,
    MEAN,
    MOVE,
    NODE,
    PROOF,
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
    ending_with_no_move,
    extend_line,
)
from solworld.interpreter.search.sampling.kernels.policy import evaluate, note_move
from solworld.interpreter.search.sampling.kernels.proofs import freeze, try_to_prove
from solworld.interpreter.search.trail import rewind, visit

# An outcome's node needs no doubt. It holds the odds of the outcomes up to and including it, and
# the first outcome's also holds, in place of a mean, where among them the last visit fell.
_ODDS_SO_FAR = DOUBT
_LAST_DRAW = MEAN


def grow(w: Words, tree: Tree, root: Words, simulations: int) -> None:
    """Until the budget is spent, the root is proved or a move faults. The root is expanded."""
    sampler = tree.sampler
    root_length = sampler.trail.length
    while tree.nodes[PROOF] == UNFINISHED and w[FAULT] == 0 and not is_spent(tree, simulations):
        rewind(sampler.trail, root_length)
        _simulate(w, tree, root)


def _simulate(w: Words, tree: Tree, root: Words) -> None:
    nodes, sampler = tree.nodes, tree.sampler
    state, successor = local_words(WORDS), local_words(WORDS)
    copy_words(state, root, WORDS)
    sampler.length = 0
    node = 0
    actions = 0
    while nodes[node + PROOF] == UNFINISHED and actions < tree.max_depth:
        depth, mover = sampler.length, actor(w, state)
        if nodes[node + FIRST_CHILD] == 0:
            is_ripe = node == 0 or nodes[node + VISITS] >= tree.ripeness
            if not is_ripe or depth >= LONGEST_PATH or not _expand(w, tree, node, state, mover):
                break
            if nodes[node + PROOF] != UNFINISHED:
                break
        tree.path[2 * depth] = node
        if HAS_CHANCE and mover == CHANCE:
            node = _next_outcome(nodes, node)
        else:
            node = most_promising(tree, node, mover)
            actions += 1
        prefetch(nodes, nodes[node + FIRST_CHILD])
        tree.path[2 * depth + 1] = node
        note_move(w, tree.policy, state, nodes[node + MOVE], mover)
        make(w, state, nodes[node + MOVE], successor)
        copy_words(state, successor, WORDS)
        visit(sampler.trail, state)
    if w[FAULT] != 0:
        return
    depth, result = sampler.length, nodes[node + PROOF]
    if result == UNFINISHED:
        result = evaluate(w, tree.policy, state)
    else:
        note_ending(w, tree.experience, state, result)
    if result != UNFINISHED and w[FAULT] == 0:
        _back_up(tree, depth)
        end_simulation(tree, depth, result)
        tree.depth = max(tree.depth, actions)


def _next_outcome(nodes: Words, parent: int) -> int:
    """Steps of the golden ratio from a random start meet the odds sooner than free draws do."""
    child, last = nodes[parent + FIRST_CHILD], nodes[parent + CHILDREN_END] - NODE
    draw = wrapping_add(nodes[child + _LAST_DRAW], GOLDEN)
    nodes[child + _LAST_DRAW] = draw
    share = float(unsigned_shift_right(draw, 11)) * 2.0**-53
    place = share * word_to_float(nodes[last + _ODDS_SO_FAR])
    while child < last and word_to_float(nodes[child + _ODDS_SO_FAR]) <= place:
        child += NODE
    return child


@never_inline
def _expand(w: Words, tree: Tree, parent: int, state: Words, mover: int) -> bool:
    """Gives a node its children, if there is room and nothing faults."""
    nodes, sampler = tree.nodes, tree.sampler
    count = candidates(w, state, sampler.moves)
    if w[FAULT] != 0 or tree.used + count * NODE > tree.capacity:
        return False
    successor = local_words(WORDS)
    is_chance = HAS_CHANCE and mover == CHANCE
    child = tree.used
    all_odds = 0.0
    for index in range(count):
        move = sampler.moves[index]
        if make(w, state, move, successor):
            add_child(w, tree, child, state, move)
            result = ending(w, successor, visit(sampler.trail, successor))
            rewind(sampler.trail, sampler.trail.length - 1)
            if is_chance:
                all_odds += odds(w, state, move)
                nodes[child + _ODDS_SO_FAR] = float_to_word(all_odds)
            elif result == UNFINISHED:
                consult_heuristics(w, tree, child, state, successor, mover)
            nodes[child + PROOF] = result
            if result != UNFINISHED and not HAS_PAYOFFS:
                freeze(nodes, child, mover)
            child += NODE
        if w[FAULT] != 0:
            extend_line(sampler, move)
            return False
    if child == tree.used:
        nodes[parent + PROOF] = ending_with_no_move(w, sampler, state)
        return True
    nodes[parent + FIRST_CHILD], nodes[parent + CHILDREN_END] = tree.used, child
    if is_chance:
        nodes[tree.used + _LAST_DRAW] = random_word(sampler.generator)
    elif has_hunches(tree):
        form_hunches(tree, parent, mover)
    tree.used = child
    if not HAS_PAYOFFS:
        try_to_prove(nodes, parent, mover)
    return True


def _back_up(tree: Tree, depth: int) -> None:
    nodes, experience = tree.nodes, tree.experience
    for step in range(depth - 1, -1, -1):
        node, mover = tree.path[2 * step + 1], experience.movers[step]
        nodes[node + VISITS] += 1
        if not HAS_PAYOFFS and nodes[node + PROOF] != UNFINISHED:
            freeze(nodes, node, mover)
            try_to_prove(nodes, tree.path[2 * step], mover)
        elif not HAS_CHANCE or mover != CHANCE:
            add_reward(nodes, node, experience.rewards[mover])
    nodes[VISITS] += 1
