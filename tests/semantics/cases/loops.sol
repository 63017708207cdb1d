# Effects that add up, loops, and named effects.
players Solo.
kind Cup 3.
state Cup beans: 0 to 9.
state total: -5 to 99.
state chosen: set of Cup.
state spare: Cup.
clock quiet.

action Solo twice then total grows by 2, total grows by 3, total shrinks by 1.
action Solo members then for C in Cup: total grows by C number.
action Solo reads-old then total grows by 2, total grows by total + 1.
action Solo after-write then total becomes 10, total grows by 1.
action Solo overwritten then total grows by 1, total becomes 10.
action Solo dips then total shrinks by 50, total grows by 51.
action Solo sets then chosen grows by {Cup1, Cup2}, chosen shrinks by Cup1, chosen grows by nothing.
action Solo every-cup then Cup beans grows by 2, spare beans grows by 5.
action Solo brackets then for C in Cup: (total grows by 1 then C beans becomes total).
action Solo winds then quiet grows by 5.
expect total = 4 after "twice".
expect total = 6 after "members".
expect total = 3 after "reads-old".
expect total = 11 after "after-write".
expect total = 10 after "overwritten".
expect total = 1 after "dips".
expect chosen = Cup2 after "sets".
expect Cup beans sum = 6 after "every-cup".
expect total = 3 and Cup beans sum = 3 after "brackets".
expect quiet = 5 after "winds".

action Solo digits then repeat N in {2, 1, 2}: total becomes 3 * total + N.
action Solo once then repeat C in Cup - chosen: (chosen becomes Cup, total grows by 1).
action Solo doubles then total becomes 1 then while total < 40: total becomes 2 * total.
action Solo beside then total becomes 7, (repeat N in 1 to 2: Cup1 beans grows by total + 1).
action Solo never then while total > 0: total becomes 9.
expect total = 23 after "digits".
expect total = 3 after "once".
expect total = 64 after "doubles".
expect total = 7 and Cup1 beans = 2 after "beside".
expect total = 0 after "never".

effect Cup fill(N: 0 to 4) is its beans grows by N then total grows by its beans.
effect swap(A: Cup, B: Cup) is A beans becomes B beans, B beans becomes A beans.
action Solo one then do Cup2 fill(3).
action Solo all then do Cup fill(2).
action Solo none then do spare fill(2).
action Solo kept then do Cup1 fill(total + 1) then do swap(Cup1, Cup3) when total = 1.
expect Cup2 beans = 3 and total = 3 after "one".
expect Cup beans sum = 6 and total = 6 after "all".
expect total = 0 after "none".
expect Cup3 beans = 1 and Cup1 beans = 0 after "kept".

action Solo spills then total grows by 60, total grows by 60.
#= fails play spills: 120 is outside the range
action Solo each-pass then repeat N in {-9, 9}: total grows by N.
#= fails play each-pass: -9 is outside the range
action Solo too-many then do Cup1 fill(total + 5).
#= fails play too-many: 5 is outside the range of `N`
action Solo endless then while total < 5: total becomes 1 - total.
#= fails play endless: 100,000 passes
