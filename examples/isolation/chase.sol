# Take away the opponent's moves, at twice the worth of your own.
heuristic Player win 1 maximize its mobility - 2 * its opponent mobility.
