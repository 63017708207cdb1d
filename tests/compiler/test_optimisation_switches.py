"""Each optimisation changes the code, and leaves its meaning as it was."""

import random
from pathlib import Path

import pytest

from solworld.dsl.loading import load_world
from solworld.interpreter.compiler.optimisations import Optimisation
from solworld.interpreter.machine import Machine
from solworld.interpreter.reference import Reference

ROOT = Path(__file__).parents[2]
# A world that each one has a say in.
WORLDS = {
    Optimisation.BITSETS: "worlds/tictactoe.sol",
    Optimisation.PLANES: "worlds/connect4.sol",
    Optimisation.LANES: "worlds/connect4.sol",
    Optimisation.UNROLL: "worlds/othello.sol",
    Optimisation.SPLIT: "tests/compiler/skirmish.sol",
    Optimisation.TABLES: "worlds/eight.sol",
    Optimisation.PREPARE: "worlds/sokoban.sol",
    Optimisation.HOIST: "tests/compiler/skirmish.sol",
    Optimisation.SPECIALISE: "worlds/isolation.sol",
    Optimisation.REORDER: "tests/compiler/skirmish.sol",
    Optimisation.DEFER: "tests/compiler/skirmish.sol",
    Optimisation.ASSUME: "worlds/eight.sol",
    Optimisation.KEEP: "worlds/fifteen.sol",
    Optimisation.RESUME: "worlds/hex.sol",
    Optimisation.PICK: "worlds/othello.sol",
    Optimisation.SPARSE: "tests/compiler/ferries.sol",
    Optimisation.WRITE_OUT: "worlds/connect4.sol",
}


def random_game(machine):
    rng, state, seen = random.Random(1), machine.start, []
    while len(seen) < 12 and machine.outcome(state) is None:
        moves = machine.moves(state)
        spelled = [str(machine.describe(state, move)) for move in moves]
        seen.append((machine.unpack(state), spelled, machine.score(state, 0)))
        state = machine.play(state, rng.choice(moves))
    return seen


@pytest.mark.parametrize("optimisation", Optimisation, ids=lambda each: each.name)
def test_switching_one_off(optimisation):
    world = load_world(ROOT / WORLDS[optimisation]).world
    start = Reference(world).start()
    usual, plain = (Machine(world, start, "python", off) for off in ([], [optimisation]))
    assert plain.program.source != usual.program.source
    assert random_game(plain) == random_game(usual) != []
