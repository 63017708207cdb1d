# Breakthrough on 6 by 6: reach the far row. Pawns capture only on the slant.
players White Black.
grid Square 6 by 6.
state Player pawns: set of Square
  initially Square where if it = White then each row <= 2 else each row >= 5.

fact Player up is White: 1, Black: -1.
fact Player target is White: 6, Black: 1.

action Player go From in its pawns, Side in -1 to 1
  if let To be From shift(Side, its up):
    To in Square - its pawns and (Side != 0 or To not in its opponent pawns)
  then its pawns becomes its pawns - From | From shift(Side, its up),
    its opponent pawns becomes its opponent pawns - From shift(Side, its up).
goal Player win if (some P in its pawns: P row = its target) or its opponent pawns = {}.
heuristic Player win 1 maximize sum P in its pawns: (6 - (P row - its target) abs).

#= counts 16, 256
expect White win after "a2 0, f5 0, a3 0, f4 0, a4 1, f6 0, b5 -1".
