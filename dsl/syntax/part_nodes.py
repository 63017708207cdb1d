"""The nodes for words, expressions and effects."""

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
