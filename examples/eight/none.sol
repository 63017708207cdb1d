# No heuristic: every estimate is 0, and A* tries worlds in order of their distance from the start.
