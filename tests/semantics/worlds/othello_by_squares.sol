# Othello as most people first write it: by testing each square.
players Black White.
grid Square 8 by 8.
state Square disc: Player.
define Player discs is Square where each disc = it.
define Player run(S: Square, D: Direction) is let R be S slide(D, Square - its opponent discs): if R meets its discs then R & its opponent discs else {}.
define Player flips(S: Square) is union D in Direction: its run(S, D).
action Player place S in Square if S disc = nothing and its flips(S) != {}
  then S disc becomes it, its flips(S) disc becomes it.
action Player pass if not its can(place) and its opponent can(place).
goal Player win if not its can(place) and not its opponent can(place) and its discs size > its opponent discs size.
heuristic Player win 1 maximize its mobility - its opponent mobility.
start {D5, E4} disc becomes Black, {D4, E5} disc becomes White.
expect Black mobility = 4 and Black flips(D3) = D4.
