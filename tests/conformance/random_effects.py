"""Random well-typed effects, as SOL text."""

from attrs import evolve
from random_expressions import FIXED, TRUTH, WHOLE, Expressions


class Effects(Expressions):
    """Writes effects on the states in `changing`."""

    def __init__(self, rng):
        super().__init__(rng)
        self.changing = []
        self.named_effects = []  # Properties; `stored` marks those fit for a whole set
        self.may_set_turn = True

    def effects(self, c, loops=()):
        steps = []
        for _ in range(self.pick(1, 1, 1, 2, 3)):
            prefix = ""
            if steps and self.chance(0.4):
                name, type_ = self.fresh(), self.any_type(c)
                prefix = f"let {name} be {self.of(type_, c)}: "
                c = c.binding(name, type_)
            count = self.pick(1, 1, 2, 3)
            steps.append(prefix + ", ".join(self.effect(c, loops) for _ in range(count)))
        return " then ".join(steps)

    def effect(self, c, loops):
        def loop():
            kinds = [p.subject for p in self.changing if p.subject]
            if kinds and self.chance(0.7):
                kind = self.pick(*kinds)
                source, type_, turns = self.set(kind, c), ("one", kind), len(self.kinds[kind])
            else:
                source, type_, turns = self.source(c)
            if turns > c.work:
                return None
            inner = c.deeper().binding(name := self.fresh(), type_, turns)
            if self.chance(0.3) and turns * 4 <= c.work:
                return f"repeat {name} in {source}: {self.effect(inner, loops)}"
            return f"for {name} in {source}: {self.effect(inner, (*loops, (name, type_)))}"

        def several():
            joint = self.pick(", ", ", ", " then ")
            return f"({self.effect(c.deeper(), loops)}{joint}{self.effect(c.deeper(), loops)})"

        def guarded():
            return f"({self.effect(c.deeper(), loops)}) when {self.of(TRUTH, c)}"

        def set_turn():
            player = self.one("Player", evolve(c, level=FIXED) if loops else c)
            return f"(turn becomes {player})" + (
                "" if self.chance(c.risk * 3) else f" when {player} != nothing"
            )

        deep = c.depth > 0
        return self.attempt(
            (8, lambda: self.assignment(c, loops)),
            (2 * deep, loop),
            (deep, several),
            (2 * deep, guarded),
            (0.5 * self.may_set_turn, set_turn),
            (2, lambda: self.growth(c)),
            (0.7 * deep, lambda: self.countdown(c, loops)),
            (1.5, lambda: self.application(c, loops)),
        )

    def assignment(self, c, loops):
        own = [p for p in self.changing if len(loops) == 1 and ("one", p.subject) == loops[0][1]]
        if own and self.chance(0.8):
            state = self.pick(*own)
            place = f"{loops[0][0]} {state.name}"
        else:
            state = self.pick(*self.changing)
            place = self.place(state, c)
            if loops:  # a `for` may not write one place from a value that reads it
                c = evolve(c, level=FIXED, names=tuple(n for n in c.names if n in loops))
            elif isinstance(state.stored, range) and not state.subject and self.chance(0.4):
                guard = (
                    "" if self.chance(c.risk * 4) else f" when {place} < {state.stored.stop - 1}"
                )
                return f"({place} becomes {place} + 1{guard})"
        type_ = state.stored if isinstance(state.stored, range) else state.result
        return f"{place} becomes {self.narrower(type_, c)}"

    def growth(self, c):
        """By little enough that a number often stays in its range."""
        states = [p for p in self.changing if p.result == WHOLE or p.result[0] == "set"]
        if not states:
            return None
        state, verb = self.pick(*states), self.pick("grows", "grows", "shrinks")
        place = self.place(state, c)
        if state.result != WHOLE:
            return f"{place} {verb} by {self.narrower(state.result, c)}"
        amount = self.of(WHOLE, c) if self.chance(c.risk * 3) else self.of(TRUTH, c)
        if self.chance(0.4):  # only the sum is checked
            return f"({place} grows by 3, {place} {verb} by {amount}, {place} shrinks by 3)"
        return f"{place} {verb} by {amount}"

    def place(self, state, c):
        if not state.subject:
            return state.name
        many = self.chance(0.25) and len(self.kinds[state.subject]) <= c.work
        return f"{(self.set if many else self.one)(state.subject, c)} {state.name}"

    def countdown(self, c, loops):
        """A `while` that ends: nothing inside it winds the counter up again."""
        if c.work < 20 or any(name == "fuel" for name, _ in c.names):
            return None
        inner = c.deeper().binding("fuel", None, 4)
        step = f"{self.effect(inner, loops)}{self.pick(',', ' then')} fuel shrinks by 1"
        condition = self.pick("fuel > 0", f"(fuel > 0 and {self.of(TRUTH, inner)})")
        return f"(fuel becomes {self.pick(0, 1, 2, 3)} then while {condition}: ({step}))"

    def application(self, c, loops):
        """In a `for`, a named effect might write one place from its old value."""
        if loops or not self.named_effects or any(name == "fuel" for name, _ in c.names):
            return None
        named = self.pick(*self.named_effects)
        if named.work > c.work:
            return None
        subject = ""
        if named.subject:
            turns = named.work * len(self.kinds[named.subject])
            many = named.stored and turns <= c.work and self.chance(0.5)
            subject = (self.set if many else self.one)(named.subject, c)
        return f"do {subject} {self.call(named, c)}"
