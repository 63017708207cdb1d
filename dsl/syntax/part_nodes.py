"""The nodes for words, expressions and effects."""

from attrs import field, frozen

from solworld.dsl.model.showing import Shown
from solworld.dsl.source import Span


@frozen(eq=False, repr=False)
class Node(Shown):
    span: Span = field(repr=False)


@frozen(eq=False, repr=False)
class Token(Node):
    """`type` is the terminal of a name, word, number or text, else the keyword or sign itself.

    The `text` of a quoted text is what stands between the quotes.
    """

    type: str
    text: str


@frozen(eq=False, repr=False)
class Expression(Node):
    pass


@frozen(eq=False, repr=False)
class Name(Expression):
    text: str


@frozen(eq=False, repr=False)
class Number(Expression):
    value: int | float


@frozen(eq=False, repr=False)
class Keyword(Expression):
    """`it`, `each`, `nothing`, `yes` or `no`."""

    text: str


@frozen(eq=False, repr=False)
class Braces(Expression):
    members: tuple[Expression, ...]


@frozen(eq=False, repr=False)
class Brackets(Expression):
    inner: Expression


@frozen(eq=False, repr=False)
class Step(Node):
    name: Token
    arguments: tuple[Expression, ...]


@frozen(eq=False, repr=False)
class Chain(Expression):
    """With no head, the first step is a property of the world."""

    head: Expression | None
    steps: tuple[Step, ...]


@frozen(eq=False, repr=False)
class Prefix(Expression):
    """`-`, `not` or `afterwards`."""

    operator: str
    operand: Expression


@frozen(eq=False, repr=False)
class Run(Expression):
    """Operands with operators of one precedence between them, kept flat however many."""

    operands: tuple[Expression, ...]
    operators: tuple[Token, ...]


@frozen(eq=False, repr=False)
class Logic(Run):
    pass


@frozen(eq=False, repr=False)
class Arithmetic(Run):
    """Of numbers or of sets."""


@frozen(eq=False, repr=False)
class Comparison(Expression):
    left: Expression
    operator: Token
    right: Expression


@frozen(eq=False, repr=False)
class Selection(Expression):
    source: Expression
    condition: Expression


@frozen(eq=False, repr=False)
class Range(Expression):
    low: Expression
    high: Expression


@frozen(eq=False, repr=False)
class Conditional(Expression):
    condition: Expression
    then: Expression
    otherwise: Expression


@frozen(eq=False, repr=False)
class Let(Expression):
    name: Token
    value: Expression
    body: Expression


@frozen(eq=False, repr=False)
class Binder(Expression):
    keyword: str
    name: Token
    source: Expression
    body: Expression


@frozen(eq=False, repr=False)
class Effect(Node):
    pass


@frozen(eq=False, repr=False)
class Becomes(Effect):
    place: Expression
    value: Expression


@frozen(eq=False, repr=False)
class Grows(Effect):
    place: Expression
    value: Expression
    shrinks: bool


@frozen(eq=False, repr=False)
class Do(Effect):
    call: Expression  # a chain that ends in the effect's name


@frozen(eq=False, repr=False)
class When(Effect):
    effect: Effect
    condition: Expression


@frozen(eq=False, repr=False)
class ForEach(Effect):
    name: Token
    source: Expression
    effect: Effect


@frozen(eq=False, repr=False)
class Repeat(ForEach):
    pass


@frozen(eq=False, repr=False)
class While(Effect):
    condition: Expression
    effect: Effect


@frozen(eq=False, repr=False)
class Together(Effect):
    parts: tuple[Effect, ...]


@frozen(eq=False, repr=False)
class InOrder(Effect):
    first: Effect
    rest: Effect


@frozen(eq=False, repr=False)
class Bind(Effect):
    name: Token
    value: Expression
    effect: Effect
