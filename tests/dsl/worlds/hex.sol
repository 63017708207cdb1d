# Hex, with the swap rule: an action for one player alone.
players Red Blue.
grid Cell 11 by 11.
state Player cells: set of Cell.
define ways is Direction - {NorthEast, SouthWest}.
define Player depth(C: Cell) is if it = Red then C row else C column.
action Player claim C in Cell - Player cells then its cells becomes its cells | C.
action Blue swap if time = 1 then Blue cells becomes union C in Red cells: A1 shift(C row - 1, C column - 1), Red cells becomes {}.
goal Player win if some C in (its cells where its depth(each) = 1) spread(ways, its cells): its depth(C) = 11.
