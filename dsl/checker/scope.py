"""What an expression can see where it stands."""

from collections.abc import Callable, Mapping, Sequence
from typing import TYPE_CHECKING, Any, NoReturn, TypeAlias

from attrs import define, evolve, field, frozen

from solworld.dsl.checker.constants import Evaluator
from solworld.dsl.checker.lazy import Lazy, Nesting
from solworld.dsl.checker.usage import Analyser
from solworld.dsl.checker.widening import Term, as_source, as_truth, as_whole, has_no_kind, settle
from solworld.dsl.diagnostics import Diagnostic, InputError
from solworld.dsl.hints import fail, listing, suggest
from solworld.dsl.limits import MAX_OBJECTS
from solworld.dsl.model.effects import Effect
from solworld.dsl.model.expressions import (
    AllOf,
    Apply,
    Constant,
    Define,
    Expr,
    Name,
    Op,
    Parameter,
    Variable,
)
from solworld.dsl.model.types import Value, empty_value
from solworld.dsl.model.walking import variables_in
from solworld.dsl.source import Span
from solworld.dsl.syntax import nodes

if TYPE_CHECKING:
    from solworld.dsl.checker.kinds import Kinds
    from solworld.dsl.checker.properties import Properties

CheckerFor: TypeAlias = Callable[[nodes.Expression], Callable[["Scope", Any], Term]]


@frozen(eq=False)
class NamedEffect:
    """What an `effect` sentence names. It is written out wherever a `do` applies it."""

    subject: Variable | None
    parameters: tuple[Parameter, ...]
    effect: Effect


@define(eq=False)
class Context:
    """What all the scopes of one world share."""

    checker_for: CheckerFor
    kinds: "Kinds" = field(init=False)
    action_names: frozenset[str]
    lost_words: frozenset[str]  # perhaps declared by a sentence that did not parse
    chance_names: frozenset[str] = frozenset()
    # By the name of the subject's kind, None for the world, and the effect's own.
    effects: dict[tuple[str | None, str], Lazy[NamedEffect]] = field(factory=dict)
    # Gives the property that the `goal` sentences of one name make.
    check_goal: Callable[[Sequence[nodes.Goal]], Define] = field(init=False)
    nesting: Nesting = field(factory=Nesting)
    analyser: Analyser = field(factory=Analyser)
    evaluator: Evaluator = field(init=False)
    # For values that the checker can do without, so that they use up no steps of those it needs.
    spare_evaluator: Evaluator = field(init=False)
    warnings: list[Diagnostic] = field(factory=list)


@frozen(eq=False)
class Scope:
    context: Context
    properties: "Properties"
    it: Variable | None = None
    each: Variable | None = None
    names: Mapping[str, Variable | Constant] = field(factory=dict)
    no_afterwards: str | None = "`afterwards` cannot stand here"  # None where it may

    @property
    def kinds(self) -> "Kinds":
        return self.context.kinds

    def term(self, node: nodes.Expression) -> Term:
        nesting = self.context.nesting
        nesting.enter(node.span)
        try:
            return self.context.checker_for(node)(self, node)
        finally:
            nesting.leave()

    def value(self, node: nodes.Expression) -> Expr:
        return settle(self.term(node))

    def truth(self, node: nodes.Expression) -> Expr:
        return as_truth(self.term(node))

    def source(self, node: nodes.Expression) -> Expr:
        """A set or numbers, every member of which will be visited."""
        return self.visiting(as_source(self.term(node)))

    def visiting(self, source: Expr) -> Expr:
        """Refuses a constant range too long to go through."""
        if isinstance(source, Apply) and source.op is Op.RANGE:
            count = self._count_if_constant(source)
            if count > MAX_OBJECTS:
                message = f"going through {count:,} numbers is past the limit of {MAX_OBJECTS:,}"
                fail(message, source.span, "use a shorter range, or a formula")
        return source

    def certain_size(self, source: Expr) -> int:
        """How many members a whole kind or a constant range has; 0 for any other source."""
        if isinstance(source, Apply) and source.op is Op.RANGE:
            return max(self._count_if_constant(source), 0)
        return source.kind.size if isinstance(source, AllOf) else 0

    def _count_if_constant(self, numbers: Expr) -> int:
        if variables_in(numbers) or self.context.analyser.usage(numbers).state:
            return 0
        try:
            value = self.context.spare_evaluator.evaluate(numbers)
        except InputError:  # play may never need this range, and reports the error if it does
            return 0
        assert isinstance(value, range)
        return value.stop - value.start

    def evaluate(self, expr: Expr, what: str) -> Value:
        """The value of an expression that must be constant; `what` names it in the error."""
        self.context.analyser.require_constant(expr, what)
        return self.context.evaluator.evaluate(expr)

    def whole_constant(self, node: nodes.Expression, what: str) -> int:
        value = self.evaluate(as_whole(self.term(node)), what)
        assert isinstance(value, int)
        return value

    def refuse_as_action(self, name: nodes.Token) -> NoReturn:
        if name.text in self.context.lost_words:
            raise InputError()
        actions = sorted(self.context.action_names)
        listed = f"the actions are {listing(actions)}"
        if name.text in self.context.chance_names:
            fail(f"`{name.text}` is a chance, but an action is wanted here", name.span, listed)
        fail(f"unknown action `{name.text}`", name.span, suggest(name.text, actions, listed))

    def binding(self, name: nodes.Token, meaning: Variable | Constant) -> "Scope":
        if name.text in self.names:
            fail(f"`{name.text}` is already bound here", name.span, "choose another name")
        self.kinds.require_hideable(name)
        return evolve(self, names={**self.names, name.text: meaning})


def use(meaning: Variable | Constant, span: Span) -> Expr:
    if isinstance(meaning, Constant):
        return evolve(meaning, span=span)
    if has_no_kind(meaning.type):
        return Constant(meaning.type, span, empty_value(meaning.type))
    return Name(meaning.type, span, meaning)
