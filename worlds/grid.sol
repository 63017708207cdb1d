# Path finding in eight directions, where a diagonal step costs the square root of 2.
#
# These are the rules of the MovingAI benchmarks, whose `.map` and `.scen` files `--picture` reads.

players Robot.
grid Square.
state Square wall: truth.
state Robot position: Square.
state exit: Square.

define floor is Square where not each wall.

# A diagonal step passes between two squares. A straight one is not listed, so it has none.
fact Direction sides is
  NorthEast: {North, East}, SouthEast: {South, East},
  SouthWest: {South, West}, NorthWest: {North, West}.
define diagonal is 2 sqrt.
define Direction length is if it in Diagonal then diagonal else 1.

# No cutting corners: the squares on both sides must be free as well.
action Robot move D in Direction
  if its position step(D) in floor and every Side in D sides: its position step(Side) in floor
  costs D length
  then its position becomes its position step(D).
goal Robot escape if its position = exit.

# The octile distance, which is the exact cost where there are no walls. It takes `chebyshev`
# steps, and `manhattan` exceeds that by one for each of them that is diagonal.
define Square octile(To: Square) is
  its chebyshev(To) + (diagonal - 1) * (its manhattan(To) - its chebyshev(To)).
heuristic Robot escape 1 minimize its position octile(exit).

symbol "*" is Robot position = each and exit = each.
symbol "R" is Robot position = each.
symbol "E" is exit = each.
symbol "#" is each wall.
picture """
  . . . . . # . E
  . . . . . # . .
  . . # . . . . .
  . . # . . . . .
  R . # . . . . .
  """.

expect Robot escape after "north north northeast east east southeast east east north northeast".
