# Take coins in turn; the richer player wins. The stored record names this text, so keep it as it is.
players Ann Bob.
kind Coin 10.
state Coin owner: Player.

define Player coins is Coin where each owner = it.
define Player wealth is its coins number sum.
define loose is Coin where each owner = nothing.

action Player take C in loose then C owner becomes it.
goal Player win if loose = {} and its wealth > its opponent wealth.

# Money is what counts.
heuristic Player win 1 maximize its wealth - its opponent wealth.  # the lead
heuristic Player win 0.5 maximize time.
