# Symbols draw a position and read one; `initially`, the picture and `start`s apply in that order.
players Ann Bo.
grid Square.
state Square level: 0 to 12 initially 12.
state Square wet: truth initially its row = 1.
state Square owner: Player.
state Player home: Square.
state coins: set of Square.
state tally: 0 to 99 initially 1.
action Player dry S in Square where each wet then S wet becomes no.
goal Player win if no.

symbol "@" as "☺" is Ann home = each and each wet.
symbol "a" is Ann home = each.
symbol "$" as "¢" is each in coins.
symbol "_" is not each wet and each level = 0.
symbol N in 9 to 11 is each level = N.
symbol P in Player is each owner = P.
symbol "~" is each wet.

picture """

    @  ¢  10  $
    Bo .  9
    _  .

  """.
start tally becomes tally + coins size.
start tally becomes tally * 10, turn becomes Bo.

expect Square size = 12 and Ann home = A3 and A3 wet and coins = {B3, D3}.
expect C3 level = 10 and C2 level = 9 and A2 owner = Bo and Bo home = nothing.
expect A1 level = 0 and not A1 wet and B1 wet and D1 wet and D2 level = 12.
expect tally = 30 and turn = Bo and time = 0.
#= picture ☺ ¢ 10 ¢ / Bo . 9 . / _ ~ ~ ~
#= after "a3 c1": picture a ¢ 10 ¢ / Bo . 9 . / _ ~ . ~
