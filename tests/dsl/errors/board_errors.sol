players Robot.
goal Robot done if no.

# case: unknown shape
grid hexagonal Cell 3.
#    ^ error: unknown shape of grid `hexagonal`
# hint: did you mean `hexagon`?

# case: two sides for a hexagon
grid hexagon Cell 3 by 3.
#< error: a hexagon's size is one number
# hint: `grid hexagon Cell 5.`

# case: one side for a rhombus
grid rhombus Cell 3.
#< error: a rhombus's size is its columns and rows

# case: a hexagon past the limit
grid hexagon Cell 1000000000.
#< error: more than the limit

# case: what only squares have
grid rhombus Cell 3 by 3.
expect A1 step(North) = A2.
#              ^ error: no neighbour due `North`
# hint: `NorthEast` or `NorthWest`
expect A1 step(Straight) = A2.
#              ^ error: no `Straight`
expect A1 leap(1, 2) = A2.
#         ^ error: no `leap`
expect A1 chebyshev(A2) = 1.
#         ^ error: no `chebyshev`
# hint: `manhattan`

# case: a corner that the shape lacks
grid hexagon Cell 3.
expect A1 = C1.
#      ^ error: unknown name `A1`
# hint: bottom row is C1 to E1, and its top row A5 to C5

# case: a short row of hexagons
grid triangle Cell 3.
picture """
  .
. .
. .""".
#< error: this row has 2 cells, but that row of the triangle has 3

# case: too few rows of hexagons
grid hexagon Cell 2.
picture """. .""".
#          ^ error: the picture has 1 row, but the hexagon has 3
# hint: the rows have 2, 3, 2 cells

# case: a space among hexagons
grid triangle Cell 3.
symbol " " is yes.
#< error: a space cannot be a symbol here

# case: laying out the grid
grid Square 2 by 2.
layout Square is its column by its row.
#      ^ error: `Square` is the grid

# case: laid out twice
kind Pit 2.
layout Pit is its number by 1.
layout Pit is its number by 2.
#< error: laid out twice

# case: two objects in one place
kind Pit 3.
layout Pit is its number div 2 by 1.
#< error: Pit2 and Pit3 are both laid out at 1 by 1

# case: a layout that reads the state
kind Pit 2.
layout Pit is its number by time.
#                           ^ error: a layout must be constant

# case: a layout in the wrong unit
kind Pit 2.
layout Pit is 600 * its number by 1.
#             ^ error: puts Pit2 at 1200

# case: links with no layout
kind Pit 2.
links Pit is its next.
#     ^ error: no layout
# hint: `layout Pit is X by Y.`

# case: links to another kind
kind Pit 2.
layout Pit is its number by 1.
links Pit is Robot.
#            ^ error: a set of Pit is wanted

# case: too many links
kind Pit 200.
layout Pit is its number by 1.
links Pit is Pit.
#< error: more links than the limit

# case: a symbol that shows a set
grid Square 2 by 2.
symbol N in 1 to 2 as Square is each row = N.
#                     ^ error: a number or an object is wanted

# case: a distance with no neighbours
grid Square 2 by 2.
expect A1 distance(B2) = 2.
#         ^ error: takes 2 arguments, not 1
# hint: `manhattan(To)`

# case: neighbours that never vary
grid Square 2 by 2.
action Robot wait.
define Square region is its follow(its step(Straight)).
#                                  ^ warning: does not use `each`

# case: powers
kind Pit 2 power(-1).
#        ^ error: a negative power
kind Peg 2 power(1000000000000).
#        ^ error: overflows
expect 2 power(0.5) > 1.
#              ^ error: `power` takes whole numbers
