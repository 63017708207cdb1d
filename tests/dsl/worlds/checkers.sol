# English draughts: forced jumps, and extra turns for a chain of them.
players Red White.
grid Square 8 by 8.
state Square owner: Player.
state Square crowned: truth.
state jumper: Square.
clock quiet.
fact Player ahead is Red: {NorthEast, NorthWest}, White: {SouthEast, SouthWest}.
fact Player far is Red: 8, White: 1.
define free is Square where each owner = nothing.
define Player men is Square where each owner = it.
define Square ways is if its crowned then Diagonal else its owner ahead.
define Square jumps is its ways where its step(each) owner = its owner opponent and its step(each) step(each) in free.
action Player jump From in (if jumper = nothing then its men else jumper), D in From jumps
  then let To be From step(D) step(D):
  {From, From step(D)} owner becomes nothing, {From, From step(D)} crowned becomes no, To owner becomes it,
  To crowned becomes From crowned, quiet becomes 0, jumper becomes nothing
  then (jumper becomes To, turn becomes it) when To jumps != {}, To crowned becomes yes when To row = its far.
action Player move From in its men, To in From step(From ways) & free if not its can(jump)
  then From owner becomes nothing, From crowned becomes no, To owner becomes it, To crowned becomes From crowned or To row = its far.
goal Player win if its opponent stuck.
draw if quiet >= 80 or repetitions = 3.
start for S in Square where (each row + each column) mod 2 = 0: S owner becomes if S row <= 3 then Red else if S row >= 6 then White else nothing.
heuristic Player win 1 maximize its men size + its men crowned sum - its opponent men size - its opponent men crowned sum.
urgent Player jump if yes.
