# case: no players
kind Peg: Left.
#< error: no `players` sentence

# case: grid with no size or picture
players Robot.
grid Square.
#< error: no size

# case: symbol with no grid
players Robot.
symbol "x" is yes.
#< error: needs a grid

# case: empty symbol
players Robot.
grid Square 1 by 1.
symbol "" is yes.
#      ^ error: cannot be empty

# case: unknown symbol
players Robot.
grid Square 3 by 1.
picture """. ? .""".
#            ^ error: unknown symbol `?`

# case: size unlike the grid's
players Robot.
grid Square 3 by 2.
picture """. . .""".
#          ^ error: is 3 by 1, but the grid is 3 by 2

# case: two squares for one place
players Robot.
grid Square.
state Robot position: Square.
symbol "R" is Robot position = each.
symbol "@" is each = Robot position.
picture """R.@""".
#            ^ error: two squares, A1 and C1

# case: symbol that cannot be read
players Robot.
grid Square.
state Square wall: truth.
symbol "#" is each wall and each row = 1.
#                           ^ error: cannot be read
# hint: `each p = CONSTANT`
picture """#""".

# case: puzzle that only maximizes
players Robot.
state pile: 0 to 3.
goal Robot finish if pile = 3.
heuristic Robot finish 1 maximize pile.
#< warning: only `maximize`

# case: a billion objects
players Robot.
kind Disk 1000000000.
#         ^ error: limit of 4,194,304

# case: too large a grid
players Robot.
grid Square 100000 by 100000.
#< error: limit of 4,194,304

# case: too many lines
players Robot.
grid Square 1000 by 1000.
lines Line of 5 in Square.
#< error: limit of 1,000,000 squares

# case: too large a state
players Robot.
grid Square 1000 by 1000.
state Square sees: set of Square.
#< error: larger than the limit

# case: too wide a range
players Robot.
state pile: -9223372036854775807 to 9223372036854775807.
#           ^ error: wider than the limit

# case: too many symbols
players Robot.
grid Square 1 by 1.
symbol N in 1 to 1000000000000 is yes.
#           ^ error: limit of 10,000
