# Chess with an opinion: the rules of chess.sol, and what a club player knows about them.
#
# A pawn is worth 1000, as in chess.sol. Nearly every heuristic has one shape: something that I
# have, less the same thing of my opponent's. Change a weight or add a sentence, then let
# `solworld match` say whether it helped.

include "chess.sol".

# Passing is seldom the best move in chess, so the search may drop lines where even that would do.
option null-move yes.

# ---- The stage of the game ----
# `early` falls from 1 to 0 as officers leave the board. A heuristic that is multiplied by `early`
# or `late` fades in or out, so no single exchange changes the computer's mind about everything.

define Player pawns is its men(Pawn).
define Player officers is its pieces - its pawns - its men(King).
define Player force is its officers worth sum.
define early is (White force + Black force) / 62.
define late is 1 - early.

# ---- Material ----
# Corrections to the 1, 3, 3, 5, 9 of chess.sol.

define Player extra(M: Man) is its men(M) size - its opponent men(M) size.
define Player bishop-pair is its men(Bishop) size >= 2.

heuristic Player win -325 maximize early * its extra(Pawn).
heuristic Player win 130 maximize late * its extra(Pawn).
heuristic Player win -325 maximize its extra(Knight).
heuristic Player win -165 maximize its extra(Bishop).
heuristic Player win -820 maximize early * its extra(Rook).
heuristic Player win 285 maximize its extra(Queen).
heuristic Player win 110 maximize late * (its force - its opponent force).
heuristic Player win 350 maximize its bishop-pair - its opponent bishop-pair.

# Having the move is worth a little.
heuristic Player win 65 maximize (1 + early) * (if turn = it then 1 else -1).

# ---- Placement ----
# These read no state, so they are worked out once, into tables.

fact Player backward is White: South, Black: North.
define Player advance(S: Square) is (S row - its home) abs.           # 0 to 7
define Square inner-column is (7 - (2 * its column - 9) abs) div 2.   # 0 at the edge, to 3
define Square inner-row is (7 - (2 * its row - 9) abs) div 2.
define Square centrality is its inner-column + its inner-row.
define Player rank(N: number) is Square where its advance(each) = N - 1.

define Player central(M: Man) is its men(M) centrality sum.
define Player undeveloped is ((its men(Knight) | its men(Bishop)) & its rank(1)) size.
define Player centre-pawns is
  (its pawns where each inner-column = 3 and its advance(each) >= 3) size.
define Player on-seventh is (its men(Rook) & its rank(7)) size.

heuristic Player win 50 maximize its central(Knight) - its opponent central(Knight).
heuristic Player win 35 maximize its central(Bishop) - its opponent central(Bishop).
heuristic Player win 90 maximize late * (its central(Queen) - its opponent central(Queen)).
heuristic Player win 115 maximize late * (its central(King) - its opponent central(King)).
heuristic Player win 50 minimize early * (its undeveloped - its opponent undeveloped).
heuristic Player win 160 maximize early * (its centre-pawns - its opponent centre-pawns).
heuristic Player win 65 maximize its on-seventh - its opponent on-seventh.

# ---- Mobility ----
# A property of a set is taken of all its members at once, so each of these is one map of the
# squares that a sort of man attacks. Mobility, threats and king safety all share the maps.

define Player pawn-cover is its pawns step(its slant).
define Player knight-cover is its men(Knight) leap(1, 2).
define Player bishop-cover is its men(Bishop) slide(Diagonal, occupied - its men(Queen)).
define Player rook-cover is its men(Rook) slide(Straight, occupied - its men(Queen)).
define Player queen-cover is its men(Queen) slide(Direction, occupied).
define Player officer-cover is
  its knight-cover | its bishop-cover | its rook-cover | its queen-cover.
define Player cover is its pawn-cover | its officer-cover | its king step(Direction).

# The square root makes a man's first few squares count for more than its tenth.
define Player roomy is Square - its pawns - its men(King) - its opponent pawn-cover.
define Player freedom(M: Man, Cover: set of Square) is
  ((Cover & its roomy) size * its men(M) size) sqrt.
define Player knight-play is its freedom(Knight, its knight-cover).
define Player bishop-play is its freedom(Bishop, its bishop-cover).
define Player rook-play is its freedom(Rook, its rook-cover).
define Player queen-play is its freedom(Queen, its queen-cover).

heuristic Player win 215 maximize its knight-play - its opponent knight-play.
heuristic Player win 160 maximize its bishop-play - its opponent bishop-play.
heuristic Player win 105 maximize its rook-play - its opponent rook-play.
heuristic Player win 160 maximize late * (its rook-play - its opponent rook-play).
heuristic Player win 105 maximize its queen-play - its opponent queen-play.

# ---- Pawn structure ----

define Player ahead is its pawns slide(its forward, {}).
define Player files is its pawns | its ahead | its pawns slide(its backward, {}).
define Player guardable is its ahead step({East, West}).   # where its pawns may one day attack

define Player doubled is (its pawns & its ahead) size.
define Player isolated is (its pawns - its files step({East, West})) size.
define Player linked is its pawns & (its pawn-cover | its pawns step({East, West})).
define Player chain is sum P in its linked: its advance(P).
define Player outposts is
  (its men(Knight) & its pawn-cover - its opponent guardable) size.
define Player rooks-unblocked is (its men(Rook) - its files) size.
define Player rooks-open is (its men(Rook) - its files - its opponent files) size.

heuristic Player win 100 minimize its doubled - its opponent doubled.
heuristic Player win 115 minimize its isolated - its opponent isolated.
heuristic Player win 35 maximize its chain - its opponent chain.
heuristic Player win 245 maximize its outposts - its opponent outposts.
heuristic Player win 70 maximize its rooks-unblocked - its opponent rooks-unblocked.
heuristic Player win 180 maximize early * (its rooks-open - its opponent rooks-open).

# A passed pawn has no pawn left to stop it. It counts for more the further it has come, if its
# way is clear, and if its own king is nearer than the other.
define Player passers is its pawns - its opponent ahead - its opponent guardable.
define Player promise(P: Square) is (its advance(P) - 1) * (its advance(P) - 1).
define Player passing is sum P in its passers: its promise(P).
define Player running is
  sum P in its passers - (occupied | its opponent cover) step(its backward): its promise(P).
define Player escort is sum P in its passers: (its promise(P)
  * (2 * its opponent king chebyshev(P) - its king chebyshev(P) - 2)).

heuristic Player win 30 maximize its passing - its opponent passing.
heuristic Player win 115 maximize late * (its passers size - its opponent passers size).
heuristic Player win 40 maximize late * (its running - its opponent running).
heuristic Player win 11 maximize late * (its escort - its opponent escort).

# With no officer to stop it, a pawn that the king cannot catch is nearly a queen.
define Player runaway is some P in its passers - occupied slide(its backward, {}):
  its opponent king chebyshev(P shift(0, its opponent home - P row))
    > 7 - its advance(P) + (if turn = it then 0 else 1)
  when its opponent officers = {}.
heuristic Player win 2015 maximize its runaway - its opponent runaway.

# ---- King safety ----

define Player court is its men(King) step(Direction).
define Player porch is its court | its court step(its forward).
define Player shelter is (its pawns & its porch) size + (its pawns & its court) size.
define Player draughts is
  ((its men(King) | its men(King) step({East, West})) - its files) size.
define Player exposure is
  its advance(its king) + (if its king inner-column = 3 or its king column = 6 then 1 else 0).

heuristic Player win 55 maximize early * (its shelter - its opponent shelter).
heuristic Player win 180 minimize early * (its draughts - its opponent draughts).
heuristic Player win 225 minimize early * (its exposure - its opponent exposure).

# One attacker is a nuisance and three are a disaster, so the pressure is squared.
define Player pressure is let Zone be its opponent porch - its opponent pawn-cover:
  (its knight-cover & Zone) size + (its bishop-cover & Zone) size
  + (its rook-cover & Zone) size + (its queen-cover & Zone) size
  + (its officer-cover & its opponent court
     - its opponent officer-cover - its opponent pawn-cover) size.
define Player siege is its pressure * its pressure when its men(Queen) != {}.

# Squares from which an officer could give check without being taken.
define Player safe-checks is let K be its opponent king:
  ((K leap(1, 2) & its knight-cover
    | K slide(Diagonal, occupied) & (its bishop-cover | its queen-cover)
    | K slide(Straight, occupied) & (its rook-cover | its queen-cover))
   - its pieces - its opponent cover) size.

heuristic Player win 20 maximize early * (its siege - its opponent siege).
heuristic Player win 185 maximize early * (its safe-checks - its opponent safe-checks).

# ---- Threats ----

define Player bullied is (its officers & its opponent pawn-cover
  | (its men(Rook) | its men(Queen)) & (its opponent knight-cover | its opponent bishop-cover)
  | its men(Queen) & its opponent rook-cover) size.
define Player hanging is (its pieces & its opponent cover - its cover) size.
define Player pestered is (its pawns & its opponent cover - its pawn-cover) size.

heuristic Player win 105 minimize late * (its pestered - its opponent pestered).
heuristic Player win 310 minimize its bullied - its opponent bullied.
heuristic Player win 200 minimize its hanging - its opponent hanging.

# ---- Endings ----

# With no pawns, being a knight or bishop ahead does not win: take most of that lead back.
define Player lead is its pieces worth sum - its opponent pieces worth sum.
define Player empty-lead is its lead when its pawns = {} and its lead > 0
  and (its force - its opponent force <= 3 or its force = 6 and its men(Knight) size = 2).
heuristic Player win 930 minimize its empty-lead - its opponent empty-lead.

# Nor do extra pawns count in full when the only officers are bishops of unlike shades.
define light is Square where each shade = H1 shade.
heuristic Player win 235 minimize its lead when its force = 3 and its opponent force = 3
  and (Player men(Bishop) & light) size = 1 and (Player men(Bishop) - light) size = 1.

# Against a king with no pawns to hide behind: drive it to the edge, and walk up to it.
# A bishop and knight can mate only in a corner of the bishop's shade.
define Player cornering is
  14 - its king manhattan(its opponent king) - 2 * its opponent king centrality
  + (if its force = 6 and its men(Bishop) size = 1 then 3 * its bishop-corner else 0)
  when its opponent pawns = {} and its force - its opponent force >= 4.
define Player bishop-corner is let K be its opponent king:
  if its men(Bishop) first shade = A1 shade then (K column + K row - 9) abs
  else (K column - K row) abs.
heuristic Player win 100 maximize its cornering - its opponent cornering.

# ---- Which moves to try first ----
# A move whose heuristics add up to less than 0 is a poor one: it is tried late and less deeply,
# and not followed past the horizon.

heuristic Player move 80 maximize New = Queen.
heuristic Player move 100 minimize 1
  when To man != nothing and From worth > To worth and its opponent attacks(To).
heuristic Player move 10 minimize From worth
  when To man = nothing and From man != Pawn and To step(its slant) meets its opponent pawns.

expect White passers = {} and White doubled = 1 after "e2e4 d7d5 e4d5".
expect White bullied = 1 after "e2e4 g8f6 d1h5".
