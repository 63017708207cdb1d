# Five in a row on 15 by 15, with moves only beside a stone.
players Black White.
grid Point 15 by 15.
lines Five of 5 in Point.
state Point stone: Player.
define Player stones is Point where each stone = it.
define near is if time = 0 then {H8} else Player stones step(Direction) where each stone = nothing.
action Player put P in near then P stone becomes it.
goal Player win if some L in Five: L squares within its stones.
define Player run(N: 1 to 4) is Five where (each squares & its stones) size = N and not each squares meets its opponent stones.
heuristic Player win 100 maximize its run(4) size - its opponent run(4) size.
heuristic Player win 10 maximize its run(3) size - its opponent run(3) size.
symbol "X" is each stone = Black.
symbol "O" is each stone = White.
