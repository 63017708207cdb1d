"""Random well-typed expressions, as SOL text.

Every compound expression is bracketed, which the shrinker relies on. A type is WHOLE, DECIMAL,
TRUTH, ("one", kind) or ("set", kind).
"""

from attrs import evolve, frozen

WHOLE, DECIMAL, TRUTH = "whole", "decimal", "truth"
# What an expression may depend on, each level allowing those before it.
FIXED, STATE, MOBILITY, HISTORY = range(4)
COMPARISONS = ("=", "!=", "<", "<=", ">", ">=")
EDGE_NUMBERS = (31, 32, 63, 64, 65, 127, 128, 255, 256, 1000, 65536)
HUGE_NUMBERS = (2**31, 2**32 + 1, 2**53 + 1, 2**62, 2**63 - 1, 3037000500)


@frozen
class Property:
    name: str
    subject: str | None
    result: object
    parameters: tuple = ()  # types; a `range` stands for a whole number within it
    level: int = FIXED
    work: int = 1
    stored: range | bool = False  # for a state: its range, or True


@frozen
class Context:
    names: tuple = ()  # (name, type), the innermost last
    level: int = STATE
    depth: int = 3
    work: int = 1500  # how many turns of loops are still affordable here
    afterwards: bool = False
    can: tuple = ()  # the actions that `can` may name
    risk: float = 0.0  # how readily to write something that may fail

    def deeper(self):
        return evolve(self, depth=self.depth - 1)

    def binding(self, name, type_, turns=1):
        names = tuple(entry for entry in self.names if entry[0] != name)
        return evolve(self, names=(*names, (name, type_)), work=self.work // max(turns, 1))


class Expressions:
    """Writes expressions over the kinds and properties that have been declared so far."""

    def __init__(self, rng):
        self.rng = rng
        self.kinds = {}  # name -> its objects' names
        self.properties = []
        self.names_made = 0
        self.least_work_left = 0
        self.has_hexagons = False

    def chance(self, probability):
        return self.rng.random() < probability

    def pick(self, *options):
        return self.rng.choice(options)

    def attempt(self, *weighted):
        """Calls one of (weight, maker) after another until one has something to offer."""
        options = [option for option in weighted if option[0] > 0]
        while True:
            (option,) = self.rng.choices(options, [weight for weight, _ in options])
            if (text := option[1]()) is not None:
                return text
            options.remove(option)

    def fresh(self, stem="V"):
        self.names_made += 1
        return f"{stem}_{self.names_made}"

    def afford(self, c, work):
        if work <= c.work:
            self.least_work_left = min(self.least_work_left, c.work // work)
        return work <= c.work

    def kind(self, c=None):
        in_scope = [t[1] for _, t in (c.names if c else ()) if isinstance(t, tuple)]
        if in_scope and self.chance(0.6):
            return in_scope[-1] if self.chance(0.6) else self.pick(*in_scope)
        return "Square" if "Square" in self.kinds and self.chance(0.45) else self.pick(*self.kinds)

    def any_type(self, c=None):
        return self.pick(WHOLE, WHOLE, TRUTH, DECIMAL, ("one", self.kind(c)), ("set", self.kind(c)))

    def of(self, type_, c):
        if isinstance(type_, range):
            return self.within(type_, c)
        leaves = [
            (6, lambda: self.name(type_, c)),
            (1.5, lambda: self.constant(type_, c)),
            (5, lambda: self.property(type_, c)),
        ]
        if c.depth <= 0:
            return self.attempt(*leaves)
        c = c.deeper()
        if isinstance(type_, tuple):
            own = (self.objects if type_[0] == "one" else self.sets)(type_[1], c)
        else:
            own = {WHOLE: self.wholes, DECIMAL: self.decimals, TRUTH: self.truths}[type_](c)
        return self.attempt(
            *leaves,
            *own,
            (1, lambda: self.branch(type_, c)),
            (0.7, lambda: self.let(type_, c)),
        )

    def branch(self, type_, c):
        return f"(if {self.of(TRUTH, c)} then {self.of(type_, c)} else {self.narrower(type_, c)})"

    def narrower(self, type_, c):
        """Something that serves where this type is wanted."""
        if type_ == DECIMAL and self.chance(0.4):
            return self.of(WHOLE, c)
        if isinstance(type_, tuple) and self.chance(0.1):
            return "nothing" if type_[0] == "one" else "{}"
        if isinstance(type_, tuple) and self.chance(0.2):
            return self.of(("one", type_[1]), c)
        return self.of(type_, c)

    def within(self, numbers, c):
        if self.chance(c.risk):
            return self.of(WHOLE, c)
        low, high = numbers.start, numbers.stop - 1
        if self.chance(0.3) or high - low >= 2**63 - 1:
            return f"({self.pick(low, high, self.rng.randint(low, high))})"
        inside = f"({self.of(WHOLE, c)} mod {high - low + 1})"
        return f"({inside} + ({low}))" if low else inside

    def name(self, type_, c):
        names = [name for name, its_type in c.names if its_type == type_]
        return names and (names[-1] if self.chance(0.6) else self.pick(*names)) or None

    def constant(self, type_, c):
        if type_ == WHOLE:
            if self.chance(c.risk / 2):
                return f"({self.pick('', '-')}{self.pick(*HUGE_NUMBERS)})"
            return str(self.pick(*EDGE_NUMBERS)) if self.chance(0.08) else self.small()
        if type_ == DECIMAL:
            if self.chance(c.risk / 2):
                return "1" + "0" * 160 + ".0"
            return self.pick("0.5", "0.1", "1.5", "0.0", "(-2.25)", "3.0", "1000000.001")
        if type_ == TRUTH:
            return self.pick("yes", "no")
        shape, kind = type_
        objects = self.kinds[kind]
        if shape == "one":
            return self.pick(objects[0], objects[-1], *self.rng.choices(objects, k=4))
        if kind == "Direction" and not self.has_hexagons and self.chance(0.5):
            return self.pick("Straight", "Diagonal")
        if self.chance(0.6):
            return kind
        return "{" + ", ".join(self.rng.choices(objects, k=self.rng.randint(1, 6))) + "}"

    def small(self):
        return self.pick("0", "0", "1", "1", "1", "2", "2", "3", "4", "5", "7", "(-1)", "(-2)")

    def usable(self, c, wanted):
        usable = [
            p for p in self.properties if wanted(p) and p.level <= c.level and p.work <= c.work
        ]
        if c.depth < -1:
            usable = [p for p in usable if p.subject is None and not p.parameters]
        near = {t[1] for _, t in c.names[-2:] if isinstance(t, tuple)}
        weights = [(1 + 3 * (p.subject in near)) * (1 + 3 * (p.level > FIXED)) for p in usable]
        return self.rng.choices(usable, weights)[0] if usable else None

    def call(self, property_, c):
        arguments = ", ".join(self.of(type_, c.deeper()) for type_ in property_.parameters)
        return f"{property_.name}({arguments})" if arguments else property_.name

    def property(self, type_, c):
        if not (found := self.usable(c, lambda p: p.result == type_)):
            return None
        self.afford(c, found.work)
        subject = f"{self.one(found.subject, c.deeper())} " if found.subject else ""
        return f"({subject}{self.call(found, c)})"

    def one(self, kind, c):
        return (self.chance(0.5) and self.name(("one", kind), c)) or self.of(("one", kind), c)

    def set(self, kind, c):
        return self.of(("set", kind), c)

    def of_each(self, results, c):
        """A property of a set."""
        found = self.usable(c, lambda p: p.subject and p.result in results)
        if not found or not self.afford(c, turns := found.work * len(self.kinds[found.subject])):
            return None
        inner = evolve(c, work=c.work // turns)
        return f"{self.set(found.subject, c)} {self.call(found, inner)}"

    def as_set(self, kind, c):
        mapped = self.chance(0.25) and self.of_each((("one", kind), ("set", kind)), c)
        return f"({mapped})" if mapped else self.narrower(("set", kind), c)

    def let(self, type_, c):
        name, bound = self.fresh(), self.any_type(c)
        return f"(let {name} be {self.of(bound, c)}: {self.of(type_, c.binding(name, bound))})"

    def source(self, c):
        """What a binder runs over: its text, its members' type and how many there may be."""
        kind = self.kind()
        if self.chance(0.8) and self.afford(c, len(self.kinds[kind])):
            return self.set(kind, c), ("one", kind), len(self.kinds[kind])
        element = DECIMAL if self.chance(0.1) else WHOLE
        return self.numbers(element, c), element, 5

    def binder(self, word, body, c):
        if not self.afford(c, 5):
            return None
        name, (source, element, turns) = self.fresh(), self.source(c)
        return f"({word} {name} in {source}: {self.of(body, c.binding(name, element, turns))})"

    def numbers(self, element, c):
        def listed():
            return "{" + ", ".join(self.of(element, c) for _ in range(self.pick(1, 2, 4))) + "}"

        def filtered():
            condition = self.of(TRUTH, c.deeper().binding("each", element, 5))
            return f"({self.numbers(element, c.deeper())} where {condition})"

        def between():
            safe = evolve(c, risk=0)
            return f"({self.within(range(-1, 3), safe)} to {self.within(range(6), safe)})"

        is_whole = element == WHOLE
        return self.attempt(
            (1, listed),
            (2 * is_whole, lambda: f"({self.small()} to {self.rng.randint(0, 6)})"),
            (is_whole, between),
            (c.depth > 0, filtered),
        )

    def aggregate(self, element, c):
        word = self.pick("sum", "sum", "min", "max")
        results = (WHOLE, TRUTH) if element == WHOLE else (DECIMAL,)
        return self.attempt(
            (3, lambda: (each := self.of_each(results, c)) and f"({each} {word})"),
            (3, lambda: self.binder(word, element, c)),
            (1, lambda: f"({self.numbers(element, c)} {word})"),
        )

    def distance(self, name, c):
        if "Square" not in self.kinds:
            return None
        ends = [self.one("Square", c), self.one("Square", c)]
        text = f"({ends[0]} {name}({ends[1]}))"
        if self.chance(c.risk * 2):
            return text
        if self.chance(0.3) and self.afford(c, len(self.kinds["Square"])):
            to = self.constant(("one", "Square"), c)
            return f"({self.set('Square', c)} {name}({to}) {self.pick('sum', 'min', 'max')})"
        return f"(if ({ends[0]} != nothing) and ({ends[1]} != nothing) then {text} else 0)"

    def flood(self, name, kind, c):
        if not self.afford(c, turns := len(self.kinds[kind])):
            return None
        inner = c.binding("each", ("one", kind), turns)
        near = f"each step({self.set('Direction', inner)})" if kind == "Square" else "each"
        near = self.pick(f"({near} & {self.set(kind, inner)})", self.as_set(kind, inner))
        goal = f", {self.as_set(kind, c)}" if name == "distance" else ""
        return f"({self.pick(self.one, self.set)(kind, c)} {name}({near}{goal}))"

    def divisor(self, type_, c):
        if self.chance(c.risk * 2):
            return self.of(type_, c)
        if self.chance(0.3):
            return f"({self.of(WHOLE, c)} abs + 1)"
        return self.pick("1", "2", "2", "3", "4", "7", "8", "(-1)", "(-2)", "(-3)")

    def wholes(self, c):
        def whole():
            return self.of(TRUTH if self.chance(0.12) else WHOLE, c)

        return [
            (5, lambda: f"({whole()} {self.pick('+', '+', '-', '-', '*')} {whole()})"),
            (2, lambda: f"({whole()} {self.pick('div', 'mod')} {self.divisor(WHOLE, c)})"),
            (1, lambda: self.pick("(-{})", "({} abs)").format(self.of(WHOLE, c))),
            (4, lambda: f"({self.set(self.kind(c), c)} size)"),
            (4, lambda: self.aggregate(WHOLE, c)),
            (1, lambda: self.distance("manhattan", c)),
            (0.5 * (not self.has_hexagons), lambda: self.distance("chebyshev", c)),
            (0.7, lambda: self.flood("distance", self.kind(c), c)),
            (0.5, lambda: f"({self.within(range(-3, 6), c)} power({self.within(range(6), c)}))"),
        ]

    def decimals(self, c):
        def number():
            return self.narrower(DECIMAL, c)

        return [
            (4, lambda: f"({self.of(DECIMAL, c)} {self.pick('+', '-', '*')} {number()})"),
            (4, lambda: f"({number()} / {self.divisor(DECIMAL, c)})"),
            (1, lambda: self.pick("(-{})", "({} abs)").format(self.of(DECIMAL, c))),
            (2, lambda: f"({number()} {'' if self.chance(c.risk * 2) else 'abs '}sqrt)"),
            (2, lambda: self.aggregate(DECIMAL, c)),
            (2, lambda: (d := self.distance("euclidean", c)) and f"({d} + 0.0)"),
        ]

    def truths(self, c):
        kind = self.kind(c)

        def equality(type_):
            left = self.chance(0.6) and self.property(type_, c) or self.of(type_, c)
            return f"({left} {self.pick('=', '=', '!=')} {self.narrower(type_, c)})"

        def comparison(type_):
            right = self.small() if self.chance(0.5) else self.narrower(type_, c)
            return f"({self.of(type_, c)} {self.pick(*COMPARISONS)} {right})"

        def afterwards():
            inner = evolve(c, afterwards=False, depth=c.depth + 1)
            return f"(afterwards {self.of(TRUTH, inner)})"

        def can():
            if not self.afford(c, 300):
                return None
            return f"({self.one('Player', c)} can({self.pick(*c.can)}))"

        belongs, overlaps = self.pick("in", "in", "not in"), self.pick("within", "meets")
        return [
            (6, lambda: f"({self.of(TRUTH, c)} {self.pick('and', 'or')} {self.of(TRUTH, c)})"),
            (2, lambda: f"(not {self.of(TRUTH, c)})"),
            (6, lambda: comparison(WHOLE)),
            (1, lambda: comparison(DECIMAL)),
            (6, lambda: equality(("one", self.kind()))),
            (1, lambda: equality(("set", kind))),
            (0.5, lambda: equality(TRUTH)),
            (4, lambda: f"({self.one(kind, c)} {belongs} {self.set(kind, c)})"),
            (1, lambda: f"({self.of(WHOLE, c)} {belongs} {self.numbers(WHOLE, c)})"),
            (3, lambda: f"({self.set(kind, c)} {overlaps} {self.as_set(kind, c)})"),
            (3, lambda: self.binder(self.pick("some", "every"), TRUTH, c)),
            (2 * ("Line" in self.kinds), lambda: self.line_test(c)),
            (5 * c.afterwards, afterwards),
            (2 * bool(c.can), can),
        ]

    def line_condition(self, line, c):
        def count():
            test = f"{self.pick(*COMPARISONS)} {self.pick(self.small(), self.of(WHOLE, c))}"
            return f"(({line} squares & {self.set('Square', c)}) size {test})"

        def test():
            maybe_not = self.pick("", "not ")
            return self.attempt(
                (2, lambda: f"({line} squares within {self.set('Square', c)})"),
                (2, lambda: f"({maybe_not}{line} squares meets {self.set('Square', c)})"),
                (1, lambda: f"({self.one('Square', c)} in {line} squares)"),
                (3, count),
            )

        return (
            f"({test()} {self.pick('and', 'and', 'or')} {test()})" if self.chance(0.5) else test()
        )

    def line_test(self, c):
        if not self.afford(c, turns := max(len(self.kinds["Line"]) // 4, 1)):
            return None
        name, inner = self.fresh(), evolve(c, work=c.work // turns // 4)
        word = self.pick("some", "some", "every")
        return f"({word} {name} in Line: {self.line_condition(name, inner)})"

    def objects(self, kind, c):
        return [
            (3, lambda: f"({self.set(kind, c)} {self.pick('first', 'last')})"),
            (1.5, lambda: f"({self.set(kind, c)} at({self.of(WHOLE, c)}))"),
        ]

    def where(self, kind, c):
        if not self.afford(c, len(self.kinds[kind])):
            return None
        inner = c.binding("each", ("one", kind), len(self.kinds[kind]))
        source = kind if self.chance(0.5) else self.set(kind, c)
        if kind == "Line" and self.chance(0.7):
            return f"({source} where {self.line_condition('each', inner)})"
        return f"({source} where {self.of(TRUTH, evolve(inner, depth=max(inner.depth, 1)))})"

    def sets(self, kind, c):
        types = (("one", kind), ("set", kind))
        return [
            (8, lambda: self.where(kind, c)),
            (6, lambda: f"({self.set(kind, c)} {self.pick('|', '&', '-')} {self.as_set(kind, c)})"),
            (4, lambda: (each := self.of_each(types, c)) and f"({each} | {{}})"),
            (1.5, lambda: f"{{{self.one(kind, c)}, {self.one(kind, c)}}}"),
            (1.5, lambda: self.binder("union", ("set", kind), c)),
            (1.5, lambda: self.flood("follow", kind, c)),
        ]
