# 2048: slide the tiles, and two alike merge into one.
#
# Shows loops, a named effect, a weighted chance and a payoff.

players Slider.
grid Square 4 by 4.
state Square rank: 0 to 17.       # a tile of rank R shows 2 to the power R; 0 is no tile
state points: 0 to 4000000.
state due: 0 to 2 initially 2.    # new tiles still to appear

define empty is Square where each rank = 0.
define loose(D: Direction) is Square - empty where each step(D) in empty.
define pairs(D: Direction) is Square - empty where each step(D opposite) rank = each rank.

# Each pass of a `while` reads the world that the last one left.
effect pack(D: Direction) is
  while loose(D) != {}: for S in loose(D): (S step(D) rank becomes S rank, S rank becomes 0).

# Pairs merge from the wall outward, so of three alike the two nearest the wall do.
action Slider slide D in Straight if loose(D) | pairs(D) != {}
  then do pack(D)
  then repeat N in 1 to 3: repeat S in pairs(D) where each slide(D, {}) size = N - 1:
    (S rank grows by 1, S step(D opposite) rank becomes 0, points grows by 2 power(S rank + 1))
  then do pack(D), due becomes 1.

# A chance with no `after` happens whenever it has an outcome. Nine new tiles in ten are 2s.
chance spawn S in empty, R in {1, 2} if due > 0 weighted by (if R = 1 then 9 else 1)
  then S rank becomes R, due shrinks by 1.

# Play ends when no slide is left.
goal Slider play maximize points.

# A finished game has no heuristics, so this is what staying alive is worth.
heuristic Slider play 200000 maximize 1.
heuristic Slider play 50 maximize empty size.
heuristic Slider play 100 maximize pairs(East) size + pairs(North) size.

# Large tiles are in the way until they merge.
define Square bulk is its rank power(4).
heuristic Slider play 0.7 minimize Square bulk sum.

# A row or column that only rises, or only falls, has no wobble.
define Square gap(To: Square) is (its bulk - To bulk) abs.
define Square wobble(D: Direction) is
  let B be its step(D): let C be B step(D): let E be C step(D):
    its gap(B) + B gap(C) + C gap(E) - its gap(E).
heuristic Slider play 2.4 minimize
  {A1, A2, A3, A4} wobble(East) sum + {A1, B1, C1, D1} wobble(North) sum.

symbol R in 1 to 17 as 2 power(R) is each rank = R.

expect A1 rank = 2 and points = 4 after "spawn B1 1, spawn D1 1, slide West".
expect Slider mobility = 2 after "spawn A1 1, spawn B1 2".
