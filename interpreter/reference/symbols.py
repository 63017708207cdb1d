"""The symbol that each cell of a board shows, in a whole state or in a player's view of one."""

from solworld.dsl.model.expressions import Constant, Variable
from solworld.dsl.model.types import NO_KIND, ObjectOf, Scalar
from solworld.dsl.model.world import Symbol
from solworld.dsl.source import Source, Span
from solworld.interpreter.reference.errors import Concealed
from solworld.interpreter.reference.expressions import evaluate
from solworld.interpreter.reference.scene import Scene

_NOWHERE = Span(Source("<unseen>", ""), 0, 0)

# Stands on a cell whose symbol turns on a hidden value.
UNSEEN = Symbol(
    "?", "?", Variable("each", ObjectOf(NO_KIND)), Constant(Scalar.TRUTH, _NOWHERE, True), _NOWHERE
)


def symbol_at(cell: int, scene: Scene) -> Symbol | None:
    """The first that is seen to hold."""
    otherwise = None
    for symbol in scene.world.symbols:
        try:
            if evaluate(symbol.condition, scene, {symbol.square: cell}):
                return symbol
        except Concealed:
            otherwise = UNSEEN
    return otherwise
