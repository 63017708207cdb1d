"""Typed expressions.

The checker leaves nothing implicit: every widening is an `Apply`, both sides of a comparison and
both branches of an `If` have one type, and a property of a set has become a `Fold`. Nodes compare
by identity.
"""

from collections.abc import Mapping
from enum import Enum, auto

from attrs import field, frozen

from solworld.dsl.model.showing import Shown
from solworld.dsl.model.types import Bounds, Kind, Type, Value
from solworld.dsl.source import Span


@frozen(eq=False, repr=False)
class Variable(Shown):
    """`it`, `each`, a parameter or a bound name."""

    name: str
    type: Type


@frozen(eq=False, repr=False)
class Expr(Shown):
    type: Type
    span: Span = field(repr=False)


@frozen(eq=False, repr=False)
class StateVariable(Shown):
    """A `state` or `clock`, `turn` and `time` included. `index` is its place in `World.states`."""

    name: str
    index: int
    subject: Kind | None
    type: Type
    bounds: Bounds | None  # set for every whole number but a clock
    is_clock: bool
    span: Span = field(repr=False)


@frozen(eq=False, repr=False)
class Parameter(Shown):
    """Of a define or fact. An argument outside `bounds` is a run-time error."""

    variable: Variable
    bounds: Bounds | None = None


@frozen(eq=False, repr=False)
class Define(Shown):
    """A derived property. Its clauses are one chain of `If`s; a goal is a define too."""

    name: str
    subject: Variable | None
    parameters: tuple[Parameter, ...]
    body: Expr = field(repr=False)
    span: Span = field(repr=False)


@frozen(eq=False, repr=False)
class Fact(Shown):
    """A table. A key is the subject, if there is one, then the arguments.

    A row reads no state and no variable but `subject` and the parameters.
    """

    name: str
    subject: Variable | None
    parameters: tuple[Parameter, ...]
    rows: Mapping[tuple[Value, ...], Expr] = field(repr=False)
    span: Span = field(repr=False)


def key_variables(callee: Define | Fact) -> list[Variable]:
    """The subject, if there is one, then the parameters."""
    parameters = [parameter.variable for parameter in callee.parameters]
    return [callee.subject, *parameters] if callee.subject else parameters


@frozen(eq=False, repr=False)
class Constant(Expr):
    value: Value


@frozen(eq=False, repr=False)
class AllOf(Expr):
    """A kind's name: the set of all its objects."""

    kind: Kind


@frozen(eq=False, repr=False)
class Name(Expr):
    variable: Variable


@frozen(eq=False, repr=False)
class ReadState(Expr):
    """`subject` is one object; `nothing` gives the empty value, even outside the bounds."""

    state: StateVariable
    subject: Expr | None


@frozen(eq=False, repr=False)
class Call(Expr):
    """Evaluates the subject and arguments; `nothing` as the subject then gives the empty value
    without checking bounds or entering the body."""

    callee: Define | Fact
    subject: Expr | None
    arguments: tuple[Expr, ...]


class Op(Enum):
    """Operations that evaluate all their operands, left to right."""

    # Widenings: truth to whole, whole to decimal, object to set.
    TO_WHOLE = auto()
    TO_DECIMAL = auto()
    TO_SET = auto()
    NOT = auto()
    # Operands and result are all whole or all decimal. A decimal overflows by becoming infinite.
    ADD = auto()
    SUBTRACT = auto()
    MULTIPLY = auto()
    NEGATE = auto()
    ABS = auto()
    DIVIDE = auto()  # decimals only
    SQRT = auto()  # decimals only
    DIV = auto()  # whole only
    MOD = auto()  # whole only
    POWER = auto()  # whole only
    # Two operands of one type, never numbers; the four orderings take whole numbers or decimals.
    EQUAL = auto()
    NOT_EQUAL = auto()
    LESS = auto()
    LESS_OR_EQUAL = auto()
    GREATER = auto()
    GREATER_OR_EQUAL = auto()
    # Sets of one kind. `{a, b}` is a UNION of TO_SETs; UNION takes two or more operands.
    UNION = auto()
    INTERSECTION = auto()
    DIFFERENCE = auto()
    IN = auto()  # (object, set); `in` on numbers is a SOME
    WITHIN = auto()
    MEETS = auto()
    SIZE = auto()
    FIRST = auto()
    LAST = auto()
    AT = auto()  # (set, whole)
    # Numbers.
    RANGE = auto()  # (whole, whole)
    LIST = auto()  # any count of operands, of the element type
    # One object first. `nothing` there gives the empty value, but for a distance, which fails.
    NUMBER = auto()
    NEXT = auto()
    PREVIOUS = auto()
    OPPOSITE = auto()
    OPPONENT = auto()
    SQUARES = auto()  # (line)
    COLUMN = auto()
    ROW = auto()
    STEP = auto()  # (square, one direction); a set of directions is a UNION fold
    SHIFT = auto()  # (square, whole, whole)
    SLIDE = auto()  # (square, set of directions, set of squares)
    LEAP = auto()  # (square, whole, whole)
    SPREAD = auto()  # (square, set of directions, set of squares)
    MANHATTAN = auto()
    EUCLIDEAN = auto()
    CHEBYSHEV = auto()


@frozen(eq=False, repr=False)
class Apply(Expr):
    op: Op
    operands: tuple[Expr, ...]


@frozen(eq=False, repr=False)
class And(Expr):
    left: Expr
    right: Expr


@frozen(eq=False, repr=False)
class Or(Expr):
    left: Expr
    right: Expr


@frozen(eq=False, repr=False)
class If(Expr):
    condition: Expr
    then: Expr
    otherwise: Expr


@frozen(eq=False, repr=False)
class Let(Expr):
    variable: Variable
    value: Expr
    body: Expr


class FoldKind(Enum):
    SOME = auto()  # stops at the first member for which the body holds
    EVERY = auto()  # stops at the first for which it does not
    SUM = auto()  # SUM, MIN and MAX have a whole or decimal body, of the fold's own type
    MIN = auto()
    MAX = auto()
    UNION = auto()  # the body is a set
    WHERE = auto()  # the members for which the body holds; of the source's type
    MAP = auto()  # numbers: the body's value, whole or decimal, for each member


@frozen(eq=False, repr=False)
class Fold(Expr):
    """Evaluates `body` for each member of a set, in the kind's order, or of numbers, in theirs."""

    kind: FoldKind
    variable: Variable
    source: Expr
    body: Expr


@frozen(eq=False, repr=False)
class Flood(Expr):
    """`follow`, or with a `goal`, `distance`. All three parts are sets of one kind.

    Evaluates `source` and `goal`, and then `neighbours` for each member of each wave in turn, up to
    but not for the first wave that meets the goal.
    """

    variable: Variable
    source: Expr
    neighbours: Expr
    goal: Expr | None


@frozen(eq=False, repr=False)
class Afterwards(Expr):
    """The condition in the world that the move in hand leads to, turn passed and clocks risen."""

    condition: Expr


@frozen(eq=False, repr=False)
class Mobility(Expr):
    """How many moves the rules allow, were it that player's turn; 0 for `nothing`."""

    player: Expr


@frozen(eq=False, repr=False)
class Can(Expr):
    """Whether the rules allow a move named `action`, were it that player's turn.

    With no name, any move: `P stuck` is `turn = P and not Can(P)`.
    """

    player: Expr
    action: str | None


@frozen(eq=False, repr=False)
class Repetitions(Expr):
    pass
