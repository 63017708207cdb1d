# Heuristics for eight: the first four tiles and the last four, each solved alone with the gap.

heuristic Solver order 1 tracks tile in 1 to 4, tile in 5 to 8 with gap.
