"""How a field writes its moves, beside the spelling that every world has."""

from typing import Generic, TypeVar

from solworld.dsl.source import Span

At = TypeVar("At")  # the position in which a move is read or spelled


class Notation(Generic[At]):
    """This one adds nothing. A notation has no state, and pickles with the rules that hold it."""

    # Whether an earlier play may have gone on past a draw that nobody claimed.
    draws_are_claimed = False

    def split(self, at: At, text: str) -> list[str] | None:
        """The moves of a text, if it is a line in this notation."""
        return None

    def respell(self, at: At, text: str) -> str:
        """One move, in the language's words if this notation only shortens them."""
        return text

    def read(self, at: At, text: str, span: Span | None) -> int | None:
        """The move that a text means, where the language's spelling gives none or several."""
        return None

    def spell(self, at: At, move: int) -> str:
        """What the field calls a move, if it has a name for it."""
        return ""
