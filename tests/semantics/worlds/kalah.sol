# Kalah with four seeds a house. Ending in your own store gives another turn.
players South North.
kind Pit 14.
state Pit seeds: 0 to 48 initially if its number mod 7 = 0 then 0 else 4.

fact Player store is South: Pit7, North: Pit14.
define Player houses is Pit where (each number - 1) div 7 + 1 = its number and each != its store.
define Pit facing is Pit at(14 - its number).

# A player's own pits count from 0 to 6 and the opponent's houses from 7 to 12.
define Player place(P: Pit) is (P number - 1 - 7 * (its number - 1)) mod 14.
define Player pit(N: number) is Pit at((N mod 13 + 7 * (its number - 1)) mod 14 + 1).

action Player sow H in its houses if H seeds > 0
  then let Hand be H seeds: H seeds becomes 0
  then for P in Pit - its opponent store:
    P seeds becomes P seeds + (Hand + 12 - (its place(P) - its place(H) - 1) mod 13) div 13
  then let Last be its pit(its place(H) + Hand):
    turn becomes it when Last = its store,
    (its store seeds becomes its store seeds + 1 + Last facing seeds,
      {Last, Last facing} seeds becomes 0)
      when Last in its houses and Last seeds = 1 and Last facing seeds > 0.

define Player harvest is (its houses | its store) seeds sum.
define over is some P in Player: P houses seeds sum = 0.
goal Player win if over and its harvest > 24.
draw if over.
heuristic Player win 1 maximize its store seeds - its opponent store seeds.

expect turn = South and Pit7 seeds = 1 after "pit3".
expect turn = North and Pit10 seeds = 5 and Pit seeds sum = 48 after "pit6".
expect Pit7 seeds = 8 and Pit9 seeds = 0 and Pit5 seeds = 0 after "pit5 pit8 pit1".
#= counts 6, 35, 185
