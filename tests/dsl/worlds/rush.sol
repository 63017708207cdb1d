# Sliding cars: one symbol for each object of a kind.
players Driver.
grid Square 6 by 6.
kind Car: R A B C D.
state Square car: Car.
fact Car ways is R: {East, West}, A: {North, South}, B: {East, West}, C: {North, South}, D: {East, West}.
define Car body is Square where each car = it.
action Driver move V in Car, Way in V ways if every S in V body: S step(Way) != nothing and S step(Way) car in {V} | nothing or S step(Way) != nothing and S step(Way) car = nothing
  then V body car becomes nothing, V body step(Way) car becomes V.
goal Driver out if F4 car = R.
symbol V in Car is each car = V.
picture """
  . . . . . .
  . . A . . C
  R R A . . C
  . . A B B .
  . . . . D D
  . . . . . .
""".
