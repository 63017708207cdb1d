# Dots and boxes for three players. Edges and boxes are cells of one grid.
players A B C.
grid Cell 7 by 7.
state Cell drawn: truth.
state Cell owner: Player.
define edges is Cell where (each row + each column) mod 2 = 1.
define boxes is Cell where each row mod 2 = 0 and each column mod 2 = 0.
define Cell sides is its step(Straight) drawn sum.
define Player score is (boxes where each owner = it) size.
action Player draw E in edges where not each drawn
  then E drawn becomes yes
  then for X in E step(Straight) & boxes: (X owner becomes it, turn becomes it) when X sides = 4.
goal Player win if (every E in edges: E drawn) and its score = Player score max.
heuristic Player win 1 maximize its score.
urgent Player draw if some X in E step(Straight) & boxes: X sides = 3.
