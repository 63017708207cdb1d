heuristic Robot escape 1 minimize its position manhattan(exit).
