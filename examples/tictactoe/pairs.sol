# Open pairs, divided by the eight lines: a score between a loss (-1) and a win (+1).
heuristic Player win 1 maximize (its open(2) size - its opponent open(2) size) / 8.
