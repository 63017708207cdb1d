"""The nodes of a Monte Carlo tree: what they hold, and which child is tried next.

Nodes hold no states: a descent makes its moves again. Each node is judged for the player who moved
into it, so extra turns and any number of players need nothing special.
"""

from solworld.interpreter.kernel.intrinsics import (
    Floats,
    Record,
    Words,
    atomic_load,
    choose,
    clear_words,
    float_to_word,
    inline,
    sqrt,
    word_to_float,
)
from solworld.interpreter.kernel.world import DRAWN, HAS_PAYOFFS, HAS_UTILITIES, score, utility
from solworld.interpreter.search.randomness import random_below
from solworld.interpreter.search.sampling.kernels.experience import (
    RAVE,
    SCORES,
    UTILITIES,
    Experience,
    advantage,
    learn,
    mark_of,
    slot_of,
    spread,
    uses_feature,
)
from solworld.interpreter.search.sampling.kernels.playout import LONGEST_LINE, Sampler
from solworld.interpreter.search.sampling.kernels.policy import Policy

# A node's words. A node is known by the place of its first, and the root is 0.
MEAN = 0  # of the rewards, as a float
DOUBT = 1  # one over the square root of the visits, as a float
VISITS = 2
MOVE = 3
FIRST_CHILD = 4  # 0 until it is expanded
CHILDREN_END = 5
PROOF = 6  # the ending under best play, or UNFINISHED
DISTANCE = 7  # actions from here to that ending
NODE = 8

OUTSIDE = -1  # in a path, for a move that was not taken from the tree

# A node's *hunch* is what is guessed of its move from elsewhere. Visits outweigh it in time.
_TOTAL = 0  # of the rewards
_WEIGHT = 1  # their number
_SLOT = 2
HUNCH = 3

LONGEST_PATH = LONGEST_LINE // 2

_HUNCHES = RAVE | UTILITIES | SCORES  # the features that need them
_UNTRIED = 1e200  # above any tried node's priority
_UNTRIED_DOUBT = 1.2
_FIRST_WEIGHT = 8.0
_PREFERENCE = 0.15  # what a heuristic's favourite gains, as a share of the rewards' spread


class Tree(Record):
    nodes: Words
    hunches: Floats
    used: int
    capacity: int
    path: Words  # for each move of a descent, the node that it left and the one that it reached
    max_depth: int
    depth: int  # the deepest so far
    simulations: int
    draws: int
    ripeness: int  # the visits after which a node is expanded
    exploration: float
    trust: float  # the most visits that a hunch is worth
    policy: Policy
    sampler: Sampler
    experience: Experience


@inline
def is_spent(tree: Tree, simulations: int) -> bool:
    """Never before the root is expanded."""
    is_over = tree.simulations >= simulations or atomic_load(tree.sampler.stop, 0) != 0
    return is_over and tree.nodes[FIRST_CHILD] != 0


@inline
def has_hunches(tree: Tree) -> bool:
    return uses_feature(tree.experience, _HUNCHES)


@inline
def hunch_of(node: int) -> int:
    return (node >> 3) * HUNCH


@inline
def add_child(w: Words, tree: Tree, child: int, state: Words, move: int) -> None:
    clear_words(tree.nodes[child:], NODE)
    # A random share decides the order in which they are first tried.
    untried = _UNTRIED * float(1 + random_below(tree.sampler.generator, 1 << 20))
    tree.nodes[child + MEAN] = float_to_word(untried)
    tree.nodes[child + MOVE] = move
    if has_hunches(tree):
        tree.nodes[child + DOUBT] = float_to_word(_UNTRIED_DOUBT)
        hunch = tree.hunches[hunch_of(child) :]
        hunch[_TOTAL], hunch[_WEIGHT], hunch[_SLOT] = 0.0, 0.0, float(slot_of(w, state, move))


@inline
def consult_heuristics(
    w: Words, tree: Tree, child: int, state: Words, successor: Words, mover: int
) -> None:
    """Their two numbers wait in the child's hunch, for `form_hunches`."""
    if HAS_UTILITIES and uses_feature(tree.experience, UTILITIES):
        tree.hunches[hunch_of(child) + _TOTAL] = utility(w, state, tree.nodes[child + MOVE])
    if uses_feature(tree.experience, SCORES):
        tree.hunches[hunch_of(child) + _WEIGHT] = score(w, successor, mover)


def form_hunches(tree: Tree, parent: int, mover: int) -> None:
    """For new children, from heuristics and from how their moves have fared elsewhere."""
    experience, hunches = tree.experience, tree.hunches
    first = hunch_of(tree.nodes[parent + FIRST_CHILD])
    end = hunch_of(tree.nodes[parent + CHILDREN_END])
    if uses_feature(experience, UTILITIES | SCORES):
        _standardise(hunches, first + _TOTAL, end)
        _standardise(hunches, first + _WEIGHT, end)
    unit = spread(experience, mover)
    usual = experience.usual[mover] if HAS_PAYOFFS or experience.simulations > 0 else 0.5
    for at in range(first, end, HUNCH):
        liking = _PREFERENCE * (hunches[at + _TOTAL] + hunches[at + _WEIGHT])
        whim = 1e-9 * float(random_below(tree.sampler.generator, 1 << 16))  # breaks ties
        guess = usual + advantage(experience, int(hunches[at + _SLOT]), mover)
        guess += unit * (liking + whim)
        hunches[at + _TOTAL] = _FIRST_WEIGHT * (guess if HAS_PAYOFFS else max(0.0, guess))
        hunches[at + _WEIGHT] = _FIRST_WEIGHT


def _standardise(hunches: Floats, first: int, end: int) -> None:
    """To a mean of 0, and to lie from -1 to 1."""
    mean, count, widest = 0.0, 0.0, 0.0
    for at in range(first, end, HUNCH):
        count += 1.0
        mean += (hunches[at] - mean) / count
    for at in range(first, end, HUNCH):
        widest = max(widest, abs(hunches[at] - mean))
    for at in range(first, end, HUNCH):
        hunches[at] = (hunches[at] - mean) / widest if widest > 0.0 else 0.0


@inline
def most_promising(tree: Tree, parent: int, mover: int) -> int:
    nodes = tree.nodes
    boldness = tree.exploration * spread(tree.experience, mover)
    boldness *= sqrt(_logarithm(nodes[parent + VISITS] + 1))
    first, end = nodes[parent + FIRST_CHILD], nodes[parent + CHILDREN_END]
    if HAS_PAYOFFS and not uses_feature(tree.experience, RAVE):
        # A payoff not yet seen may be of any size, so a dwindling share of visits goes round.
        count = (end - first) // NODE
        turns = int(sqrt(float(nodes[parent + VISITS] * count)))
        is_due = int(sqrt(float((nodes[parent + VISITS] + 1) * count))) > turns
        if is_due and nodes[parent + VISITS] >= count:
            return first + turns % count * NODE
    if has_hunches(tree):
        return _best_with_hunches(tree, first, end, boldness)
    best, highest = first, _rank(-_UNTRIED)
    for child in range(first, end, NODE):
        mean, doubt = word_to_float(nodes[child + MEAN]), word_to_float(nodes[child + DOUBT])
        priority = _rank(mean + boldness * doubt)
        best = choose(priority >= highest, child, best)
        highest = max(priority, highest)
    return best


def _best_with_hunches(tree: Tree, first: int, end: int, boldness: float) -> int:
    """A hunch of weight m counts as m·trust / (m + trust) visits, as in Gelly and Silver's RAVE."""
    nodes, hunches, trust = tree.nodes, tree.hunches, tree.trust
    best, highest = first, _rank(-_UNTRIED)
    at = hunch_of(first)
    for child in range(first, end, NODE):
        mean, doubt = word_to_float(nodes[child + MEAN]), word_to_float(nodes[child + DOUBT])
        own = float(nodes[child + VISITS]) * (hunches[at + _WEIGHT] + trust)
        blend = (own * mean + trust * hunches[at + _TOTAL]) / (own + trust * hunches[at + _WEIGHT])
        priority = _rank(choose(nodes[child + DOUBT] == 0, mean, blend + boldness * doubt))
        best = choose(priority >= highest, child, best)
        highest = max(priority, highest)
        at += HUNCH
    return best


@inline
def _rank(priority: float) -> int:
    """In the same order, since whole numbers need no branch. Only payoffs can be below 0."""
    word = float_to_word(priority)
    return word ^ (word >> 63 & 0x7FFF_FFFF_FFFF_FFFF) if HAS_PAYOFFS else word


def _logarithm(number: int) -> float:
    """The natural one, to within 0.06: a float's bits are nearly its logarithm to base 2."""
    return float(float_to_word(float(number)) - (1023 << 52)) * (0.6931471805599453 / 2.0**52)


@inline
def add_reward(nodes: Words, node: int, reward: float) -> None:
    """Of a visit that has been counted."""
    share = 1.0 / float(nodes[node + VISITS])
    mean = word_to_float(nodes[node + MEAN])
    nodes[node + MEAN] = float_to_word(mean * (1.0 - share) + reward * share)
    nodes[node + DOUBT] = float_to_word(sqrt(share))


@inline
def end_simulation(tree: Tree, depth: int, result: int) -> None:
    """`depth` is the length of its path."""
    tree.simulations += 1
    tree.draws += int(result == DRAWN)
    if uses_feature(tree.experience, RAVE):
        _share_rewards(tree, depth)
    if HAS_PAYOFFS or tree.experience.features != 0:
        learn(tree.experience, tree.sampler.length)


def _share_rewards(tree: Tree, depth: int) -> None:
    """RAVE: a child on or beside the path shares the reward if its mover made its move later."""
    nodes, hunches, experience = tree.nodes, tree.hunches, tree.experience
    for step in range(tree.sampler.length - 1, -1, -1):
        mover = experience.movers[step]
        if mover < 0:
            continue
        mark = mark_of(experience, mover)
        experience.marks[experience.slots[step]] = mark
        if step < depth and tree.path[2 * step] != OUTSIDE:
            parent, reward = tree.path[2 * step], experience.rewards[mover]
            end = hunch_of(nodes[parent + CHILDREN_END])
            for at in range(hunch_of(nodes[parent + FIRST_CHILD]), end, HUNCH):
                was_made = float(experience.marks[int(hunches[at + _SLOT])] == mark)
                hunches[at + _TOTAL] += was_made * reward
                hunches[at + _WEIGHT] += was_made
