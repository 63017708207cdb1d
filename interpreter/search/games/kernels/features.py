"""The parts of a search that can be switched off, as bits of `Search.features`."""

PRUNING = 1  # alpha-beta cut-offs; without them the search is minimax
KILLERS = 2
HISTORY = 4
PRINCIPAL_VARIATION = 8
ASPIRATION = 16
REDUCTIONS = 32
NULL_MOVE = 64
FUTILITY = 128
EXTENSIONS = 256
EARLY_REPETITION = 512
CLOCK_SHARING = 1024

# These leave moves unsearched, or searched less deeply.
NARROWING = REDUCTIONS | NULL_MOVE | FUTILITY
