# Chess, also won by bringing the king to the centre.
include "chess.sol".
goal Player win if its king in {D4, E4, D5, E5}.
heuristic Player win 50 minimize {D4, E4, D5, E5} chebyshev(its king) min.

#= after "e2e3 a7a6 e1e2 a6a5 e2d3 a5a4 d3d4": outcome White
