"""Chess as its players write it, for `chess.sol` and its variants. The rules stay in the world."""
