# An including file's clauses, rows and picture win; its `start`s and `kind`s come last.
include "parts/extra.sol".
include "parts/base.sol".
kind Pet: Fox.
fact Pet legs is Dog: 3, Fox: 4.
define Pet noise is 3 when it = Fox.
rule Solver adopt requires P != Cat.
action Solver wait.
goal Solver happy if pet = Fox.
heuristic Solver happy 1 minimize 2.
symbol "+" is each lit.
picture """. *""".
start log becomes log * 10 + 3.

expect log = 123 and Pet at(3) = Eel and Pet last = Fox.
expect Cat legs = 4 and Dog legs = 3 and Eel legs = 0.
expect Cat noise = 1 and Eel noise = 2 and Fox noise = 3.
#= moves wait, adopt Dog, adopt Eel, adopt Fox
#= after "Dog": outcome Solver
#= after "Fox": outcome Solver
#= score Solver: -7
#= picture . +
