# As the crow flies.
heuristic Robot escape 1 minimize its position euclidean(exit).
