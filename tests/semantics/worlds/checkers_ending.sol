# A double jump that ends in a crowning.
include "checkers.sol".
start Square side becomes nothing then {C4, A1} side becomes Black, {D5, F7, H2} side becomes White.

#= moves jump C4 NorthEast
#= after "c4northeast": moves jump E6 NorthEast
expect turn = White and kings = G8 and White men = H2 after "c4northeast e6northeast".
