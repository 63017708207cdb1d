# English draughts (checkers): jump all your opponent's men, or leave them no move.
#
# Shows a capture that is forced, and a turn of several moves: each hop is a move of its own.

players Black White.
grid Square 8 by 8.
state Square man: Player.
state Square king: truth.
state jumper: Square.     # the man that has just jumped, while it can jump again
clock quiet.              # moves since the last capture

fact Player forward is Black: {NorthWest, NorthEast}, White: {SouthWest, SouthEast}.
fact Player far is Black: 8, White: 1.

define Player men is Square where each man = it.
define empty is Square - Player men.

define Player ways(S: Square) is if S king then Diagonal else its forward.
define Player steps(S: Square) is S step(its ways(S)) & empty.
define Player hops(S: Square) is union D in its ways(S):
  (S step(D) & its opponent men) step(D) & empty.

define Player jumpers is jumper when jumper != nothing.
define Player jumpers is its men where its hops(each) != {}.

# A named effect says once what several actions do.
effect Square clear is its man becomes nothing, its king becomes no.
effect Player carry(From: Square, To: Square) is
  do From clear, To man becomes it, To king becomes (From king or To row = its far).

action Player move From in its men where its steps(each) != {}, To in its steps(From)
  if its jumpers = {}
  then do it carry(From, To).

# The man that is taken is next to both ends of the hop. Setting `turn` keeps it, unless the man
# has just been crowned.
action Player jump From in its jumpers, To in its hops(From)
  then let Was be From king:
    do it carry(From, To), do (From step(Diagonal) & To step(Diagonal)) clear,
    jumper becomes nothing, quiet becomes 0
  then (jumper becomes To, turn becomes it) when To king = Was and its hops(To) != {}.

goal Player win if its opponent stuck.
draw if quiet >= 40.

define Player kings is its men where each king.
define Player guards is its men where each row = its opponent far.
heuristic Player win 100 maximize its men size - its opponent men size.
heuristic Player win 40 maximize its kings size - its opponent kings size.
heuristic Player win 5 maximize its guards size - its opponent guards size.

symbol "b" as "●" is each man = Black and not each king.
symbol "w" as "○" is each man = White and not each king.
symbol "B" as "♚" is each man = Black and each king.
symbol "W" as "♔" is each man = White and each king.
picture """
  . w . w . w . w
  w . w . w . w .
  . w . w . w . w
  . . . . . . . .
  . . . . . . . .
  b . b . b . b .
  . b . b . b . b
  b . b . b . b .
  """.

expect Black mobility = 7.
expect Black jumpers = D4 and not Black can(move) after "c3 d4, f6 e5".
