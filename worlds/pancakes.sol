# Pancake sorting: flip the top of a stack until the pancakes are in order of size.
#
# Shows an effect on many places at once, and a heuristic that is very nearly exact.
# The stack lies on its side, with its top at the left. `flip 3` turns over the top three.

players Cook.
grid Place.                       # the picture gives its size: try `--picture` with another stack
define height is Place size.
state Place cake: 1 to height.

# A `for` reads the stack as it was, so the two ends change places.
action Cook flip N in 2 to height
  then for P in Place where each column <= N: P cake becomes Place at(N + 1 - P column) cake.
goal Cook serve if every P in Place: P cake = P column.

# There is a gap under a pancake that does not lie on the next in size; the plate counts as the
# largest. A flip parts the stack in just one place, so it closes at most one gap.
define Place under is if its next = nothing then height + 1 else its next cake.
heuristic Cook serve 1 minimize sum P in Place: ((P cake - P under) abs > 1).

start requires every N in 1 to height: some P in Place: P cake = N.

symbol N in 1 to height is each cake = N.
picture """
  5 10 3 8 12 1 6 11 4 9 2 7
  """.

expect Cook mobility = height - 1.
