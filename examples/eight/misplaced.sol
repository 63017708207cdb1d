# Each tile that is out of place must move at least once.
heuristic Solver order 1 minimize (Square - gap where each tile != each target) size.
