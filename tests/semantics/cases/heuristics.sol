# Scores and utilities.
players Ann Bo.
state Player gold: 0 to 50 initially its number * 10.
action Player dig N in 1 to 3 then its gold becomes its gold + N.
action Player rest.
goal Player win if its gold >= 40.

heuristic Player win 2 maximize its gold.
heuristic Player win 0.5 minimise its opponent gold.
heuristic Player win -3 maximise turn = it.
heuristic Bo win 100 maximize 1 / 4.
heuristic Player win 1000 minimize its gold when its gold mod 2 = 1.
#= score Ann: 7
#= score Bo: 60
#= after "dig 1": score Ann: -10988
#= after "dig 1": score Bo: 56.5

heuristic Player dig 10 maximize N.
heuristic Player dig 1 minimize its gold.
heuristic Player dig 0.25 maximize afterwards its gold = 12.
heuristic Bo dig -1 minimize N when N > 1.
#= utility dig 1: 0
#= utility dig 2: 10.25
#= utility rest: 0
#= after "rest": utility dig 3: 13
#= after "rest": utility dig 1: -10

# Heuristics never change what is legal.
#= moves dig 1, dig 2, dig 3, rest
