"""A page draws what the studio draws, and its searches answer as `best` and `solve` do."""

import json
import random
from contextlib import suppress

import pytest
from random_worlds import random_world

import solworld
from solworld.core.position import inside
from solworld.dsl.finding import shipped_worlds
from solworld.studio.stage import Stage

WORLDS = list(shipped_worlds())
USUAL = {"connect4"}


def comparable(position):
    position = json.loads(json.dumps(position), parse_int=float)  # as a browser reads JSON
    offers = ("name", "gestures", "origin", "arrival", "direction")
    kept = ("changed", "standing", "table", "figures", "plies", "turn", "actor", "outcome")
    kept += ("check", "decisive")
    return {key: position.get(key) or None for key in kept} | {
        "counts": position["counts"],
        "pieces": {at: position["looks"][int(n)] for at, n in position.get("pieces", {}).items()},
        "moves": [{key: move[key] for key in offers} for move in position["moves"]],
    }


def assert_drawn_alike(page, position, steps):
    node, generator = inside(position), random.Random(1)
    stage = Stage(node)
    viewers = range(len(position.players)) if node.world.traits.secrets else [None]
    page.evaluate("() => bench.game.goBack(0)")
    for _ in range(steps):
        for viewer in viewers if not node.is_chance else ():
            told = stage.position(node, viewer)
            drawn = page.evaluate("(viewer) => bench.position(viewer)", viewer)
            assert comparable(drawn) == comparable(told), node.line
        if not node.moves:
            return
        node = node.child(generator.choice(node.moves))
        page.evaluate("(name) => bench.play(name)", node.last_move)


@pytest.mark.parametrize(
    "name",
    [name if name in USUAL else pytest.param(name, marks=pytest.mark.long) for name in WORLDS],
)
def test_a_shipped_world_is_drawn_as_in_the_studio_and_gives_a_hint(opened, name):
    position = solworld.load(name)
    page = opened(position, bench=True)
    page.wait_for_selector("body[data-may-move=true]")
    page.click("#ask")
    assert "No plan" not in page.inner_text("#hint p")
    page.click("#hint button")
    page.wait_for_selector("#undo:enabled")
    assert page.inner_text("#error") == ""
    assert_drawn_alike(page, position, 64 if name == "whist" else 30)


@pytest.mark.parametrize(
    ("name", "moves", "depth"),
    [
        ("connect4", "4, 4, 3", 9),
        ("pig", "roll, die 5", 6),
        pytest.param("chess", "e4 e5 Nf3", 7, marks=pytest.mark.long),
        pytest.param("othello", "", 8, marks=pytest.mark.long),
        pytest.param("hex", "", 2, marks=pytest.mark.long),
        pytest.param("2048", "", 3, marks=pytest.mark.long),
    ],
)
def test_a_fixed_depth_gives_the_move_and_nodes_of_best(opened, name, moves, depth):
    position = solworld.load(name)
    position = position.play(moves) if moves else position
    while position.chances:
        position = position.play(position.moves[0])
    best = solworld.best(position, depth=depth)
    level = {"depth": depth, "seconds": float("inf"), "isExact": True}
    found = opened(position, bench=True).evaluate("(level) => bench.think(level)", level)
    assert (found["move"]["name"], found["nodes"]) == (best.move, best.nodes)


MINES = """
players Layer Finder.
grid Square 3 by 2.
state Square mine: truth seen by (if its open then Player else Layer).
state Square open: truth.
state Square flags: 0 to 3.
action Layer lay S in Square if not S open seen by it then S mine becomes S mine = S open.
action Finder dig S in Square if not S open then S open becomes not S open.
action Finder flag S in Square if S flags < 3 then S flags becomes S flags + 1.
draw if time >= 12.
define Square danger is its mine.
"""
MINE_SYMBOLS = """
symbol "*" is each open and each mine.
symbol "m" is each danger.
symbol "f" is each flags > 0.
symbol "o" is each open or each mine.
"""


@pytest.mark.long
@pytest.mark.parametrize("symbols", [MINE_SYMBOLS, ""], ids=["by symbols", "by marks"])
def test_a_board_with_secrets_is_drawn_as_in_the_studio(opened, write, symbols):
    text = MINES + symbols
    position = solworld.load(write("mines.sol", text))
    assert_drawn_alike(opened(position, bench=True), position, 13)


@pytest.mark.long
def test_a_product_overflows_just_where_it_should(opened, write):
    """The module brings its own 128-bit multiplication."""
    text = """
    players One Two.
    state total: -4000000000000000000 to 4000000000000000000 initially -3037000499.
    action Player times N in -3 to 3 then total becomes total * (N * 1000000000 + 7).
    """
    page = opened(solworld.load(write("products.sol", text)), bench=True)
    page.evaluate("() => bench.play('times -1')")
    assert page.evaluate("() => String(bench.position(null).figures[0].places[0].value)") == str(
        -3037000499 * -999999993
    )
    failure = page.evaluate(
        "() => { try { bench.play('times 0') } catch (e) { return e.message } }"
    )
    assert failure == "products.sol:4: overflow: this number is too large"


@pytest.mark.long
@pytest.mark.parametrize("seed", range(24))
def test_a_generated_world_is_drawn_as_in_the_studio(opened, write, seed):
    text = random_world(random.Random(seed))
    with suppress(solworld.PlayError):  # which such worlds may well meet
        position = solworld.load(write("random.sol", text))
        Stage(inside(position))
        if position.outcome is None:
            assert_drawn_alike(opened(position, bench=True), position, 8)
