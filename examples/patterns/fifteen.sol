# Heuristics for fifteen: two ways to part the tiles into sixes and a three.
#
# No slide moves two tiles, so tables that share no tile add up, and the larger sum is the estimate.
# With `--set gap-place=1` the first three tables are the top row and the two halves below it, and
# the last three are their mirror images.
# They are built once, and take 370 MB.

heuristic Solver order 1 tracks
  tile in {1, 2, 3}, tile in {4, 5, 8, 9, 12, 13}, tile in {6, 7, 10, 11, 14, 15},
  tile in {4, 8, 12}, tile in {1, 2, 3, 5, 6, 7}, tile in {9, 10, 11, 13, 14, 15}
  with gap.
