# States and their defaults, facts, defines, and names that hide built-in ones.
players Hero.
grid Square 3 by 3.
kind Town: Ash Birch Cedar.
kind Élan: Über 北.
define count is 2 + 1.
kind Coin count * 2.

state plain: 0 to 5.
state high: 3 to count * 3.
state low: -9 to -4.
state around: -3 to 3.
state flag: truth.
state spot: Square.
state spots: set of Square.
state Coin value: 0 to 99 initially its number * 10.
state Hero town: Town initially Birch.
state goal: Town initially Cedar.
state cost: 0 to 9 initially 4.
state start: truth initially yes.
state sum: 0 to 9 initially 2.
action Hero go To in Town then its town becomes To, plain becomes 1, flag becomes yes.
goal Hero arrive if its town = goal.

expect plain = 0 and high = 3 and low = -9 and around = 0.
expect not flag and spot = nothing and spots = {}.
expect Coin size = 6 and Coin6 value = 60 and Coin value sum = 210.
expect cost = 4 and start and sum + 1 = 3 and Über next = 北.
expect turn = Hero and time = 0 and Hero opponent = Hero.
expect turn = Hero and time = 2 after "Ash Birch".

fact Town toll is Ash: 2, Birch: 0.5.
fact Town links is Ash: {Birch, Cedar}, Birch: Ash.
fact Town road(To: Town) is Ash Birch: 140, Birch Cedar: 75.
fact bonus(N: 1 to 3) is 1: 10, 3: 30.
fact Hero luck is Hero: 7.
expect Hero town toll = 0.5 and Ash toll = 2 and Cedar toll = 0.
expect Hero town links size = 1 and Cedar links = {}.
expect Hero town road(Cedar) = 75 and Hero town road(Ash) = 0 and Ash road(Hero town) = 140.
expect Hero town road(Cedar next) = 0 and Cedar next road(Ash) = 0.
expect bonus(plain + 1) = 10 and bonus(plain + 2) = 0 and Hero luck = 7.

# The first clause whose guard holds gives the value; with none, it is the empty one.
define Town grade is 1 when it = Hero town.
define Town grade is 2.5 when its number <= 2.
define Town grade is 3 when it = Ash.
expect Birch grade = 1 and Ash grade = 2.5 and Cedar grade = 0.
expect Birch grade = 2.5 and Ash grade = 1 after "Ash".

# A define of `nothing` is empty, whatever its body says.
define Town always is yes.
define Town five is 5.
expect not Hero town next next always and Hero town next next five = 0.

define twice(N: number) is 2 * N.
define either(A: truth, B: set of Town) is A or Hero town in B.
define Hero away(From: Town) is its town != From.
expect twice(twice(plain - 1000)) = -4000 and Hero away(Ash).
expect either(flag, Birch) and not either(flag, {Ash}) and either(not flag, {}).

# A kind's property hides that kind's built-in, and a bound name may hide a square.
define Town number-of-roads is its links size.
define Coin next is Coin1.
define Town size is 50.
expect Coin3 next = Coin1 and Ash next = Birch and Ash number-of-roads - 1 = 1.
expect Ash size = 50 and Town size = 3.
expect (let A1 be 5: A1 + plain) = 5 and (some North in Town: North = Ash).
