"""Very many actions or heuristics share their code, and mean what they would each by itself."""

import random

import pytest
from agreement import Comparison

from solworld.dsl.diagnostics import PlayError
from solworld.dsl.loading import load_world
from solworld.dsl.source import Source
from solworld.interpreter.machine import Machine
from solworld.interpreter.reference import Reference

MANY = 140
BOARD = """
players Red Blue. grid Square 9 by 9.
state Square owner: Player. state Player mana: 0 to 200 initially 100.
define Player own is Square where each owner = it.
define Player reach is its own spread(Direction, Square - its opponent own).
goal Player win if its mana = 0.
start E5 owner becomes Red, C3 owner becomes Blue.
"""
PLACE = "action Player place S in Square where each owner = nothing then S owner becomes it.\n"


def square(rng):
    return f"{rng.choice('ABCDEFGHI')}{rng.randint(1, 9)}"


def actions(count):
    rng = random.Random(0)
    shapes = [
        "Player go-{n} if {a} owner != it then {a} owner becomes it, its mana shrinks by {k}",
        "Player go-{n} S in {{{a}, {b}}} - its own costs {k}.5 then S owner becomes it",
        "Red go-{n} if its mana mod {k} = 1 then {a} step(North) owner becomes its opponent",
    ]
    sentences = [
        rng.choice(shapes).format(n=n, a=square(rng), b=square(rng), k=rng.randint(2, 9))
        for n in range(count)
    ]
    return "".join(f"action {sentence}.\n" for sentence in sentences)


def heuristics(count, target="win", more=()):
    rng = random.Random(0)
    shapes = [
        "{a} owner = it and {b} owner = nothing",
        "(its reach & {{{a}, {b}}}) size * -{k}",
        "its mana / {k}.25 when {a} owner != it",
        "{k} div (its mana + 1)",
        *more,
    ]
    values = [
        rng.choice(shapes).format(a=square(rng), b=square(rng), k=rng.randint(2, 9))
        for _ in range(count)
    ]
    return "".join(f"heuristic Player {target} 1.5 maximize {value}.\n" for value in values)


WORLDS = {
    "actions": lambda count: actions(count) + "heuristic Player win 1 maximize its mobility.",
    "heuristics": lambda count: PLACE + heuristics(count),
    "utilities": lambda count: (
        PLACE + heuristics(count, "place", ["afterwards {a} owner = it", "S manhattan({a})"])
    ),
}


def compiled(text, engine="python"):
    world = load_world(Source("many.sol", BOARD + text)).world
    reference = Reference(world)
    return reference, Machine(world, reference.start(), engine)


@pytest.mark.parametrize("name", WORLDS)
def test_machine_code_agrees_with_the_reference(name):
    reference, machine = compiled(WORLDS[name](MANY + 80 * (name == "actions")), "native")
    tally = Comparison(reference, machine, random.Random(0)).play(reference.start(), 3)
    assert tally["moves"] == 3


def test_more_sentences_of_the_same_shapes_add_no_code():
    some, more = (compiled(WORLDS["heuristics"](count))[1] for count in (2 * MANY, 4 * MANY))
    assert more.program.source.count("\n") < 1.2 * some.program.source.count("\n")


@pytest.mark.parametrize(
    ("value", "message"),
    [("maximize 7 div (its mana - 100)", "division by zero"), ("maximize 1.5e308", "overflow")],
)
def test_an_error_is_placed_at_its_own_sentence(value, message):
    text = PLACE + heuristics(MANY) + f"heuristic Player win 2 {value}.\n" + heuristics(5)
    _, machine = compiled(text)
    with pytest.raises(PlayError, match=message) as raised:
        machine.score(machine.start, 0)
    assert value in raised.value.diagnostic.span.source_line
