# Go, with area scoring and simple ko.
players Black White.
define n is 19.
grid Point n by n.
state Point stone: Player.
state ko: Point.
state passes: 0 to 2.
define empty is Point where each stone = nothing.
define Player stones is Point where each stone = it.
define Point group is its spread(Straight, its stone stones).
define Point alive is its group step(Straight) meets empty.
action Player play P in empty - ko
  then P stone becomes it, passes becomes 0
  then let Dead be (P step(Straight) & its opponent stones where not each alive) group:
    Dead stone becomes nothing, ko becomes if Dead size = 1 and not P step(Straight) meets (empty | its stones) then Dead first else nothing.
rule Player play requires afterwards P alive.
action Player pass then passes becomes passes + 1, ko becomes nothing.
define Player area is (its stones | (empty - (its opponent stones step(Straight) spread(Straight, empty)))) size + (if it = White then 7.5 else 0).
goal Player win if passes = 2 and its area > its opponent area.
heuristic Player win 1 maximize its stones size - its opponent stones size.
symbol "X" is each stone = Black.
symbol "O" is each stone = White.
