# Kuhn poker: three cards, one dealt to each player, and one chip to bet.
#
# The smallest game in which it pays to bluff. Shows a secret, a deal and payoffs.

players First Second.
kind Card: Jack Queen King.
state Player card: Card seen by it.
state Player stake: 1 to 2.    # each has put in one chip already
state folded: Player.

# Nobody is told a chance's outcome here: each player sees only their own `card` change.
define waiting is (Player where each card = nothing) first.
chance deal C in Card - Player card if waiting != nothing then waiting card becomes C.

# To pass when facing a bet is to fold, and to bet then is to call.
action Player pass then folded becomes it when its stake < its opponent stake.
action Player bet then its stake becomes 2.
end if folded != nothing or time >= 2 and First stake = Second stake.

define Player takes is
  if folded = nothing then its card number > its opponent card number else folded != it.
goal Player profit maximize if its takes then its opponent stake else -its stake.

# What is drawn: the two cards, side by side.
kind Seat 2.
layout Seat is its number by 1.
symbol C in Card is Player at(each number) card = C.

expect First profit = 2 after "deal King, deal Jack, pass, bet, bet".
expect First profit = 1 after "deal Jack, deal King, bet, pass".
