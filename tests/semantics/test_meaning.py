"""Runs the worlds in cases/ and worlds/, and the shipped ones, on every engine.

A world states what must hold in `expect` sentences and, for what those cannot say, in comments:

    #= CLAIM
    #= after "MOVES": CLAIM

    moves A, B      urgent A, B       exactly these, in this order
    outcome open    outcome drawn     outcome X O
    cost MOVE: N    utility MOVE: N   score PLAYER: N
    chances OUTCOME: P, OUTCOME: P    payoffs N N
    counts N, N                       move sequences of each length
    picture ROW / ROW
    fails QUESTION ARGUMENT: TEXT     a run-time error that says TEXT, placed on the line above
"""

import functools
import hashlib
import re
from pathlib import Path

import pytest
from attrs import evolve

from solworld.dsl.diagnostics import PlayError
from solworld.dsl.loading import load_world
from solworld.dsl.model.expressions import Apply, Op, Variable
from solworld.dsl.model.types import ObjectOf, Scalar
from solworld.dsl.model.world import Heuristic, Measure
from solworld.interpreter.notation import match_move, split_moves
from solworld.interpreter.reference import Reference

HERE = Path(__file__).parent
FILES = [*sorted(HERE.glob("*/*.sol")), *sorted((HERE.parents[1] / "worlds").glob("*.sol"))]
CLAIM = re.compile(r'\s*#= (?:after "(?P<moves>[^"]*)": )?(?P<word>\w+) ?(?P<rest>.*)')


class OnReference:
    def __init__(self, world):
        self.world, self.engine = world, Reference(world)
        self.start = self.engine.start()

    def moves(self, state):
        return {move: move for move in self.engine.moves(state)}

    def identity(self, state):
        return [value for value, s in zip(state, self.world.states, strict=True) if not s.is_clock]

    def holds(self, expectation, state, repetitions):
        return self.engine.evaluate(expectation.condition, state, repetitions)

    def plain_state(self, state):
        return state


class OnMachine:
    """Compiled code has no `ask`, so each expectation rides along as a heuristic of weight 0."""

    def __init__(self, world, engine):
        from solworld.interpreter.machine import Machine

        self.world, self.probes = world, {}
        for expectation in world.expectations:
            if "repetitions" not in expectation.span.text:
                self.probes[expectation] = len(world.heuristics)
                world = with_probe(world, expectation)
        self.reference = Reference(world)
        self.engine = Machine(world, self.reference.start(), engine)
        self.start, self.identity, self.plain_state = (
            self.engine.start,
            self.engine.key,
            self.engine.unpack,
        )

    def moves(self, state):
        return {self.engine.describe(state, code): code for code in self.engine.moves(state)}

    def holds(self, expectation, state, repetitions):
        if expectation in self.probes:
            return self.engine.measures(state, 0)[self.probes[expectation]] == 1
        return self.reference.evaluate(expectation.condition, self.plain_state(state), repetitions)


def with_probe(world, expectation):
    span = expectation.span
    heuristic = Heuristic(len(world.heuristics), "probe", False, None, 0.0, 1, span, span)
    value = Apply(Scalar.WHOLE, span, Op.TO_WHOLE, (expectation.condition,))
    return evolve(
        world,
        heuristics=(*world.heuristics, heuristic),
        measures=(
            *world.measures,
            Measure(heuristic, Variable("it", ObjectOf(world.players)), value),
        ),
        digest=hashlib.sha256((world.digest + span.text).encode()).hexdigest(),
    )


class Position:
    def __init__(self, on, moves=""):
        self.on, self.engine, self.line = on, on.engine, [on.start]
        for text in split_moves(moves, list(on.moves(on.start)), on.world) if moves else ():
            assert self.outcome() is None, f"play is over before `{text}`"
            self.line.append(self.play(text))

    @property
    def state(self):
        return self.line[-1]

    @property
    def repetitions(self):
        return list(map(self.on.identity, self.line)).count(self.on.identity(self.state))

    def move(self, text):
        moves = self.on.moves(self.state)
        return moves[match_move(text, list(moves), self.on.world)]

    def play(self, text):
        return self.engine.play(self.state, self.move(text))

    def cost(self, text):
        return self.engine.cost(self.state, self.move(text))

    def utility(self, text):
        return self.engine.utility(self.state, self.move(text))

    def score(self, player):
        return self.engine.score(self.state, self.on.world.players.objects.index(player))

    def outcome(self, _=None):
        return self.engine.outcome(self.state, self.repetitions)

    def moves(self, _=None):
        return ", ".join(map(str, self.on.moves(self.state)))

    def urgent(self):
        moves = self.on.moves(self.state)
        return ", ".join(str(m) for m in moves if self.engine.is_urgent(self.state, moves[m]))

    def ending(self):
        winners = self.outcome()
        names = " ".join(self.on.world.players.objects[player] for player in winners or ())
        return "open" if winners is None else names or "drawn"

    def chances(self):
        odds, moves = self.engine.chances(self.state), self.on.moves(self.state)
        return ", ".join(f"{move}: {odds[code]:g}" for move, code in moves.items())

    def payoffs(self):
        return " ".join(f"{each:g}" for each in self.engine.payoffs(self.state, self.repetitions))

    def picture(self):
        rows = Reference(self.on.world).draw(self.on.plain_state(self.state))
        return " / ".join(" ".join(s.display if s else "." for s in row) for row in rows)

    def counts(self, depth):
        level, counts = [self.state], []
        for length in range(1, depth + 1):
            steps = [
                (state, move)
                for state in level
                if self.engine.outcome(state) is None
                for move in self.engine.moves(state)
            ]
            counts.append(len(steps))
            level = [self.engine.play(*step) for step in steps if length < depth]
        return ", ".join(map(str, counts))


def check_claim(position, word, rest, sentence_line):
    argument, _, value = rest.partition(": ")
    if word == "fails":
        question, _, argument = argument.partition(" ")
        with pytest.raises(PlayError, match=re.escape(value)) as caught:
            getattr(position, question)(argument)
        assert caught.value.diagnostic.span.line == sentence_line
        assert caught.value.diagnostic.hint
    elif word in ("cost", "utility", "score"):
        assert getattr(position, word)(argument) == float(value)
    elif word == "counts":
        assert position.counts(rest.count(",") + 1) == rest
    else:
        assert getattr(position, "ending" if word == "outcome" else word)() == rest


@functools.cache
def world_in(path):
    return load_world(path).world


@pytest.mark.parametrize("engine", ["reference", "python", "native"])
@pytest.mark.parametrize("path", FILES, ids=lambda path: path.stem)
def test_world_does_what_it_says(path, engine):
    world = world_in(path)
    on = OnReference(world) if engine == "reference" else OnMachine(world, engine)
    checked = len(world.expectations)
    for expectation in world.expectations:
        position = Position(on, expectation.moves)
        holds = on.holds(expectation, position.state, position.repetitions)
        assert holds, f"line {expectation.span.line}: {expectation.span.text}"
    sentence_line = 0
    for number, line in enumerate(path.read_text("utf-8").splitlines(), 1):
        if claim := CLAIM.fullmatch(line):
            print(f"line {number}: {line}")
            check_claim(Position(on, claim["moves"]), claim["word"], claim["rest"], sentence_line)
            checked += 1
        else:
            sentence_line = number
    assert checked or "include" in path.read_text("utf-8")
