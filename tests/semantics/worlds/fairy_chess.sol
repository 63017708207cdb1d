# Chess with a new man, who moves as a bishop or a knight, in place of each queen.
include "chess.sol".
kind Man: Cardinal.
fact Man worth is Cardinal: 8.
define Square reach is its slide(Diagonal, occupied) | its leap(1, 2) when its man = Cardinal.
define Player attacks(S: Square) is yes
  when (S slide(Diagonal, occupied) | S leap(1, 2)) meets its men(Cardinal).
symbol "C" is each owner = White and each man = Cardinal.
symbol "c" is each owner = Black and each man = Cardinal.
start {D1, D8} man becomes Cardinal.

#= counts 22
expect Black in-check after "d1c3 a7a6 c3d5 a6a5 d5c7".
