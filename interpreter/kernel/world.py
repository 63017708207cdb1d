"""What a compiled world offers to the searches.

A search kernel imports names from here. When it is loaded for a world, they are bound to that
world's own, and the constants are known at compile time.

`w` is the world's workspace: its tables, weights and scratch memory. Each thread has its own. `s`
and `t` are states of `WORDS` words, which do not overlap. A move is a number from 0 up. It means
something only to a state whose `candidates` listed it: never hand a stored move to another.

A run-time error makes `w[FAULT]` non-zero and carries on with a harmless value. The first one
stays. A search looks at it before it trusts a result, and reports the line that it was on.
"""

from solworld.interpreter.kernel.intrinsics import Words

FAULT = 0
FAULT_VALUE = 1
GIVE_UP = 2  # while another thread keeps this word non-zero, very long loops end in a fault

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
MOVE_BITS: int = 1  # every move is below `1 << MOVE_BITS`; like moves in two states are equal
MAX_ARGUMENTS: int = 1
READS_REPETITIONS: bool = False
ALWAYS_LEGAL: bool = False  # `make` refuses no candidate
UNIT_COSTS: bool = False
HAS_UTILITIES: bool = False
HAS_URGENT: bool = False
HAS_LONG_LOOPS: bool = False  # one call might run for longer than a person would wait
PICKS: bool = False  # `random_candidate` works, and beats listing


def prepare(w: Words) -> None:
    """Works out the tables that depend on the states that no action changes."""


def turn(s: Words) -> int:
    """The player to act."""
    raise NotImplementedError


def candidates(w: Words, s: Words, moves: Words) -> int:
    """Lists moves in move order and counts them, leaving `afterwards` tests to `make`.

    Endings are ignored.
    """
    raise NotImplementedError


def urgent_candidates(w: Words, s: Words, moves: Words) -> int:
    """Only the candidates that are urgent."""
    raise NotImplementedError


def random_candidate(w: Words, s: Words, random: int) -> int:
    """The candidate at `random / 2**39` of the way through their list, or -1 if there is none."""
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
    """Whether some candidate is legal."""
    raise NotImplementedError


def winners(w: Words, s: Words, repetitions: int) -> int:
    """A bit for each player with a goal that holds."""
    raise NotImplementedError


def ending(w: Words, s: Words, repetitions: int) -> int:
    """By goals and `draw` sentences. An UNFINISHED world with no legal move is drawn as well."""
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
    """Gives the action's index, and writes two words an argument: 1 if it is present, its value."""
    raise NotImplementedError
