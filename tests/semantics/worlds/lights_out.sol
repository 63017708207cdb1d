# Lights out on 3 by 3: a press flips a light and its neighbours.
players Solver.
grid Light 3 by 3.
state Light on: truth initially yes.

action Solver press L in Light then for M in L | L step(Straight): M on becomes not M on.
goal Solver dark if Light on max = 0.
heuristic Solver dark 0.2 minimize Light on sum.

expect Solver dark after "a1 c1 b2 a3 c3".
#= score Solver: -1.8
