"""`best` and `tree` where players have secrets."""

import re

import pytest

import solworld

# First holds the queen, and cannot tell these apart.
ALIKE = ["deal Queen, deal Jack", "deal Queen, deal King"]


def without_times(text):
    return re.sub(r'[\d.]+ s\b|"seconds": [\d.e-]+', "", text)


@pytest.mark.parametrize("as_json", [(), ("--json",)])
@pytest.mark.parametrize(
    "command",
    [
        ("best", "--agent", "greedy"),
        ("best", "--agent", "mcts", "--nodes", 300),
        ("best", "--agent", "auto", "--nodes", 300),
        ("tree", "--as", "First", "--depth", 3),
    ],
    ids=["greedy", "mcts", "auto", "tree"],
)
def test_equal_views_get_the_same_words(cli, command, as_json):
    name, *flags = command
    one, other = (
        cli(name, "kuhn", "--moves", moves, "--seed", 1, *flags, *as_json) for moves in ALIKE
    )
    assert (one.code, without_times(one.out)) == (0, without_times(other.out))


def test_the_sentences_are_averaged_over_the_worlds_thought_possible():
    sentence = "heuristic Player profit 1 maximize its opponent card number."
    position = solworld.load("kuhn", heuristics=sentence + "\n").play(ALIKE[0])
    for asked in (position, position.view("First")):
        found = solworld.best(asked, "greedy")
        assert (found.heuristics[-1].source, found.worlds) == (sentence, 200)
        assert found.heuristics[-1].value == pytest.approx((1 + 3) / 2, abs=0.25)


def test_a_players_tree_branches_only_on_what_they_will_see():
    root = solworld.tree(solworld.load("kuhn"), 0, viewer="Second").root
    (unseen,) = root.children
    assert [child.odds for child in unseen.children] == pytest.approx([1 / 3] * 3)
    assert {child.move: round(child.score, 9) for child in unseen.children} == {
        f"deal ? (card: First ?, Second {card})": payoff
        for card, payoff in [("Jack", -1), ("Queen", 0), ("King", 1)]
    }


def test_a_tree_of_everything_says_that_it_is_one():
    assert "shows every secret" in solworld.tree(solworld.load("kuhn").play(ALIKE[0])).text()


@pytest.mark.parametrize("agent", ["minimax", "selective", "expectimax", "last-minute"])
def test_a_search_that_would_peek_is_refused(cli, agent):
    run = cli("best", "kuhn", "--moves", ALIKE[0], "--agent", agent)
    assert (run.code, "mcts" in run.err) == (2, True)


def test_flags_for_secrets_are_refused_elsewhere_and_audit_there(cli):
    assert "is for worlds with secrets" in cli("solve", "pig", "--within", 0.1).err
    assert "is for worlds without secrets" in cli("audit", "kuhn").err
    assert solworld.solve(solworld.load("kuhn"), within=1e-4).value[0] == pytest.approx(
        -1 / 18, abs=2e-4
    )
