players White Black.
grid Square 4 by 4.
kind Man: Pawn King.
state Square owner: Player.
state Square man: Man.
state Player score: 0 to 9.
state pile: 0 to 9.
state gap: Square.
state boxes: set of Square.
fact Man worth is Pawn: 1, King: 5.
define Player pieces is Square where each owner = it.
action Player place S in Square if S owner = nothing then S owner becomes it.
goal Player win if its score = 9.

# case: define of itself
define a is a + 1.
#           ^ error: `a` depends on itself

# case: cycle of defines
define a is b.
define b is c.
define c is a.
#           ^ error: through `b` and `c`

# case: goal of itself
goal Player lose if its opponent lose.
#                                ^ error: depends on itself

# case: kind's size of itself
kind Disk Disk size.
#         ^ error: depends on itself

# case: size that reads state
kind Disk pile.
#         ^ error: must be constant

# case: range that reads state through a define
define most is pile + 1.
state count: 0 to most.
#                 ^ error: must be constant

# case: division by zero in a size
kind Disk 1 div 0.
#         ^ error: division by zero

# case: kind of no objects
kind Disk 0.
#         ^ error: at least 1

# case: line of one
lines Line of 1 in Square.
#             ^ error: at least 2

# case: lines in another kind
lines Line of 2 in Man.
#                  ^ error: not the grid

# case: initially reads state
state count: 0 to 9 initially pile.
#                             ^ error: must be constant

# case: fact reads state
fact Man a is Pawn: pile.
#                   ^ error: must be constant

# case: repetitions in an action
action Player pass if repetitions = 1.
#                     ^ error: cannot be read here
# hint: only goals, draws

# case: repetitions in a heuristic through a goal
goal Player bore if repetitions = 3.
heuristic Player win 1 maximize its bore.
#                               ^ error: depends on `repetitions`

# case: repetitions in an effect
start pile becomes repetitions.
#                  ^ error: cannot be read here

# case: afterwards in a define
define a is afterwards pile = 0.
#           ^ error: cannot stand here

# case: afterwards in a goal's heuristic
heuristic Player win 1 maximize afterwards pile = 0.
#                               ^ error: cannot stand here

# case: afterwards in an effect
rule Player place then pile becomes 1 when afterwards pile = 0.
#                                          ^ error: cannot stand here

# case: afterwards in a cost
action Player pass costs afterwards pile = 0.
#                        ^ error: cannot stand here

# case: nested afterwards
rule Player place requires afterwards afterwards pile = 0.
#                                     ^ error: cannot be nested

# case: action that asks about itself
rule Player place requires its opponent can(place).
#                          ^ error: depends on `place` itself

# case: action that asks for mobility through a define
define Player free is its mobility > 0.
action Player pass if not its free.
#                         ^ error: depends on `pass` itself
# hint: can(NAME)

# case: two actions that ask about each other
action Player pass if its can(wait).
action Player wait if its can(pass).
#                     ^ error: depends on `pass` itself, through `wait`

# case: effect that asks, seen by afterwards
action Player pass if afterwards pile = 0 then pile becomes 1 when its opponent stuck.
#                                                                  ^ error: itself

# case: for that adds to one place
rule Player place then for T in boxes: its score becomes its score + 1.
#                                      ^ error: only the last stands
# hint: grows by

# case: for that adds through a define
define Player more is its score + 1.
rule Player place then for T in boxes: its score becomes its more.
#                                      ^ error: only the last stands

# case: for that adds to a set
start for T in Square: boxes becomes boxes | T.
#                      ^ error: only the last stands
# hint: grows by

# case: unguarded clause before another
define a is 1.
#      ^ warning: hides the later one
define a is 2 when pile = 0.

# case: repeated row
fact Man a is Pawn: 1, Pawn: 2.
#                      ^ warning: repeats the keys

# case: repeated option
option depth 2.
option depth 3.
#< warning: is not used
