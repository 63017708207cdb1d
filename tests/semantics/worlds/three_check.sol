# Chess, also won by giving check three times.
include "chess.sol".
state Player checks: 0 to 3.
rule Player move then its checks becomes its checks + 1 when its opponent in-check and its checks < 3.
rule Player castle then its checks becomes its checks + 1 when its opponent in-check and its checks < 3.
goal Player win if its checks = 3.

#= after "e2e4 e7e5 f1c4 a7a6 c4f7 e8f7 d1h5 g7g6 h5g6": outcome White
