# Hexagonal cells, and a picture of them.
players Solver.
grid hexagon Cell 3.
lines Run of 5 in Cell.
state here: Cell.
state rocks: set of Cell.
action Solver go D in Direction if here step(D) != nothing
  then here becomes here step(D), rocks becomes rocks - here.
goal Solver done if no.
symbol "@" is here = each.
symbol "#" is each in rocks.
picture """
      . . #
  . . . .
    . . @ # .
       # . . .
  . . .
  """.

expect here = C3 and rocks = {C5, D3, B2}.
#= picture . . # / . . . . / . . @ # . / # . . . / . . .
expect Cell size = 19 and Cell first = C1 and Cell at(4) = B2 and Cell last = C5 and E1 next = B2.
expect Direction size = 6 and Direction first = NorthEast and NorthEast opposite = SouthWest.
expect here step(NorthEast) = C4 and here step(East) = D3 and here step(SouthEast) = D2.
expect here step(SouthWest) = C2 and here step(West) = B3 and here step(NorthWest) = B4.
expect here step(Direction) = {B2, B3, A4} after "west west".
expect here shift(2, -2) = E1 and here shift(2, 1) = nothing and here shift(-2, -1) = nothing.
expect here slide(Direction, rocks) size = 11 and here slide(East, rocks) = D3.
expect here manhattan(E1) = 2 and here manhattan(D4) = 2 and A3 manhattan(E3) = 4.
expect here euclidean(E1) = 2 and here euclidean(D4) = 3 sqrt.
expect Run size = 3 and Run1 squares = {C1, C2, C3, C4, C5}.
