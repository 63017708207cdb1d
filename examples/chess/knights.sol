# Chess, played by a computer that likes its knights to see many squares.
include "chess.sol".
heuristic Player win 20 maximize its men(Knight) leap(1, 2) size.
