# Isolation: two knights use up the board, and the first who cannot move loses.
#
# Each player lands anywhere, then moves as a knight. No square is visited twice.

players First Second.
grid Square 7 by 7.
state Square used: truth.
state Player position: Square.    # a property of each player; `nothing` before landing

define blank is Square where not each used.

# Two clauses: the first whose `when` holds gives the value, and one with no `when` always does.
define Player reach is blank when its position = nothing.
define Player reach is its position leap(1, 2) & blank.

action Player move To in its reach
  then its position becomes To, To used becomes yes.

# `stuck` is built in: it is that player's turn, and the rules allow no move.
goal Player win if its opponent stuck.

# `mobility` is built in too: how many moves a player would have. The first sentence chases the
# opponent; the second adds a little for keeping room of one's own.
heuristic Player win 1 maximize its mobility - 2 * its opponent mobility.
heuristic Player win 1 maximize (blank size / 2 + 2 * its mobility) / 13.

# A square is drawn as the first symbol that fits it, so the players come before `#`.
symbol "1" is First position = each and each used.
symbol "2" is Second position = each and each used.
symbol "#" is each used.

expect First mobility = 2 and Second mobility = 8 after "a1 d4".
expect Second win after "b3 c2 a1 e3".
