"""Typed effects. An effect reads one world and yields writes; of two to one place, the later
stands."""

from attrs import field, frozen

from solworld.dsl.model.expressions import Expr, StateVariable, Variable
from solworld.dsl.model.showing import Shown
from solworld.dsl.source import Span


@frozen(eq=False, repr=False)
class Effect(Shown):
    span: Span = field(repr=False)


@frozen(eq=False, repr=False)
class Write(Effect):
    """`subject` is one object (a set has become a `ForEach`). On `nothing` it does nothing."""

    state: StateVariable
    subject: Expr | None
    value: Expr


@frozen(eq=False, repr=False)
class Assign(Write):
    pass


@frozen(eq=False, repr=False)
class Grow(Write):
    """Adds `value`, a whole number or a set, to what earlier writes have left in the place.

    Inside a step or a loop it does so in that step's own world and in each world around it, so
    these add up even across brackets.
    """

    shrinks: bool


@frozen(eq=False, repr=False)
class When(Effect):
    condition: Expr
    effect: Effect


@frozen(eq=False, repr=False)
class ForEach(Effect):
    variable: Variable
    source: Expr
    effect: Effect


@frozen(eq=False, repr=False)
class Together(Effect):
    """Every part reads the same world. With no parts, it does nothing."""

    parts: tuple[Effect, ...]


@frozen(eq=False, repr=False)
class InOrder(Effect):
    """Each step reads the world that those before it left.

    The writes that stand at the end of each step but the last are checked against their ranges
    there; the last step's are checked with whatever this is a part of.
    """

    steps: tuple[Effect, ...]


@frozen(eq=False, repr=False)
class Repeat(Effect):
    """A step for each member of `source`, which is worked out once. Every step is checked."""

    variable: Variable
    source: Expr
    effect: Effect


@frozen(eq=False, repr=False)
class While(Effect):
    """A checked step for as long as `condition` holds. It fails if it holds after `MAX_PASSES`."""

    condition: Expr
    effect: Effect


@frozen(eq=False, repr=False)
class Bind(Effect):
    """`let`, or an argument of `do`: the value is taken once, and kept through all of `effect`."""

    variable: Variable
    value: Expr
    effect: Effect
