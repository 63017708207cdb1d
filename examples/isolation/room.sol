# Keep room of your own, and ignore the opponent.
heuristic Player win 1 maximize blank size / 2 + 2 * its mobility.
