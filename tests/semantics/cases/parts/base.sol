players Solver.
grid Square 2 by 1.
kind Pet: Cat Dog.
state log: 0 to 999.
state Square lit: truth.
state pet: Pet.
fact Pet legs is Cat: 4, Dog: 4.
define Pet noise is 1.
action Solver adopt P in Pet then pet becomes P.
rule Solver adopt then log becomes 1.
goal Solver happy if pet = Dog.
heuristic Solver happy 1 minimize 5.
symbol "*" is each lit.
picture """* .""".
start log becomes 1.
expect no.
