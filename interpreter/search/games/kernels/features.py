"""The parts of a search that can be switched off, as bits of `Search.features`."""

PRUNING = 1  # alpha-beta cut-offs; without them the search is minimax
KILLERS = 1 << 1
HISTORY = 1 << 2
REPLIES = 1 << 3
PRINCIPAL_VARIATION = 1 << 4
ASPIRATION = 1 << 5
EXTENSIONS = 1 << 6
EVASIONS = 1 << 7
EARLY_REPETITION = 1 << 8
CLOCK_SHARING = 1 << 9
REDUCTIONS = 1 << 10
SHALLOW_FIRST = 1 << 11
NULL_MOVE = 1 << 12
FUTILITY = 1 << 13
LATE_MOVES = 1 << 14
POOR_MOVES = 1 << 15
SMALL_GAINS = 1 << 16

# These trust a world's score as it stands, which rests on the promise that passing is seldom best.
TRUSTING = NULL_MOVE | FUTILITY | LATE_MOVES | POOR_MOVES | SMALL_GAINS

# These leave moves unsearched, or searched less deeply.
NARROWING = REDUCTIONS | SHALLOW_FIRST | TRUSTING
