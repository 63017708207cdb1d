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

# case: missing full stop before a sentence with a subject
define a is pile + 1
#                   ^ error: lacks its full stop
# hint: add `.` after `1` on line 15
define Player b is a.

# case: missing full stop between sentences on one line
define a is 1 define b is a.
#            ^ error: lacks its full stop

# case: missing full stop before a sentence that reads as a chain
define a is pile
clock quiet.
#< error: lacks its full stop
# hint: at the end of line 15

# case: missing last full stop
draw if pile = 3
#               ^ error: lacks its full stop

# case: two missing full stops, and a misspelling between them
define a is 1
#            ^ error: lacks its full stop
define b is pille
#           ^ error: unknown property `pille`
# hint: `pile`
#                ^ error: lacks its full stop
define c is a + 1.

# case: doubled full stop
define a is 1..
#             ^ error: ends no sentence

# case: misspelt keyword
defin a is 1.
#< error: cannot start with `defin`
# hint: `define`

# case: full stop in the middle of a sentence
draw if pile = 1.
  or pile = 2.
# ^ error: cannot start with `or`
# hint: remove the full stop

# case: property after a dot
draw if gap.owner = White.
#           ^ error: cannot start with `owner`
# hint: `S mark`

# case: double equals
draw if pile == 1.
#             ^ error: expected a value
# hint: single `=`

# case: chained comparison
draw if 1 < pile < 3.
#                ^ error: found `<`
# hint: don't chain

# case: chained comparison under not
draw if not 1 < pile = yes.
#                    ^ error: don't chain

# case: chained comparison in a binder
draw if some S in Square: 1 = S row = yes.
#                                   ^ error: don't chain

# case: unclosed bracket
draw if (pile = 1.
#                ^ error: expected `)`
# hint: never closed

# case: bracket that closes nothing
draw if pile = 1).
#               ^ error: found `)`
# hint: closes nothing

# case: if with no else
define a is if pile = 1 then 2.
#                             ^ error: expected `else`
# hint: needs its `else`

# case: equals for becomes
start pile = 1.
#          ^ error: expected `becomes`
# hint: PLACE becomes EXPR

# case: misspelt becomes
start pile becoms 1.
#                 ^ error: expected `becomes`
# hint: `becomes` for `becoms`

# case: misspelt maximize
heuristic Player win 1 maximze pile.
#                      ^ error: `maximize`, `minimize` or `tracks`
# hint: `maximize` for `maximze`

# case: heuristic with no weight
heuristic Player win maximize pile.
#                    ^ error: a number
# hint: heuristic Player win 10

# case: commas between objects
kind Peg: Left, Right.
#             ^ error: found `,`
# hint: not commas

# case: lower-case object
kind Peg: left right.
#         ^ error: a Capitalized name
# hint: `Left`

# case: reserved word as a name
state while: truth.
#     ^ error: found `while`
# hint: reserved

# case: let in the middle of effects
start pile becomes 1, let N be 2: pile becomes N.
#                     ^ error: expected an effect
# hint: after a `then`

# case: doubled word
draw if pile = 1 or or pile = 2.
#                   ^ error: expected a value
# hint: `or` stands twice

# case: missing operator
draw if gap owner nothing.
#                 ^ error: found `nothing`
# hint: missing between `owner` and `nothing`

# case: bracket left open in the middle
start for S in A1 step(North: pile becomes 1.
#                           ^ error: found `:`
# hint: column 23 is never closed

# case: define with no name hides the errors that follow from it
define is 1.
#      ^ error: found `is`
# hint: a name must stand here
draw if lost = 1.

# case: stray character
draw if pile % 2 = 0.
#            ^ error: percent sign
# hint: `mod`

# case: unclosed text
expect pile = 0 after "a1.
#                     ^ error: never closed

# case: unclosed picture
picture """
#       ^ error: never closed
  . . . .

# case: a broken sentence does not make its name unknown
define a is 1 +.
#              ^ error: expected a value
define b is a + c.
#               ^ error: unknown property `c`

# case: plus at the top of a sum
define a is sum S in Square: S row + 1.
#                                  ^ error: unclear
# hint: add brackets

# case: minus at the top of a min
define a is min S in Square: S row - 1.
#                                  ^ error: inside the `min`
# hint: add brackets

# case: comparison at the top of a max
draw if max S in Square: S row > 1.
#                              ^ error: inside the `max`
# hint: (max S in …: A) > B

# case: afterwards followed by and
rule Player place requires afterwards pile = 0 and pile = 1.
#                                              ^ error: inside the `afterwards`
# hint: brackets

# case: afterwards at the end of a conjunction followed by or
rule Player place requires pile = 1 and not afterwards pile = 0 or pile = 2.
#                                                               ^ error: inside the `afterwards`

# case: number too large
define a is 9223372036854775808.
#           ^ error: overflows

# case: decimal too large
define a is 1e999.
#           ^ error: too large
