# Effects: what each reads, which write stands, and what happens last.
players Ann Bo Cy.
kind Cup 3.
state a: 0 to 9 initially 1.
state b: 0 to 9 initially 2.
state Cup beans: 0 to 9 initially its number.
state chosen: Cup.
clock idle.
goal Player win if no.

action Player swap then a becomes b, b becomes a.
expect a = 2 and b = 1 after "swap".
action Player copy then a becomes b then b becomes a.
expect a = 2 and b = 2 after "copy".
action Player twice then a becomes 5, a becomes a + 5.
expect a = 6 after "twice".
action Player overruled then a becomes 100 + b, a becomes 3.
expect a = 3 after "overruled".
action Player nested then (a becomes 4 then b becomes a + 1), Cup1 beans becomes a + b.
expect a = 4 and b = 5 and Cup1 beans = 3 after "nested".
action Player keep then b becomes 7 then let Old be a: a becomes 8 then b becomes Old + b.
expect a = 8 and b = 8 after "keep".

# `when` and `for` govern one effect.
action Player maybe then a becomes 0, b becomes 0 when a = 9.
expect a = 0 and b = 2 after "maybe".
action Player neither then (a becomes 0, b becomes 0) when a = 9.
expect a = 1 and b = 2 after "neither".
action Player rotate then for C in Cup: C beans becomes C previous beans, a becomes a + 1.
expect Cup1 beans = 0 and Cup2 beans = 1 and Cup3 beans = 2 and a = 2 after "rotate".
action Player big then for C in Cup: C beans becomes 9 when C beans >= 2.
expect Cup beans sum = 19 after "big".
action Player latest then for C in Cup: chosen becomes C when C beans < 3.
expect chosen = Cup2 after "latest".
action Player numbered then for N in {3, 1}: (a becomes N, Cup at(N) beans becomes 0).
expect a = 1 and Cup beans sum = 2 after "numbered".
action Player fill then (Cup - Cup2) beans becomes Cup beans sum.
expect Cup1 beans = 6 and Cup2 beans = 2 and Cup3 beans = 6 after "fill".
action Player miss then chosen beans becomes 50 + a.
expect Cup beans sum = 6 after "miss".

# A rule's effects come after the action's own.
action Player ruled then a becomes 5.
rule Player ruled then b becomes a.
rule Bo ruled then b becomes 0.
expect a = 5 and b = 5 after "ruled".
expect b = 0 after "swap ruled".

# The turn passes round the table, unless an effect set it.
action Player again then turn becomes it when a = 1.
action Player back then turn becomes its opponent opponent.
expect turn = Ann and Ann opponent = Bo and Cy opponent = Ann.
expect turn = Cy after "swap swap".
expect turn = Ann after "swap swap swap".
expect turn = Ann and time = 2 after "again again".
expect turn = Cy after "swap again".
expect turn = Cy after "back".

# A clock rises with each action that does not set it.
action Player reset then idle becomes 0 when a = 1.
action Player hold then idle becomes idle.
expect idle = 0 and time = 0.
expect idle = 0 and time = 3 after "swap swap reset".
expect idle = 2 after "swap reset".
expect idle = 2 and time = 3 after "swap hold swap".
