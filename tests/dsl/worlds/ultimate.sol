# Ultimate tic-tac-toe: a move picks the small board for the reply.
players X O.
grid Cell 9 by 9.
lines Row of 3 in Cell.
state Cell mark: Player.
state won: set of Cell.
state Player boards: set of Cell.
state target: Cell.
define Cell centre is A1 shift((its column - 1) div 3 * 3 + 1, (its row - 1) div 3 * 3 + 1).
define Cell sends is A1 shift((its column - 1) mod 3 * 3 + 1, (its row - 1) mod 3 * 3 + 1).
define open is Cell where each mark = nothing and each centre not in won.
define allowed is let Inside be open where each centre = target: if Inside = {} then open else Inside.
action Player put C in allowed then C mark becomes it, target becomes C sends
  then (won becomes won | C centre, its boards becomes its boards | C centre)
   when some R in Row: R squares centre within C centre and every S in R squares: S mark = it.
goal Player win if some B in its boards: some Dx in {-3, 0, 3}: some Dy in {0, 3}:
  (Dx != 0 or Dy != 0) and B shift(Dx, Dy) in its boards and B shift(-Dx, -Dy) in its boards.
