# Who wins, and what a draw is.
players Ann Bo Cy.
state code: 0 to 9.
clock idle.
action Player set N in 0 to 8 if code != 8 then code becomes N.

goal Ann win if code = 1.
goal Player win if code = 2 and it != Ann.
goal Player win if code = 3.
goal Cy escape if code in {4, 5}.
draw if code = 5 or code = 6.
draw if repetitions = 3.

#= outcome open
#= after "1": outcome Ann
#= after "2": outcome Bo Cy
#= after "3": outcome drawn
#= after "4": outcome Cy
#= after "5": outcome Cy
#= after "6": outcome drawn
#= after "7": outcome open
#= after "8": outcome drawn
#= counts 9, 18, 36
expect Ann win and not Bo win and not Cy escape after "1".
expect Cy escape and not Cy win and not Ann escape after "4".

# Mobility ignores endings.
expect Bo mobility = 9 after "1".

# Equal worlds have the same player to act, whatever their clocks say.
expect repetitions = 1.
expect repetitions = 1 after "0 0".
expect repetitions = 2 after "0 7 0".
#= after "0 7 0 0 7": outcome open
#= after "0 7 0 7 7 0": outcome drawn
