# King of the hill: chess that is also won by bringing the king to the centre.
include "chess.sol".
goal Player win if its king in {D4, E4, D5, E5}.

expect White win after "e3 a6 Ke2 a5 Kd3 a4 Kd4".
