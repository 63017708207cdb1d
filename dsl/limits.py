"""Every limit on a world, each set well above real use. `docs/limits.md` lists them for users."""

# Files. A 2048 by 2048 picture with a space after each square takes 8 MB.
MAX_FILE_BYTES = 32 * 1024 * 1024
# Words, numbers and signs in one file; a picture counts as one. Parsing time grows with these.
MAX_TOKENS = 500_000
MAX_NAME_LENGTH = 200
MAX_INCLUDE_DEPTH = 32
MAX_FILES = 256

# Levels in an expression or effect, counted through the defines that it uses. Engines recurse a
# few Python frames a level, and this keeps them inside Python's default of 1,000 frames.
MAX_DEPTH = 120
# Operations in one sentence, and in all, once each define is written out where it is used, as the
# compiler does. Without these, defines that double at each level would never finish compiling.
MAX_SENTENCE_SIZE = 200_000
MAX_WORLD_SIZE = 1_000_000
# Steps spent on working out all the sizes, ranges and other constants of one world.
MAX_CONSTANT_WORK = 250_000
# Rounds of the loops in one `initially`, `start` or `expect`, which no compiled code speeds up.
MAX_START_ROUNDS = 100_000_000

# The winners of a game are bits of one machine word.
MAX_PLAYERS = 62
# Objects of one kind: the squares of a 2048 by 2048 grid. Also the numbers in a constant range.
MAX_OBJECTS = 2048 * 2048
# Objects of a `kind … of A by B`, each of which is listed.
MAX_PAIRS = 65_536
# Squares in all the lines of one `lines` sentence, each of which is listed.
MAX_LINE_SQUARES = 1_000_000
MAX_SYMBOLS = 10_000
# Values in one position (a state of a kind has one for each object), and the bits that they take:
# four states of a byte each on the largest grid, with room for the world's other states.
MAX_STATE_VALUES = 17 * 1024 * 1024
MAX_STATE_BITS = 136 * 1024 * 1024
# The width of a stored range, so that a value less its low end fits a signed machine word.
MAX_RANGE_WIDTH = 2**63 - 1

# A `tracks` sentence: its tables, the pieces in one, and the values that a tracked state can have.
MAX_TABLES = 16
MAX_TRACKED = 32
MAX_TRACKED_VALUES = 4096
MAX_TABLE_ENTRIES = 2**36
# Ways to choose an `any`'s members at the start, each of which is looked up for every world.
MAX_CHOICES = 100_000
# Steps spent on working out from the rules what each move does to the pieces.
MAX_ANALYSIS_WORK = 5_000_000

# These are met in play, as run-time errors. Moves, or outcomes of a chance, in one position.
MAX_MOVES = 65_536
# Passes of one `while`, and chances in a row with no action between them.
MAX_PASSES = 100_000
MAX_CHANCES = 1_000

# Errors reported in one run; more would only bury the first.
MAX_ERRORS = 50
