# Measure four litres with a three-litre jug and a five-litre one.
players Solver.
kind Jug: Small Large.
fact Jug capacity is Small: 3, Large: 5.
state Jug water: 0 to 5.

define Jug room is its capacity - its water.
action Solver fill J in Jug if J room > 0 costs J room then J water becomes J capacity.
action Solver empty J in Jug if J water > 0 costs 0 then J water becomes 0.
action Solver pour From in Jug, To in Jug - From if From water > 0 and To room > 0
  then let Amount be {From water, To room} min:
    From water becomes From water - Amount, To water becomes To water + Amount.
goal Solver measure if some J in Jug: J water = 4.

expect Solver measure after "fill large, large small, empty small, large small, fill large, large s".
#= cost fill Large: 5
#= after "fill Large": moves fill Small, empty Large, pour Large Small
