from xml.etree import ElementTree

import pytest
from game_support import GAMES

import solworld

SVG = "{http://www.w3.org/2000/svg}"
MARKUP = r"""
    players X O.
    grid Square 2 by 1.
    state Square mark: Player.
    action Player place S in Square where each mark = nothing then S mark becomes it.
    goal Player win if no.
    symbol "x" as "<b>&amp;" is each mark = X.
    symbol "o" as "\N" is each mark = O.
"""


def test_with_no_cut_offs_it_holds_every_sequence_of_moves():
    root = solworld.tree(solworld.load("tictactoe"), 3, cut_offs=False, boards=False).root
    times = [node.time for node in root.walk()]
    assert [times.count(time) for time in range(4)] == [1, 9, 72, 504]
    assert not any(node.cut for node in root.walk())


@pytest.mark.parametrize("cut_offs", [True, False])
@pytest.mark.parametrize("name", GAMES)
def test_the_root_has_the_value_and_the_pick_of_the_search(name, cut_offs):
    start = solworld.load(GAMES[name], engine="python")
    for position in (start, *start.successors().values()):
        if position.outcome is None:
            root = solworld.tree(position, 4, cut_offs=cut_offs).root
            found = solworld.best(position, "alphabeta", depth=4)
            assert (root.score or 0, root.plies) == (found.score or 0, found.plies)
            assert [child.move for child in root.children if child.picked] == [found.move]


def test_a_bound_holds_of_the_true_value():
    start = solworld.load("connect4").play("4 4 3")
    waiting = [[solworld.tree(start, 3, cut_offs=c, boards=False).root for c in (True, False)]]
    bounds = set()
    for pruned, whole in waiting:
        if pruned.score is not None and whole.score is not None:
            bounds.add(pruned.bound)
            gap = whole.score - pruned.score
            assert {"exact": gap == 0, "at-least": gap >= 0, "at-most": gap <= 0}[pruned.bound]
        waiting += zip(pruned.children, whole.children, strict=False)
    assert len(bounds) == 3


def test_max_time_ahead_cuts_a_game_off(cli):
    out = cli("tree", "tictactoe", "--depth", 2, "--max-time-ahead", 1).out
    assert "82 worlds, 72 cut off by max-time-ahead." in out


@pytest.mark.parametrize(("world", "ahead"), [("maze", 3), ("maze", 2), ("eight", 2), ("hanoi", 2)])
def test_a_puzzles_tree_commits_to_the_moves_that_prune_does(cli, world, ahead):
    flags = ["--max-time-ahead", ahead, "--json"]
    rounds = cli("solve", world, "--strategy", "prune", "--nodes", 20000, *flags).json["rounds"]
    node = cli("tree", world, "--depth", 2 * ahead, *flags).json["tree"]
    for made in rounds[:2]:
        (node,) = [child for child in node["children"] if not child["cut"]]
        assert node["move"] == made["committed"]


@pytest.mark.parametrize("world", ["connect4", "maze", "hanoi"])
def test_svg_cards_lie_apart_and_inside_the_picture(world):
    tree = solworld.tree(solworld.load(world))
    picture = ElementTree.fromstring(tree.svg())
    cards = [
        [float(rect.get(key)) for key in ("x", "y", "width", "height")]
        for rect in picture.iter(f"{SVG}rect")
        if rect.get("class") == "card"
    ]
    assert len(cards) == len(list(tree.root.walk()))
    assert float(picture.get("width")) < 2000
    for at, (x, y, width, height) in enumerate(cards):
        assert 0 < x < float(picture.get("width")) - width
        assert 0 < y < float(picture.get("height")) - height
        assert all(abs(x - u) > width or abs(y - v) > height for u, v, _, _ in cards[:at])


def test_a_worlds_text_stays_text():
    tree = solworld.tree(solworld.load(MARKUP, engine="python"))
    picture = ElementTree.fromstring(tree.svg())
    assert "<b>&amp;" in {text.text for text in picture.iter(f"{SVG}text")}
    assert not list(picture.iter(f"{SVG}b"))
    assert r"<b>&amp;amp; \\N" in tree.dot()


@pytest.mark.parametrize(("suffix", "start"), [("svg", "<svg"), ("dot", "digraph"), ("txt", "now")])
def test_the_name_of_the_output_picks_the_format(cli, tmp_path, suffix, start):
    path = tmp_path / f"tree.{suffix}"
    assert cli("tree", "tictactoe", "--depth", 1, "--output", path).code == 0
    assert path.read_text(encoding="utf-8").startswith(start)


def test_a_refused_tree_leaves_the_old_file(cli, write):
    path = write("tree.svg", "mine")
    run = cli("tree", "connect4", "--depth", 5, "--nodes", 50, "--output", path)
    assert (run.code, path.read_text()) == (2, "mine")
    assert "more than 50 worlds" in run.err
    assert "`.svg`, `.png`" in cli("tree", "maze", "--output", path.with_suffix(".gif")).err


def test_a_cheap_long_road_beats_a_dear_short_one(cli):
    def picks(depth):
        root = solworld.tree(solworld.load("roads"), depth).root
        assert max(node.time for node in root.walk()) == depth
        return [
            (node.move.removeprefix("drive "), node.cost)
            for node in root.walk()
            if node.picked and node.move
        ]

    assert picks(4) == [("Birch", 2), ("Cedar", 5), ("Dale", 7), ("Elm", 8.5)]
    assert picks(3) == picks(4)[:3]
    assert "time 1  [Driver town: Elm]  cost 12  goal\n" in cli("tree", "roads", "--depth", 3).out
    tree = solworld.tree(solworld.load("roads"), 3)
    assert "cost 10.5" in tree.svg() and "cost 10.5" in tree.dot()
    assert "not costs" in cli("best", "roads", "--depth", 3).out


def test_of_two_ways_to_a_world_the_cheaper_is_not_dropped():
    text = """players Ann. state spot: 0 to 3.
        action Ann walk if spot != 1 then spot grows by 1.
        action Ann ride N in {1, 2} if spot = 1 costs 9 - 4 * N then spot becomes 2.
        goal Ann win if spot = 3."""
    root = solworld.tree(solworld.load(text, engine="python"), 3).root
    assert [node.cost for node in root.walk() if node.picked] == [0, 1, 2, 3]


@pytest.mark.parametrize("suffix", ["svg", "dot", "txt"])
def test_it_replaces_only_a_tree_without_keeping_it(cli, write, suffix):
    path = write(f"tree.{suffix}", "mine")
    for depth in (1, 2):
        assert cli("tree", "tictactoe", "--depth", depth, "--output", path).code == 0
    (kept,) = [other for other in path.parent.iterdir() if other != path]
    assert kept.read_text() == "mine"
