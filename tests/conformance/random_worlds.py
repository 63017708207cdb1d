"""Random well-typed worlds, as SOL text with one sentence a line."""

from attrs import evolve
from random_effects import Effects
from random_expressions import (
    DECIMAL,
    FIXED,
    HISTORY,
    MOBILITY,
    STATE,
    TRUTH,
    WHOLE,
    Context,
    Property,
)

from solworld.dsl.model.board_shapes import Outline, Shape

# Sizes on both sides of one word, of several words, and of what is too large for a bitset.
GRIDS = [(3, 3), (4, 4), (4, 2), (5, 3), (7, 6), (8, 8), (1, 5), (6, 1), (1, 1), (9, 7)] * 2
GRIDS += [(9, 9), (13, 5), (15, 15), (16, 8), (65, 1), (2, 40), (19, 19), (24, 23), (70, 8)]
ITEM_COUNTS = (1, 2, 3, 5, 5, 7, 8, 20, 63, 64, 65, 128, 300, 513, 600)
RANGES = [(0, 1), (0, 2), (0, 3), (0, 8), (-2, 5), (1, 6), (-5, -1), (5, 5), (0, 15)] * 3
RANGES += [(0, 255), (0, 256), (-1000, 1000), (0, 2**32), (-(2**40), 2**40), (2**62, 2**62 + 9)]
RANGES += [(-(2**62), 2**62 - 1), (0, 2**63 - 1)]
PLAYER, SQUARE = ("one", "Player"), ("one", "Square")


def random_world(rng, **sort):
    """`sort` may fix whether it has `chance`, `secrets` or `payoffs`, and its `players`."""
    return WorldWriter(rng, **sort).write()


def column_name(column):
    return (column_name(column // 26 - 1) if column >= 26 else "") + chr(65 + column % 26)


def type_text(type_):
    if isinstance(type_, range):
        return f"{type_.start} to {type_.stop - 1}"
    if isinstance(type_, tuple):
        return type_[1] if type_[0] == "one" else f"set of {type_[1]}"
    return {WHOLE: "number", TRUTH: "truth"}[type_]


def plain(type_):
    return WHOLE if isinstance(type_, range) else type_


class WorldWriter(Effects):
    def __init__(self, rng, chance=None, secrets=None, payoffs=None, players=None):
        super().__init__(rng)
        self.has_chance = self.chance(0.45) if chance is None else chance
        self.has_secrets = self.chance(0.3) if secrets is None else secrets
        self.has_payoffs = self.chance(0.2) if payoffs is None else payoffs
        self.players = players or self.pick(1, 1, 2, 2, 2, 2, 3, 5)
        self.followed = []  # the actions that a chance may follow
        self.sentences = []
        self.actions = []
        self.risk = self.pick(0, 0, 0, 0.02, 0.05, 0.15)

    def write(self):
        self.declare_kinds()
        self.declare_built_ins()
        self.several(0, 2, self.fact)
        self.several(2, 6, self.state)
        self.changing = [p for p in self.states() if self.chance(0.8)] or self.states()
        if self.chance(0.3):
            self.say(f"clock {(name := self.fresh('clock').lower())}")
            self.properties.append(Property(name, None, WHOLE, level=STATE, stored=range(4)))
            self.changing.append(self.properties[-1])
        self.several(0, 4, lambda: self.define(self.pick(FIXED, STATE, STATE, STATE)))
        self.say("state fuel: 0 to 3")
        self.several(-1, 2, self.named_effect)
        self.several(0, 1, lambda: self.say(f"start {self.effects(self.context(risk=0))}"))
        self.several(-3, 1, lambda: self.say(f"start requires {self.of(TRUTH, self.context())}"))
        self.several(1, 3, self.action)
        if self.has_chance:
            self.say(f"state luck: 0 to 3 initially {self.pick(0, 1, 2)}")
            self.say(f"rule Player {self.actions[0]} then luck becomes {self.pick(1, 1, 2)}")
            self.several(1, 3, self.chance_sentence)
        if self.chance(0.85):
            self.stir()
        self.properties.append(Property("mobility", "Player", WHOLE, level=MOBILITY, work=300))
        self.properties.append(Property("stuck", "Player", TRUTH, level=MOBILITY, work=300))
        self.several(0, 1, lambda: self.define(MOBILITY))
        self.endings()
        self.several(2, 5, self.heuristic)
        return "\n".join(self.sentences) + "\n"

    def say(self, sentence):
        self.sentences.append(sentence + ".")

    def several(self, least, most, write):
        for _ in range(self.rng.randint(least, most)):
            write()

    def context(self, level=STATE, **changes):
        can = tuple(self.actions) if level >= MOBILITY else ()
        depth = self.pick(1, 2, 2, 3, 3, 4)
        return evolve(Context(level=level, depth=depth, can=can, risk=self.risk), **changes)

    def states(self):
        return [p for p in self.properties if p.stored]

    def declare_kinds(self):
        self.kinds["Player"] = ["Ann", "Bo", "Cy", "Di", "Ed"][: self.players]
        self.say("players " + " ".join(self.kinds["Player"]))
        if self.chance(0.75):
            self.declare_grid(*self.pick(*GRIDS))
        if self.chance(0.6):
            self.kinds["Hue"] = ["Red", "Tan", "Sky", "Ash", "Jet", "Ice"][: self.rng.randint(1, 6)]
            self.say("kind Hue: " + " ".join(self.kinds["Hue"]))
        if "Square" not in self.kinds or self.chance(0.3):
            self.kinds["Item"] = [f"Item{n + 1}" for n in range(self.pick(*ITEM_COUNTS))]
            self.say(f"kind Item {len(self.kinds['Item'])}")
        if "Hue" in self.kinds and self.chance(0.3):
            self.say("kind Pair of Hue by Player")
            self.kinds["Pair"] = [h + p for p in self.kinds["Player"] for h in self.kinds["Hue"]]
            self.properties.append(Property("hue", "Pair", ("one", "Hue")))
            self.properties.append(Property("player", "Pair", PLAYER))
        if "Hue" in self.kinds and self.chance(0.2):
            self.say("layout Hue is its number by -2.5")
            self.say("links Hue is its next")

    def declare_grid(self, columns, rows):
        shape = self.pick(*Shape) if self.chance(0.4) else Shape.SQUARES
        size = f"{columns} by {rows}"
        if shape in (Shape.TRIANGLE, Shape.HEXAGON):
            size = min(columns, 14)
            columns = rows = size if shape is Shape.TRIANGLE else 2 * size - 1
        self.has_hexagons = shape.is_hexagonal
        self.say(f"grid {shape.value * self.has_hexagons} Square {size}")
        outline = Outline(shape, columns, rows)
        cells = list(map(outline.coordinates, range(outline.size)))
        self.kinds["Square"] = [f"{column_name(column)}{row + 1}" for column, row in cells]
        self.kinds["Direction"] = shape.directions.objects
        length = self.rng.randint(2, 5)
        if length <= max(columns, rows) and self.chance(0.4):
            self.say(f"lines Line of {length} in Square")
            count = sum(
                outline.cell_at(column + (length - 1) * right, row + (length - 1) * up) is not None
                for column, row in cells
                for right, up in shape.steps[: len(shape.steps) // 2]
            )
            self.kinds["Line"] = [f"(Line at({n + 1}))" for n in range(count)]
            self.properties.append(Property("squares", "Line", ("set", "Square")))

    def declare_built_ins(self):
        add = self.properties.append
        for kind in self.kinds:
            add(Property("number", kind, WHOLE))
            add(Property(self.pick("next", "previous"), kind, ("one", kind)))
        add(Property("opponent", "Player", PLAYER))
        add(Property("turn", None, PLAYER, level=STATE))
        if self.chance(0.4):
            add(Property("time", None, WHOLE, level=STATE))
        if "Square" not in self.kinds:
            return
        squares, ways = ("set", "Square"), ("set", "Direction")
        offset = self.pick(range(-2, 3), range(-2, 3), WHOLE)
        add(Property("opposite", "Direction", ("one", "Direction")))
        add(Property("column", "Square", WHOLE))
        add(Property("row", "Square", WHOLE))
        add(Property("step", "Square", SQUARE, (("one", "Direction"),)))
        add(Property("shift", "Square", SQUARE, (offset, offset)))
        add(Property("step", "Square", squares, (ways,)))
        if not self.has_hexagons:
            add(Property("leap", "Square", squares, (offset, offset)))
        add(Property("slide", "Square", squares, (self.pick(ways, ("one", "Direction")), squares)))
        add(Property("spread", "Square", squares, (ways, squares), work=4))

    def stored_type(self):
        low, high = self.pick(*RANGES)
        numbers = range(low, high + 1)
        one = ("one", self.pick(*self.kinds))
        return self.pick(numbers, numbers, TRUTH, one, PLAYER, ("set", self.kind()))

    def subject(self, **changes):
        """A kind or None, its words in a declaration, and a context with its `it`."""
        kind, c = self.kind() if self.chance(0.65) else None, self.context(**changes)
        return (kind, f"{kind} ", c.binding("it", ("one", kind))) if kind else (None, "", c)

    def state(self):
        kind, words, c = self.subject(level=FIXED, risk=0, work=20)
        name, type_ = self.fresh("s"), self.stored_type()
        size = len(self.kinds[kind]) if kind else 1
        if (
            isinstance(type_, tuple)
            and type_[0] == "set"
            and size * len(self.kinds[type_[1]]) > 5000
        ):
            type_ = TRUTH
        initially = ""
        if self.chance(0.8):
            number = "its number" if kind else str(self.rng.randint(0, 500))
            value = self.scattered(type_, number) if self.chance(0.7) else self.of(type_, c)
            initially = f" initially {value}"
        stored = type_ if isinstance(type_, range) else True
        self.properties.append(Property(name, kind, plain(type_), level=STATE, stored=stored))
        seen = self.seen_by(evolve(c, level=STATE))
        self.say(f"state {words}{name}: {type_text(type_)}{initially}{seen}")

    def seen_by(self, c):
        if not (self.has_secrets and self.chance(0.5)):
            return ""
        return f" seen by {self.narrower(('set', 'Player'), evolve(c, depth=self.pick(0, 1, 2)))}"

    def stir(self):
        """An action that is always allowed, and fills states with new values."""
        effects = []
        for state in self.changing:
            type_ = state.stored if isinstance(state.stored, range) else state.result
            if state.subject:
                value = self.scattered(type_, "(Member number + 7 * Seed)")
                effects.append(
                    f"for Member in {state.subject}: Member {state.name} becomes {value}"
                )
            else:
                effects.append(f"{state.name} becomes {self.scattered(type_, 'Seed')}")
        chosen = self.rng.sample(effects, max(len(effects) - self.pick(0, 1, 2), 1))
        self.say(f"action Player stir Seed in 1 to {self.pick(3, 9)} then {', '.join(chosen)}")

    def scattered(self, type_, number):
        """A value that looks random from one number to the next."""

        def noise(number):
            return (
                f"({number} * {number} * {self.rng.randint(3, 90)} mod {self.pick(97, 101, 1009)})"
            )

        seed = noise(number)
        if type_ == TRUTH:
            return f"({seed} mod {self.pick(2, 3, 5)} = 0)"
        if isinstance(type_, range):
            return f"({seed} mod {min(type_.stop - type_.start, 1000)} + ({type_.start}))"
        shape, of = type_
        if shape == "one":
            return f"({of} at({seed} mod {len(self.kinds[of]) + self.pick(0, 1, 2)} + 1))"
        return f"({of} where ({noise('each number')} + {seed}) mod {self.pick(2, 3, 9)} = 0)"

    def fact(self):
        named = [kind for kind in self.kinds if kind != "Line"]
        keys = [self.pick(*named) for _ in range(self.pick(1, 1, 1, 2))]
        name, result = self.fresh("f"), self.any_type()
        c = self.context(FIXED, depth=self.pick(0, 0, 1), work=20, risk=0)
        rows = {
            " ".join(self.constant(("one", kind), c) for kind in keys): self.of(result, c)
            for _ in range(self.rng.randint(1, 6))
        }
        parameter = f"(Key: {keys[1]})" if keys[1:] else ""
        table = ", ".join(f"{key}: {value}" for key, value in rows.items())
        self.say(f"fact {keys[0]} {name}{parameter} is {table}")
        self.properties.append(Property(name, keys[0], result, tuple(("one", k) for k in keys[1:])))

    def define(self, level):
        kind, words, c = self.subject(level=level)
        name, result = self.fresh("d"), self.any_type()
        head, types, c = self.heading(f"define {words}{name}", c)
        self.least_work_left = c.work
        for _ in range(self.pick(0, 0, 0, 1, 3)):
            self.say(f"{head} is {self.of(result, c)} when {self.of(TRUTH, evolve(c, depth=1))}")
        guard = f" when {self.of(TRUTH, c)}" if self.chance(0.15) else ""
        self.say(f"{head} is {self.of(result, c)}{guard}")
        work = c.work // max(self.least_work_left, 1)
        if kind in (None, "Player") and not types:
            work = 1 + work // 50  # the reference works such a value out once a state
        self.properties.append(Property(name, kind, result, tuple(types), level, work))

    def heading(self, start, c):
        """The start of a sentence with parameters after it, their types, and a context for them."""
        count = self.pick(0, 0, 0, 1, 1, 2)
        types = [WHOLE if self.chance(0.15) else self.stored_type() for _ in range(count)]
        declared = []
        for type_ in types:
            declared.append(f"{(parameter := self.fresh())}: {type_text(type_)}")
            c = c.binding(parameter, plain(type_))
        return start + (f"({', '.join(declared)})" if declared else ""), types, c

    def named_effect(self):
        kind, words, c = self.subject(work=60)
        head, types, c = self.heading(f"effect {words}{(name := self.fresh('e'))}", c)
        suits_sets = bool(kind) and self.chance(0.5)
        self.may_set_turn = False
        effects = self.effects(c, (("it", ("one", kind)),) if suits_sets else ())
        self.may_set_turn = True
        self.say(f"{head} is {effects}")
        self.named_effects.append(Property(name, kind, None, tuple(types), STATE, 60, suits_sets))

    def who(self):
        return self.pick(*self.kinds["Player"]) if self.chance(0.15) else "Player"

    def choices(self, c):
        """An action's or a chance's parameters, and a context that sees them."""
        c = c.binding("it", PLAYER)
        parameters = []
        for _ in range(self.pick(0, 1, 1, 1, 2, 2, 3)):
            kind = self.kind()
            if self.chance(0.75) and len(self.kinds[kind]) * 6 <= c.work:
                source, type_, turns = self.set(kind, c), ("one", kind), len(self.kinds[kind])
            elif c.work >= 30:
                source, type_, turns = self.numbers(WHOLE, c), WHOLE, 5
            else:
                break
            guard = f" when {self.of(TRUTH, c)}" if self.chance(0.15) else ""
            parameters.append(f"{(parameter := self.fresh())} in {source}{guard}")
            c = c.binding(parameter, type_, turns)
        return ", ".join(parameters), evolve(c, work=min(c.work, 1500))

    def chance_sentence(self):
        """One with no `after` uses up `luck`, so that it does not stay due."""
        parameters, c = self.choices(self.context(work=1500, depth=self.pick(1, 1, 2)))
        after = self.pick(*self.followed) if self.followed and self.chance(0.5) else None
        conditions = ["luck > 0"] * (not after) + [self.likely(c)] * self.chance(0.4)
        words = [f"chance {self.fresh('luck')} {parameters}"]
        words += ["if " + " and ".join(conditions)] * bool(conditions)
        words += [f"weighted by {self.cost(c)}"] * self.chance(0.4)
        words += [f"after {after}"] * bool(after)
        effects = f"({self.effects(c)})" + ", luck shrinks by 1" * (not after)
        self.say(f"{' '.join(words)}{self.seen_by(c)} then {effects}")

    def action(self):
        name, who = self.fresh("act"), self.who()
        self.may_set_turn = not (self.has_chance and self.chance(0.6))
        self.followed += [name] * (not self.may_set_turn)
        parameters, c = self.choices(self.context(can=tuple(self.actions), work=4000))
        looks_ahead = evolve(c, afterwards=self.chance(0.35) and c.work >= 40)
        condition = f" if {self.likely(looks_ahead)}" if self.chance(0.6) else ""
        cost = f" costs {self.cost(c)}" if self.chance(0.3) else ""
        doing = evolve(c, work=c.work if looks_ahead.afterwards else 1500, can=())
        self.say(
            f"action {who} {name} {parameters}{condition}{cost}{self.seen_by(c)}"
            f" then {self.effects(doing)}"
        )
        self.several(
            -2, 1, lambda: self.say(f"rule {who} {name} requires {self.likely(looks_ahead)}")
        )
        self.several(-3, 1, lambda: self.say(f"rule {who} {name} then {self.effects(doing)}"))
        judging = evolve(c, afterwards=self.chance(0.4), work=1500)
        self.several(-1, 1, lambda: self.say(f"urgent {who} {name} if {self.of(TRUTH, judging)}"))
        self.several(-1, 2, lambda: self.heuristic(f"{who} {name}", judging))
        self.actions.append(name)
        self.may_set_turn = True

    def likely(self, c):
        """A condition that holds more often than not, so that play goes on."""
        if c.afterwards and self.chance(0.4):
            return f"(afterwards {self.likely(evolve(c, afterwards=False))})"
        condition = self.of(TRUTH, c)
        return f"({condition} or {self.of(TRUTH, c)})" if self.chance(0.4) else condition

    def cost(self, c):
        cost = self.narrower(DECIMAL, c)
        return cost if self.chance(self.risk * 3) else f"({cost} abs)"

    def endings(self):
        self.several(-2, 1, lambda: self.say(f"end if {self.of(TRUTH, self.context(MOBILITY))}"))
        if self.has_payoffs:
            for name in ("win", *self.rng.choices(("win", "bonus"), k=self.pick(0, 1, 2))):
                self.points(f"{self.who()} {name} {self.pick('maximize', 'minimize')}")
            self.properties.append(Property("win", "Player", DECIMAL, level=MOBILITY, work=300))
            return
        outer = self.properties
        self.properties = [*outer, Property("repetitions", None, WHOLE, level=HISTORY)]
        for name in ("win", *self.rng.choices(("win", "prevail"), k=self.pick(0, 0, 1, 2))):
            c = self.context(self.pick(STATE, MOBILITY, HISTORY)).binding("it", PLAYER)
            who = self.who() if self.sentences[-1].startswith("goal") else "Player"
            self.say(f"goal {who} {name} if ({self.of(TRUTH, c)} and {self.of(TRUTH, c)})")
        self.several(-1, 2, lambda: self.say(f"draw if {self.of(TRUTH, self.context(HISTORY))}"))
        if self.players > 1 and self.chance(0.35):
            for who in self.pick(["Player"], ["Player"] * 2, [*self.kinds["Player"], "Player"]):
                self.points(f"{who} win by {self.pick('most', 'least')}")
        self.properties = outer
        if not any("repetitions" in sentence for sentence in self.sentences):
            self.properties.append(Property("win", "Player", TRUTH, level=MOBILITY, work=1000))

    def points(self, heading):
        c = self.context(self.pick(STATE, STATE, MOBILITY)).binding("it", PLAYER)
        is_decimal = self.has_payoffs or self.chance(0.2)
        self.say(f"goal {heading} {self.of(DECIMAL if is_decimal else WHOLE, c)}")

    def heuristic(self, target=None, c=None):
        c = c or self.context(self.pick(STATE, MOBILITY)).binding("it", PLAYER)
        value = self.attempt(
            (4, lambda: self.of(WHOLE, c)),
            (1, lambda: self.of(DECIMAL, c)),
            (2, lambda: self.of(TRUTH, c)),
            (3, lambda: f"({self.set(self.kind(), c)} number sum)"),
        )
        weight = self.pick("1", "1", "2", "1000", "0.1", "-3", "0")
        guard = f" when {self.of(TRUTH, c)}" if self.chance(0.15) else ""
        direction = self.pick("maximize", "minimize")
        self.say(f"heuristic {target or self.who() + ' win'} {weight} {direction} {value}{guard}")
