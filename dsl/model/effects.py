"""Typed effects. An effect reads one world and yields writes; of two to one place, the later
stands."""

from attrs import field, frozen

from solworld.dsl.model.expressions import Expr, StateVariable, Variable
from solworld.dsl.source import Span


@frozen(eq=False)
class Effect:
    span: Span = field(repr=False)


@frozen(eq=False)
class Assign(Effect):
    """`subject` is one object (a set has become a `ForEach`). On `nothing` it does nothing."""

    state: StateVariable
    subject: Expr | None
    value: Expr


@frozen(eq=False)
class When(Effect):
    condition: Expr
    effect: Effect


@frozen(eq=False)
class ForEach(Effect):
    variable: Variable
    source: Expr
    effect: Effect


@frozen(eq=False)
class Together(Effect):
    """Every part reads the same world. With no parts, it does nothing."""

    parts: tuple[Effect, ...]


@frozen(eq=False)
class InOrder(Effect):
    """Each step reads the world that those before it left.

    The writes that stand at the end of each step but the last are checked against their ranges
    there; the last step's are checked with whatever this is a part of.
    """

    steps: tuple[Effect, ...]


@frozen(eq=False)
class Bind(Effect):
    """`let`: the value is taken once, and kept through all the steps of `effect`."""

    variable: Variable
    value: Expr
    effect: Effect
