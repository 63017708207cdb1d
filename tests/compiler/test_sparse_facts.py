"""Facts are data, and a loop along one visits only its rows, with the meaning unchanged."""

import random

import pytest
from agreement import Comparison

from solworld.dsl.diagnostics import PlayError
from solworld.dsl.loading import load_world
from solworld.dsl.source import Source
from solworld.interpreter.machine import Machine
from solworld.interpreter.reference import Reference, shortlists

MAP = """
players Driver. kind Town {towns}.
state here: Town initially Town1.
state Town seen: truth.
state shut: set of Town initially Town where each number mod 7 = 3.
fact Town road(To: Town) is {roads}, Town2 nothing: 4, Town1 Town9: To number + 1.
fact Town exits is {exits}, Town{towns}: {{it previous}}.
fact fare(Miles: number, Late: truth) is 3 yes: 1.5, 4000000000 no: 2, -7 no: 1 / 4.
define Town way(To: Town) is its road(To) + To road(it).
action Driver drive To in Town where here way(each) > 0 costs here way(To)
  then here becomes To, To seen becomes yes.
action Driver sail To in Town if To != here and not To seen and To road(here) > 2
  then here becomes To.
action Driver fly To in here exits then here becomes To, shut becomes shut - here exits.
goal Driver arrive if no.
"""
MEASURES = [
    "sum T in Town: here way(T)",
    "sum T in shut: T road(here) / 2",
    "sum T in Town: (here road(T) + 1)",
    "(Town where here in each exits) size",
    "(Town where here road(each) = 0) size",
    "some T in Town: here road(T) > 3 or T = here next",
    "every T in Town: T road(here) < 5",
    "min T in Town where here way(each) > 0: T number",
    "(union T in Town where here road(each) > 0: T exits) size",
    "(Town where (some T in here exits: T road(each) > 0)) size",
    "sum N in 1 to 40: fare(N - 20, here seen)",
    "fare(here number * 1000000000, no) + here road(here next next) + Town2 road(shut at(9999))",
    "here exits meets shut",
]


def random_roads(towns):
    rng = random.Random(towns)
    pairs = [(town, rng.randint(1, towns)) for town in range(2, towns + 1) for _ in range(2)]
    pairs += [(1, rng.randint(10, towns)) for _ in range(12)]
    return {pair: rng.randint(1, 9) for pair in pairs}


def road_map(towns, measures=MEASURES):
    roads = random_roads(towns)
    exits = {town: [f"Town{b}" for a, b in roads if a == town] for town in range(1, towns, 2)}
    text = MAP.format(
        towns=towns,
        roads=", ".join(f"Town{a} Town{b}: {miles}" for (a, b), miles in roads.items()),
        exits=", ".join(f"Town{town}: {{{', '.join(to)}}}" for town, to in exits.items()),
    )
    text += "".join(f"heuristic Driver arrive 1 minimize {value}.\n" for value in measures)
    return load_world(Source("map.sol", text)).world


@pytest.mark.parametrize(("towns", "engine"), [(90, "python"), (600, "python"), (600, "native")])
def test_the_engines_agree_with_the_reference(towns, engine):
    world = road_map(towns)
    reference = Reference(world)
    machine = Machine(world, start := reference.start(), engine)
    tally = Comparison(reference, machine, random.Random(0)).play(start, 8)
    assert tally["moves"] == 8


def test_the_moves_are_the_roads_of_the_town():
    world = road_map(600, [])
    roads = {**random_roads(600), (1, 9): 10}
    machine = Machine(world, Reference(world).start(), "python")
    state, here, rng = machine.start, 1, random.Random(0)
    for _ in range(30):
        moves = {str(machine.describe(state, move)): move for move in machine.moves(state)}
        ways = {to: roads.get((here, to), 0) + roads.get((to, here), 0) for to in range(1, 601)}
        costs = [(text, machine.cost(state, moves[text])) for text in moves if "drive" in text]
        assert costs == [(f"drive Town{to}", miles) for to, miles in ways.items() if miles]
        here = rng.choice([to for to, miles in ways.items() if miles])
        state = machine.play(state, moves[f"drive Town{here}"])


def test_no_loop_goes_through_all_the_towns():
    text = """
        players Driver. kind Town 10000. state here: Town initially Town1.
        fact Town road(To: Town) is Town1 Town9000: 2, Town5 Town1: 3.
        action Driver drive To in Town where here road(each) + each road(here) > 0
          then here becomes To.
        goal Driver arrive if some T in Town: T road(here) = 2.
    """
    world = load_world(Source("map.sol", text)).world
    machine = Machine(world, Reference(world).start(), "python")
    assert machine.slow_spots == ()
    assert not any(
        "while" in line and "9999" in line for line in machine.program.source.split("\n")
    )


@pytest.mark.parametrize(
    "value",
    [
        *MEASURES,
        "sum T in Town: 6 div here road(T)",
        "some T in Town: 1 div (T number - 70) > here road(T)",
    ],
)
def test_the_reference_says_what_it_would_of_every_member(value, monkeypatch):
    def answers():
        reference = Reference(world)
        state, rng, said = reference.start(), random.Random(0), []
        for _ in range(4):
            try:
                said.append(reference.measures(state, 0))
            except PlayError as error:
                said.append(error.diagnostic.message)
            said.append(moves := reference.moves(state))
            state = reference.play(state, rng.choice(moves))
        return said

    world = road_map(90, [value])
    shortened = answers()
    monkeypatch.setattr(shortlists, "_FEW", 90)
    assert shortened == answers()
