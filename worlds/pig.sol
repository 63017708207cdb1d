# Pig: roll the die as often as you dare. A 1 loses the pot, and holding banks it.
#
# Shows a chance that follows an action.

players First Second.
define target is 100.    # try `--set target=20`
state Player banked: 0 to target + 5.
state pot: 0 to target + 5.

action Player roll if its banked + pot < target.

# The turn passes after the chance, unless the chance sets it.
chance die N in 1 to 6 after roll
  then pot becomes (if N = 1 then 0 else pot + N), turn becomes it when N > 1.
action Player hold then its banked grows by pot, pot becomes 0.
goal Player win if its banked >= target.

# A search over chance squashes a score to lie between a loss and a win. This weight makes a lead
# of 50 worth half a win; with a large one, any lead would look as good as won.
heuristic Player win 0.02 maximize
  its banked - its opponent banked + (if turn = it then pot else -pot).

# A line of moves names each outcome too.
expect First banked = 9 and turn = Second after "roll, die 4, roll, die 5, hold".
expect pot = 0 and turn = Second after "roll, die 4, roll, die 1".
