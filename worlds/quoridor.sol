# Quoridor: race your pawn to the far row, or build a wall that leaves both pawns a way through.
#
# Shows `follow` and `distance`, which find their way over any neighbours that you define.
# A wall runs for two squares, and is named by the square to the south-west of its middle.

players White Black.
define side is 9.                # try `--set side=5`
grid Square side by side.
fact Player far is White: side, Black: 1.
state Player pawn: Square
  initially (Square where each column = (side + 1) div 2 and each row = its opponent far) first.
state Player walls: 0 to side * side div 8 initially side * side div 8.
state flat: set of Square.       # the walls that run from west to east
state upright: set of Square.    # and those from south to north

define Square shut(D: Direction) is {it, its step(West)} meets flat when D = North.
define Square shut(D: Direction) is its step({South, SouthWest}) meets flat when D = South.
define Square shut(D: Direction) is {it, its step(South)} meets upright when D = East.
define Square shut(D: Direction) is its step({West, SouthWest}) meets upright.
define Square exit(D: Direction) is its step(D) when not its shut(D).
define Square exits is union D in Straight: its exit(D).

# Facing the other pawn, jump it; if that is blocked, go round it.
define Player reach is union D in Straight: let Next be its pawn exit(D):
  if Next != its opponent pawn then Next
  else if Next exit(D) != nothing then Next exit(D)
  else Next exits - its pawn.
action Player move To in its reach then its pawn becomes To.

# Walls neither cross nor overlap.
define joints is (Square where each step(NorthEast) != nothing) - flat - upright.
action Player lay S in joints - flat step({East, West}) if its walls > 0
  then flat grows by S, its walls shrinks by 1.
action Player stand S in joints - upright step({North, South}) if its walls > 0
  then upright grows by S, its walls shrinks by 1.

# Inside `follow`, `each` is a square that has been reached, and `each exits` is where to go next.
define Player home is Square where each row = its far.
define passable is every P in Player: P pawn follow(each exits) meets P home.
rule Player lay requires afterwards passable.
rule Player stand requires afterwards passable.

goal Player win if its pawn in its home.

define Player way is its pawn distance(each exits, its home).
heuristic Player win 2 maximize its opponent way - its way.
heuristic Player win 1 maximize its walls - its opponent walls.

# A square shows one symbol, so each has a form for the walls to its west and south.
symbol "|_W" as "|_○" is White pawn = each and each shut(West) and each shut(South).
symbol "_W"  as "__○" is White pawn = each and each shut(South).
symbol "|W"  as "| ○" is White pawn = each and each shut(West).
symbol "W"   as "○"   is White pawn = each.
symbol "|_B" as "|_●" is Black pawn = each and each shut(West) and each shut(South).
symbol "_B"  as "__●" is Black pawn = each and each shut(South).
symbol "|B"  as "| ●" is Black pawn = each and each shut(West).
symbol "B"   as "●"   is Black pawn = each.
symbol "|_"  as "|__" is each shut(West) and each shut(South).
symbol "_"   as "___" is each shut(South).
symbol "|"   as "| ." is each shut(West).

expect White way = side - 1 and White reach size = 3.
expect A1 exits = B1 and B2 exits = {A2, C2, B3} after "lay a1".
