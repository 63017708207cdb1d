"""What a compiled world offers to the searches.

A search kernel imports names from here. When it is loaded for a world, they are bound to that
world's own, and the constants are known at compile time.

`w` is the world's workspace: its tables, weights and scratch memory. Each thread has its own. `s`
and `t` are states of `WORDS` words, which do not overlap. A move is a number from 0 up. It means
something only to a state whose `candidates` listed it: never hand a stored move to another. What
lasts from state to state is its `move_number`. Where a chance is due its outcomes are the moves.

A run-time error makes `w[FAULT]` non-zero and carries on with a harmless value. The first one
stays. A search looks at it before it trusts a result, and reports the line that it was on.

`kernel.steps` has what is built from these functions in the same way for every world.
"""

from solworld.interpreter.kernel.intrinsics import Words

FAULT = 0
FAULT_VALUE = 1
GIVE_UP = 2  # while another thread keeps this word non-zero, very long loops end in a fault
FIRST_FIXED = 3  # the states that no action changes

# Who acts: one of these two, or a player.
CHANCE = -1
NOBODY = -2

RANDOM_BITS = 39

# With KEEPS_SUM, moves have no more bits than the first, and the sum is within MOST_KEPT of 0.
RATED_MOVE_BITS = 22
RATING_SHIFT = 32
MOST_KEPT = 1 << 28

# Endings: one of these two, or the winners, as a bit for each player.
UNFINISHED = 0
DRAWN = -1

# These values only let a kernel be imported before it is bound to a world.
WORDS: int = 1
KEY_WORDS: int = 1  # the leading words that make two worlds equal: everything but clocks
EXACT_WORDS: int = 1  # those, and the clocks that an action, rule or ending reads
KEY_BITS: int = 1  # if under 64, a key is its first word, which is below `1 << KEY_BITS`
PLAYERS: int = 1
MAX_MOVES: int = 1  # the room that a list of candidates needs
MOVE_BITS: int = 1  # every move is below `1 << MOVE_BITS`
# Actions' `move_number`s are below the first, and outcomes' from there to below the second. Both
# are 0 in a world with over 2**62 moves, whose numbers are 62-bit hashes.
ACTION_NUMBERS: int = 1
MOVE_NUMBERS: int = 1
MAX_ARGUMENTS: int = 1
SIGHT_WORDS: int = 1
HEURISTICS: int = 0
FIRST_WEIGHT: int = 0  # in the workspace, one for each heuristic
FIRST_MEASURE: int = 0  # in the workspace: see `kernel.measures`
# With a `tracks` sentence, the place of two words in the workspace, else 0: where its tables start,
# and whether they proved the last world that `score` was given to have no plan.
TRACKING: int = 0
HAS_CHANCE: bool = False
HAS_PAYOFFS: bool = False
HAS_SECRETS: bool = False
EVEN_ODDS: bool = True  # `odds` is always 1
STUCK_IS_DRAWN: bool = True  # `stuck_ending` is always DRAWN
READS_REPETITIONS: bool = False
ALWAYS_LEGAL: bool = False  # `make` refuses no candidate
UNIT_COSTS: bool = False
HAS_UTILITIES: bool = False
HAS_URGENT: bool = False
HAS_LONG_LOOPS: bool = False  # one call might run for longer than a person would wait
COUNTS: bool = False  # `legal_count` works
PICKS: bool = False  # `random_candidate` works, and beats listing
PICKS_CAN_FAIL: bool = True
KEEPS_SUM: bool = False  # `rated_candidates` works


def prepare(w: Words) -> None:
    """Works out the tables that depend on the states that no action changes."""


def prepare_playouts(w: Words) -> None:
    """Then those that only the functions for playouts read."""


def turn(s: Words) -> int:
    """The player whose turn it is, even while a chance is due."""
    raise NotImplementedError


def actor(w: Words, s: Words) -> int:
    """CHANCE where a chance is due, else `turn`. Endings are ignored."""
    raise NotImplementedError


def candidates(w: Words, s: Words, moves: Words) -> int:
    """Lists moves in move order and counts them, leaving `afterwards` tests to `make`.

    Where a chance is due it lists the outcomes, all of which are legal. Endings are ignored.
    """
    raise NotImplementedError


def urgent_candidates(w: Words, s: Words, moves: Words) -> int:
    """Only the candidates that are urgent."""
    raise NotImplementedError


def rated_candidates(w: Words, s: Words, base: int, rated: Words) -> int:
    """`candidates`, each plus `base`, plus `change << RATING_SHIFT`.

    That is the change to the value of a puzzle's only heuristic. Making and scoring cannot fail.
    """
    raise NotImplementedError


def random_candidate(w: Words, s: Words, random: int) -> int:
    """The candidate at `random / 2**39` of the way through them all, or -1 if there is none.

    They need not come in the order of their list. Only where a player acts.
    """
    raise NotImplementedError


def legal_count(w: Words, s: Words) -> int:
    """How many candidates `make` would accept. Endings are ignored.

    It fails if listing them or making any would, but perhaps not with the error that comes first.
    """
    raise NotImplementedError


def odds(w: Words, s: Words, move: int) -> float:
    """An outcome's weight, above 0. Its probability is its share of all the outcomes' weights."""
    raise NotImplementedError


def random_outcome(w: Words, s: Words, random: int) -> int:
    """The outcome at `random / 2**39` of the way through their odds; -1 if no chance is due."""
    raise NotImplementedError


def make(w: Words, s: Words, move: int, t: Words) -> bool:
    """Writes the successor to `t`, and says whether the candidate was legal."""
    raise NotImplementedError


def is_legal(w: Words, s: Words, move: int) -> bool:
    """Whether a candidate is legal. It makes the successor only if a rule looks at it."""
    raise NotImplementedError


def threatened(w: Words, s: Words) -> bool:
    """Whether passing would break an `afterwards` rule that reads no parameter: a check."""
    raise NotImplementedError


def make_null(w: Words, s: Words, t: Words) -> None:
    """The same state with the turn passed."""


def can_move(w: Words, s: Words) -> bool:
    """Whether some candidate is legal, as one is wherever a chance is due."""
    raise NotImplementedError


def winners(w: Words, s: Words, repetitions: int) -> int:
    """A bit for each player with a `goal … if` that holds, where endings are tested."""
    raise NotImplementedError


def ending(w: Words, s: Words, repetitions: int) -> int:
    """By goals, `draw` and `end`. It is UNFINISHED in the deal and before an `after` chance.

    An UNFINISHED world with no legal move has ended as well, as `stuck_ending` says.
    """
    raise NotImplementedError


def may_end(w: Words, s: Words, before: Words, repetitions: int) -> bool:
    """Whether `ending` is other than UNFINISHED, as it is of `before`: quickest if that is near.

    Where there is no legal move, it may say either.
    """
    raise NotImplementedError


def stuck_ending(w: Words, s: Words, repetitions: int) -> int:
    """The winners by `by most` or by payoffs, else DRAWN."""
    raise NotImplementedError


def payoff(w: Words, s: Words, ending: int, player: int) -> float:
    """With HAS_PAYOFFS, the payoff as it stands, whatever the ending.

    Else 1 for a winner, -1 for a loser, and 0 in a draw or an UNFINISHED world.
    """
    raise NotImplementedError


def cost(w: Words, s: Words, move: int) -> float:
    """Of a legal move."""
    raise NotImplementedError


def score(w: Words, s: Words, player: int) -> float:
    """The weighted sum of that player's goal heuristics. It is finite."""
    raise NotImplementedError


def utility(w: Words, s: Words, move: int) -> float:
    """The weighted sum of a move's heuristics.

    The move may be an untested candidate: an error in one that proves illegal is not reported.
    """
    raise NotImplementedError


def is_urgent(w: Words, s: Words, move: int) -> bool:
    """As for `utility`, the move may be an untested candidate."""
    raise NotImplementedError


def describe(w: Words, s: Words, move: int, arguments: Words) -> int:
    """Gives the index among actions and then chances.

    It writes two words an argument: 1 if it is present, and its value.
    """
    raise NotImplementedError


def move_number(w: Words, s: Words, move: int) -> int:
    """The same for moves that are spelled alike, in any state and for any player."""
    raise NotImplementedError


def told(w: Words, s: Words, move: int, player: int) -> int:
    """The `move_number` if the player is told the move.

    Else -1 for a secret action, and for a chance -2 less the index of the first of its name.
    """
    raise NotImplementedError


def sight(w: Words, s: Words, player: int, seen: Words) -> None:
    """Writes SIGHT_WORDS words, which are equal just when the player sees the same states."""
