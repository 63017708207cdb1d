# Chess with an opinion: the rules of chess.sol, and what a club player knows about them.
#
# A pawn is worth 1000, as in chess.sol. Nearly every heuristic has one shape: something that I
# have, less the same thing of my opponent's. Change a weight or add a sentence, then let
# `solworld match` say whether it helped. The weights and tables were fitted to games that this
# world played against itself.

include "chess.sol".

# Passing is seldom the best move in chess, so the search may drop lines where even that would do.
option null-move yes.

# ---- The stage of the game ----
# `early` falls from 1 to 0 as officers leave the board. A heuristic that is multiplied by `early`
# or `late` fades in or out, so no single exchange changes the computer's mind about everything.

define Player pawns is its men(Pawn).
define Player minor-men is its men(Knight) | its men(Bishop).
define Player officers is its minor-men | its men(Rook) | its men(Queen).
define Player force is 3 * its minor-men size + 5 * its men(Rook) size + 9 * its men(Queen) size.
define early is (White force + Black force) / 62.
define late is 1 - early.

# Having the move is worth a little.
heuristic Player win 74.3 maximize (2 - late) * (if turn = it then 1 else -1).

# ---- Material and placement ----
# What a man is worth beyond the 1, 3, 3, 5, 9 of chess.sol: so much for what it is, so much for
# its rank, counted from its own side, and so much for its file, counted from the nearer edge.

fact Man early-bonus is Pawn: -394, Knight: -477, Bishop: -297, Rook: -1556, Queen: -933.
fact Man late-bonus is Pawn: 126, Knight: -7, Bishop: 93, Rook: 631, Queen: 734.

fact Man early-rank(N: 1 to 8) is
  Pawn 2: 0, Pawn 3: -12, Pawn 4: -38, Pawn 5: -23, Pawn 6: -9, Pawn 7: 186,
  Knight 1: -26, Knight 2: 35, Knight 3: 84, Knight 4: 148,
    Knight 5: 134, Knight 6: 188, Knight 7: 104, Knight 8: -91,
  Bishop 1: -45, Bishop 2: 51, Bishop 3: 84, Bishop 4: 103,
    Bishop 5: 124, Bishop 6: 54, Bishop 7: -50, Bishop 8: -121,
  Rook 1: -34, Rook 2: -51, Rook 3: -84, Rook 4: -79,
    Rook 5: -15, Rook 6: 187, Rook 7: 132, Rook 8: 211,
  Queen 1: -13, Queen 2: -16, Queen 3: -23, Queen 4: -122,
    Queen 5: -49, Queen 6: 70, Queen 7: 1, Queen 8: 15,
  King 1: -45, King 2: -281, King 3: -530, King 4: -397,
    King 5: -346, King 6: -1001, King 7: -583, King 8: -482.
fact Man late-rank(N: 1 to 8) is
  Pawn 2: -68, Pawn 3: -85, Pawn 4: -97, Pawn 5: -55, Pawn 6: 34, Pawn 7: 300,
  Knight 1: -156, Knight 2: 22, Knight 3: 63, Knight 4: 122,
    Knight 5: 169, Knight 6: 101, Knight 7: 102, Knight 8: 36,
  Bishop 1: 19, Bishop 2: 19, Bishop 3: 61, Bishop 4: 94,
    Bishop 5: 79, Bishop 6: 68, Bishop 7: 47, Bishop 8: -20,
  Rook 1: -91, Rook 2: -47, Rook 3: 25, Rook 4: 35,
    Rook 5: 34, Rook 6: 26, Rook 7: 75, Rook 8: 41,
  Queen 1: -475, Queen 2: -85, Queen 3: 11, Queen 4: 118,
    Queen 5: 390, Queen 6: 189, Queen 7: 364, Queen 8: 24,
  King 1: -104, King 2: 50, King 3: 181, King 4: 265,
    King 5: 307, King 6: 397, King 7: 324, King 8: 106.
fact Man early-file(N: 1 to 4) is
  Pawn 1: -10, Pawn 2: 19, Pawn 3: 1, Pawn 4: -101,
  Knight 1: -18, Knight 2: 69, Knight 3: 127, Knight 4: 123,
  Bishop 1: -10, Bishop 2: 62, Bishop 3: 78, Bishop 4: 74,
  Rook 1: -33, Rook 2: -2, Rook 3: -14, Rook 4: 49,
  Queen 1: -34, Queen 2: -71, Queen 3: -33, Queen 4: -46,
  King 1: -25, King 2: -18, King 3: -90, King 4: -228.
fact Man late-file(N: 1 to 4) is
  Pawn 1: -37, Pawn 2: -8, Pawn 3: 31, Pawn 4: -2,
  Knight 1: -6, Knight 2: 70, Knight 3: 75, Knight 4: 154,
  Bishop 1: -30, Bishop 2: 43, Bishop 3: 65, Bishop 4: 63,
  Rook 1: 28, Rook 2: 36, Rook 3: 53, Rook 4: -2,
  Queen 1: -136, Queen 2: 181, Queen 3: 49, Queen 4: 146,
  King 1: -18, King 2: 147, King 3: 241, King 4: 321.

# These read no state, so they are worked out once, for each man and square.
define Player advance(S: Square) is (S row - its home) abs.           # 0 to 7
define Square inner-column is (7 - (2 * its column - 9) abs) div 2.   # 0 at the edge, to 3
define Square inner-row is (7 - (2 * its row - 9) abs) div 2.
define Player early-post(M: Man, S: Square) is
  M early-bonus + M early-rank(its advance(S) + 1) + M early-file(S inner-column + 1).
define Player late-post(M: Man, S: Square) is
  M late-bonus + M late-rank(its advance(S) + 1) + M late-file(S inner-column + 1).

define Player post-bonus(M: Man) is
  sum S in its men(M): (early * its early-post(M, S) + late * its late-post(M, S)).
define Player post-bonuses is
  its post-bonus(Pawn) + its post-bonus(Knight) + its post-bonus(Bishop) + its post-bonus(Rook)
  + its post-bonus(Queen) + its post-bonus(King).
heuristic Player win 1 maximize its post-bonuses - its opponent post-bonuses.

define Player bishop-pair is its men(Bishop) size >= 2.
define Player centre-pawns is
  (its pawns where each inner-column = 3 and its advance(each) >= 3) size.
heuristic Player win 298 maximize its bishop-pair - its opponent bishop-pair.
heuristic Player win 226 maximize early * (its centre-pawns - its opponent centre-pawns).

# ---- Mobility ----
# A property of a set is taken of all its members at once, so each of these is one map of the
# squares that a sort of man attacks. Threats and king safety share the maps.

define Player pawn-cover is its pawns step(its slant).
define Player knight-cover is its men(Knight) leap(1, 2).
define Player bishop-cover is its men(Bishop) slide(Diagonal, occupied - its men(Queen)).
define Player rook-cover is its men(Rook) slide(Straight, occupied - its men(Queen)).
define Player queen-cover is its men(Queen) slide(Direction, occupied).
define Player minor-cover is its knight-cover | its bishop-cover.
define Player officer-cover is its minor-cover | its rook-cover | its queen-cover.
define Player court is its king step(Direction).
define Player cover is its pawn-cover | its officer-cover | its court.
define Player double-cover is its pawn-cover & its officer-cover
  | its queen-cover & (its minor-cover | its rook-cover) | its rook-cover & its minor-cover
  | its knight-cover & its bishop-cover.

# The square root makes a man's first few squares count for more than its tenth.
define light is Square where each shade = H1 shade.
define Player roomy is Square - its pawns - its men(King) - its opponent pawn-cover.
define Player room-in(Squares: set of Square) is (Squares & its roomy) size sqrt.
define Player knight-play is sum S in its men(Knight): its room-in(S leap(1, 2)).
define Player bishop-play is
  its room-in(its bishop-cover & light) + its room-in(its bishop-cover - light).
define Player rook-play is
  sum S in its men(Rook): its room-in(S slide(Straight, occupied - its men(Queen))).
define Player queen-play is its room-in(its queen-cover).

heuristic Player win 81.6 maximize its queen-play - its opponent queen-play.
heuristic Player win 174 maximize late * (its queen-play - its opponent queen-play).
heuristic Player win 144 maximize its knight-play - its opponent knight-play.
heuristic Player win 66.7 maximize late * (its knight-play - its opponent knight-play).
heuristic Player win 87.6 maximize its bishop-play - its opponent bishop-play.
heuristic Player win 112 maximize late * (its bishop-play - its opponent bishop-play).
heuristic Player win 93.6 maximize its rook-play - its opponent rook-play.
heuristic Player win 114 maximize late * (its rook-play - its opponent rook-play).

# ---- Pawn structure ----

fact Player backward is White: South, Black: North.
define Player ahead is its pawns slide(its forward, {}).
define Player files is its pawns | its ahead | its pawns slide(its backward, {}).
define Player guardable is its ahead step({East, West}).   # where its pawns may one day attack

define Player doubled is (its pawns & its ahead) size.
define Player isolated is (its pawns - its files step({East, West})) size.
define Player pawns-guarded is (its pawns & its pawn-cover) size.
define Player linked is its pawns & (its pawn-cover | its pawns step({East, West})).
define Player chain is sum P in its linked: its advance(P).
define Player push-squares is its pawns step(its forward) - occupied.

heuristic Player win 51 minimize its doubled - its opponent doubled.
heuristic Player win 100 minimize its isolated - its opponent isolated.
heuristic Player win 15.9 maximize its pawns-guarded - its opponent pawns-guarded.
heuristic Player win 33 maximize its chain - its opponent chain.
heuristic Player win 19.7 maximize its push-squares size - its opponent push-squares size.

# What the pawns leave to the officers. A bishop is hemmed in by its own pawns on its own shade.
define Player outposts is (its minor-men & its pawn-cover - its opponent guardable) size.
define Player bishops-hemmed is (its men(Bishop) & light) size * (its pawns & light) size
  + (its men(Bishop) - light) size * (its pawns - light) size.
define Player rooks-unblocked is (its men(Rook) - its files) size.
define Player rooks-open is (its men(Rook) - its files - its opponent files) size.

heuristic Player win 125 maximize its outposts - its opponent outposts.
heuristic Player win 12 minimize its bishops-hemmed - its opponent bishops-hemmed.
heuristic Player win 66.5 maximize its rooks-unblocked - its opponent rooks-unblocked.
heuristic Player win 180 maximize early * (its rooks-open - its opponent rooks-open).

# A passed pawn has no pawn left to stop it. It counts for more the further it has come, if its
# next square is clear or guarded, if its whole way is clear, and if its own king is the nearer.
define Player passers is its pawns - its opponent ahead - its opponent guardable.
define Player promise(P: Square) is (its advance(P) - 1) * (its advance(P) - 1).
define Player passer-stops is occupied | its opponent cover.
define Player passing is sum P in its passers: its promise(P).
define Player running is sum P in its passers - its passer-stops step(its backward): its promise(P).
define Player running-guarded is
  sum P in its passers & its cover step(its backward): its promise(P).
define Player running-free is
  sum P in its passers - its passer-stops slide(its backward, {}): its promise(P).
define Player escort is sum Next in its passers step(its forward):
  (its promise(Next step(its backward))
   * (2 * its opponent king chebyshev(Next) - its king chebyshev(Next) - 2)).

heuristic Player win 27 maximize its passing - its opponent passing.
heuristic Player win 128 maximize late * (its passers size - its opponent passers size).
heuristic Player win 26.4 maximize late * (its running - its opponent running).
heuristic Player win 14 maximize its running-guarded - its opponent running-guarded.
heuristic Player win 26.6 maximize late * (its running-free - its opponent running-free).
heuristic Player win 8.96 maximize late * (its escort - its opponent escort).

# With no officer to stop it, a pawn that the king cannot catch is nearly a queen.
define Player runaway is some P in its passers - occupied slide(its backward, {}):
  its opponent king chebyshev(P shift(0, its opponent home - P row))
    > 7 - its advance(P) + (if turn = it then 0 else 1)
  when its opponent officers = {}.
heuristic Player win 2010 maximize its runaway - its opponent runaway.

# ---- King safety ----

define Player porch is its court | its court step(its forward).
define Player king-wing is its men(King) | its men(King) step({East, West}).
define Player shelter is (its pawns & its porch) size + (its pawns & its court) size.
define Player draughts is (its king-wing - its files) size.
define Player may-castle is castles meets its pieces.
define Player among-pawns is its porch step(Direction) meets Player pawns.

heuristic Player win 47.3 maximize early * (its shelter - its opponent shelter).
heuristic Player win 207 minimize early * (its draughts - its opponent draughts).
heuristic Player win 76.2 maximize early * (its may-castle - its opponent may-castle).
heuristic Player win 303 maximize late * (its among-pawns - its opponent among-pawns).

# One attacker is a nuisance and three are a disaster, so the pressure is squared.
define Player pressure is let Zone be its opponent porch - its opponent pawn-cover:
  (its knight-cover & Zone) size + (its bishop-cover & Zone) size
  + (its rook-cover & Zone) size + (its queen-cover & Zone) size
  + (its officer-cover & its opponent court
     - its opponent officer-cover - its opponent pawn-cover) size.
define Player siege is its pressure * its pressure when its men(Queen) != {}.

# Squares from which an officer could give check without being taken. Checks add to a siege.
define Player checking-room is
  Square - its pieces - its opponent pawn-cover - its opponent officer-cover
  - (its opponent court - its double-cover).
define Player king-diagonals is its king slide(Diagonal, occupied).
define Player king-straights is its king slide(Straight, occupied).
define Player knight-check is
  its opponent king leap(1, 2) meets its knight-cover & its checking-room.
define Player bishop-check is
  its opponent king-diagonals meets its bishop-cover & its checking-room.
define Player rook-check is its opponent king-straights meets its rook-cover & its checking-room.
define Player queen-check is
  its opponent king-diagonals | its opponent king-straights
  meets its queen-cover & its checking-room.
define Player minor-checks is its knight-check + its bishop-check.
define Player safe-checks is its minor-checks + its rook-check + its queen-check.
define Player check-pressure is its pressure * its safe-checks.

heuristic Player win 14.6 maximize early * (its siege - its opponent siege).
heuristic Player win 60.6 maximize its minor-checks - its opponent minor-checks.
heuristic Player win 108 maximize its rook-check - its opponent rook-check.
heuristic Player win 214 maximize its queen-check - its opponent queen-check.
heuristic Player win 57.2 maximize early * (its check-pressure - its opponent check-pressure).

# ---- Threats ----

# An officer is bullied by a lesser man. Of two at once, only one can run.
define Player bullied is (its officers & its opponent pawn-cover
  | (its men(Rook) | its men(Queen)) & its opponent minor-cover
  | its men(Queen) & its opponent rook-cover) size.
define Player twice-bullied is its bullied >= 2.
define Player hanging is (its pieces & its opponent cover - its cover) size.
define Player men-outnumbered is
  (its pieces & its opponent double-cover - its double-cover - its pawn-cover) size.
define Player minors-harried is (its minor-men & (its opponent minor-cover
  | its opponent rook-cover - its pawn-cover)) size.
define Player officers-kickable is
  (its officers & (its opponent push-squares - its pawn-cover) step(its opponent slant)) size.
define Player pestered is (its pawns & its opponent cover - its pawn-cover) size.

# Look outward from the king again, as if the officers that it sees were not there.
define Player officers-pinned is
  let Through be occupied - (its officers & (its king-diagonals | its king-straights)):
  (its king slide(Diagonal, Through) meets its opponent men(Bishop))
  + (its king slide(Straight, Through) meets its opponent men(Rook)).

heuristic Player win 378 minimize its bullied - its opponent bullied.
heuristic Player win 467 minimize its twice-bullied - its opponent twice-bullied.
heuristic Player win 188 minimize its hanging - its opponent hanging.
heuristic Player win 185 minimize its men-outnumbered - its opponent men-outnumbered.
heuristic Player win 170 minimize its minors-harried - its opponent minors-harried.
heuristic Player win 92.1 minimize its officers-kickable - its opponent officers-kickable.
heuristic Player win 126 minimize late * (its pestered - its opponent pestered).
heuristic Player win 315 minimize its officers-pinned - its opponent officers-pinned.

# ---- Endings ----

# With no pawns, being a knight or bishop ahead does not win: take most of that lead back.
define Player lead is its force + its pawns size - its opponent force - its opponent pawns size.
define Player empty-lead is its lead when its pawns = {} and its lead > 0
  and (its force - its opponent force <= 3 or its force = 6 and its men(Knight) size = 2).
heuristic Player win 924 minimize its empty-lead - its opponent empty-lead.

# Nor do extra pawns count in full when the only officers are bishops of unlike shades.
heuristic Player win 203 minimize its lead when its force = 3 and its opponent force = 3
  and (Player men(Bishop) & light) size = 1 and (Player men(Bishop) - light) size = 1.

# Against a king with no pawns to hide behind: drive it to the edge, and walk up to it.
# A bishop and knight can mate only in a corner of the bishop's shade.
define Square centrality is its inner-column + its inner-row.
define Player cornering is
  14 - its king manhattan(its opponent king) - 2 * its opponent king centrality
  + (if its force = 6 and its men(Bishop) size = 1 then 3 * its bishop-corner else 0)
  when its opponent pawns = {} and its force - its opponent force >= 4.
define Player bishop-corner is let K be its opponent king:
  if its men(Bishop) first shade = A1 shade then (K column + K row - 9) abs
  else (K column - K row) abs.
heuristic Player win 100 maximize its cornering - its opponent cornering.

# ---- Spare words ----
# No heuristic here needs these, so they cost nothing. Try them in one of your own.

define Player extra(M: Man) is its men(M) size - its opponent men(M) size.
define Player rank(N: number) is Square where its advance(each) = N - 1.
define Player central(M: Man) is its men(M) centrality sum.
define Player undeveloped is (its minor-men & its rank(1)) size.
define Player on-seventh is (its men(Rook) & its rank(7)) size.
define Player freedom(M: Man, Cover: set of Square) is its room-in(Cover) * its men(M) size sqrt.
define Player exposure is
  its advance(its king) + (if its king inner-column = 3 or its king column = 6 then 1 else 0).

# ---- Which moves to try first ----
# A move whose heuristics add up to less than 0 is a poor one: it is tried late and less deeply,
# and not followed past the horizon unless the exchange that it starts turns out well.

heuristic Player move 80 maximize New = Queen.
heuristic Player move 100 minimize 1
  when To man != nothing and From worth > To worth and its opponent attacks(To).
heuristic Player move 10 minimize From worth
  when To man = nothing and From man != Pawn and To step(its slant) meets its opponent pawns.

expect White passers = {} and White doubled = 1 after "e2e4 d7d5 e4d5".
expect White bullied = 1 after "e2e4 g8f6 d1h5".
expect Black officers-pinned = 1 after "e2e4 e7e5 g1f3 b8c6 f1b5 d7d6".
