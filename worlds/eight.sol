# The eight puzzle: slide numbered tiles into order.
#
# With one player a world is a puzzle, and `solworld solve eight` finds the shortest plan.
# A move names the way that the gap goes: `slide North`, or just `n`.

players Solver.

# Sizes and ranges may be constant expressions, which `--set side=4` overrides.
define side is 3.
define columns is side.
define rows is side.
define tiles is columns * rows - 1.
grid Square columns by rows.
state Square tile: 0 to tiles.    # 0 where the gap is
state gap: Square.

# The tile that belongs here: 1 at the top left, the gap at the bottom right.
define Square place is (rows - its row) * columns + its column.
define Square target is its place mod (tiles + 1).
define home(N: 0 to tiles) is (Square where each target = N) first.

# Effects joined by commas all read the world as it was, so `gap` is the old gap in all three.
action Solver slide D in Straight if gap step(D) != nothing
  then gap tile becomes gap step(D) tile, gap step(D) tile becomes 0, gap becomes gap step(D).
goal Solver order if every S in Square: S tile = S target.

# Half of all boards cannot be solved. A slide up or down takes one tile past `columns - 1` others,
# and a slide along a row past none, so no move changes whether this sum is odd.
define inversions is
  sum S in Square - gap: (Square - gap where each place > S place and each tile < S tile) size.
start requires (inversions + (columns - 1) * (gap row - home(0) row)) mod 2 = 0.

# In a puzzle, what you minimize estimates the moves still to make. Each tile must travel at least
# this far, so the estimate is never too high and A* finds a shortest plan.
heuristic Solver order 1 minimize sum S in Square - gap: S manhattan(home(S tile)).

symbol "_" is gap = each.
symbol N in 1 to tiles is each tile = N.

# One of the two hardest positions: it takes 31 moves.
picture """
  8 6 7
  2 5 4
  3 _ 1
  """.

expect Solver order after "w n e s e n n w s w s e e n n w w s s e e n w n w s s e n e s".
