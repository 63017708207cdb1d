"""A puzzle's plan, and the rounds in which `prune` and `reorder` came to it."""

from weakref import WeakKeyDictionary

from attrs import asdict, field, frozen
from attrs.filters import exclude

from solworld.core.needs import Needs
from solworld.core.node import Node
from solworld.core.position import Position, inside
from solworld.core.rules import Rules
from solworld.dsl.hints import fail, listing, quoted, suggest
from solworld.dsl.model.world import World
from solworld.formats.lurd import is_sokoban, to_lurd
from solworld.formats.pushes import lurd_of_pushes, moves_are_pushes
from solworld.interpreter.search.budget import Budget
from solworld.interpreter.search.puzzles import findings
from solworld.interpreter.search.puzzles.findings import STRATEGIES as STRATEGIES
from solworld.interpreter.search.puzzles.findings import Limit, Optimal, Status
from solworld.interpreter.search.puzzles.run import Watcher
from solworld.interpreter.search.puzzles.solving import Searches, find_plan
from solworld.interpreter.search.tracing.steps import Steps

NEEDS = Needs("a search for a plan", is_puzzle=True)
IN_ROUNDS = ("prune", "reorder")
MAX_WEIGHT = 1_000_000

_reasons: WeakKeyDictionary[Rules, str | None] = WeakKeyDictionary()


@frozen
class Round:
    """One look ahead. Times count moves from the position that was to be solved.

    The positions that it gives have no history.
    """

    time: int  # the horizon, or when a goal was met
    worlds: int  # how many distinct ones are possible then
    committed: str | None  # the first move toward the pick; None at a goal, or with no pick
    score: float | None  # of the pick
    kept: int  # how many branches stay
    resumed: bool  # it takes up a branch that had been dropped
    start_time: int  # how many moves were certain before it
    _origin: Position = field(repr=False)
    _found: findings.Round = field(repr=False)

    @property
    def start(self) -> Position:
        """The world that the certain moves lead to."""
        return self._position(self._found.start)

    @property
    def pick(self) -> tuple[str, ...]:
        """The moves from `start` to the best world or the goal."""
        return inside(self._origin).machine.spell_line(self._found.start, self._found.pick)

    @property
    def picked(self) -> Position | None:
        """The best world or the goal, unless every branch came to a dead end."""
        return None if self._found.picked is None else self._position(self._found.picked)

    @property
    def possible(self) -> tuple[Position, ...]:
        """The worlds at `time`, if there are at most 12."""
        return tuple(map(self._position, self._found.shown))

    def _position(self, packed: bytes) -> Position:
        return Position(Node(inside(self._origin).rules, packed))


@frozen
class Plan:
    """What a strategy found. There are `moves` and a `cost` only if `status` is `solved`."""

    strategy: str
    status: Status
    moves: tuple[str, ...]
    cost: float | None
    optimal: Optimal
    expanded: int
    generated: int
    limit: Limit | None  # the budget that ran out
    rounds: tuple[Round, ...] = field(repr=False)
    lurd: str | None = field(repr=False)  # the moves, if they are Sokoban's
    seconds: float = field(eq=False)
    reason: str | None = None  # the `start requires` sentence that makes it `unsolvable`
    _way: tuple[Position, tuple[int, ...]] | None = field(default=None, eq=False, repr=False)
    _steps: Steps | None = field(default=None, eq=False, repr=False)  # if it was traced

    @property
    def end(self) -> Position | None:
        """The goal that the moves reach."""
        return self._way and Position(inside(self._way[0]).follow(self._way[1]))


def solve_puzzle(
    position: Position,
    strategy: str | None,
    budget: Budget,
    *,
    weight: float = 1.0,
    keep: int = 1,
    on_progress: Watcher | None = None,
    searches: Searches | None = None,
) -> Plan:
    """With no `strategy`, the world's `option`, or else `astar`."""
    node = inside(position)
    NEEDS.require(node.world)
    strategy = default_strategy(node.world) if strategy is None else known_strategy(strategy)
    if not 0 <= weight <= MAX_WEIGHT:
        fail(f"`weight` cannot be {weight}", None, f"give 0 to {MAX_WEIGHT:,}; 1 is plain A*")
    if keep < 1:
        fail(f"`keep` cannot be {keep}", None, "keep at least 1 world's branch")
    if reason := _broken_requirement(node.rules):
        return Plan(strategy, "unsolvable", (), None, "no", 0, 0, None, (), None, 0.0, reason)
    with node.locating_faults():
        found = find_plan(
            node.machine,
            node.packed,
            strategy,
            budget,
            history=node.history,
            weight=weight,
            keep=keep,
            on_progress=on_progress,
            searches=searches,
        )
    moves = node.machine.spell_line(node.packed, found.line)
    return Plan(
        strategy,
        found.status,
        moves,
        None if found.cost is None else whole_if_exact(found.cost),
        found.optimal,
        found.expanded,
        found.generated,
        found.limit,
        tuple(_round(position, each) for each in found.rounds),
        _lurd(node, found.line, moves),
        found.seconds,
        way=(position, found.line) if found.status == "solved" else None,
        steps=found.steps,
    )


def _lurd(node: Node, line: tuple[int, ...], moves: tuple[str, ...]) -> str | None:
    if moves_are_pushes(node.world):
        return lurd_of_pushes(node, line)
    return to_lurd(moves) if is_sokoban(node.world) else None


def _broken_requirement(rules: Rules) -> str | None:
    """The first `start requires` that fails. Testing it takes longer than a small search does."""
    if rules not in _reasons and rules.world.start_requirements:
        unmet = rules.reference.unmet_requirements(rules.machine.unpack(rules.machine.start))
        _reasons[rules] = " ".join(unmet[0].span.text.split()) if unmet else None
    return _reasons.get(rules)


def default_strategy(world: World, otherwise: str = "astar") -> str:
    return str(world.options.get("strategy", otherwise))


def known_strategy(name: str) -> str:
    if name not in STRATEGIES:
        hint = suggest(name, STRATEGIES, f"the strategies are {listing(STRATEGIES)}")
        fail(f"there is no strategy {quoted(name)}", None, hint)
    return name


def whole_if_exact(number: float) -> float:
    """So that 31 moves cost 31, not 31.0."""
    return int(number) if number.is_integer() and abs(number) < 2**53 else number


def plan_as_json(plan: Plan) -> dict[str, object]:
    keys = asdict(plan, recurse=False, filter=exclude("rounds", "lurd", "reason", "_way", "_steps"))
    if plan.reason:
        keys["reason"] = plan.reason
    if plan.strategy in IN_ROUNDS:
        names = ["time", "worlds", "committed", "score", "kept", "resumed"]
        keys["rounds"] = [{name: getattr(each, name) for name in names} for each in plan.rounds]
    return keys if plan.lurd is None else keys | {"lurd": plan.lurd}


def _round(origin: Position, found: findings.Round) -> Round:
    machine = inside(origin).machine
    committed = str(machine.describe(found.start, found.pick[0])) if found.kept else None
    return Round(
        found.time,
        found.worlds,
        committed,
        found.score,
        found.kept,
        found.resumed,
        found.start_time,
        origin,
        found,
    )
