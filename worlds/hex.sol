# Hex: Black joins the bottom to the top, and White the left to the right.
#
# Shows a board of hexagons, and how `spread` and `distance` find their way across one.

players Black White.
define side is 11.                # try `--set side=3`, which `solworld solve` settles at once
grid rhombus Cell side by side.   # each row lies half a cell to the right of the one below
state Cell stone: Player.

define Player stones is Cell where each stone = it.
define empty is Cell - Player stones.
define Player edge(N: 1 to side) is Cell where (if it = Black then each row else each column) = N.

# `spread` goes from a set of cells through all that are joined to them. Here `Direction` has six
# members.
define Player chains(From: set of Cell) is From spread(Direction, its stones).

action Player place C in empty then C stone becomes it.
goal Player win if its chains(its edge(1)) meets its edge(side).

# How many more stones a player needs. A step of the way goes from one empty cell to the next, and
# crosses the player's own chains for free.
define Player beyond(From: set of Cell) is (From | its chains(From) step(Direction)) & empty.
define Player needs is
  its beyond(its edge(1)) distance(its beyond(each step(Direction)), its beyond(its edge(side))).
heuristic Player win 1 maximize its opponent needs - its needs.

# Between moves that do as well by that, prefer the middle of the board.
define Player outlying is its stones manhattan(A1 shift(side div 2, side div 2)) sum.
heuristic Player win 0.1 minimize its outlying - its opponent outlying.

symbol "X" as "●" is each stone = Black.
symbol "O" as "○" is each stone = White.

expect side = 1 or A1 step(Direction) = {A1 shift(1, 0), A1 shift(0, 1)}.
expect Black stones = A1 and turn = White after "a1".
