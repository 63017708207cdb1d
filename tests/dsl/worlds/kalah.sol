# Kalah with six pits and four seeds: no board, and extra turns.
players South North.
kind Pit 14.
state Pit seeds: 0 to 48 initially if it number mod 7 = 0 then 0 else 4.
fact Player store is South: Pit7, North: Pit14.
define Player pits is Pit where each number < its store number and each number > its store number - 7.
define Player rank(P: Pit) is (P number - its store number + 6) mod 14.
define Player gain(From: Pit, P: Pit) is
  let Gap be (its rank(P) - its rank(From) - 1) mod 13 + 1: (From seeds - Gap + 13) div 13.
define Player ending(From: Pit) is (Pit where its rank(each) = (its rank(From) + From seeds) mod 13) first.
define Pit across is Pit at(14 - its number).
action Player sow From in its pits where each seeds > 0
  then let End be its ending(From):
    (for P in Pit - its opponent store: P seeds becomes its gain(From, P) + (if P = From then 0 else P seeds))
  then turn becomes it when End = its store,
    (its store seeds becomes its store seeds + 1 + End across seeds, End seeds becomes 0, End across seeds becomes 0)
      when End in its pits and End seeds = 1 and End across seeds > 0.
define over is some P in Player: P pits seeds sum = 0.
define Player total is its store seeds + its pits seeds sum.
goal Player win if over and its total > its opponent total.
draw if over.
heuristic Player win 1 maximize its store seeds - its opponent store seeds.
expect turn = South after "Pit3".
