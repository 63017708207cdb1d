# The grid, its directions and its lines.
players Solver.
grid Square 5 by 4.
lines Run of 3 in Square.
state here: Square initially B2.
state lost: Square.
state way: Direction initially NorthEast.
state aimless: Direction.
state rocks: set of Square initially {D2, B4, C3}.
action Solver go To in Square
  then here becomes To, lost becomes To, way becomes West, aimless becomes way, rocks becomes rocks - To.
goal Solver done if no.

expect Square size = 20 and Square first = A1 and Square at(2) = B1 and Square at(6) = A2.
expect here column = 2 and here row = 2 and here number = 7 and lost column = 0 and lost row = 0.
expect here next = A2 and here step(East) = nothing after "e1".

expect Direction at(1) = North and Direction at(2) = NorthEast and Direction last = NorthWest.
expect Straight = {North, East, South, West} and Diagonal = Direction - Straight.
expect way opposite = SouthWest and North opposite = South and aimless opposite = nothing.

expect here step(North) = B3 and here step(way) = C3 and here step(SouthEast) = C1.
expect here step(aimless) = nothing and lost step(North) = nothing.
expect here step(West) step(West) = nothing and here step(South) step(South) = nothing.
expect here step(Straight) = {B1, A2, C2, B3} and here step(Direction) size = 8.
expect here step(Direction) = {D4, D3, E3} after "e4".
expect (rocks step(North) | {}) = {D3, C4} and rocks step({East, West}) = {C2, E2, A4, C4, B3, D3}.
expect here shift(3, 2) = E4 and here shift(-1, 0) = A2 and here shift(0, 0) = here.
expect here shift(4, 0) = nothing and here shift(0, -2) = nothing and here shift(64, 0) = nothing.

expect here slide(East, rocks) = {C2, D2} and here slide(East, {}) = {C2, D2, E2}.
expect here slide(way, rocks) = C3 and here slide(aimless, rocks) = {}.
expect here slide(Straight, rocks | here) = {A2, C2, D2, B1, B3, B4}.
expect {A1, E1} slide(North, here step(West)) = {A2, E2, E3, E4}.

expect here leap(1, 2) = {A4, C4, D1, D3} and here leap(2, 1) = here leap(-1, 2).
expect here leap(0, 1) = here step(Straight) and here leap(2, 2) = D4 and here leap(0, 0) = here.

expect C3 spread(Direction, rocks) = rocks and C3 spread(Straight, rocks) = C3.
expect C3 spread(SouthEast, rocks) = {C3, D2} and here spread(Direction, rocks) = {}.
expect here spread(Straight, Square - rocks) = Square - rocks.
expect here spread(Straight, Square - rocks - D1) = {A1, B1, C1, A2, B2, C2, A3, B3, A4}.
expect lost spread(Direction, Square) = {} and here spread({}, Square) = here.

expect here manhattan(E4) = 5 and here chebyshev(E4) = 3 and here euclidean(E4) = 13 sqrt.
expect here euclidean(here) = 0 and rocks manhattan(here) sum = 6.

# Three across in each of 4 rows, two up in each of 5 columns, and 6 on each slant.
expect Run size = 34.
expect Run at(1) squares = {A1, A2, A3} and Run at(2) squares = {A1, B2, C3}.
expect Run at(3) squares = {A1, B1, C1} and Run at(4) squares = {B1, B2, B3}.
expect Run last squares = {C4, D3, E2}.
expect (Run where here in each squares) size = 7 and Run squares = Square.
expect some R in Run: R squares within rocks.
expect not (some R in Run: R squares within rocks) after "c3".
