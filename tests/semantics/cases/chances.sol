# Outcomes and their odds, and when the turn passes and endings are tested.
players A B.
state pot: 0 to 9.
state dealt: truth.
state owed: 0 to 2.
clock quiet.

chance deal N in {1, 1, 2, 3} if not dealt weighted by 3 - N
  then pot becomes N, dealt becomes yes.
#= chances deal 1: 0.8, deal 2: 0.2

# This holds at the start, but not once the deal is over.
goal B win if pot = 0.
#= outcome open
expect turn = A and time = 0 and quiet = 0 after "deal 1".
expect A mobility = 4.

action Player roll then pot becomes 0.
chance lucky if quiet = 2 after roll then pot becomes 9, turn becomes it.
chance die N in 1 to 2 if time < 4 after roll then pot becomes N.
#= after "deal 1, roll": outcome open
#= after "deal 1, roll": chances die 1: 0.5, die 2: 0.5
expect turn = A and time = 1 after "deal 1, roll".
expect turn = B and time = 1 and pot = 2 after "deal 1, roll, die 2".
#= after "deal 1, roll, die 2, roll": moves lucky
expect turn = B and pot = 9 after "deal 1, roll, die 2, roll, lucky".

# With no outcome, the turn passes at once and endings are tested.
action Player wait if afterwards turn != it.
expect turn = A after "deal 1, wait, wait, wait, roll".
#= after "deal 1, wait, wait, wait, roll": outcome B
#= after "deal 1, wait, wait, wait, roll": payoffs -1 1

action Player borrow then owed becomes 2.
chance pay if owed > 0 then owed shrinks by 1.
chance later if owed > 0.
#= after "deal 1, borrow, pay": moves pay
expect turn = B and time = 1 after "deal 1, borrow, pay, pay".

# After the first action, an ending comes before a chance that is due.
action Player crash then pot becomes 0, owed becomes 1.
#= after "deal 1, crash": outcome B

chance broken N in 1 to 2 if time = 2 and pot = 2 and owed = 0 and turn = A weighted by N - 2.
#= after "deal 2, wait, wait": fails moves : negative
