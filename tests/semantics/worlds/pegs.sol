# English peg solitaire: leave one peg, in the centre.
players Solver.
grid Hole.
state pegs: set of Hole.
state free: set of Hole.

action Solver jump P in pegs, D in Straight if P step(D) in pegs and P step(D) step(D) in free
  then pegs becomes pegs - P - P step(D) | P step(D) step(D),
    free becomes free - P step(D) step(D) | P | P step(D).
goal Solver finish if pegs = D4.
heuristic Solver finish 1 minimize pegs size - 1.

symbol "o" is each in pegs.
symbol "_" is each in free.
picture """
  ..ooo..
  ..ooo..
  ooooooo
  ooo_ooo
  ooooooo
  ..ooo..
  ..ooo..
  """.

#= counts 4, 12, 60, 400
