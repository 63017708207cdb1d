# `follow`, `distance` and `power`.
players Solver.
kind Town: Ash Birch Cedar Dale Elm.
fact Town roads is Ash: Birch, Birch: {Ash, Cedar}, Cedar: Dale.
state here: Town initially Ash.
state lost: Town.
state shut: set of Town.
state n: -3 to 70 initially 3.
action Solver close T in Town then shut grows by T, here becomes here, lost becomes lost.
action Solver count N in {-1, 0, 63, 64, 65} then n becomes N.
goal Solver done if no.

expect here follow(each roads) = Town - Elm and Dale follow(each roads) = Dale.
expect {Cedar, Elm} follow(each roads) = {Cedar, Dale, Elm} and lost follow(each roads) = {}.
expect here follow(each roads - shut) = {Ash, Birch} after "close cedar".
expect here follow(each next) = Town and here follow(each roads - shut) meets {Dale, Elm}.

expect here distance(each roads, Ash) = 0 and here distance(each roads, Dale) = 3.
expect here distance(each roads, {Dale, Cedar}) = 2 and {here, Cedar} distance(each roads, Dale) = 1.
expect here distance(each roads, Elm) = 5 and here distance(each roads, {}) = 5.
expect lost distance(each roads, Ash) = 5 and Dale distance(each roads, here) = 5.

# The goal sees the outer `each`.
expect (Town where here distance(each roads, each) = 2) = Cedar.
# Constants may use them.
kind Stop Ash distance(each roads, Dale) power(2).
expect Stop size = 9.

# A kind's own property hides the built-in.
define Stop follow is its next.
define Stop distance(To: Stop) is To number - its number.
expect Stop1 follow = Stop2 and {Stop1, Stop2} follow within {Stop2, Stop3} and Stop3 distance(Stop1) = -2.

expect n = 3 and 2 power(n) = 8 and n power(n) = 27 and n power(2) = 9 and (-n) power(n) = -27.
expect n = 0 and n power(n) = 1 and 2 power(n) = 1 after "count 0".
expect n = 63 and (-2) power(n) = -9223372036854775807 - 1 and (62 - n) power(n) = -1 after "count 63".
expect n = 65 and (64 - n) power(n * 1000000001) = -1 after "count 65".
action Solver double costs 2 power(n).
#= after "count 63": fails cost double: overflow
#= after "count -1": fails cost double: a negative power
action Solver square costs n power(n).
#= after "count 64": fails cost square: overflow
