# `by most` settles a play that no `goal … if` and no `draw` does.
players A B C.
state Player gold: 0 to 9.
state Player debt: 0 to 9.
state stopped: truth.

action Player take N in 0 to 3 if time < 3 then its gold grows by N.
action Player borrow if time < 3 then its gold grows by 2, its debt grows by 1.
action Player stop if time < 3 then stopped becomes yes.
end if stopped.
goal Player win by most its gold.
goal Player win by least its debt.
goal Player win if its gold = 3 and it = C.
draw if A gold = 1 and stopped.

#= after "take 2": outcome open
expect not A win after "take 2".
#= after "take 2, stop": outcome A
expect A win and not B win after "take 2, stop".
#= after "take 2, take 2, take 1": outcome A B
#= after "take 2, take 2, take 1": payoffs 1 1 -1
expect A win and B win and not C win after "take 2, take 2, take 1".
#= after "borrow, take 2, take 1": outcome B
expect B win and not A win after "borrow, take 2, take 1".
#= after "take 2, take 2, take 2": outcome drawn
#= after "take 2, take 2, take 2": payoffs 0 0 0
expect not A win after "take 2, take 2, take 2".
#= after "take 3, take 0, take 3": outcome C
expect C win and not A win after "take 3, take 0, take 3".
#= after "take 1, stop": outcome drawn
expect not A win after "take 1, stop".
