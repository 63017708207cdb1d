# The chase, with a thirteenth of the room.
heuristic Player win 1 maximize its mobility - 2 * its opponent mobility.
heuristic Player win 1 maximize (blank size / 2 + 2 * its mobility) / 13.
