# Connect four: drop discs into seven columns and line up four.
#
# Shows a move whose parameter is a number, and a define that takes an argument.

players Red Yellow.
grid Square 7 by 6.
lines Line of 4 in Square.    # across, up and along both diagonals: 69 in all
state Square disc: Player.

define Player discs is Square where each disc = it.

# Squares are ordered from the bottom row up, so the `first` empty one is where a disc comes to
# rest. A full column gives `nothing`.
define landing(C: 1 to 7) is (Square where each column = C and each disc = nothing) first.

action Player drop C in 1 to 7 if landing(C) != nothing
  then landing(C) disc becomes it.
goal Player win if some L in Line: L squares within its discs.

# Lines that hold N of a player's discs and can still be completed.
define Player open(N: 1 to 3) is
  Line where (each squares & its discs) size = N and not each squares meets its opponent discs.

# The number before `maximize` is a weight: an open three counts for ten open twos.
heuristic Player win 10 maximize its open(3) size - its opponent open(3) size.
heuristic Player win 1 maximize its open(2) size - its opponent open(2) size.

# Trying central columns first leaves a search's score as it is, but finds it much sooner.
heuristic Player drop 1 minimize (C - 4) abs.

# Type the first spelling in a picture; the second is what you see in play.
symbol "R" as "●" is each disc = Red.
symbol "Y" as "○" is each disc = Yellow.

expect Red win after "1 2 1 2 1 2 1".
expect landing(1) row = 3 after "1 1".
