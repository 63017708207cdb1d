# Nine men's morris: line up three men in a mill to take one of your opponent's.
#
# Shows a board that is no grid: its points are a kind, which `layout` and `links` draw.
# Men are first placed, then slid along the lines. A player who is down to three may fly anywhere.

players White Black.
kind Point: A1 D1 G1  B2 D2 F2  C3 D3 E3  A4 B4 C4  E4 F4 G4  C5 D5 E5  B6 D6 F6  A7 D7 G7.
state Point man: Player.
state Player spare: 0 to 9 initially 9.    # men still to place
state taking: truth.                       # a mill has just been closed
clock turns.

kind Mill 16.
fact Mill points is
  Mill1: {A1, D1, G1}, Mill2: {B2, D2, F2}, Mill3: {C3, D3, E3}, Mill4: {A4, B4, C4},
  Mill5: {E4, F4, G4}, Mill6: {C5, D5, E5}, Mill7: {B6, D6, F6}, Mill8: {A7, D7, G7},
  Mill9: {A1, A4, A7}, Mill10: {B2, B4, B6}, Mill11: {C3, C4, C5}, Mill12: {D1, D2, D3},
  Mill13: {D5, D6, D7}, Mill14: {E3, E4, E5}, Mill15: {F2, F4, F6}, Mill16: {G1, G4, G7}.

# The middle of a mill is next to its ends.
define Point mills is Mill where it in each points.
define Point neighbours is (union M in its mills:
  if it = M points at(2) then M points else M points at(2)) - it.

define Player men is Point where each man = it.
define empty is Point - Player men.
define Player left is its men size + its spare.
define Player loose is its men - (Mill where each points within its men) points.
define Player reach(From: Point) is if its left = 3 then empty else From neighbours & empty.

# A player who closes a mill keeps the turn, and the clock waits, until a man is taken.
effect Player land(P: Point) is P man becomes it
  then (taking becomes yes, turn becomes it, turns becomes turns)
    when some M in P mills: M points within its men.

action Player place P in empty if its spare > 0 and not taking
  then its spare shrinks by 1, do it land(P).
action Player move From in its men, To in its reach(From) if its spare = 0 and not taking
  then From man becomes nothing then do it land(To).

# A man in a mill is safe while any other is not.
action Player take P in (if its opponent loose = {} then its opponent men else its opponent loose)
  if taking then P man becomes nothing, taking becomes no.

goal Player win if its opponent left < 3 or its opponent stuck.
draw if turns >= 200.

define Player room is (its men neighbours & empty) size.
heuristic Player win 10 maximize its left - its opponent left + (taking and turn = it).
heuristic Player win 10 minimize taking and turn != it.
heuristic Player win 1 maximize its room - its opponent room.

# Mills 1 to 8 lie in rows and 9 to 16 in columns, but for two that share the middle one of each.
define line(N: 1 to 8) is if N > 4 then N - 1 else N.
layout Point is line(its mills last number - 8) by line(its mills first number).
links Point is its neighbours.
symbol "W" as "○" is each man = White.
symbol "B" as "●" is each man = Black.

expect D2 neighbours = {D1, B2, F2, D3} and A1 neighbours = {D1, A4}.
expect turn = White and White mobility = 2 after "a1 b2 d1 d2 g1".
