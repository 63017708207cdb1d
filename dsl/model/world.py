"""A whole checked world."""

from collections.abc import Mapping
from functools import cached_property

from attrs import field, frozen

from solworld.dsl.diagnostics import Diagnostic
from solworld.dsl.model.board import Board, Grid, Lines
from solworld.dsl.model.effects import Effect
from solworld.dsl.model.expressions import Define, Expr, StateVariable, Variable
from solworld.dsl.model.showing import Shown
from solworld.dsl.model.tracking import Tracking
from solworld.dsl.model.types import DIRECTION, Kind
from solworld.dsl.source import Span

# The value of `World.pending` while a chance is due before the first action.
DEALING = -1


@frozen(eq=False, repr=False)
class ActionParameter(Shown):
    """Takes each member of `source` (a set, or whole numbers) once, in rising order.

    Where `guard` fails, the parameter has its empty value and is left out of the move's spelling.
    """

    variable: Variable
    source: Expr
    guard: Expr | None


@frozen(eq=False, repr=False)
class Heuristic(Shown):
    """One `heuristic` sentence. `index` is its place in `World.heuristics`."""

    index: int
    target: str  # the goal or action that it names
    scores_moves: bool
    player: int | None  # None: every player
    weight: float  # as written
    sign: int  # -1 for `minimize`
    span: Span = field(repr=False)  # the whole sentence
    weight_span: Span = field(repr=False)


@frozen(eq=False, repr=False)
class Measure(Shown):
    """What a heuristic weighs: a whole number or decimal, 0 where its `when` fails or `subject`
    is not the player that it names."""

    heuristic: Heuristic
    subject: Variable
    value: Expr


@frozen(eq=False, repr=False)
class Action(Shown):
    """An action with all the sentences that name it folded in; `subject` is `it` in them all."""

    name: str
    player: int | None  # None: every player
    subject: Variable
    parameters: tuple[ActionParameter, ...]
    conditions: tuple[Expr, ...]  # in the order in which they are tried
    cost: Expr | None  # a decimal
    effect: Effect  # its own, then its rules'
    urgent: Expr | None
    utilities: tuple[Measure, ...]
    span: Span = field(repr=False)
    # The players who are told the move, besides its mover, worked out before it. None: everyone.
    seen_by: Expr | None = None


@frozen(eq=False, repr=False, kw_only=True)
class Chance(Action):
    """Its outcomes are listed and spelled as moves are; `subject` is the player whose turn it is.

    An outcome exists if it meets the conditions and its weight is not 0.
    """

    weight: Expr | None  # a decimal, in which repeats among a parameter's numbers are counted
    after: str | None  # the name of the action that it follows
    has_outcome: Expr  # reads `subject`, and none of the parameters


@frozen(eq=False, repr=False)
class Secret(Shown):
    """A state's `seen by`: the players who see its value for `subject`, in the current world."""

    state: StateVariable
    subject: Variable | None
    seen_by: Expr


@frozen(eq=False, repr=False)
class StartRequirement(Shown):
    condition: Expr
    span: Span = field(repr=False)  # the whole sentence


@frozen
class Traits:
    """What sort of world it is, which settles the searches and commands that can take it."""

    players: int
    chance: bool
    secrets: bool
    payoffs: bool
    costs: bool
    zero_sum: bool  # as far as the sentences show: a payoff world may be so without this

    @property
    def is_puzzle(self) -> bool:
        return self.players == 1 and not (self.chance or self.secrets or self.payoffs)


@frozen(eq=False, repr=False)
class Symbol(Shown):
    """One spelling of a square; `symbol N in …` gives one of these for each value."""

    spelling: str
    display: str  # the `as` spelling, else the same
    square: Variable
    condition: Expr
    span: Span = field(repr=False)


@frozen(eq=False, repr=False)
class Expectation(Shown):
    condition: Expr
    moves: str
    span: Span = field(repr=False)


@frozen(eq=False, repr=False)
class World(Shown):
    players: Kind
    kinds: tuple[Kind, ...]  # the declared ones, players, grid and lines included
    lines: tuple[Lines, ...]
    states: tuple[StateVariable, ...]  # `turn`, `time`, the declared ones, `pending`, `streak`
    actions: tuple[Action, ...]
    goals: tuple[Define, ...]  # the `goal … if`s: each a truth property of a player
    draws: tuple[Expr, ...]
    heuristics: tuple[Heuristic, ...]
    measures: tuple[Measure, ...]  # of the heuristics that name goals
    symbols: tuple[Symbol, ...]
    # Applied one after another to a state of defaults, to give the starting position.
    initially: tuple[Effect, ...]
    picture: Effect | None
    starts: tuple[Effect, ...]
    options: Mapping[str, int | float | str | bool]
    expectations: tuple[Expectation, ...]
    warnings: tuple[Diagnostic, ...]
    span: Span = field(repr=False)  # the `players` sentence
    # Equal for two worlds only if they compile to the same code. It should not depend on the
    # heuristics' weights, nor on a picture or start given from outside, but for the grid's size.
    digest: str
    chances: tuple[Chance, ...] = ()
    # 0, or why no ending is tested: `DEALING`, or 1 + the index of the `after` chance that is due.
    # No sentence names this state, and only a world that needs it has it.
    pending: StateVariable | None = None
    # A hidden clock, where a chance has no `after`: the outcomes since the last action.
    streak: StateVariable | None = None
    ends: tuple[Expr, ...] = ()
    # `by most`, then its tie-breaks: each a number of a player, negated for `by least`.
    rankings: tuple[Define, ...] = ()
    payoff: Define | None = None  # a decimal of a player: the sum of its `maximize` goals
    secrets: tuple[Secret, ...] = ()
    start_requirements: tuple[StartRequirement, ...] = ()
    boards: tuple[Board, ...] = ()  # all that is drawn: the grid, then the laid-out kinds
    tracking: Tracking | None = None  # its heuristic's `Measure` has the value 0

    @property
    def board(self) -> Board | None:
        """The one that takes the symbols."""
        return self.boards[0] if self.boards else None

    @cached_property
    def grid(self) -> Grid | None:
        return self.board if isinstance(self.board, Grid) else None

    @property
    def directions(self) -> Kind:
        return self.grid.shape.directions if self.grid else DIRECTION

    @property
    def turn(self) -> StateVariable:
        return self.states[0]

    @property
    def time(self) -> StateVariable:
        return self.states[1]

    @property
    def steps(self) -> tuple[Action, ...]:
        return (*self.actions, *self.chances)

    @cached_property
    def traits(self) -> Traits:
        return Traits(
            players=self.players.size,
            chance=bool(self.chances),
            secrets=bool(self.secrets) or any(step.seen_by for step in self.steps),
            payoffs=self.payoff is not None,
            costs=any(action.cost for action in self.actions),
            zero_sum=self.players.size == 2 and self.payoff is None,
        )

    @property
    def is_puzzle(self) -> bool:
        return self.traits.is_puzzle

    def chances_after(self, action: Action) -> list[Chance]:
        return [chance for chance in self.chances if chance.after == action.name]
