# A chase through a maze: the mouse runs for a hole, and the cat tries to catch it.
#
# The two sides share their moves but not their aims. A sentence about `Player` binds both, and one
# that names a player binds that player alone.

players Mouse Cat.
grid Square.
state Square wall: truth.
state Square hole: truth.
state Player position: Square.

define floor is Square where not each wall.
define holes is Square where each hole.

action Player move D in Straight if its position step(D) in floor
  then its position becomes its position step(D).
action Player wait.

# A rule adds a condition to an action. The cat is too big for the holes.
rule Cat move requires not its position step(D) in holes.

goal Mouse escape if its position in holes.
goal Cat catch if its position = Mouse position.

# `time` counts the moves of both sides.
draw if time >= 80.

# Each side has heuristics of its own. The mouse heads for the nearest hole and shuns the cat.
heuristic Mouse escape 2 minimize holes manhattan(its position) min.
heuristic Mouse escape 1 maximize its position manhattan(Cat position).
heuristic Cat catch 2 minimize its position manhattan(Mouse position).
heuristic Cat catch 1 maximize holes manhattan(Mouse position) min.

symbol "C" is Cat position = each.
symbol "m" is Mouse position = each.
symbol "O" is each hole.
symbol "#" is each wall.
picture """
  O . . . C . . . O
  . # # . # . # # .
  . . . . . . . . .
  . # . # # # . # .
  . # . . . . . # .
  . # # . # . # # .
  . . . . m . . . .
  """.

expect Cat catch after "west west north south north south wait west wait south wait south wait east".
expect Cat mobility = 3 and Mouse mobility = 3.
