# A tiny chess: clauses by a guarded property, an `afterwards` rule and a goal that lists moves.
players White Black.
grid Square 5 by 5.
kind Man: Rook Bishop King.
state Square owner: Player.
state Square man: Man.
define occupied is Square where each owner != nothing.
define Player pieces is Square where each owner = it.
define Square reach is its slide(Straight, occupied) when its man = Rook.
define Square reach is its slide(Diagonal, occupied) when its man = Bishop.
define Square reach is its step(Direction) when its man = King.
define Player in-check is some S in its opponent pieces reach & its pieces: S man = King.
action Player move From in its pieces, To in From reach - its pieces
  then From owner becomes nothing, From man becomes nothing,
    To owner becomes it, To man becomes From man.
rule Player move requires afterwards not its in-check.
goal Player win if its opponent stuck and its opponent in-check.
heuristic Player win 1 maximize sum S in its pieces: S reach size.
start {A1, B1, C1} owner becomes White, {C5, D5, E5} owner becomes Black,
  {A1, E5} man becomes Rook, {B1, D5} man becomes Bishop, {C1, C5} man becomes King.
