# Leduc poker: a card each, a round of betting, a shared card, and a second round.
#
# A pair beats a high card. Shows a chance in the middle of play.

players First Second.
kind Card 6.    # two each of three ranks
state Player card: Card seen by it.
state shared: Card.
state Player stake: 1 to 13.
state round: 1 to 3.
state raises: 0 to 2.
state opened: truth.    # someone has acted in this round
state folded: Player.

define Card rank is (its number + 1) div 2.
define deck is Card - Player card - shared.
define waiting is (Player where each card = nothing) first.
chance deal C in deck if waiting != nothing then waiting card becomes C.

# `shared` has no `seen by`, so both players see what this chance does.
chance flop C in deck if round = 2 and shared = nothing then shared becomes C.

action Player fold if its stake < its opponent stake then folded becomes it.

# A call ends the round, unless it is the round's first action.
action Player call
  then its stake becomes its opponent stake, opened becomes not opened,
    (round grows by 1, raises becomes 0, turn becomes First) when opened.

# A raise is 2 chips in the first round and 4 in the second, and a round has at most two.
action Player raise if raises < 2
  then its stake becomes its opponent stake + 2 * round, raises grows by 1, opened becomes yes.
end if folded != nothing or round = 3.

define Player strength is
  if folded = it then 0 else its card rank + 10 * (its card rank = shared rank).
goal Player profit maximize
  if its strength > its opponent strength then its opponent stake
  else if its strength < its opponent strength then -its stake else 0.

# What is drawn: the first player's card, the shared one, and the second player's.
kind Place: Near Middle Far.
layout Place is its number by 1.
define Place card is if it = Near then First card else if it = Far then Second card else shared.
symbol "Jack" is each card rank = 1.
symbol "Queen" is each card rank = 2.
symbol "King" is each card rank = 3.

expect First profit = 7 after "deal Card1, deal Card6, raise, call, flop Card2, raise, call".
expect Second profit = 3 after "deal Card5, deal Card1, raise, raise, fold".
