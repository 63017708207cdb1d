"""The parts of a search that can be switched off, as bits of `Search.features`."""

PRUNING = 1  # alpha-beta cut-offs; without them the search is minimax
KILLERS = 1 << 1
HISTORY = 1 << 2
PRINCIPAL_VARIATION = 1 << 3
ASPIRATION = 1 << 4
EXTENSIONS = 1 << 5
EVASIONS = 1 << 6
EARLY_REPETITION = 1 << 7
CLOCK_SHARING = 1 << 8
REDUCTIONS = 1 << 9
SHALLOW_FIRST = 1 << 10
NULL_MOVE = 1 << 11
FUTILITY = 1 << 12
POOR_MOVES = 1 << 13
SMALL_GAINS = 1 << 14

# These trust a world's score as it stands, which rests on the promise that passing is seldom best.
TRUSTING = NULL_MOVE | FUTILITY | POOR_MOVES | SMALL_GAINS

# These leave moves unsearched, or searched less deeply.
NARROWING = REDUCTIONS | SHALLOW_FIRST | TRUSTING
