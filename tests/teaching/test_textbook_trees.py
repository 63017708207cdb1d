from pathlib import Path

import pytest
import textbook

import solworld

EXAMPLES = Path(__file__).parents[2] / "examples/textbook"


def by_name(root):
    return {node.states["node"]: node for node in root.walk()}


def test_the_tree_with_leaves_3_12_8_is_worth_3_and_never_looks_at_4_and_6():
    nodes = by_name(solworld.tree(solworld.load(EXAMPLES / "alphabeta.sol", engine="python")).root)
    leaves = [node.score for node in nodes.values() if not node.children]
    assert leaves == [3, 12, 8, 2, None, None, 14, 5, 2]
    assert [(nodes[name].score, nodes[name].bound, nodes[name].level) for name in "ABCD"] == [
        *[(3, "exact", "MAX"), (3, "exact", "MIN")],
        *[(2, "at-most", "MIN"), (2, "exact", "MIN")],
    ]
    assert nodes["C2"].reason == nodes["C3"].reason == "β 2 ≤ α 3"


def test_a_chance_node_is_the_average_of_its_outcomes():
    tree = solworld.tree(solworld.load(EXAMPLES / "expectiminimax.sol", engine="python"))
    expected = [("chance", (2 + 4) / 2), ("chance", (0 + 3 * 5) / 4)]
    assert [(child.level, child.score) for child in tree.root.children] == expected


@pytest.mark.parametrize(
    "seed", [*range(8), *(pytest.param(n, marks=pytest.mark.long) for n in range(8, 200))]
)
def test_cuts_and_windows_are_the_textbooks(seed):
    game, seen = textbook.random_tree(seed, has_chance=seed % 2), {}
    textbook.alpha_beta(game, seen)
    start = solworld.load(textbook.tree_world(game), engine="python")
    nodes, whole = (by_name(solworld.tree(start, 4, cut_offs=c).root) for c in (True, False))
    assert {name for name, node in nodes.items() if not node.cut} == seen.keys()
    for name, (level, windows, value) in seen.items():
        node = nodes[name]
        ours = [] if node.alpha is None else [(node.alpha, node.beta), *node.windows]
        assert [tuple(map(float, window)) for window in ours] == windows
        assert (node.level, node.score) == (level, value)
        gap = whole[name].score - value
        assert {"exact": gap == 0, "at-least": gap >= 0, "at-most": gap <= 0}[node.bound]
        assert node.bound == "exact" or any(below.cut for below in node.walk())
    assert all(node.reason for node in nodes.values() if node.cut)
    assert all(node.alpha is None and node.bound == "exact" for node in whole.values())


def test_moves_can_be_kept_in_written_order(cli):
    moves = [
        [
            child["move"]
            for child in cli("tree", "connect4", "--json", *flag).json["tree"]["children"]
        ]
        for flag in ([], ["--in-order"])
    ]
    assert moves[0] != moves[1] == list(solworld.load("connect4").moves)


def test_a_win_in_a_window_is_named_by_its_time():
    root = solworld.tree(solworld.load("tictactoe").play("a1 b1 a2 b2"), 1).root
    assert root.windows[-1] == ("win at 5", "+inf")


def test_a_view_shows_only_the_states_that_its_player_sees():
    start = solworld.load("kuhn")
    trees = [
        solworld.tree(start.play(f"deal King, deal {card}"), 1, viewer="First")
        for card in ("Jack", "Queen")
    ]
    assert trees[0].root.states["Second card"] == "?"
    assert trees[0].html() == trees[1].html()
