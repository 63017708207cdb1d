# Every run-time error. `zero` is a state, so that none can be seen before play.
players Solver.
grid Square 2 by 2.
state zero: 0 to 9.
state small: -2 to 2.
state Square height: 1 to 3.
state lost: Square.
state big: 0 to 9223372036854775807 initially 9223372036854775807.
action Solver set N in 1 to 4 then zero becomes N, lost becomes A1, big becomes 1.
define huge is 10000000000000000000000000000000000000000000000000000000000000000000000000000000.0.
define half(N: 0 to 4) is N div 2.

action Solver above then small becomes zero + 3.
#= fails play above: 3 is outside the range of `small`, -2 to 2
action Solver below then B2 height becomes zero.
#= fails play below: 0 is outside the range
action Solver midway then small becomes zero + 3 then zero becomes small.
#= fails play midway: outside the range
action Solver argument then small becomes half(zero + 5).
#= fails play argument: 5 is outside the range
action Solver add then zero becomes (big + 1) mod 7.
#= fails play add: overflow
action Solver subtract then zero becomes (-big - 2) mod 7.
#= fails play subtract: overflow
action Solver multiply then zero becomes big * 2 mod 7.
#= fails play multiply: overflow
action Solver negate then zero becomes -(-big - 1) mod 7.
#= fails play negate: overflow
action Solver absolute then zero becomes (-big - 1) abs mod 7.
#= fails play absolute: overflow
action Solver quotient then zero becomes (-big - 1) div (zero - 1) mod 7.
#= fails play quotient: overflow
action Solver total then zero becomes {big, 1, -5} sum mod 7.
#= fails play total: overflow
action Solver infinite costs (zero + huge) * huge * huge * huge.
#= fails cost infinite: overflow
action Solver floored then small becomes 1 div zero.
#= fails play floored: division by zero
action Solver remainder then small becomes 1 mod zero.
#= fails play remainder: division by zero
action Solver divide costs 1 / zero.
#= fails cost divide: division by zero
action Solver root costs (zero - 1) sqrt.
#= fails cost root: negative
action Solver refund costs zero - 0.5.
#= fails cost refund: negative
action Solver outward then zero becomes lost manhattan(A1).
#= fails play outward: nothing
action Solver inward costs A1 euclidean(lost).
#= fails cost inward: nothing
action Solver abdicate then turn becomes Player at(zero).
#= fails play abdicate: nothing
action Solver risky if 6 div (zero - 2) > 0.
#= after "set 2": fails moves: division by zero

goal Solver done if 6 div (zero - 3) = 100.
#= after "set 3": fails outcome: division by zero
heuristic Solver done 1 minimize 6 div (zero - 1).
#= after "set 1": fails score Solver: division by zero
heuristic Solver done 1000000 minimize (zero = 4) * huge * huge * huge * 1000000000000000000000000000000000000000000000000000000000000000000.0.
#= after "set 4": fails score Solver: overflow
heuristic Solver set 1 maximize 6 mod (N - 1).
#= fails utility set 1: division by zero

# A cost is worked out only when it is asked for, and the last remainder is no overflow.
action Solver fine then zero becomes (-big - 1) mod (zero - 1).
expect time = 1 after "refund".
expect zero = 0 after "fine".
