"""The reference interpreter and both engines agree, in random play on written and random worlds."""

import random
from pathlib import Path

import pytest
from agreement import Comparison
from hunt import random_case, report, try_world

from solworld.dsl.loading import load_world
from solworld.dsl.source import Source
from solworld.interpreter.machine import Machine
from solworld.interpreter.reference import Reference

FILES = sorted(Path(__file__).parents[1].glob("semantics/*/*.sol"))
ENGINES = ["python", "native"]
WORLDS_A_CHUNK = 25
FORMS = """grows by|shrinks by|repeat |while |do |effect |grid rhombus|grid triangle|grid hexagon
|kind Pair of|layout |links | follow(| distance(| power(|start requires|end if|by most|by least
|win maximize|win minimize|chance |weighted by|after act|seen by"""


@pytest.mark.parametrize("engine", ENGINES)
@pytest.mark.parametrize("path", FILES, ids=lambda path: path.stem)
def test_random_play_in_a_written_world(path, engine):
    world = load_world(path).world
    reference = Reference(world)
    start = reference.start()
    comparison = Comparison(reference, Machine(world, start, engine), random.Random(path.stem))
    is_large = world.grid is not None and world.grid.kind.size >= 64
    assert comparison.play(start, 6 if is_large else 25)["moves"] > 0


def require_agreement(seed, engine):
    case = random_case(random.Random(seed))
    try:
        try_world(*case, engine)
    except Exception as error:
        pytest.fail(f"# seed {seed}\n{report(*case, engine, error)}", pytrace=False)


@pytest.mark.parametrize("engine", ENGINES)
@pytest.mark.parametrize("seed", range(12))
def test_random_play_in_a_random_world(seed, engine):
    require_agreement(seed, engine)


@pytest.mark.long
@pytest.mark.parametrize("first", range(0, 1000, WORLDS_A_CHUNK))
def test_a_thousand_random_worlds(first):
    for seed in range(first, first + WORLDS_A_CHUNK):
        for engine in ENGINES:
            require_agreement(seed, engine)


def test_random_worlds_check_and_use_every_form():
    texts = [random_case(random.Random(seed))[0] for seed in range(40)]
    assert all(load_world(Source("random.sol", text)) for text in texts)
    unused = [form for form in FORMS.replace("\n", "").split("|") if form not in "".join(texts)]
    assert not unused
