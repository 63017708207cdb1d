"""The untyped tree: sentences as written, each part with its span."""

from attrs import field, frozen

from solworld.dsl.source import Span


@frozen(eq=False)
class Node:
    span: Span = field(repr=False)


@frozen(eq=False)
class Token(Node):
    """`type` is the terminal of a name, word, number or text, else the keyword or sign itself.

    The `text` of a quoted text is what stands between the quotes.
    """

    type: str
    text: str


@frozen(eq=False)
class Expression(Node):
    pass


@frozen(eq=False)
class Name(Expression):
    text: str


@frozen(eq=False)
class Number(Expression):
    value: int | float


@frozen(eq=False)
class Keyword(Expression):
    """`it`, `each`, `nothing`, `yes` or `no`."""

    text: str


@frozen(eq=False)
class Braces(Expression):
    members: tuple[Expression, ...]


@frozen(eq=False)
class Brackets(Expression):
    inner: Expression


@frozen(eq=False)
class Step(Node):
    name: Token
    arguments: tuple[Expression, ...]


@frozen(eq=False)
class Chain(Expression):
    """With no head, the first step is a property of the world."""

    head: Expression | None
    steps: tuple[Step, ...]


@frozen(eq=False)
class Prefix(Expression):
    """`-`, `not` or `afterwards`."""

    operator: str
    operand: Expression


@frozen(eq=False)
class Run(Expression):
    """Operands with operators of one precedence between them, kept flat however many."""

    operands: tuple[Expression, ...]
    operators: tuple[Token, ...]


@frozen(eq=False)
class Logic(Run):
    pass


@frozen(eq=False)
class Arithmetic(Run):
    """Of numbers or of sets."""


@frozen(eq=False)
class Comparison(Expression):
    left: Expression
    operator: Token
    right: Expression


@frozen(eq=False)
class Selection(Expression):
    source: Expression
    condition: Expression


@frozen(eq=False)
class Range(Expression):
    low: Expression
    high: Expression


@frozen(eq=False)
class Conditional(Expression):
    condition: Expression
    then: Expression
    otherwise: Expression


@frozen(eq=False)
class Let(Expression):
    name: Token
    value: Expression
    body: Expression


@frozen(eq=False)
class Binder(Expression):
    keyword: str
    name: Token
    source: Expression
    body: Expression


@frozen(eq=False)
class Effect(Node):
    pass


@frozen(eq=False)
class Becomes(Effect):
    place: Expression
    value: Expression


@frozen(eq=False)
class Grows(Effect):
    place: Expression
    value: Expression
    shrinks: bool


@frozen(eq=False)
class Do(Effect):
    call: Expression  # a chain that ends in the effect's name


@frozen(eq=False)
class When(Effect):
    effect: Effect
    condition: Expression


@frozen(eq=False)
class ForEach(Effect):
    name: Token
    source: Expression
    effect: Effect


@frozen(eq=False)
class Repeat(ForEach):
    pass


@frozen(eq=False)
class While(Effect):
    condition: Expression
    effect: Effect


@frozen(eq=False)
class Together(Effect):
    parts: tuple[Effect, ...]


@frozen(eq=False)
class InOrder(Effect):
    first: Effect
    rest: Effect


@frozen(eq=False)
class Bind(Effect):
    name: Token
    value: Expression
    effect: Effect


@frozen(eq=False)
class SetType(Node):
    kind: Token


@frozen(eq=False)
class Parameter(Node):
    name: Token
    type: SetType | Expression


@frozen(eq=False)
class Row(Node):
    keys: tuple[Expression, ...]
    value: Expression


@frozen(eq=False)
class Choice(Node):
    """An action's parameter."""

    name: Token
    source: Expression
    guard: Expression | None


@frozen(eq=False)
class Sentence(Node):
    pass


@frozen(eq=False)
class Players(Sentence):
    names: tuple[Token, ...]


@frozen(eq=False)
class Kind(Sentence):
    """Either lists its `objects` or gives their `count`."""

    name: Token
    objects: tuple[Token, ...]
    count: Expression | None


@frozen(eq=False)
class PairedKind(Sentence):
    name: Token
    parts: tuple[Token, Token]


@frozen(eq=False)
class Grid(Sentence):
    name: Token
    size: tuple[Expression, ...] | None
    shape: Token | None


@frozen(eq=False)
class Layout(Sentence):
    kind: Token
    x: Expression
    y: Expression


@frozen(eq=False)
class Links(Sentence):
    kind: Token
    targets: Expression


@frozen(eq=False)
class Lines(Sentence):
    name: Token
    length: Expression
    grid: Token


@frozen(eq=False)
class Property(Sentence):
    """A sentence that declares a property of `subject`, or of the world."""

    subject: Token | None
    name: Token


@frozen(eq=False)
class State(Property):
    type: SetType | Expression
    initially: Expression | None
    seen_by: Expression | None


@frozen(eq=False)
class Clock(Property):
    pass


@frozen(eq=False)
class Fact(Property):
    parameters: tuple[Parameter, ...]
    rows: tuple[Row, ...]


@frozen(eq=False)
class PartFact(Property):
    """One of the two facts that a `PairedKind` brings with it."""

    parts: tuple[Token, Token]
    place: int  # which of the parts it gives


@frozen(eq=False)
class Define(Property):
    parameters: tuple[Parameter, ...]
    value: Expression
    guard: Expression | None


@frozen(eq=False)
class Goal(Property):
    subject: Token
    name: Token  # repeated, so that attrs keeps it after `subject`
    aim: str  # `if`, `most`, `least`, `maximize` or `minimize`
    value: Expression


@frozen(eq=False)
class NamedEffect(Sentence):
    subject: Token | None
    name: Token
    parameters: tuple[Parameter, ...]
    effect: Effect


@frozen(eq=False)
class Naming(Sentence):
    """A sentence that names an action (or, if a heuristic, a goal) of one player or of all."""

    subject: Token
    name: Token


@frozen(eq=False)
class Action(Naming):
    choices: tuple[Choice, ...]
    condition: Expression | None
    cost: Expression | None
    seen_by: Expression | None
    effect: Effect | None


@frozen(eq=False)
class Chance(Sentence):
    name: Token
    choices: tuple[Choice, ...]
    condition: Expression | None
    weight: Expression | None
    after: Token | None
    seen_by: Expression | None
    effect: Effect | None


@frozen(eq=False)
class Requirement(Naming):
    """`rule … requires`."""

    condition: Expression


@frozen(eq=False)
class Sequel(Naming):
    """`rule … then`."""

    effect: Effect


@frozen(eq=False)
class Urgent(Naming):
    condition: Expression


@frozen(eq=False)
class Heuristic(Naming):
    weight: Number
    minimizes: bool
    value: Expression
    guard: Expression | None


@frozen(eq=False)
class Draw(Sentence):
    condition: Expression


@frozen(eq=False)
class End(Sentence):
    condition: Expression


@frozen(eq=False)
class Symbol(Sentence):
    """With `values`, `spelling` is the name that stands for each of them."""

    spelling: Token
    display: Token | None
    values: Expression | None
    condition: Expression
    shown: Expression | None = None  # what `as` gives for each value


@frozen(eq=False)
class Picture(Sentence):
    drawing: Span  # what stands between the quotes


@frozen(eq=False)
class Start(Sentence):
    effect: Effect


@frozen(eq=False)
class StartRequirement(Sentence):
    condition: Expression


@frozen(eq=False)
class Option(Sentence):
    name: Token
    value: Expression | Token


@frozen(eq=False)
class Expect(Sentence):
    condition: Expression
    moves: Token | None


@frozen(eq=False)
class Include(Sentence):
    path: Token
