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

# case: misspelt property
define a is White peices.
#                 ^ error: unknown property `peices`
# hint: `pieces`

# case: misspelt object
draw if gap man = Kinng.
#                 ^ error: unknown name `Kinng`
# hint: `King`

# case: square off the board
draw if gap = E5.
#             ^ error: unknown name `E5`
# hint: A1 to D4

# case: square in lower case
draw if gap = b2.
#             ^ error: unknown property `b2`
# hint: `B2`

# case: past the last numbered object
kind Disk 3.
define a is Disk4.
#           ^ error: unknown name `Disk4`
# hint: Disk3

# case: minus with no spaces
define a is pile-1.
#           ^ error: unknown property `pile-1`
# hint: `pile - 1`

# case: minus between two properties
define Player a is its score-pile.
#                      ^ error: unknown property
# hint: `score - pile`

# case: minus before its
define Player a is its score-its opponent score.
#                      ^ error: unknown property
# hint: `score - its`

# case: property of another kind
define a is gap score.
#               ^ error: unknown property `score`
# hint: `Player`

# case: property with no subject
define Player a is score.
#                  ^ error: unknown property `score`
# hint: `its score`

# case: true for yes
define a is true.
#           ^ error: unknown property `true`
# hint: `yes`

# case: it with no subject
draw if its score = 1.
#       ^ error: there is none

# case: each outside where
define a is some S in Square: each row = 1.
#                             ^ error: `each` means nothing

# case: several errors in one run
define a is nope.
#           ^ error: unknown property `nope`
define b is a + 1.
draw if Nobody score = 1 or zip = 2.
#       ^ error: unknown name `Nobody`
#                           ^ error: unknown property `zip`

# case: players twice
players Red Blue.
#< error: declared twice
# hint: case.sol:1

# case: grid twice
grid Cell 2 by 2.
#< error: declared twice

# case: kind twice in one file
kind Man: Rook.
#    ^ error: declared twice

# case: object in two kinds
kind Card: Ace King.
#              ^ error: `King` is declared twice

# case: object named as a kind
kind Card: Man.
#          ^ error: `Man` is declared twice

# case: object named as a square
kind Card: B2.
#          ^ error: already the name of a Square

# case: numbered objects named as squares
kind A 2.
#    ^ error: `A1` is already the name of a Square

# case: object named as a numbered one
kind Disk 3.
kind Card: Disk2.
#          ^ error: already the name of a Disk

# case: parameter hides an object
define a(King: Man) is 1.
#        ^ error: already the name of a Man

# case: bound name hides a kind
draw if some Man in Square: yes.
#            ^ error: already the name of a kind

# case: bound name hides another
draw if some S in Square: some S in Square: yes.
#                              ^ error: already bound

# case: rule's bound name hides the action's parameter
rule Player place requires some S in Square: yes.
#                               ^ error: already bound

# case: state twice
state pile: truth.
#     ^ error: declared twice

# case: state and clock
clock pile.
#     ^ error: declared twice

# case: state and define
define pile is 1.
#      ^ error: both a `state` and a `define`

# case: fact and define
define Man worth is 1.
#          ^ error: both a `fact` and a `define`

# case: goal and define
define Player win is yes.
#             ^ error: both a `goal` and a `define`

# case: turn declared
state turn: Player.
#     ^ error: cannot be declared

# case: time declared
define time is 1.
#      ^ error: cannot be declared

# case: action twice
action Player place.
#             ^ error: declared twice
# hint: `rule`

# case: one player's action twice
action White place.
#            ^ error: declared twice

# case: action named as a goal
action Player win.
#             ^ error: both an action and a goal

# case: rule for no action
rule Player plaec requires yes.
#           ^ error: unknown action `plaec`
# hint: `place`

# case: rule for another player's action
action White pass.
rule Black pass requires yes.
#          ^ error: `Black` has no action `pass`
# hint: `White`

# case: urgent for no action
urgent Player jump if yes.
#             ^ error: unknown action `jump`

# case: can for no action
draw if White can(jump).
#                 ^ error: unknown action `jump`

# case: can of an expression
draw if White can(1).
#                 ^ error: an action's name

# case: heuristic for no goal
heuristic Player wni 1 maximize 1.
#                ^ error: unknown goal or action `wni`
# hint: `win`

# case: action of a kind
action Square flip.
#      ^ error: not `Player` or a player's name

# case: one player's state in a game
state White cash: 0 to 9.
#     ^ error: is one Player
# hint: write `Player`

# case: unknown kind
state Sqare wall: truth.
#     ^ error: unknown kind `Sqare`
# hint: `Square`

# case: unknown option
option max-time-head 3.
#      ^ error: unknown option
# hint: `max-time-ahead`

# case: unknown strategy
option strategy astra.
#               ^ error: unknown strategy
# hint: `astar`

# case: option of no moves
option depth 0.
#            ^ error: above 0

# case: missing include
include "ches.sol".
#       ^ error: cannot find
# hint: `chess.sol`
