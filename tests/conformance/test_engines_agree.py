"""The reference interpreter and both engines agree, in random play on written and random worlds.

For a long run, set SOLWORLD_RANDOM_WORLDS to a number of worlds; they are then new each time.
"""

import os
import random
from pathlib import Path

import pytest
from agreement import Comparison
from hunt import random_case, report, try_world
from hypothesis import HealthCheck, Phase, given, settings
from hypothesis import strategies as st

from solworld.dsl.loading import load_world
from solworld.interpreter.machine import Machine
from solworld.interpreter.reference import Reference

TESTS = Path(__file__).parents[1]
FILES = [*sorted(TESTS.parent.glob("worlds/*.sol")), *sorted(TESTS.glob("semantics/*/*.sol"))]
LONG_RUN = int(os.environ.get("SOLWORLD_RANDOM_WORLDS", 0))


@pytest.mark.parametrize("engine", ["python", "native"])
@pytest.mark.parametrize("path", FILES, ids=lambda path: path.stem)
def test_random_play_in_a_written_world(path, engine):
    world = load_world(path).world
    reference = Reference(world)
    start = reference.start()
    comparison = Comparison(reference, Machine(world, start, engine), random.Random(path.stem))
    is_large = world.grid is not None and world.grid.kind.size >= 64
    tally = comparison.play(start, 300 if LONG_RUN else 6 if is_large else 25)
    assert tally["moves"] > 0


@pytest.mark.parametrize(("engine", "worlds"), [("python", 15), ("native", 3)])
def test_random_play_in_random_worlds(engine, worlds):
    @settings(
        max_examples=LONG_RUN or worlds,
        derandomize=not LONG_RUN,
        deadline=None,
        database=None,
        phases=[Phase.generate],  # `report` shrinks the world's text, which gets further
        suppress_health_check=list(HealthCheck),
    )
    @given(st.randoms(use_true_random=True).map(random_case))
    def agree(case):
        try:
            try_world(*case, engine)
        except Exception as error:
            pytest.fail(report(*case, engine, error), pytrace=False)

    agree()
