"""One question about one position: best, solve, count, tree, audit."""
