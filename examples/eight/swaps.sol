# Two neighbours that stand on each other's homes. Both are counted, so each such pair adds 2.
define Square swapped is
  home(its tile) in its step(Straight) - gap and home(its tile) tile = its target.
heuristic Solver order 1 minimize (Square - gap where each swapped) size.
