# Nine men's morris, on points that form no grid.
players White Black.
kind Point 24.
kind Mill 16.
fact Mill points is Mill1: {Point1, Point2, Point3}, Mill2: {Point4, Point5, Point6}, Mill3: {Point7, Point8, Point9}, Mill4: {Point10, Point11, Point12}, Mill5: {Point13, Point14, Point15}, Mill6: {Point16, Point17, Point18}, Mill7: {Point19, Point20, Point21}, Mill8: {Point22, Point23, Point24},
 Mill9: {Point1, Point10, Point22}, Mill10: {Point4, Point11, Point19}, Mill11: {Point7, Point12, Point16}, Mill12: {Point2, Point5, Point8}, Mill13: {Point17, Point20, Point23}, Mill14: {Point9, Point13, Point18}, Mill15: {Point6, Point14, Point21}, Mill16: {Point3, Point15, Point24}.
define Point near is union M in Mill where it in each points: (if M points at(2) = it then M points - it else M points at(2)).
state Point man: Player.
state Player hand: 0 to 9 initially 9.
state taking: truth.
define Player men is Point where each man = it.
define empty is Point where each man = nothing.
define Player milled is union M in Mill where each points within its men: M points.
action Player place P in empty if its hand > 0 and not taking
  then P man becomes it, its hand becomes its hand - 1
  then (taking becomes yes, turn becomes it) when P in its milled.
action Player move From in its men, To in (if its men size = 3 then empty else From near & empty) if its hand = 0 and not taking
  then From man becomes nothing, To man becomes it
  then (taking becomes yes, turn becomes it) when To in its milled.
action Player take P in its opponent men if taking and (P not in its opponent milled or its opponent men within its opponent milled)
  then P man becomes nothing, taking becomes no.
goal Player win if its opponent men size + its opponent hand < 3 or its opponent stuck.
draw if time > 200.
heuristic Player win 1 maximize its men size + its hand - its opponent men size - its opponent hand.
expect taking and turn = White after "Point1 Point4 Point2 Point5 Point3".
