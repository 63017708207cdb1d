# As a robot walks where there are no walls: never less than the Euclidean distance.
heuristic Robot escape 1 minimize its position manhattan(exit).
