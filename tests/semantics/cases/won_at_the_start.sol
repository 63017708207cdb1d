# Endings are tested in the starting world too, and a finished world offers no moves.
players North South.
action Player wait.
goal South win if time = 0.

#= outcome South
#= counts 0
expect North opponent = South.
