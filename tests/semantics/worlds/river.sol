# The wolf, the goat and the cabbage.
players Farmer.
kind Cargo: Wolf Goat Cabbage.
kind Bank: Near Far.
state Cargo bank: Bank initially Near.
state Farmer bank: Bank initially Near.

fact Cargo eats is Wolf: Goat, Goat: Cabbage.
define Bank other is (Bank - it) first.
define safe is every C in Cargo: C bank = Farmer bank or C bank != C eats bank.

action Farmer row if afterwards safe then its bank becomes its bank other.
action Farmer ferry C in Cargo where each bank = its bank
  then its bank becomes its bank other, C bank becomes its bank other.
rule Farmer ferry requires afterwards safe.
goal Farmer cross if Cargo bank within Far.

#= moves ferry Goat
expect Farmer cross after "goat row wolf goat cabbage row goat".
