"""Evaluates phrases in compiled code, as the heuristics of a world made for the purpose."""

from collections.abc import Collection, Iterable, Sequence

import numpy as np

from solworld.core.position import Position, inside
from solworld.dsl.diagnostics import Diagnostic, InputError, PlayError
from solworld.dsl.model.expressions import Call
from solworld.dsl.model.walking import walk
from solworld.dsl.model.world import World
from solworld.dsl.source import Source
from solworld.interpreter.kernel.memory import allocate_words
from solworld.interpreter.kernel.running import run_interruptibly
from solworld.interpreter.machine import Machine
from solworld.interpreter.search.selfplay.kernels import measuring
from solworld.lab.learning.phrases import Phrase, merged
from solworld.lab.learning.samples import ONE, TIME, Array, Plays, Sample


def goal_of(world: World) -> str:
    """Any will do, since a heuristic's goal only says that it scores worlds."""
    if world.payoff:  # the sum of the goals
        return next(node.callee.name for node in walk(world.payoff.body) if isinstance(node, Call))
    return (*world.goals, *world.rankings)[0].name


def measure_states(machine: Machine, states: Array) -> Array:
    """Each heuristic's unweighted value, by state, player and heuristic."""
    world, stop = machine.world, allocate_words(1)
    values = np.zeros((len(states), world.players.size, len(world.heuristics)))
    w = machine.with_weights([0.0] * len(world.heuristics)).workspace()
    words, kernel = np.ascontiguousarray(states).reshape(-1).data, machine.load(measuring)
    arguments = w, words.cast("B").cast("q"), len(states), values.reshape(-1).data, stop
    done = run_interruptibly(lambda: kernel.measure_all(*arguments), stop)
    if done < len(states):
        machine.raise_fault(w, states[done].tobytes())
    return values


class Prober:
    """A phrase that the checker refuses, or that fails in some position, is left out for good."""

    def __init__(self, start: Position, kept: str) -> None:
        self._rules, self._kept = inside(start).rules, kept
        self._goal = goal_of(self._rules.world)
        self.banned: set[Phrase] = set()

    def sample(self, phrases: Iterable[Phrase], plays: Plays) -> Sample:
        wanted = [p for p in dict.fromkeys([TIME, ONE, *phrases]) if p not in self.banned]
        try:
            machine = self._machine(wanted)
        except InputError as error:
            self._ban(error, [p for p in wanted if self._is_refused(p, error.diagnostics)])
            return self.sample(wanted, plays)
        try:
            values = measure_states(machine, plays.states)
        except PlayError as error:
            self._ban(error, _reading(machine.world, wanted, error))
            return self.sample(wanted, plays)
        kept = [m.heuristic for m in machine.world.measures[: -len(wanted) - 1]]
        score = values[:, :, [h.index for h in kept]] @ np.array([h.sign * h.weight for h in kept])
        turns, *columns = np.ascontiguousarray(np.moveaxis(values[:, :, -len(wanted) - 1 :], 2, 0))
        return Sample(plays, dict(zip(wanted, columns, strict=True)), turns, score)

    def blame(self, phrases: Sequence[Phrase], error: PlayError) -> None:
        """Bans those that may have caused the error, or raises it if none can have."""
        self._ban(error, _reading(self._machine(phrases).world, phrases, error))

    def _ban(self, error: Exception, culprits: Collection[Phrase]) -> None:
        if not culprits:
            raise error
        self.banned.update(culprits)

    def _machine(self, phrases: Sequence[Phrase]) -> Machine:
        lines = [need.sentence for need in merged(p.needs for p in phrases) if need.sentence]
        lines += map(self._weighing, ["turn = it", *(phrase.own for phrase in phrases)])
        source = Source("<candidates>", "\n".join([self._kept, *lines]))
        return self._rules.with_heuristics(source).machine

    def _weighing(self, expression: str) -> str:
        return f"heuristic Player {self._goal} 1 maximize {expression}."

    def _is_refused(self, phrase: Phrase, diagnostics: Iterable[Diagnostic]) -> bool:
        lines = {self._weighing(phrase.own), *(need.sentence for need in phrase.needs)}
        return any(found.span and found.span.source_line in lines - {""} for found in diagnostics)


def _reading(world: World, phrases: Sequence[Phrase], error: PlayError) -> list[Phrase]:
    """`phrases` are the world's last heuristics."""
    failed = error.diagnostic.span and error.diagnostic.span.text
    return [
        phrase
        for phrase, measure in zip(phrases[::-1], world.measures[::-1], strict=False)
        if any(node.span.text == failed for node in walk(measure.value, into_defines=True))
    ]
