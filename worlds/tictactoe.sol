# Tic-tac-toe: three in a row on a 3 by 3 board.
#
# The smallest whole game, and the one to read first. Every sentence starts with a keyword and ends
# with a full stop. Capitalized names are things; lower-case names are their properties.

players X O.                  # X moves first
grid Square 3 by 3.           # A1 is bottom left, C3 top right
lines Line of 3 in Square.    # the eight runs of three; `L squares` is a run's set of squares
state Square mark: Player.    # all that changes in play; `nothing` until someone plays there

# A `define` names something that can be worked out from the state.
# `it` and `its` mean the sentence's subject, and `each` is the member that `where` is testing.
define empty is Square where each mark = nothing.
define Player marks is Square where each mark = it.

# One move for each empty square: `place A1`, `place B1`, ...
action Player place S in empty then S mark becomes it.

# A full board with no winner is a draw, because no move is left.
goal Player win if some L in Line: L squares within its marks.

# That is all the rules. Heuristics only tell the computer what to like.

# Lines where a player has N marks and the rest is empty.
define Player open(N: 0 to 3) is
  Line where (each squares & its marks) size = N and not each squares meets its opponent marks.

# A heuristic that names the goal scores positions, for a search that cannot see to the end.
heuristic Player win 0.125 maximize its open(2) size.
heuristic Player win 0.125 minimize its opponent open(2) size.

# One that names an action scores moves. By these four alone, with no search, the `greedy` player
# wins if it can, else blocks, else builds on its own lines, else takes the most open square.
heuristic Player place 1000 maximize (its open(2) where S in each squares) size.
heuristic Player place 100 maximize (its opponent open(2) where S in each squares) size.
heuristic Player place 10 maximize (its open(1) where S in each squares) size.
heuristic Player place 1 maximize (its open(0) where S in each squares) size.

# Draws each player's mark as that player's name.
symbol P in Player is each mark = P.

# Tests, which `solworld check tictactoe` runs.
expect X win after "a1 a2 b1 b2 c1".
expect O win after "a1 b2 a2 a3 b1 c1".
expect empty = {} and not X win and not O win after "b2 a1 c1 a3 a2 c2 b1 b3 c3".
