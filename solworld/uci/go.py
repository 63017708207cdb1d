"""What UCI's `go` command asks for."""

import re
from collections.abc import Sequence

from attrs import frozen

from solworld.formats.chess.men import WHITE
from solworld.interpreter.search.games import clock

_NUMBERED = ("wtime", "btime", "winc", "binc", "movestogo", "movetime", "depth", "nodes", "mate")
_SWITCHES = ("infinite", "ponder")
_MOVES_RESERVED = 100
_MOST_KEPT = 0.9  # of a very short clock
_MOST_SPENT = 1 / 3  # of any clock on one move, so that a stall before a time control is survived
_NUMBER = re.compile(r"[-+]?[0-9]{1,18}(?=(?:\.[0-9]*)?$)")


@frozen
class Go:
    """Times are in milliseconds, and no number is negative."""

    wtime: int | None = None
    btime: int | None = None
    winc: int = 0
    binc: int = 0
    movestogo: int | None = None
    movetime: int | None = None
    depth: int | None = None
    nodes: int | None = None
    mate: int | None = None
    infinite: bool = False
    ponder: bool = False
    searchmoves: tuple[str, ...] = ()

    def clock_of(self, turn: int) -> tuple[float, float] | None:
        """The seconds left, and those added for each move."""
        left, increment = (self.wtime, self.winc) if turn == WHITE else (self.btime, self.binc)
        return None if left is None else (left / 1000, increment / 1000)

    def seconds(self, turn: int, overhead: float) -> tuple[float | None, float | None]:
        """After the first no new depth is begun, and at the second the search ends."""
        soft = hard = None
        if own := self.clock_of(turn):
            left, increment = own
            # Even an instant move costs the overhead, so keep that back for the moves to come.
            moves = min(self.movestogo or _MOVES_RESERVED, _MOVES_RESERVED)
            reserve = 4 * overhead + min(moves * max(0, overhead - increment), _MOST_KEPT * left)
            gain = max(0, increment - overhead)
            soft, hard = clock.allot(max(0, left - reserve), gain, self.movestogo)
            hard = min(hard, _MOST_SPENT * left)
            soft = min(soft, hard)
        if self.movetime is not None:
            fixed = max(self.movetime / 1000 - overhead, self.movetime / 2000)
            hard = fixed if hard is None else min(hard, fixed)
        return soft, hard


def read_go(words: Sequence[str]) -> Go:
    """Words that mean nothing here are passed over, as the protocol asks."""
    numbers: dict[str, int] = {}
    moves: list[str] = []
    key = None
    for word in words:
        if word in (*_NUMBERED, *_SWITCHES, "searchmoves"):
            key = word
        elif key == "searchmoves":
            moves.append(word)
        elif key in _NUMBERED and (number := _NUMBER.match(word)):
            numbers[key], key = max(0, int(number[0])), None
    infinite, ponder = (switch in words for switch in _SWITCHES)
    return Go(**numbers, infinite=infinite, ponder=ponder, searchmoves=tuple(moves))
