# Payoffs add up, over a goal's sentences and over goals.
players A B.
state Player gold: 0 to 9.

action Player take N in 0 to 3 then its gold grows by N.
end if time = 2.
goal Player profit maximize 2 * its gold.
goal B profit minimize 1.
goal Player envy minimize its opponent gold / 2.

expect A profit = 6 and B profit = -1 and B envy = -1.5 after "take 3".
#= after "take 3": outcome open
#= after "take 3, take 1": payoffs 5.5 -0.5
#= after "take 3, take 1": outcome A
#= after "take 0, take 1": outcome B
