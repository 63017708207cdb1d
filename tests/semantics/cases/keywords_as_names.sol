# Words that are keywords in some places stay names everywhere else.
players Solo.
define grows is 2.
define seen is 3.
define of is 2.
grid Square grows by seen.
kind Hue of.
kind Suit: Red Black.
kind Card of Hue by Suit.
state do: Square initially A1.
state Square most: 0 to 9.
state Square weighted: truth.
state chance: 0 to 9.
state end: 0 to 9.
define effect is 1.
define layout is 1.
define Square as is its row.
define Square links is its next.
define Square shrinks(N: number) is its shift(0, N).

symbol N in Square as is each most = N.
action Solo seen then do most becomes 4, (do next) most becomes (if end = 0 then do most else 1).
action Solo do if (do links) != nothing then do becomes do shrinks(effect), end grows by layout.
action Solo least then (do shrinks(1) most grows by 2), chance becomes (do row) when not do weighted.
goal Solo grows if chance = 9.

expect Square size = 6 and Hue size = 2.
expect A1 most = 4 after "seen".
expect do = A2 and end = 1 after "do".
expect A2 most = 2 and chance = 1 after "least".
expect Card at(2) = Hue2Red and Hue1Black number = 3.
expect Hue1Black hue = Hue1 and Hue1Black suit = Black.
