"""Worlds unlike the shipped ones: they agree on the engines, and give their known figures."""

import random
from pathlib import Path

import pytest
from mutation import Comparison

from solworld.dsl.loading import load_world
from solworld.interpreter.machine import Machine
from solworld.interpreter.reference import Reference

WORLDS = Path(__file__).with_name("worlds")


@pytest.mark.parametrize("name", sorted(path.stem for path in WORLDS.glob("*.sol")))
def test_random_play_agrees_with_the_reference(name):
    world = load_world(WORLDS / f"{name}.sol").world
    reference = Reference(world)
    start = reference.start()
    comparison = Comparison(reference, Machine(world, start, "native"), random.Random(0))
    assert comparison.play(start, 2 if name == "go" else 8)["play"]


@pytest.mark.parametrize(
    ("name", "counts"),
    [
        ("checkers", [7, 49, 302, 1469, 7361, 36768]),
        ("ultimate", [81, 720, 6336, 55080]),
        ("amazons", [2176]),
    ],
)
def test_known_counts_of_move_sequences(cli, name, counts):
    assert (
        cli("count", WORLDS / f"{name}.sol", "--depth", len(counts), "--json").json["counts"]
        == counts
    )


def test_the_bridge_takes_seventeen_minutes(cli):
    assert cli("solve", WORLDS / "river.sol", "--json").json["cost"] == 17
