# English draughts. Captures are forced, and each hop of a multiple jump is a move of its own.
players Black White.
grid Square 8 by 8.
state Square side: Player.
state kings: set of Square.
state hopping: Square.
clock quiet.

fact Player ahead is Black: {NorthWest, NorthEast}, White: {SouthWest, SouthEast}.
fact Player far-row is Black: 8, White: 1.
define empty is Square where each side = nothing.
define Player men is Square where each side = it.
define Square ways is if it in kings then Diagonal else its side ahead.
define Square hops is
  its ways where its step(each) side = its side opponent and its step(each) step(each) in empty.

action Player jump From in (if hopping = nothing then its men else hopping), D in From hops
  then let To be From step(D) step(D):
    {From, From step(D)} side becomes nothing, To side becomes it, quiet becomes 0,
    kings becomes kings - From - From step(D) | (To where From in kings)
  then hopping becomes (To where each hops != {}) first
  then turn becomes it when hopping != nothing,
    kings becomes kings | To when To row = its far-row.
action Player move From in its men, To in From step(From ways) & empty if not it can(jump)
  then From side becomes nothing, To side becomes it, quiet becomes 0 when From not in kings,
    kings becomes kings - From | To when From in kings or To row = its far-row.
goal Player win if its opponent stuck.
draw if quiet >= 80 or repetitions >= 3.
heuristic Player win 1 maximize its men size + (its men & kings) size - its opponent men size.
urgent Player jump if yes.

start for S in Square where (each row + each column) mod 2 = 0:
  (S side becomes Black when S row <= 3, S side becomes White when S row >= 6).

# The published perft figures; no multiple jump comes so early.
#= counts 7, 49, 302
#= after "c3d4 f6e5": moves jump D4 NorthEast
