# Two-handed whist with no trumps: follow suit if you can, and win the most tricks.
#
# Shows a kind of pairs, and a hand of cards as a secret set.

players North South.
kind Suit: Clubs Diamonds Hearts Spades.
kind Rank: Two Three Four Five Six Seven Eight Nine Ten Jack Queen King Ace.
kind Card of Rank by Suit.    # TwoClubs to AceSpades, each with a `rank` and a `suit`
define cards is 13.           # try `--set cards=5`
state Player hand: set of Card seen by it.
state led: Card.
state Player tricks: 0 to cards.

# Chance does not move `time`, so this is due only before the first lead.
define waiting is (Player where each hand size < cards) first.
chance deal C in Card - Player hand if time = 0 and waiting != nothing
  then waiting hand grows by C.

define Player following is its hand where each suit = led suit.
define Player taker(C: Card) is
  if C suit = led suit and C rank number > led rank number then it else its opponent.

action Player lead C in its hand if led = nothing then its hand shrinks by C, led becomes C.

# Whoever takes a trick leads to the next.
action Player follow C in (if its following = {} then its hand else its following) if led != nothing
  then its hand shrinks by C, led becomes nothing,
    its taker(C) tricks grows by 1, turn becomes its taker(C).

# Play ends when the hands are empty, since no move is left.
goal Player win by most its tricks.

heuristic Player win 1 maximize its tricks - its opponent tricks.

# The pack, a suit to a column.
layout Card is its suit number by its rank number.
symbol "*" is led = each.
symbol "N" is each in North hand.
symbol "S" is each in South hand.

expect QueenHearts rank = Queen and QueenHearts suit = Hearts.
expect North hand = AceSpades after "deal AceSpades".
