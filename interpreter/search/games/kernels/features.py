"""The parts of a search that can be switched off, as bits of `Lookahead.features`."""

PRUNING = 1  # alpha-beta cut-offs; without them the search is minimax
KILLERS = 1 << 1
HISTORY = 1 << 2
PRINCIPAL_VARIATION = 1 << 3
ASPIRATION = 1 << 4
EXTENSIONS = 1 << 5
EARLY_REPETITION = 1 << 6
CLOCK_SHARING = 1 << 7
REDUCTIONS = 1 << 8
SHALLOW_FIRST = 1 << 9
NULL_MOVE = 1 << 10
FUTILITY = 1 << 11
POOR_MOVES = 1 << 12
SMALL_GAINS = 1 << 13
EXCHANGES = 1 << 14
LATE_MOVES = 1 << 15
SCORE_MEMORY = 1 << 16

# These trust a world's score as it stands, which rests on the promise that passing is seldom best.
TRUSTING = NULL_MOVE | FUTILITY | LATE_MOVES | POOR_MOVES | SMALL_GAINS | EXCHANGES

# These leave moves unsearched, or searched less deeply.
NARROWING = REDUCTIONS | SHALLOW_FIRST | TRUSTING
