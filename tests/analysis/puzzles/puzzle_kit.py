"""Loads puzzles for the searches' tests, and replays plans on the reference interpreter."""

import functools

from attrs import evolve, frozen

from solworld.dsl.loading import Checked, find_world, load_world
from solworld.dsl.source import Source
from solworld.interpreter.machine import Machine
from solworld.interpreter.reference import Reference
from solworld.interpreter.search.budget import Budget
from solworld.interpreter.search.puzzles.solving import find_plan

TRAP = ". . . . .\n. # # # .\nR . . # E"
SWAPPED_EIGHT = "2 1 3\n4 5 6\n7 8 _"

# The estimates are admissible, but C is first reached by the dear road and must be reopened.
ROADS = """
players Driver.
kind Town: A B C D.
state Driver town: Town initially A.
fact Town road(To: Town) is A B: 3, B C: 3, C D: 3, A C: 8, A D: 10.
fact Town guess is A: 9, B: 6.
define Town distance(To: Town) is its road(To) + To road(it).
action Driver drive To in Town where its town distance(each) > 0
  costs its town distance(To) then its town becomes To.
goal Driver arrive if its town = D.
heuristic Driver arrive 1 minimize its town guess.
"""


@frozen
class Puzzle:
    machine: Machine
    reference: Reference
    checked: Checked
    start: tuple

    @property
    def root(self):
        return self.machine.pack(self.start)

    def after(self, effects):
        """The effects may change only states that an action can."""
        effect = self.checked.effects(Source("effects", effects))
        return evolve(self, start=self.reference.apply(self.start, effect))

    def find(self, strategy="astar", *, weight=1.0, keep=1, **budget):
        budget = Budget(**budget)
        return find_plan(self.machine, self.root, strategy, budget, weight=weight, keep=keep)

    def spell(self, line):
        return list(self.machine.spell_line(self.root, line))

    def replay(self, line):
        """The cost of a plan, which must be legal and end at its first goal."""
        reference = self.reference
        state, total = self.start, 0
        keys = [self.key(state)]
        for spelling in self.spell(line):
            assert reference.outcome(state, keys.count(keys[-1])) is None
            (move,) = [move for move in reference.moves(state) if str(move) == spelling]
            total += reference.cost(state, move)
            state = reference.play(state, move)
            keys.append(self.key(state))
        assert reference.outcome(state, keys.count(keys[-1])) == (0,)
        return total

    def key(self, state):
        return self.machine.key(self.machine.pack(state))


@functools.cache
def puzzle(world, engine="native", *, picture=None, **settings):
    """`world` is a shipped world's name, or a world's text."""
    checked = load_world(
        Source("test.sol", world) if " " in world else find_world(world),
        settings={name: str(value) for name, value in settings.items()},
        picture=picture and Source("picture", picture),
    )
    reference = Reference(checked.world)
    start = reference.start()
    return Puzzle(Machine(checked.world, start, engine), reference, checked, start)
