# A puzzle's only player wins outright, and its draws are dead ends.
players Solver.
state code: 0 to 3.
action Solver set N in 1 to 3 if code = 0 then code becomes N.
goal Solver finish if code = 1.
draw if code <= 2 and time > 0.

#= outcome open
#= after "1": outcome Solver
#= after "2": outcome drawn
#= after "3": outcome drawn
