# With " " as a symbol a row is read a character a square, and "." may be a symbol like any other.
players Solver.
grid Square.
state Square wall: truth.
state Square dot: truth.
action Solver wait.
goal Solver done if no.

symbol "#" is each wall.
symbol "." is each dot.
symbol " " as "_" is yes.
picture """
     ##
    # .#
    #
  """.

expect (Square where each wall) = {B3, C3, A2, D2, A1} and (Square where each dot) = C2.
#= picture _ # # _ / # _ . # / # _ _ _
