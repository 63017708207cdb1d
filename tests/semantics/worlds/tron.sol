# Three light cycles: the last one moving wins.
players Ann Bee Cee.
grid Square 12 by 12.
state Square trail: truth.
state Player head: Square.
state Player dead: truth.
define free is Square where not each trail.
action Player go D in Straight if not its dead and its head step(D) in free
  then its head becomes its head step(D), its head step(D) trail becomes yes.
action Player crash if not its can(go) then its dead becomes yes.
goal Player win if not its dead and every P in Player - it: P dead.
draw if every P in Player: P dead.
heuristic Player win 1 maximize (union S in its head step(Straight): S spread(Straight, free)) size.
start Ann head becomes B2, Bee head becomes K2, Cee head becomes F11 then Player head trail becomes yes.
expect Ann mobility = 3 after "north north south".
