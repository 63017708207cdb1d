"""Each shipped world plays alike on the reference and both engines, in all of the interface."""

import random
from pathlib import Path

import pytest
from agreement import Comparison

from solworld.dsl.loading import load_world
from solworld.interpreter.machine import Machine
from solworld.interpreter.reference import Reference

WORLDS = sorted(Path(__file__).parents[2].glob("worlds/*.sol"))
STEPS_SKIPPED = 20  # at most, between the positions of a sample


def comparison_in(path, engine):
    world = load_world(path).world
    reference = Reference(world)
    start = reference.start()
    return Comparison(reference, Machine(world, start, engine), random.Random(path.stem)), start


@pytest.mark.parametrize("engine", ["python", "native"])
@pytest.mark.parametrize("path", WORLDS, ids=lambda path: path.stem)
def test_positions_from_all_through_a_play_agree(path, engine):
    comparison, start = comparison_in(path, engine)
    grid = comparison.world.grid
    is_large = grid is not None and grid.kind.size >= 64
    tally = comparison.play(start, 4 if is_large else 20, most_skipped=STEPS_SKIPPED)
    assert tally["moves"] > 0


@pytest.mark.long
@pytest.mark.parametrize("engine", ["python", "native"])
@pytest.mark.parametrize("path", WORLDS, ids=lambda path: path.stem)
def test_every_position_of_long_plays_agrees(path, engine):
    comparison, start = comparison_in(path, engine)
    assert comparison.play(start, 200)["moves"] > 0
