# Three in a row for three, on 5 by 5. Red may not open in the centre.
players Red Green Blue.
grid Square 5 by 5.
lines Row of 3 in Square.
state Square mark: Player.

define Player marks is Square where each mark = it.
action Player place S in Square where each mark = nothing then S mark becomes it.
rule Red place requires time > 0 or S != C3.
goal Player win if some R in Row: every S in R squares: S mark = it.
heuristic Player win 1 maximize (Row where each squares meets its marks) size.
heuristic Player win 0.5 minimize (Row where each squares meets (Player - it) marks) size.
symbol P in Player is each mark = P.

#= after "a1 a2 a3 b1 b2 b3 e5 e4 c3": outcome Blue
#= counts 24, 576
