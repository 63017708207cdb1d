"""What the built-in names mean, as an editor shows them."""

from typing import NamedTuple


class BuiltIn(NamedTuple):
    parameters: str
    type: str
    meaning: str


_DISTANCE = "(To: square)"
BUILT_INS = {
    name: BuiltIn(*row)
    for name, row in {
        "size": ("", "whole number", "How many members there are."),
        "first": ("", "object", "The first member in the kind's order, else `nothing`."),
        "last": ("", "object", "The last member in the kind's order, else `nothing`."),
        "at": ("(N: number)", "object", "The member in place N, from 1, else `nothing`."),
        "sum": ("", "number", "The total; 0 of none."),
        "min": ("", "number", "The least; 0 of none."),
        "max": ("", "number", "The greatest; 0 of none."),
        "abs": ("", "number", "The number without its sign."),
        "sqrt": ("", "decimal", "The square root."),
        "number": ("", "whole number", "The object's place in its kind, from 1."),
        "next": ("", "object", "The next object of its kind; `nothing` after the last."),
        "previous": ("", "object", "The object before it in its kind; `nothing` before the first."),
        "column": ("", "whole number", "From 1, at the left."),
        "row": ("", "whole number", "From 1, at the bottom."),
        "step": (
            "(D: Direction)",
            "square",
            "The neighbour that way; `nothing` off the board. A set of directions gives a set.",
        ),
        "shift": (
            "(Columns: number, Rows: number)",
            "square",
            "The square that far right and up; `nothing` off the board.",
        ),
        "slide": (
            "(D: set of Direction, Blockers: set of squares)",
            "set of squares",
            "The squares along each direction, up to and including the first in Blockers.",
        ),
        "leap": (
            "(A: number, B: number)",
            "set of squares",
            "The up to eight squares A one way and B the other.",
        ),
        "spread": (
            "(D: set of Direction, Through: set of squares)",
            "set of squares",
            "All of Through that steps in D connect to it; `{}` if it is not in Through.",
        ),
        "manhattan": (_DISTANCE, "whole number", "Columns apart plus rows apart."),
        "euclidean": (_DISTANCE, "decimal", "The distance in a straight line."),
        "chebyshev": (_DISTANCE, "whole number", "The larger of columns apart and rows apart."),
        "squares": ("", "set of squares", "The squares of the line."),
        "opposite": ("", "Direction", "The reverse direction."),
        "opponent": ("", "Player", "The next in the `players` sentence, round the table."),
        "mobility": ("", "whole number", "How many moves the player would have on its turn."),
        "can": ("(action)", "truth", "Whether the player would have such a move on its turn."),
        "stuck": ("", "truth", "Whether it is the player's turn and it has no move."),
        "turn": ("", "Player", "The player to act. An effect may set it."),
        "time": ("", "whole number", "The number of actions so far."),
        "repetitions": ("", "whole number", "How often this world has stood, now included."),
    }.items()
}
