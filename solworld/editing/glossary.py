"""What the built-in names and the phrases mean, as an editor shows them."""

from collections.abc import Sequence
from typing import NamedTuple

from attrs import evolve

from solworld.dsl.model.board_shapes import Shape
from solworld.dsl.syntax.nodes import Token
from solworld.dsl.syntax.tokens import mark_keywords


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
        "power": ("(N: number)", "whole number", "The number to the power N, for N from 0 up."),
        "follow": (
            "(NEXT)",
            "set",
            "All that can be reached from it, itself included. "
            "NEXT gives the neighbours of `each`.",
        ),
        "distance": (
            "(NEXT, To)",
            "whole number",
            "The fewest steps to a member of To, or the kind's size if there is no way. "
            "NEXT gives the neighbours of `each`.",
        ),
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
        "manhattan": (
            _DISTANCE,
            "whole number",
            "Columns apart plus rows apart; on hexagons, the steps between them.",
        ),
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


class Phrase(NamedTuple):
    spelling: str  # as it is offered
    form: str
    meaning: str


# By the type of the token that marks each.
PHRASES = {
    word: Phrase(*row)
    for word, row in {
        "grows": (
            "grows by",
            "PLACE grows by EXPR",
            "Adds to a number or a set. Several on one place add up.",
        ),
        "shrinks": (
            "shrinks by",
            "PLACE shrinks by EXPR",
            "Takes from a number or a set. Several on one place add up.",
        ),
        "repeat": (
            "repeat",
            "repeat X in SET: EFFECT",
            "Once for each member, in order, each reading the world that the last left.",
        ),
        "while": (
            "while",
            "while COND: EFFECT",
            "Again and again, each pass reading the world that the last left.",
        ),
        "do": (
            "do",
            "do SUBJECT NAME(ARGUMENTS)",
            "Applies what an `effect` sentence names: on a set once a member, on `nothing` never.",
        ),
        "seen": (
            "seen by",
            "seen by PLAYERS",
            "Only these players see the state's value, or are told the move or the outcome.",
        ),
        "weighted": (
            "weighted by",
            "weighted by EXPR",
            "An outcome's odds. One of weight 0 does not exist.",
        ),
        "most": (
            "most",
            "goal Player win by most EXPR.",
            "When play ends, the players with the most win. Further such sentences break ties.",
        ),
        "least": (
            "least",
            "goal Player win by least EXPR.",
            "When play ends, the players with the least win. Further such sentences break ties.",
        ),
        "tracks": (
            "tracks",
            "heuristic Solver order 1 tracks tile in 1 to 4, tile in 5 to 8.",
            "Estimates by tables, one between each two commas, that solve the puzzle for these"
            " parts alone. It is never too high.",
        ),
        "any": (
            "any",
            "tracks any 2 of boxes",
            "One table that serves for every choice of so many of a set's members.",
        ),
        "with": (
            "with",
            "tracks tile in 1 to 4, tile in 5 to 8 with gap",
            "Every table follows this too, but its moves do not keep the tables from adding up.",
        ),
        "rhombus": (
            "rhombus",
            "grid rhombus Cell 11 by 11.",
            "Hexagonal cells, each row half a cell to the right of the one below.",
        ),
        "triangle": ("triangle", "grid triangle Cell 9.", "Hexagonal cells, so many on a side."),
        "hexagon": ("hexagon", "grid hexagon Cell 5.", "Hexagonal cells, so many on a side."),
    }.items()
}
SHAPES = tuple(shape.value for shape in Shape if shape.is_hexagonal)


def marked(sentence: Sequence[Token]) -> list[Token]:
    """Keywords get types of their own, and so does a grid's shape, a mere word to the parser."""
    tokens = mark_keywords(sentence, is_sentence=True)
    if len(tokens) > 1 and tokens[0].type == "grid" and tokens[1].text in SHAPES:
        tokens[1] = evolve(tokens[1], type=tokens[1].text)
    return tokens
