# Which moves an action offers, in which order, and at what cost.
players Ann Bo.
kind Tool: Axe Bow Cup.
state stage: 0 to 9.
state heap: 0 to 9 initially 3.
goal Player win if no.

action Player enter N in 1 to 6 if stage = 0 then stage becomes N, turn becomes it.
#= moves enter 1, enter 2, enter 3, enter 4, enter 5, enter 6

# By action as written, then by parameters; a number is taken once however often it is listed.
action Player zig T in {Cup, Axe}, U in Tool - T if stage = 1.
action Player add N in {5, -1, 5, heap} if stage = 1 costs N abs / 2.
#= after "1": moves zig Axe Bow, zig Axe Cup, zig Cup Axe, zig Cup Bow, add -1, add 3, add 5
#= after "1": cost add 5: 2.5
#= after "1": cost zig Axe Bow: 1

action Player give T in Tool, N in 1 to 2 when T = Bow, U in {Axe} when T != Axe
  if stage = 2 then heap becomes N + U number.
#= after "2": moves give Axe, give Bow 1 Axe, give Bow 2 Axe, give Cup Axe
expect heap = 0 after "2, give Axe".
expect heap = 3 after "2, give Bow 2 Axe".
expect heap = 1 after "2, give Cup Axe".

# Each player may have an action of one name, and rules of their own.
action Ann act N in 1 to 3 if stage = 3.
action Bo act T in Tool if stage = 3.
rule Ann act requires N != 2.
rule Bo act requires T != Axe.
#= after "3": moves act 1, act 3
#= after "3, act 1": moves act Bow, act Cup
expect Ann mobility = 2 and Bo mobility = 2 and Bo can(act) and not Bo can(zig) after "3".

# `afterwards` sees the effects, the rules' effects, the clock and the passed turn. It is tried
# last, so the plain rule keeps `heap` in its range.
action Player take N in 1 to 5 if stage = 4 then heap becomes heap - N.
rule Player take requires afterwards (heap != 1 and turn != it and time >= 2 and stage = 9).
rule Player take requires N <= heap.
rule Player take then stage becomes 9.
#= after "4": moves take 1, take 3
expect Ann mobility = 2 and not Ann stuck after "4".
expect Bo stuck and not Ann stuck and Ann mobility = 0 after "4, take 3".

# `can` makes one action give way to another.
action Player jump if stage in 5 to 6 and heap = 3 and it = Bo.
action Player walk if stage in 5 to 6 and not it can(jump).
#= after "5": moves walk
#= after "5 walk": moves jump

# `mobility` is counted as if it were that player's turn.
action Player boast N in 1 to turn number if stage = 6.
expect Ann mobility = 2 and Bo mobility = 3 and Bo next mobility = 0 after "6".

urgent Player take if afterwards heap = 0.
urgent Player zig if T = Cup.
urgent Ann zig if U = Cup.
#= after "4": urgent take 3
#= after "1": urgent zig Axe Cup, zig Cup Axe, zig Cup Bow
#= after "1, add 3": urgent zig Cup Axe, zig Cup Bow
