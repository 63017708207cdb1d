# Past column Z, and past what a few machine words hold.
players Solver.
grid Square 30 by 20.
state here: Square initially Z1.
state Square seen: truth.
action Solver go D in Direction if here step(D) != nothing
  then here becomes here step(D), here seen becomes yes.
goal Solver done if here = AD1.

expect here step(East) = AA1 and AD1 next = A2 and Square last = AD20.
expect here slide(East, {}) = {AA1, AB1, AC1, AD1}.
expect (Square where each seen) = {Z1, AA2} and here = AB2 after "northeast east".
expect Z1 spread(Direction, Square where each seen) size = 2 after "northeast east".
expect here leap(1, 2) = {X2, Y3, AA3, AB2}.
#= after "east east east east": outcome Solver
