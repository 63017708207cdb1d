"""Cuts a puzzle's actions into cases, in each of which it is known which places are written."""

from collections.abc import Iterable, Iterator
from contextlib import contextmanager
from itertools import count
from typing import Any

from attrs import evolve, frozen

from solworld.dsl.hints import fail
from solworld.dsl.model import effects as f
from solworld.dsl.model.types import ObjectOf, SetOf, empty_value
from solworld.dsl.model.world import Action
from solworld.dsl.source import Span
from solworld.interpreter.patterns import guesses as g
from solworld.interpreter.patterns.conditions import (
    Condition,
    Knowledge,
    Place,
    TooMuchWork,
    every,
    places_in,
    some,
)
from solworld.interpreter.patterns.guesses import NO, Guess, Unknown
from solworld.interpreter.patterns.sketches import Scope, Setting, Sketch
from solworld.interpreter.values import Move

_MOST_CHOICES = 200  # in one case; a `while` may turn on the unknown for ever

Writes = dict[Place, Guess]
Choices = dict[tuple[int, int], Any]  # by the question's number, and a member's place in a loop


@frozen(eq=False)
class Case:
    """Every real move falls under one of these, whose `known` and `rest` then hold before it."""

    move: Move
    known: Knowledge
    rest: Condition
    writes: Writes
    spans: dict[Place, Span]  # of the last effect to write each place
    cost: float  # the least that it can be


class _Fork(Exception):  # noqa: N818
    def __init__(self, question: tuple[int, int], guess: Guess) -> None:
        self.question, self.guess = question, guess


def cases_of(setting: Setting) -> list[Case]:
    anywhere = Sketch(setting, setting.anything)
    cases: list[Case] = []
    for action in setting.world.actions:
        scope: Scope = {action.subject: g.certain(0)}
        for arguments, inner, offered in _arguments(anywhere, action, (), scope, True):
            cases += _cases_of_move(anywhere, Move(action, arguments), inner, offered)
    return cases


@contextmanager
def _needing(span: Span) -> Iterator[None]:
    try:
        yield
    except Unknown:
        hint = (
            "it rests on a clock, a `distance`, `mobility` or a very wide range; avoid those here"
        )
        fail("`tracks` needs to list the values that this can have, but cannot", span, hint)


def _arguments(
    sketch: Sketch, action: Action, chosen: tuple[int | None, ...], scope: Scope, way: Condition
) -> Iterator[tuple[tuple[int | None, ...], Scope, Condition]]:
    if way is False:
        return
    if len(chosen) == len(action.parameters):
        yield chosen, scope, way
        return
    parameter = action.parameters[len(chosen)]
    variable = parameter.variable
    guard = sketch.value(parameter.guard, scope) if parameter.guard else g.YES
    absent = scope | {variable: g.lifted(empty_value(variable.type))}
    yield from _arguments(sketch, action, (*chosen, None), absent, every((way, guard.when(False))))
    ways: dict[int, list[Condition]] = {}
    with _needing(parameter.source.span):
        for item, is_there in g.run_of(sketch.value(parameter.source, scope)):
            for value, condition in item.cases.items():
                ways.setdefault(value, []).append(every((condition, is_there.when(True))))
    for value in sorted(ways):
        offered = every((way, guard.when(True), some(ways[value])))
        inner = scope | {variable: g.certain(value)}
        yield from _arguments(sketch, action, (*chosen, value), inner, offered)


def _cases_of_move(
    anywhere: Sketch, move: Move, scope: Scope, offered: Condition
) -> Iterator[Case]:
    """Where the effects turn on something unknown, they are run again for each answer."""
    setting, action = anywhere.setting, move.action
    pending: list[tuple[Choices, Condition]] = [({}, offered)]
    while pending:
        choices, assumed = pending.pop()
        if len(choices) > _MOST_CHOICES:
            raise TooMuchWork
        if not (found := setting.anything.assuming(assumed)):
            continue
        sketch = Sketch(setting, found[0]) if choices else anywhere
        allowed = g.all_hold(sketch.value(condition, scope) for condition in action.conditions)
        if not (found := found[0].assuming(every((found[1], allowed.when(True))))):
            continue
        trial = _Trial(found[0], choices)
        writes: Writes = {}
        try:
            trial.run(action.effect, sketch, scope, [(sketch, writes)])
            cost = trial.cost(action, sketch, scope)
        except _Fork as fork:
            pending += [
                (choices | {fork.question: answer}, every((assumed, way)))
                for answer, way in fork.guess.cases.items()
            ]
            continue
        changes = {place: guess for place, guess in writes.items() if guess.origin != place}
        yield Case(move, *found, changes, trial.spans, cost)


def possible(guess: Guess, known: Knowledge) -> Guess:
    """Without the values that what is known rules out."""
    if len(guess.cases) == 1:
        return guess
    known.meter.spend(len(guess.cases) // 4)
    return evolve(guess, cases={v: way for v, way in guess.cases.items() if known.allows(way)})


class _Trial:
    """One run of an action's effects, as the reference interpreter makes them."""

    def __init__(self, known: Knowledge, choices: Choices) -> None:
        self._known, self._choices = known, choices
        self._questions = count()
        self.spans: dict[Place, Span] = {}

    def _answer(self, question: int, guess: Guess, part: int = 0) -> Any:
        """Questions are numbered whether or not they are open, so that a rerun counts alike."""
        if (question, part) in self._choices:
            return self._choices[question, part]
        if len((guess := possible(guess, self._known)).cases) != 1:
            raise _Fork((question, part), guess)
        return next(iter(guess.cases))

    def _insist(self, question: int, guess: Guess) -> None:
        """Has the case cut by this, though the effects could go on without knowing it."""
        if (question, 0) not in self._choices:
            raise _Fork((question, 0), guess)

    def _settle(self, guess: Guess) -> Any:
        return self._answer(next(self._questions), guess)

    def _members(self, loop: f.ForEach | f.Repeat, sketch: Sketch, scope: Scope) -> list[Guess]:
        question = next(self._questions)
        with _needing(loop.source.span):
            run = g.run_of(sketch.value(loop.source, scope))
            # A member's place may shift once more is known, so the answers go by its value.
            values = [min(item.cases) for item, _ in run if len(item.cases) == 1]
            if len(set(values)) == len(run):
                pairs = zip(values, run, strict=True)
                return [it for value, (it, there) in pairs if self._answer(question, there, value)]
            if any(len(there.cases) > 1 for _, there in run):
                raise Unknown
        return [item for item, there in run if there.is_surely(True)]

    def cost(self, action: Action, sketch: Sketch, scope: Scope) -> float:
        price = sketch.value_if_known(action.cost, scope) if action.cost else g.certain(1.0)
        return 0.0 if price is None else max(0.0, float(self._settle(price)))

    def run(
        self, effect: f.Effect, sketch: Sketch, scope: Scope, targets: list[tuple[Sketch, Writes]]
    ) -> None:
        sketch.setting.meter.spend(1)
        match effect:
            case f.Write() if sketch.setting.is_followed(effect.state):
                self._write(effect, sketch, scope, targets)
            case f.When():
                if self._settle(sketch.value(effect.condition, scope)):
                    self.run(effect.effect, sketch, scope, targets)
            case f.ForEach():
                for member in self._members(effect, sketch, scope):
                    self.run(effect.effect, sketch, scope | {effect.variable: member}, targets)
            case f.Together():
                for part in effect.parts:
                    self.run(part, sketch, scope, targets)
            case f.InOrder():
                for step in effect.steps:
                    sketch = self._step(step, sketch, scope, targets)
            case f.Repeat():
                for member in self._members(effect, sketch, scope):
                    inner = scope | {effect.variable: member}
                    sketch = self._step(effect.effect, sketch, inner, targets)
            case f.While():
                while self._settle(sketch.value(effect.condition, scope)):
                    sketch = self._step(effect.effect, sketch, scope, targets)
            case f.Bind():
                bound = {effect.variable: sketch.value_if_known(effect.value, scope)}
                self.run(effect.effect, sketch, scope | bound, targets)

    def _step(
        self, effect: f.Effect, sketch: Sketch, scope: Scope, targets: list[tuple[Sketch, Writes]]
    ) -> Sketch:
        writes: Writes = {}
        self.run(effect, sketch, scope, [(sketch, writes), *targets])
        return Sketch(sketch.setting, sketch.known, sketch.writes | writes)

    def _write(
        self, write: f.Write, sketch: Sketch, scope: Scope, targets: list[tuple[Sketch, Writes]]
    ) -> None:
        state = write.state
        question, pointer_question = next(self._questions), next(self._questions)
        with _needing(write.span):
            subject = self._settle(sketch.value(write.subject, scope)) if write.subject else 0
        if subject is None:
            return
        value = sketch.value_if_known(write.value, scope)
        if isinstance(state.type, SetOf):
            kind = range(state.type.kind.size)
            value = dict.fromkeys(kind, g.MAYBE) if value is None else value
            members = value if isinstance(write, f.Grow) else kind
            values = {Place(state.index, subject, at): value.get(at, NO) for at in members}
        else:
            if value is not None and value.hinge:
                self._insist(question, value.hinge)
            values = {Place(state.index, subject): value}
        sketch.setting.meter.spend(len(values) * len(targets))
        if pointer := _pointer_behind(values.values(), sketch.setting):
            self._insist(pointer_question, Sketch(sketch.setting, sketch.known).read(pointer))
        for place, guess in values.items():
            self.spans[place] = write.span
            for before, writes in targets:
                old = writes.get(place) or before.read(place)
                writes[place] = _written(write, old, guess, sketch.setting, place)


def _pointer_behind(values: Iterable[Guess | None], setting: Setting) -> Place | None:
    """The place that holds an object, if these turn on just one, such as where a robot stands."""
    made = [guess for guess in values if guess and guess.origin is None]
    places = places_in(*(way for guess in made for way in guess.cases.values()))
    pointers = [p for p in places if isinstance(setting.world.states[p.state].type, ObjectOf)]
    return pointers[0] if len(pointers) == 1 else None


def _written(
    write: f.Write, old: Guess, new: Guess | None, setting: Setting, place: Place
) -> Guess:
    try:
        if new is None:
            raise Unknown
        if not isinstance(write, f.Grow):
            return new
        if isinstance(write.state.type, SetOf):
            return g.all_hold((old, g.negation(new))) if write.shrinks else g.any_holds((old, new))
        sign = -1 if write.shrinks else 1
        return g.mapped(lambda had, more: had + sign * more, [old, new], setting.meter)
    except Unknown:
        return Guess(dict.fromkeys(setting.anything[place], True))
