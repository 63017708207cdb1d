# The game of the Amazons, with 2,176 first moves.
players White Black.
grid Square 10 by 10.
state Square queen: Player.
state Square arrow: truth.
define blocked is Square where each queen != nothing or each arrow.
define Player queens is Square where each queen = it.
define Player reach is its queens slide(Direction, blocked) - blocked.
action Player move From in its queens, To in From slide(Direction, blocked) - blocked,
   Shot in To slide(Direction, blocked - From) - (blocked - From)
  then From queen becomes nothing, To queen becomes it, Shot arrow becomes yes.
goal Player win if its opponent stuck.
heuristic Player win 1 maximize its reach size - its opponent reach size.
start {A4, D1, G1, J4} queen becomes White, {A7, D10, G10, J7} queen becomes Black.
expect White mobility = 2176.
