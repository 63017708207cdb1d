# Whist for four, in which every card is dealt, so that none can be changed without another.
players North East South West.
kind Suit: Clubs Diamonds Hearts Spades.
kind Rank 13.
kind Card of Rank by Suit.
state Player hand: set of Card seen by it.
state best: Card.
state taker: Player.
state played: 0 to 3.
state Player tricks: 0 to 13.

define waiting is (Player where each hand size < 13) first.
chance deal C in Card - Player hand if time = 0 and waiting != nothing then waiting hand grows by C.

define Player following is its hand where each suit = best suit.
action Player play C in (if its following = {} then its hand else its following)
  then its hand shrinks by C,
    (best becomes C, taker becomes it)
      when best = nothing or C suit = best suit and C rank number > best rank number
  then played becomes (played + 1) mod 4,
    (taker tricks grows by 1, turn becomes taker, best becomes nothing) when played = 3.
goal Player win by most its tricks.
