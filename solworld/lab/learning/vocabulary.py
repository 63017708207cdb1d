"""What a world's own words can say about a position: its numbers, its sets and its neighbours."""

import re
from itertools import product

from attrs import frozen

from solworld.core.position import Position, inside
from solworld.dsl.diagnostics import InputError
from solworld.dsl.model import expressions as x
from solworld.dsl.model.types import Kind, ObjectOf, Scalar, SetOf, Type
from solworld.dsl.model.walking import variables_in, walk
from solworld.dsl.model.world import World
from solworld.interpreter import usage
from solworld.interpreter.compiler.layout import MAX_BITSET
from solworld.lab.learning.costs import needs_of
from solworld.lab.learning.phrases import Namer, Phrase

Property = x.StateVariable | x.Define | x.Fact

_FEW = 8  # values, each of which is worth a phrase
_DEAREST_STEP = 10.0  # a whole set takes it at once
_LONGEST_RANGE = 20
_LONGEST_PART = 120


@frozen
class Way:
    """From objects of a kind to others. In each template, `{}` stands for where it starts."""

    name: str
    kind: str
    of_one: str
    of_set: str
    cost: float
    is_near: bool = True  # it leads to neighbours, so it can be followed


@frozen
class Quantity:
    """A number that each object of a kind has. In the template, `{}` stands for the object."""

    name: str
    kind: str
    template: str
    cost: float
    most: int | None = None  # of a state that counts from 0


@frozen
class Family:
    """Lines: each object of `kind` has the same number of `members`, which never change."""

    kind: str
    members: str
    of_kind: str
    length: int


class Vocabulary:
    """`unread` are the properties that only the world's heuristics use."""

    def __init__(self, start: Position, unread: set[str], listing: float) -> None:
        self._start, self._rules, self._listing = start, inside(start).rules, listing
        self.world = world = self._rules.world
        self._changing = usage.changing_states(world)
        properties = self._rules.checked.properties()
        words = (re.findall(r"[\w-]+", source.text) for source in self._rules.checked.sources[-1:])
        kinds = [kind for kind in world.kinds if kind.size <= MAX_BITSET]
        self.namer = Namer(
            [*(p.name for p in properties), *(k.name for k in world.kinds)]
            + [name for kind in kinds for name in kind.objects]
            + [word for text in words for word in text if world.heuristics]
        )
        self.spot = self.namer.fresh("S")
        self.numbers: list[Phrase] = []
        self.sets: list[Phrase] = []
        self.fixed: set[Phrase] = set()  # the sets that never change
        self.pieces: list[Phrase] = []  # the sets that a state gives each player
        self.ways: list[Way] = []
        self.quantities: list[Quantity] = []
        self.families: list[Family] = []
        self._named: dict[str, Phrase] = {}  # the world's defines, by their text
        self._player = world.players.objects[0]
        self._kinds = {*kinds} - {world.players, *(lines.kind for lines in world.lines)}
        goals = {goal.name for goal in (*world.goals, *world.rankings, world.payoff) if goal}
        usable = [p for p in properties if p.name not in unread | goals and _is_usable(p)]
        # The world's defines come first, so that of equal phrases the author's is kept.
        for entry in sorted(usable, key=lambda p: isinstance(p, x.StateVariable)):
            self._take_in(entry)
        self._take_in_board()
        self._take_in_goals()
        self._add("mobility", "mobility", is_own=True)
        if len(world.actions) > 1:
            for action in dict.fromkeys(action.name for action in world.actions):
                self._add(f"can({action})", f"can-{action}", is_own=True)

    def _take_in(self, entry: Property) -> None:
        subject, type_ = _subject_of(entry), _type_of(entry)
        parameters = () if isinstance(entry, x.StateVariable) else entry.parameters
        if subject is None or subject is self.world.players:
            choices = [*product(*map(self._values_of, parameters))]
            bounds = parameters[0].bounds if len(parameters) == 1 else None
            if bounds and _kind_of(type_) and bounds.high - bounds.low < _LONGEST_RANGE:
                call = f"{'its ' * bool(subject)}{entry.name}({self.spot})"
                span = f"{bounds.low} to {bounds.high}"
                self._add_body(f"any-{entry.name}", f"union {self.spot} in {span}: {{{call}}}")
                choices *= subject is not None
            for arguments in choices:
                chain = f"{entry.name}({', '.join(arguments)})" if arguments else entry.name
                phrase = self._add(chain, _stem(entry.name, *arguments), subject is not None)
                if phrase and isinstance(entry, x.Define) and not arguments:
                    self._named[_text_of(entry.body)] = phrase
            if len(parameters) == 1 and isinstance(entry, x.Define):
                self._take_in_function(entry, subject is not None, parameters[0].variable.type)
        elif not parameters:
            self._take_in_property(entry, subject, type_)

    def _values_of(self, parameter: x.Parameter) -> list[str]:
        type_, bounds = parameter.variable.type, parameter.bounds
        if bounds:
            values = range(bounds.low, bounds.high + 1)
            return [*map(str, values if len(values) <= _FEW // 2 else [values[0], values[-1]])]
        is_sort = isinstance(type_, ObjectOf) and type_.kind.size <= _FEW
        return [*type_.kind.objects] if isinstance(type_, ObjectOf) and is_sort else []

    def _take_in_function(self, entry: x.Define, is_own: bool, taken: Type) -> None:
        if not (isinstance(taken, ObjectOf | SetOf) and taken.kind in self._kinds):
            return
        kind, call = taken.kind, f"{'its ' * is_own}{entry.name}({{}})"
        cost = sum(need.cost for need in needs_of("", entry.body, self._listing))
        if _kind_of(entry.body.type) is kind:
            whole = f"(union {self.spot} in {{}}: {call.format(self.spot)})"
            of_set = call if isinstance(taken, SetOf) else whole
            self.ways.append(Way(entry.name, kind.name, call, of_set, 8 * cost, is_near=False))
        elif isinstance(entry.body.type, Scalar) and isinstance(taken, ObjectOf):
            self.quantities.append(Quantity(entry.name, kind.name, call, cost))

    def _take_in_property(self, entry: Property, subject: Kind, type_: Type) -> None:
        kind, name, target = subject.name, entry.name, _kind_of(type_)
        is_state, call = isinstance(entry, x.StateVariable), f"{{}} {name}"
        body = entry.body if isinstance(entry, x.Define) else None
        cost = sum(need.cost for need in needs_of("", body, self._listing)) if body else 1.0
        if subject not in self._kinds:
            return

        def where(stem: str, test: str) -> Phrase | None:
            return self._add_body(stem, f"{kind} where each {name}{test}")

        if type_ == ObjectOf(self.world.players):
            self.pieces += filter(None, [where(f"own-{name}", " = it")])
            where(f"no-{name}", " = nothing")
        elif type_ is Scalar.TRUTH:
            where(f"with-{name}", "")
            self._add_body(f"no-{name}", f"{kind} where not each {name}")
        elif isinstance(type_, Scalar):
            bounds = entry.bounds if isinstance(entry, x.StateVariable) else None
            most = bounds.high if bounds and bounds.low == 0 else None
            self.quantities.append(Quantity(name, kind, call, cost, most))
            for stem, test in [("no", " = 0"), ("one", " = 1"), ("many", " > 1")] * is_state:
                where(f"{stem}-{name}", test)
        elif target is subject:
            self.ways.append(Way(name, kind, call, f"{{{{{call}}}}}", min(2 * cost, _DEAREST_STEP)))
        elif target and isinstance(type_, ObjectOf) and target.size <= _FEW:
            for value in target.objects:
                where(_stem(name, value), f" = {value}")
        elif target in self._kinds and isinstance(entry, x.Fact):
            self._take_in_family(kind, name, target)

    def _take_in_family(self, kind: str, members: str, target: Kind) -> None:
        most = self._start.ask(f"{kind} first {members} size")
        if self._start.ask(f"every {self.spot} in {kind}: {self.spot} {members} size = {most}"):
            assert isinstance(most, int)
            self.families.append(Family(kind, members, target.name, most))

    def _take_in_board(self) -> None:
        if not (grid := self.world.grid) or grid.kind not in self._kinds:
            return
        for lines in self.world.lines:
            if lines.kind.size:
                length = len(lines.squares[0])
                self.families.append(Family(lines.kind.name, "squares", grid.kind.name, length))
        steps = {"beside": ("step(Direction)", 6.0)}
        if not grid.shape.is_hexagonal:
            steps |= {"straight": ("step(Straight)", 3.0), "diagonal": ("step(Diagonal)", 3.0)}
        for node in usage.rules_of(self.world):
            if isinstance(node, x.Apply) and node.op is x.Op.LEAP:
                sizes = [str(n.value) for n in node.operands[1:] if isinstance(n, x.Constant)]
                if len(sizes) == 2:
                    steps = {"leap": (f"leap({', '.join(sizes)})", 6.0)} | steps
        for name, (step, cost) in steps.items():
            self.add_step(name, step, cost)

    def add_step(self, name: str, step: str, cost: float = 2.0, is_near: bool = True) -> None:
        assert self.world.grid
        call = f"{{}} {step}"
        self.ways.append(Way(name, self.world.grid.kind.name, call, call, cost, is_near))

    def _take_in_goals(self) -> None:
        """Each part that speaks of no name but `it`."""
        for goal in (*self.world.goals, *self.world.rankings, *filter(None, [self.world.payoff])):
            for node in walk(goal.body):
                assert isinstance(node, x.Expr)
                bound = {n.variable for n in walk(node) if isinstance(n, x.Fold | x.Let | x.Flood)}
                text = _text_of(node)
                is_plain = isinstance(node, x.Constant | x.Name | x.AllOf | x.And | x.Or)
                is_closed = variables_in(node) - bound <= {goal.subject}
                is_plain |= _kind_of(node.type) is not None and "opponent" in text
                if is_closed and not is_plain and len(text) <= _LONGEST_PART:
                    self._add_body(f"{goal.name}-part", text)

    def _add_body(self, stem: str, body: str) -> Phrase | None:
        if body in self._named:
            return self._named[body]
        seen = re.sub(r"(?<![\w-])its?(?![\w-])", self._player, body)
        if (expr := self._checked(seen)) is None:
            return None
        *shared, own = needs_of(stem, expr, self._listing)
        return self._file(self.namer.define(stem, body, own.cost, [shared]), expr)

    def _add(self, chain: str, name: str, is_own: bool) -> Phrase | None:
        if (expr := self._checked(f"{self._player} " * is_own + chain)) is None:
            return None
        if expr.type == ObjectOf(self.world.players) and not is_own:
            self._add_body(f"has-{name}", f"{chain} = it")
        elif _kind_of(expr.type) is self.world.directions and is_own and self.world.grid:
            self.add_step(name, f"step(its {chain})", is_near=False)
        else:
            needs = needs_of(chain, expr, self._listing)
            return self._file(Phrase(chain, name, is_own, needs), expr)
        return None

    def _file(self, phrase: Phrase, expr: x.Expr) -> Phrase | None:
        kind, is_fixed = _kind_of(expr.type), usage.is_fixed(expr, self._changing)
        if isinstance(expr.type, Scalar) and not is_fixed:
            self.numbers.append(phrase)
        elif kind and kind in self._kinds:
            parts = phrase.chain, phrase.name, phrase.is_own, phrase.needs
            phrase = Phrase(*parts, kind.name, isinstance(expr.type, ObjectOf))
            self.sets.append(phrase)
            self.fixed.update([phrase] * is_fixed)
            return phrase
        return None

    def _checked(self, text: str) -> x.Expr | None:
        try:
            expr = self._rules.expression(text)
        except InputError:
            return None
        return expr if _may_be_measured(expr) else None


def unread_properties(world: World) -> set[str]:
    """The names of the defines and facts that heuristics use, and rules do not."""
    measures = [*world.measures, *(m for action in world.actions for m in action.utilities)]
    of_heuristics = walk(*(measure.value for measure in measures), into_defines=True)
    used, needed = (
        {node.callee.name for node in nodes if isinstance(node, x.Call)}
        for nodes in (of_heuristics, usage.rules_of(world))
    )
    return used - needed


def _is_usable(entry: Property) -> bool:
    return not isinstance(entry, x.Define) or _may_be_measured(entry.body)


def _may_be_measured(expr: x.Expr) -> bool:
    return not any(
        isinstance(node, x.Repetitions | x.Afterwards) for node in walk(expr, into_defines=True)
    )


def _subject_of(entry: Property) -> Kind | None:
    if isinstance(entry, x.StateVariable):
        return entry.subject
    return _kind_of(entry.subject.type) if entry.subject else None


def _type_of(entry: Property) -> Type:
    if isinstance(entry, x.Fact):
        return next(iter(entry.rows.values())).type
    return entry.body.type if isinstance(entry, x.Define) else entry.type


def _kind_of(type_: Type) -> Kind | None:
    return type_.kind if isinstance(type_, ObjectOf | SetOf) else None


def _text_of(expr: x.Expr) -> str:
    return " ".join(re.sub("#.*", "", expr.span.text).split())


def _stem(name: str, *arguments: str) -> str:
    return name + "".join(a if a.isdigit() else f"-{a.lower().lstrip('-')}" for a in arguments)
