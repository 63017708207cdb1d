# The fifteen puzzle: slide numbered tiles into order on a 4 by 4 board.
#
# eight.sol explains the sentences. `--picture` also takes a plain list of the tiles, row by row
# from the top left, with 0 for the gap.

players Solver.
define side is 4.
define columns is side.
define rows is side.
define tiles is columns * rows - 1.

# Where the gap belongs, counting along the rows from 1 at the top left. By custom it comes last;
# Korf's benchmark positions want it first, with `--set gap-place=1`.
define gap-place is columns * rows.

grid Square columns by rows.
state Square tile: 0 to tiles.    # 0 where the gap is
state gap: Square.

# The tiles go in order around the gap's place.
define Square place is (rows - its row) * columns + its column.
define Square target is its place when its place < gap-place.
define Square target is its place - 1 when its place > gap-place.
define home(N: 0 to tiles) is (Square where each target = N) first.

action Solver slide D in Straight if gap step(D) != nothing
  then gap tile becomes gap step(D) tile, gap step(D) tile becomes 0, gap becomes gap step(D).
goal Solver order if every S in Square: S tile = S target.

define inversions is
  sum S in Square - gap: (Square - gap where each place > S place and each tile < S tile) size.
start requires (inversions + (columns - 1) * (gap row - home(0) row)) mod 2 = 0.

# A well shuffled board has too many worlds for A* to keep: use `--strategy idastar`.
heuristic Solver order 1 minimize sum S in Square - gap: S manhattan(home(S tile)).

symbol "_" is gap = each.
symbol N in 1 to tiles is each tile = N.
picture """
   9  1  6  4
   5  _  2  3
  13 12 10  8
  14 15  7 11
  """.

expect Solver order after "w n e e s e s w s w w n n e n e s s w s e n e s w w n e e s".
