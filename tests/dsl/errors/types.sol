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

# case: set where one object is wanted
start gap becomes White pieces.
#                 ^ error: a set of Square, but one Square
# hint: `first`

# case: set as an argument
define a is A1 manhattan(boxes).
#                        ^ error: but one Square
# hint: `first`

# case: set before in
draw if boxes in White pieces.
#       ^ error: but one object
# hint: `within`

# case: objects of a set beside equals
draw if boxes owner = White.
#       ^ error: for each member
# hint: `every`, `some`, `within` or `meets`

# case: objects of a set beside not equal
draw if nothing != boxes man.
#                  ^ error: for each member
# hint: `within` or `meets`

# case: objects of a set before in
draw if boxes man in {Pawn}.
#       ^ error: for each member
# hint: `within` or `meets`

# case: numbers of a set in arithmetic
define a is boxes man worth + 1.
#           ^ error: but a number
# hint: `sum`

# case: numbers of a set take only totals
define a is boxes row abs.
#                     ^ error: has no `abs`
# hint: `sum`, `min` and `max`

# case: sum of objects
define a is boxes sum.
#                 ^ error: takes numbers

# case: different kinds
draw if gap = White.
#             ^ error: differ in type
# hint: different kinds

# case: branches of different types
define a is if pile = 0 then 1 else A1.
#                                   ^ error: the branches of `if` differ

# case: clauses of different types
define a is 1 when pile = 0.
define a is A1.
#           ^ error: the clauses of `a` differ

# case: clauses with different parameters
define a(N: number) is 1 when N = 0.
define a(S: Square) is 2.
#      ^ error: differ in their parameters

# case: rows of different types
fact Man a is Pawn: 1, King: A1.
#                            ^ error: the rows of `a` differ

# case: mixed set
define a is {A1, White}.
#                ^ error: members differ

# case: number as a condition
draw if pile.
#       ^ error: but a truth
# hint: != 0

# case: set as a condition
draw if boxes.
#       ^ error: but a truth
# hint: != {}

# case: decimal in a state
start pile becomes pile / 2.
#                  ^ error: a decimal, but a whole number
# hint: `div`

# case: truth in a number's state
start pile becomes yes.
#                  ^ error: a truth, but a whole number

# case: mod of a decimal
define a is 1.5 mod 2.
#           ^ error: a whole number

# case: plus of sets
define a is boxes + gap.
#           ^ error: but a number
# hint: `|`

# case: union of numbers
define a is pile + 1 | 2.
#                    ^ error: takes sets

# case: ordering of objects
draw if gap < 3.
#       ^ error: but a number
# hint: `number`

# case: too few arguments
define a is A1 slide(North).
#              ^ error: takes 2 arguments, not 1
# hint: slide(D, Blockers)

# case: arguments to a state
define a is pile(1).
#           ^ error: takes no arguments

# case: decimal parameter
action Player bid N in {0.5, 1}.
#                      ^ error: whole numbers

# case: set as a measure
heuristic Player win 1 maximize its pieces.
#                               ^ error: but a number
# hint: `size`

# case: stored number with no range
state count: number.
#            ^ error: needs its range

# case: unknown type
state flag: bool.
#           ^ error: not a type

# case: empty range
state count: 3 to 1.
#            ^ error: is empty

# case: row with too many keys
fact Man a is Pawn King: 1.
#             ^ error: 2 keys, but needs 1

# case: key of another kind
fact Man a is White: 1.
#             ^ error: but one Man

# case: key outside its range
fact a(N: 1 to 3) is 4: 1.
#                    ^ error: outside the range

# case: writing a define
start White pieces becomes {}.
#     ^ error: not a state
# hint: worked out

# case: initially outside the range
state count: 1 to 3 initially 4.
#                             ^ error: outside the range
