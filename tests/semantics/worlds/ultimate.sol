# Ultimate tic-tac-toe: each move chooses the small board for the next.
players X O.
grid Square 9 by 9.
kind Board 9.
lines Line of 3 in Square.
state Square mark: Player.
state Board won: Player.
state forced: Board.
define Square board is Board at(((its row - 1) div 3) * 3 + (its column - 1) div 3 + 1).
define Square target is Board at(((its row - 1) mod 3) * 3 + (its column - 1) mod 3 + 1).
define Board cells is Square where each board = it.
define Board triples is Line where each squares within its cells.
define Board open is its won = nothing and some S in its cells: S mark = nothing.
kind Row 8.
fact Row boards is Row1: {Board1, Board2, Board3}, Row2: {Board4, Board5, Board6}, Row3: {Board7, Board8, Board9},
 Row4: {Board1, Board4, Board7}, Row5: {Board2, Board5, Board8}, Row6: {Board3, Board6, Board9}, Row7: {Board1, Board5, Board9}, Row8: {Board3, Board5, Board7}.
define Player marks is Square where each mark = it.
action Player place S in Square where each mark = nothing and each board open and (not forced open or each board = forced)
  then S mark becomes it, forced becomes S target
  then S board won becomes it when some L in S board triples: L squares within its marks.
goal Player win if some R in Row: every B in R boards: B won = it.
heuristic Player win 10 maximize (Board where each won = it) size - (Board where each won = its opponent) size.
expect O mobility = 8 after "e5".
