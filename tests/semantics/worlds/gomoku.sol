# Five in a row on 15 by 15.
players Black White.
grid Point 15 by 15.
lines Five of 5 in Point.
state Point stone: Player.

define Player stones is Point where each stone = it.
action Player put P in Point where each stone = nothing then P stone becomes it.
goal Player five if some F in Five: F squares within its stones.
heuristic Player five 1 maximize
  (Five where (each squares & its stones) size >= 2 and not each squares meets its opponent stones) size.
heuristic Player put 1 minimize P chebyshev(H8).
symbol "X" is each stone = Black.
symbol "O" is each stone = White.

expect Five size = 572.
expect Black five after "k15 a1 l14 a2 m13 a3 n12 a4 o11".
expect not Black five after "m1 a9 n1 b9 o1 c9 a2 d9 b2".
#= counts 225
