"""The shipped worlds, and common ways of writing a rule, keep their set-at-a-time forms."""

import ast
from pathlib import Path

import pytest

from solworld.dsl.loading import find_world, load_world
from solworld.dsl.source import Source
from solworld.interpreter.machine import Machine
from solworld.interpreter.reference import Reference

SHIPPED = sorted(Path(__file__).parents[2].glob("worlds/*.sol"))

# The start of each expression that has to go through its members one at a time.
LOOPS = {
    "chase": ["holes manhattan(its position)", "holes manhattan(Mouse position)"],
    "chess-strong": ["sum P in its passers", "some P in its passers"],
    "sokoban": ["sum B in boxes"],
}
BOARD = """
players X O. grid Square 8 by 8. lines Line of 4 in Square. state Square mark: Player.
define Player marks is Square where each mark = it.
define taken is Square where each mark != nothing.
action Player place S in Square if S mark = nothing then S mark becomes it.
goal Player win if time > 60.
"""


def compiled(source, heuristics=None):
    world = load_world(source, heuristics=heuristics).world
    return Machine(world, Reference(world).start(), "python")


def functions_of(machine):
    return {node.name: node for node in ast.parse(machine.program.source).body}


def has_loop(functions, function):
    """Whether that function, or one that it calls, loops."""
    nodes = list(ast.walk(functions[function]))
    called = {node.id for node in nodes if isinstance(node, ast.Name)} & functions.keys()
    loops = any(isinstance(node, ast.While | ast.For) for node in nodes)
    return loops or any(has_loop(functions, name) for name in called)


@pytest.mark.parametrize("path", SHIPPED, ids=lambda path: path.stem)
def test_a_shipped_world_loops_only_where_it_must(path):
    found = [spot.span.text for spot in compiled(path).slow_spots]
    expected = LOOPS.get(path.stem, [])
    assert len(found) == len(expected), found
    assert all(map(str.startswith, found, expected)), found


@pytest.mark.parametrize(
    ("name", "functions"),
    [
        ("connect4", ["candidates", "make", "ending", "score"]),
        ("othello", ["random_candidate", "can_move", "make", "ending", "score"]),
        ("fifteen", ["candidates", "make", "ending", "score"]),
        ("isolation", ["can_move", "make", "ending", "score"]),
        ("chess", ["threatened", "score"]),
    ],
)
def test_the_hottest_functions_have_no_loop(name, functions):
    code = functions_of(compiled(next(path for path in SHIPPED if path.stem == name)))
    assert [function for function in functions if has_loop(code, function)] == []


@pytest.mark.parametrize(
    "expression",
    [
        "its mobility",
        "its stuck",
        "some L in Line: every S in L squares: S mark = it",
        "(Line where (each squares where each mark = it) size = 3) size",
        "sum S in its marks: (S row * S column)",
        "(its marks where each step(Straight) meets its opponent marks) size",
        "(Square where each slide(Diagonal, taken) meets its marks) size",
        "its marks at(3) row",
    ],
)
def test_a_common_expression_has_no_loop(expression):
    machine = compiled(Source("t.sol", f"{BOARD} heuristic Player win 1 maximize {expression}."))
    assert not has_loop(functions_of(machine), "score")


@pytest.mark.parametrize(
    "distance",
    [
        "sum S in Square where each tile != 0: S manhattan(home(S tile))",
        "Square astray sum",
        "sum S in Square: (S tile != 0 and S tile != S target)",
    ],
)
def test_a_sum_over_tiles_is_one_look_up_a_byte(distance):
    text = (
        "define Square astray is its manhattan(home(its tile)) when its tile != 0.\n"
        f"heuristic Solver order 1 minimize {distance}."
    )
    machine = compiled(find_world("fifteen"), heuristics=Source("h.sol", text))
    score = ast.unparse(functions_of(machine)["score"])
    assert score.count("& 255") == 8
    reference = Reference(machine.world)
    assert machine.score(machine.start, 0) == reference.score(reference.start(), 0) != 0


def test_a_loop_is_reported_at_its_expression():
    slow = "sum S in its marks: S manhattan(its opponent marks last)"
    machine = compiled(Source("t.sol", f"{BOARD} heuristic Player win 1 maximize {slow}."))
    assert [spot.span.text for spot in machine.slow_spots] == [slow]


def test_moves_tested_one_at_a_time_are_reported_at_their_action():
    rule = "rule Player place requires S spread(Straight, Square - taken) size > 2."
    (spot,) = compiled(Source("t.sol", BOARD + rule)).slow_spots
    assert spot.span.text.startswith("action Player place")
