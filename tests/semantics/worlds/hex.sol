# Hex on 7 by 7: Red joins bottom to top, and Blue left to right.
players Red Blue.
grid Cell 7 by 7.
state Cell colour: Player.

define neighbours is Straight | {NorthWest, SouthEast}.
define Player cells is Cell where each colour = it.
define Player depth(C: Cell) is if it = Red then C row else C column.
define Player reached is (its cells where its depth(each) = 1) spread(neighbours, its cells).

action Player claim C in Cell - Player cells then C colour becomes it.
goal Player connect if some C in its reached: its depth(C) = 7.
heuristic Player connect 1 maximize max C in its reached: its depth(C).

expect Red connect after "g1 a1 f2 a2 e3 a3 d4 a4 c5 a5 b6 a6 a7".
expect not Red connect after "a1 g1 b2 g2 c3 g3 d4 g4 e5 g5 f6 g6 g7".
#= counts 49, 2352
