# Dots and boxes: closing a box earns another turn.
players Ann Bob.
grid Square 9 by 9.
define edges is Square where (each row + each column) mod 2 = 1.
define boxes is Square where each row mod 2 = 0 and each column mod 2 = 0.
state Square drawn: truth.
state Player score: 0 to 16.
define Square sides is (its step(Straight) where each drawn) size.
define Square closes is (its step(Straight) & boxes where each sides = 3) size.
action Player draw E in edges where not each drawn
  then E drawn becomes yes, its score becomes its score + E closes, turn becomes it when E closes > 0.
goal Player win if (every E in edges: E drawn) and its score > its opponent score.
heuristic Player win 1 maximize its score - its opponent score.
expect Bob score = 1 and turn = Bob after "b1 a2 c2 b3".
