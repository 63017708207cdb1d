# Kalah: sow a pit's seeds round the board, and gather the most in your store.
#
# End in your store and you go again. End in an empty pit of your own and you take the seeds across
# from it. Shows `repeat`, a win by points, and a board that is no grid.

players South North.
kind Pit 14.
fact Player store is South: Pit7, North: Pit14.
state Pit seeds: 0 to 48 initially if it in Player store then 0 else 4.
state hand: Pit.    # where the last seed fell, while sowing

define Player houses is Pit where its store number - each number in 1 to 6.
define Pit across is Pit at(14 - its number).
define Pit onward is Pit at(its number mod 14 + 1).

# A player sows past the other's store.
define Player onward(P: Pit) is if P onward = its opponent store then P onward onward else P onward.

# Each pass of a `repeat` reads the world that the last one left.
action Player sow From in its houses where each seeds > 0
  then let Count be From seeds: From seeds becomes 0, hand becomes From
  then repeat N in 1 to Count: (hand becomes its onward(hand) then hand seeds grows by 1)
  then (its store seeds grows by 1 + hand across seeds, {hand, hand across} seeds becomes 0)
      when hand in its houses and hand seeds = 1 and hand across seeds > 0,
    turn becomes it when hand = its store, hand becomes nothing.

# When one side is empty, the other player keeps what lies on theirs.
end if some P in Player: P houses seeds sum = 0.
goal Player win by most (its houses | its store) seeds sum.

heuristic Player win 1 maximize its store seeds - its opponent store seeds.

layout Pit is (if its number <= 7 then its number else 14 - its number)
  by (if it in Player store then 1.5 else if its number < 7 then 1 else 2).
symbol N in 0 to 48 is each seeds = N.

expect turn = South and South store seeds = 1 after "pit3".
expect turn = North and Pit8 seeds = 5 after "pit4".
