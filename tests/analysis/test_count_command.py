"""`solworld count`, and the agent `mcts`, as users meet them."""

import pickle

import pytest

import solworld


def test_json_gives_counts_from_length_one_and_a_total_with_the_start(cli):
    result = cli("count", "tictactoe", "--depth", "3", "--moves", "b2", "--divide", "--json").json
    assert (result["counts"], result["total"], result["limit"]) == ([8, 56, 336], 401, None)
    assert result["divide"]["place A1"] == 42
    assert cli("count", "tictactoe", "--depth", "9", "--distinct", "--json").json["total"] == 5478
    assert cli("count", "tictactoe", "--depth", "0", "--divide", "--json").json["total"] == 1


def test_ignoring_endings_plays_on_past_a_win(cli):
    result = cli("count", "tictactoe", "--depth", "9", "--ignore-endings", "--json").json
    assert result["counts"][-1] == 362_880


def test_a_spent_budget_is_exit_code_three(cli):
    run = cli("count", "tictactoe", "--depth", "9", "--nodes", "1000", "--json")
    assert (run.code, run.json["counts"], run.json["limit"]) == (3, [9, 72, 504], "nodes")
    assert "before length 4" in run.err


def test_a_worlds_options_do_not_cut_a_count_short(cli, write):
    world = write("hasty.sol", 'include "tictactoe.sol". option nodes 1. option depth 1.')
    assert cli("count", str(world), "--depth", "3", "--json").json["counts"] == [9, 72, 504]


@pytest.mark.parametrize(
    ("flags", "complaint"),
    [
        ([], "--depth"),
        (["--depth", "10000000000"], "cannot be 10,000,000,000 moves deep"),
        (["--depth", "2", "--distinct", "--divide"], "cannot be divided"),
    ],
)
def test_bad_flags_are_refused(cli, flags, complaint):
    run = cli("count", "tictactoe", *flags)
    assert run.code == 2
    assert complaint in run.err


def test_an_error_names_the_moves_before_the_root_too():
    text = """
        players A B.
        state pile: 0 to 9.
        action Player add N in 1 to 2 then pile becomes pile + N.
        draw if 1 div (5 - pile) = 7.
    """
    with pytest.raises(solworld.PlayError) as caught:
        solworld.count(solworld.load(text=text).play("2"), 3)
    assert caught.value.moves == ("add 2", "add 1", "add 2")


def test_a_count_pickles():
    counted = solworld.count(solworld.load("tictactoe"), 2, divide=True)
    assert pickle.loads(pickle.dumps(counted)).divide == dict.fromkeys(counted.divide, 8)


def test_the_mcts_agent_blocks_a_line():
    position = solworld.load("tictactoe").play("a1 b2 a2")
    assert solworld.agent("mcts:nodes=2000", seed=1)(position) == "place A3"
