include "base.sol".
kind Pet: Eel.
define Pet noise is 2 when it != Cat.
start log becomes log * 10 + 2.
