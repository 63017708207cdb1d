"""Each shape of board is what its drawing says, and compiles to what the reference says."""

import math
import random
from itertools import product

import pytest
from agreement import Comparison

from solworld.dsl.loading import load_world
from solworld.dsl.source import Source
from solworld.interpreter.compiler.optimisations import Optimisation
from solworld.interpreter.machine import Machine
from solworld.interpreter.reference import Reference

WALK = """
players Walker. grid {grid}. lines Line of 3 in Cell.
state here: Cell initially Cell at(Cell size div 2 + 1).
state there: Cell initially Cell last.
state way: Direction initially East.
state rocks: set of Cell initially Cell where each number * each number mod 7 = 2.
define total(Cells: set of Cell) is sum C in Cells: C number.
action Walker go D in Direction if here step(D) != nothing
  then here becomes here step(D), way becomes D opposite, rocks becomes rocks | there,
    there becomes Cell at((there number * 7 + here number) mod Cell size + 1).
goal Walker finish if no.
"""
MEASURES = [
    "here column + 100 * there row",
    "here manhattan(there)",
    "here euclidean(there)",
    "there step(way) number + there step(SouthEast) step(NorthEast) number",
    "there shift(here row mod 5 - 2, here column mod 5 - 2) number",
    "total(there slide(Direction - way, rocks))",
    "total(rocks step(way))",
    "total({here, there} spread(Direction - way, Cell - rocks))",
    "total(here follow(each step({way, NorthWest}) - rocks))",
    "here distance(each step(Direction) - rocks, {there, there next})",
    "there distance(each shift(2, -1) | each next, rocks)",
    "there follow(each step(way) - rocks) meets here step(Direction)",
    "(Line where each squares within rocks | here) size + total(Line last squares)",
    "(here row - 3) power(there column mod 4) + 2 power(here row) + (here column - 2) power(3)",
]


def walking(grid):
    heuristics = "".join(f"heuristic Walker finish 1 minimize {text}.\n" for text in MEASURES)
    return load_world(Source("t.sol", WALK.replace("{grid}", grid) + heuristics)).world


@pytest.mark.parametrize(
    ("grid", "size"),
    [
        ("rhombus Cell 4 by 3", 12),
        ("triangle Cell 5", 15),
        ("hexagon Cell 3", 19),
        ("hexagon Cell 1", 1),
    ],
)
def test_hexagons_are_as_they_are_drawn(grid, size):
    world = walking(grid)
    board, cells = world.grid, range(size)
    assert board.kind.size == size
    assert [board.kind.objects.index(name) for name in board.kind.objects] == list(cells)
    apart = {
        (a, b): math.dist(board.position(a), board.position(b)) for a, b in product(cells, cells)
    }
    touching = {a: {b for b in cells if math.isclose(apart[a, b], 1)} for a in cells}
    for cell in cells:
        assert set(board.neighbours(cell, range(6))) == touching[cell]
        assert [board.euclidean(cell, to) for to in cells] == pytest.approx(
            [apart[cell, to] for to in cells]
        )
        near = {cell}
        for steps in range(8):
            assert {to for to in cells if board.manhattan(cell, to) <= steps} == near
            near = near.union(*map(touching.get, near))
    straight = [
        (a, b, c)
        for b in cells
        for a, c in product(touching[b], repeat=2)
        if a < c and math.isclose(apart[a, c], 2)
    ]
    assert sorted(tuple(sorted(line)) for line in world.lines[0].squares) == sorted(straight)
    assert world.lines[0].kind.size == len(straight)


LONG = pytest.mark.long


@pytest.mark.parametrize(
    ("grid", "engine", "without"),
    [
        ("rhombus Cell 5 by 4", "python", ()),
        ("triangle Cell 12", "python", ()),
        ("hexagon Cell 4", "native", ()),
        ("hexagon Cell 3", "python", [Optimisation.BITSETS]),
        ("triangle Cell 5", "python", [Optimisation.TABLES, Optimisation.LANES]),
        ("Cell 5 by 4", "python", [Optimisation.BITSETS]),
        *[
            pytest.param(grid, engine, (), marks=LONG)
            for grid in (
                "Cell 9 by 9",
                "Cell 30 by 20",
                "rhombus Cell 25 by 25",
                "rhombus Cell 1 by 9",
            )
            + ("triangle Cell 2", "triangle Cell 33", "hexagon Cell 13", "hexagon Cell 14")
            for engine in ("python", "native")
        ],
    ],
)
def test_the_engines_agree_with_the_reference(grid, engine, without):
    reference = Reference(world := walking(grid))
    start = reference.start()
    machine = Machine(world, start, engine, without=without)
    tally = Comparison(reference, machine, random.Random(grid)).play(start, 25)
    assert tally["score"] == 25
