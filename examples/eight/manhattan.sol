# Each tile must travel at least the columns and rows between it and its home.
heuristic Solver order 1 minimize sum S in Square - gap: S manhattan(home(S tile)).
