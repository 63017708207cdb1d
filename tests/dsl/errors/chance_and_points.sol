players White Black.
kind Cup 3.
state Cup beans: 0 to 9.
state Cup owner: Player.
state Player score: 0 to 9.
state pile: 0 to 9.
action Player roll.
effect Cup fill(N: 1 to 3) is its beans grows by N.

# case: growing an object
start Cup1 owner grows by 1.
#     ^ error: cannot grow or shrink
# hint: `becomes`

# case: growing by a decimal
start pile grows by 1 / 2.
#                   ^ error: is a decimal

# case: grows without by
start pile grows 1.
#                ^ error: found `1`
# hint: `grows by

# case: two members may add to one place
start for C in Cup: C owner score becomes C owner score + 1.
#                   ^ warning: only the last one counts
# hint: grows by

# case: a named effect that adds to one place, for each of a set
effect Cup empty is pile becomes pile + its beans.
#                   ^ error: only the last stands
start do Cup empty.

# case: effect without do
start Cup1 fill(2).
#                 ^ error: expected `becomes`
# hint: `do NAME`

# case: misspelt effect
start do Cup1 fil(2).
#             ^ error: unknown effect `fil`
# hint: `fill`

# case: effect without its subject
start do fill(2).
#        ^ error: unknown effect `fill` of the world
# hint: of a Cup

# case: effect without its argument
start do Cup1 fill.
#             ^ error: takes 1 argument

# case: action as an effect
start do White roll.
#              ^ error: unknown effect
# hint: is an action

# case: effect declared twice
effect Cup fill is pile becomes 0.
#          ^ error: declared twice

# case: effects in a cycle
effect a is do b.
effect b is do a.
#              ^ error: depends on itself, through `b`

# case: while without its colon
start while pile < 3 then pile grows by 1.
#                    ^ error: expected `:`
# hint: `while COND: EFFECT`

# case: repeat with a count
start repeat 3 times: pile grows by 1.
#            ^ error: found `3`
# hint: `repeat N in 1 to 3

# case: chance with a subject
chance Player die N in 1 to 6.
#      ^ error: found `Player`
# hint: no subject

# case: chance named as an action
chance roll N in 1 to 6.
#      ^ error: both an action and a chance

# case: chance declared twice
chance die after roll.
chance die after roll.
#      ^ error: declared twice

# case: chance after an unknown action
chance die N in 1 to 6 after rol.
#                            ^ error: unknown action `rol`
# hint: `roll`

# case: rule for a chance
chance die N in 1 to 6 after roll.
rule Player die requires pile > 0.
#           ^ error: is a chance

# case: action that sets the turn before its chance
chance die N in 1 to 6 after roll.
rule Player roll then turn becomes it.
#                     ^ error: cannot set `turn`
# hint: in that chance

# case: chance whose outcomes depend on the action that looks ahead to it
chance die if it can(roll) after roll.
#             ^ error: depends on `roll` itself
rule Player roll requires afterwards pile = 0.

# case: seen by no player
state Cup mark: truth seen by it.
#                             ^ error: a set of Player is wanted

# case: seen by before initially
state coin: truth seen by White initially yes.
#                               ^ error: found `initially`
# hint: comes before

# case: seen by on a define
define a is pile seen by White.
#                ^ error: found `seen`
# hint: only a `state`

# case: payoff beside another goal
goal Player profit maximize its score.
goal Player win if pile = 9.
#< error: no other sort of goal
# hint: `end if`

# case: payoff beside a draw
goal Player profit maximize its score.
draw if pile = 9.
#< error: has no `draw`

# case: payoff that reads repetitions
goal Player profit maximize repetitions.
#                           ^ error: cannot be read here

# case: by most for one player alone
goal White win by most its score.
#< error: `Black` has 0 numbers

# case: by with another word
goal Player win by highest its score.
#                  ^ error: expected `least` or `most`

# case: an end that depends on who wins by it
goal Player win by most its score.
end if White win.
#            ^ error: a cycle

# case: pairs of one kind
kind Domino of Cup by Cup.
#                     ^ error: both parts would be called `cup`

# case: a pair's fact declared again
kind Seat of Cup by Player.
define Seat cup is Cup1.
#           ^ error: already a fact

# case: a pair's name taken
kind Seat of Cup by Player.
#    ^ error: `Cup1White` is already the name of a Mug
kind Mug: Cup1White.
#         ^ error: `Cup1White` is already the name of a Seat

# case: start requires a number
start requires pile.
#              ^ error: a truth is wanted
