"""A puzzle as the tables need it: what each place can come to hold, its cases and its goal."""

from attrs import evolve

from solworld.dsl.model.world import World
from solworld.interpreter.patterns import guesses as g
from solworld.interpreter.patterns.cases import Case, cases_of, possible
from solworld.interpreter.patterns.conditions import Has, Knowledge, Place, every
from solworld.interpreter.patterns.sketches import Setting, Sketch
from solworld.interpreter.values import State


class Puzzle:
    """All of this holds in every world that moves can reach from `start`. Endings are ignored."""

    def __init__(self, world: World, start: State) -> None:
        self.world = world
        self.setting = setting = Setting(world, start)
        self._reached: dict[Place, frozenset[object]] = {}
        self.known = Knowledge(self._values_reached, setting.meter)
        cases = cases_of(setting)
        while self._spread(cases):
            cases.reverse()  # so that values spread as quickly either way
        narrowed = (self._narrowed(case) for case in cases)
        self.cases = sorted(filter(None, narrowed), key=_written_order)
        self.written = {place for case in self.cases for place in case.writes}
        sketch = Sketch(setting, self.known)
        scopes = [{goal.subject: g.certain(0)} if goal.subject else {} for goal in world.goals]
        wins = map(sketch.value, (goal.body for goal in world.goals), scopes)
        self.goal = g.any_holds(wins).when(True)

    def _values_reached(self, place: Place) -> frozenset[object]:
        if place not in self._reached:
            self._reached[place] = frozenset([self.setting.at_start(place)])
        return self._reached[place]

    def _spread(self, cases: list[Case]) -> bool:
        """Lets each case that may apply add what it may write, as if nothing were ever undone."""
        has_grown = False
        for case in filter(None, map(self._narrowed, cases)):
            for place, guess in case.writes.items():
                values = self.setting.anything[place].intersection(guess.cases)
                if not values <= self.known[place]:
                    self._reached[place] |= values
                    has_grown = True
        return has_grown

    def _narrowed(self, case: Case) -> Case | None:
        """The case within the values reached, without the writes that change nothing."""
        self.setting.meter.spend(1)
        required = case.known.narrowed.items()
        if any(self.known[place].isdisjoint(values) for place, values in required):
            return None
        found = self.known.assuming(every([*(Has(*pair) for pair in required), case.rest]))
        if found is None:
            return None
        known, rest = found
        writes = {place: possible(guess, known) for place, guess in case.writes.items()}
        changes = {
            place: guess
            for place, guess in writes.items()
            if len(known[place]) > 1 or not guess.is_surely(*known[place])
        }
        return evolve(case, known=known, rest=rest, writes=changes)


def _written_order(case: Case) -> tuple[object, ...]:
    """Equal rules must give equal tables, whichever way the values last spread."""
    arguments = [-1 if argument is None else argument for argument in case.move.arguments]
    return case.move.action.name, arguments, sorted(case.writes)
