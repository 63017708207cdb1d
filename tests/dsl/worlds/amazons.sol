# Amazons: a queen moves, then burns a square. Three parameters, each read from the one before.
players White Black.
grid Square 10 by 10.
state Player queens: set of Square.
state burnt: set of Square.
define blocked is burnt | Player queens.
action Player move From in its queens, To in From slide(Direction, blocked) - blocked,
  Arrow in To slide(Direction, blocked - From) - (blocked - From)
  then its queens becomes its queens - From | To, burnt becomes burnt | Arrow.
goal Player win if its opponent stuck.
start White queens becomes {A4, D1, G1, J4}, Black queens becomes {A7, D10, G10, J7}.
heuristic Player win 1 maximize (its queens slide(Direction, blocked) - blocked) size.
expect White mobility = 2176.
