"""The nodes for sentences."""

from attrs import frozen

from solworld.dsl.source import Span
from solworld.dsl.syntax.part_nodes import Effect, Expression, Node, Number, Token


@frozen(eq=False, repr=False)
class SetType(Node):
    kind: Token


@frozen(eq=False, repr=False)
class Parameter(Node):
    name: Token
    type: SetType | Expression


@frozen(eq=False, repr=False)
class Row(Node):
    keys: tuple[Expression, ...]
    value: Expression


@frozen(eq=False, repr=False)
class Choice(Node):
    """An action's parameter."""

    name: Token
    source: Expression
    guard: Expression | None


@frozen(eq=False, repr=False)
class Sentence(Node):
    pass


@frozen(eq=False, repr=False)
class Players(Sentence):
    names: tuple[Token, ...]


@frozen(eq=False, repr=False)
class Kind(Sentence):
    """Either lists its `objects` or gives their `count`."""

    name: Token
    objects: tuple[Token, ...]
    count: Expression | None


@frozen(eq=False, repr=False)
class PairedKind(Sentence):
    name: Token
    parts: tuple[Token, Token]


@frozen(eq=False, repr=False)
class Grid(Sentence):
    name: Token
    size: tuple[Expression, ...] | None
    shape: Token | None


@frozen(eq=False, repr=False)
class Layout(Sentence):
    kind: Token
    x: Expression
    y: Expression


@frozen(eq=False, repr=False)
class Links(Sentence):
    kind: Token
    targets: Expression


@frozen(eq=False, repr=False)
class Lines(Sentence):
    name: Token
    length: Expression
    grid: Token


@frozen(eq=False, repr=False)
class Property(Sentence):
    """A sentence that declares a property of `subject`, or of the world."""

    subject: Token | None
    name: Token


@frozen(eq=False, repr=False)
class State(Property):
    type: SetType | Expression
    initially: Expression | None
    seen_by: Expression | None


@frozen(eq=False, repr=False)
class Clock(Property):
    pass


@frozen(eq=False, repr=False)
class Fact(Property):
    parameters: tuple[Parameter, ...]
    rows: tuple[Row, ...]


@frozen(eq=False, repr=False)
class PartFact(Property):
    """One of the two facts that a `PairedKind` brings with it."""

    parts: tuple[Token, Token]
    place: int  # which of the parts it gives


@frozen(eq=False, repr=False)
class Define(Property):
    parameters: tuple[Parameter, ...]
    value: Expression
    guard: Expression | None


@frozen(eq=False, repr=False)
class Goal(Property):
    subject: Token
    name: Token  # repeated, so that attrs keeps it after `subject`
    aim: str  # `if`, `most`, `least`, `maximize` or `minimize`
    value: Expression


@frozen(eq=False, repr=False)
class NamedEffect(Sentence):
    subject: Token | None
    name: Token
    parameters: tuple[Parameter, ...]
    effect: Effect


@frozen(eq=False, repr=False)
class Naming(Sentence):
    """A sentence that names an action (or, if a heuristic, a goal) of one player or of all."""

    subject: Token
    name: Token


@frozen(eq=False, repr=False)
class Action(Naming):
    choices: tuple[Choice, ...]
    condition: Expression | None
    cost: Expression | None
    seen_by: Expression | None
    effect: Effect | None


@frozen(eq=False, repr=False)
class Chance(Sentence):
    name: Token
    choices: tuple[Choice, ...]
    condition: Expression | None
    weight: Expression | None
    after: Token | None
    seen_by: Expression | None
    effect: Effect | None


@frozen(eq=False, repr=False)
class Requirement(Naming):
    """`rule … requires`."""

    condition: Expression


@frozen(eq=False, repr=False)
class Sequel(Naming):
    """`rule … then`."""

    effect: Effect


@frozen(eq=False, repr=False)
class Urgent(Naming):
    condition: Expression


@frozen(eq=False, repr=False)
class Track(Node):
    subject: Token | None
    name: Token
    is_by_value: bool  # `in`, not `of`
    chosen: Expression | None
    count: Number | None  # of `any`


@frozen(eq=False, repr=False)
class Tracks(Expression):
    """Stands only as the whole value of a heuristic."""

    tables: tuple[tuple[Track, ...], ...]
    helpers: tuple[Track, ...]


@frozen(eq=False, repr=False)
class Heuristic(Naming):
    weight: Number
    minimizes: bool
    value: Expression
    guard: Expression | None


@frozen(eq=False, repr=False)
class Draw(Sentence):
    condition: Expression


@frozen(eq=False, repr=False)
class End(Sentence):
    condition: Expression


@frozen(eq=False, repr=False)
class Symbol(Sentence):
    """With `values`, `spelling` is the name that stands for each of them."""

    spelling: Token
    display: Token | None
    values: Expression | None
    condition: Expression
    shown: Expression | None = None  # what `as` gives for each value


@frozen(eq=False, repr=False)
class Picture(Sentence):
    drawing: Span  # what stands between the quotes


@frozen(eq=False, repr=False)
class Start(Sentence):
    effect: Effect


@frozen(eq=False, repr=False)
class StartRequirement(Sentence):
    condition: Expression


@frozen(eq=False, repr=False)
class Option(Sentence):
    name: Token
    value: Expression | Token


@frozen(eq=False, repr=False)
class Expect(Sentence):
    condition: Expression
    moves: Token | None


@frozen(eq=False, repr=False)
class Include(Sentence):
    path: Token
