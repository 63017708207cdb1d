# Go on 19 by 19, won by the first to take three stones. No suicide.
players Black White.
grid Point 19 by 19.
state Player stones: set of Point.
state Player taken: 0 to 361.

define empty is Point - Player stones.
define Player breathing is (empty step(Straight) & its stones) spread(Straight, its stones).
define Player dead-near(P: Point) is
  union N in P step(Straight) & its stones: let Group be N spread(Straight, its stones):
    if Group step(Straight) meets empty then {} else Group.

action Player put P in empty
  if P step(Straight) meets empty
    or P spread(Straight, its stones | P) step(Straight) meets empty - P
    or (some N in P step(Straight) & its opponent stones:
      N spread(Straight, its opponent stones) step(Straight) & empty = P)
  then its stones becomes its stones | P
  then let Dead be its opponent dead-near(P):
    its opponent stones becomes its opponent stones - Dead, its taken becomes its taken + Dead size.
action Player pass.
goal Player win if its taken >= 3.
heuristic Player win 1 maximize (its breathing step(Straight) & empty) size.

expect White stones = {} and Black taken = 1 after "b1 a1 a2".
expect White mobility = 359 after "b1 pass a2".
expect Black win after "r19 s19 r18 s18 r17 s17 s16".
