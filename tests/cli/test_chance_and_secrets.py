"""Dice and cards at the command line."""

import pytest

RANDOM = ("--player", "First=random", "--player", "Second=random")
PERSON = ("--player", "First=human", "--player", "Second=random")
PEOPLE = ("--player", "First=human", "--player", "Second=human")


def test_luck_follows_from_the_seed(cli):
    def played(seed):
        return cli("play", "pig", "--set", "target=20", *RANDOM, "--seed", seed, "--json").json

    game = played(1)
    assert game["moves"] == played(1)["moves"] != played(2)["moves"]
    assert game["payoffs"] == [
        1 if [name] == game["winners"] else -1 for name in ("First", "Second")
    ]


def test_max_moves_counts_no_outcomes(cli):
    game = cli("play", "2048", "--player", "Slider=random", "--max-moves", 3, "--json").json
    assert [move.split()[0] for move in game["moves"]].count("slide") == 3
    assert (game["status"], game["payoffs"]) == ("limit", None)


def test_undo_does_not_roll_again(cli):
    out = cli("play", "pig", *PEOPLE, stdin="roll\nundo\n" * 6).out
    rolls = [line for line in out.splitlines() if "by chance" in line and "die 1" not in line]
    assert len(set(rolls)) <= 1 < out.count("by chance")


def test_a_person_is_told_the_same_whatever_is_hidden(cli, tmp_path):
    def told(card):
        flags = ("--moves", f"deal Queen, deal {card}", "--nodes", 300, "--seed", 1)
        typed = "moves\nboard\nhint\nwhy\nfold\nquit\n"
        run = cli("play", "kuhn", *PERSON, *flags, "--record", tmp_path / card, stdin=typed)
        lines = (run.out.replace(str(tmp_path / card), "") + run.err).splitlines()
        return [line for line in lines if not line.endswith(" s")]

    assert told("King") == told("Jack")
    assert any("Try " in line for line in told("King"))


def test_two_people_hand_the_screen_over(cli):
    run = cli("play", "kuhn", *PEOPLE, "--moves", "deal King, deal Jack", stdin="pass\nquit\n")
    first, second = run.out.split("hand it over to Second")
    assert ("King" in first, "Jack" in first) == (True, False)
    assert ("King" in second, "Jack" in second) == (False, True)
    record = second.split("--resume ")[1].split()[0]
    resumed = cli("play", "--resume", record, "--auto", "--nodes", 50, "--json").json
    assert resumed["moves"][:3] == ["deal King", "deal Jack", "pass"]


def test_ask_as_a_player(cli):
    dealt = ("--moves", "deal King, deal Jack")
    assert cli("ask", "kuhn", "Second card", *dealt).out == "Jack\n"
    assert cli("ask", "kuhn", "Second card", *dealt, "--as", "Second").out == "Jack\n"
    refused = cli("ask", "kuhn", "Second card", *dealt, "--as", "First")
    assert (refused.code, "First does not see" in refused.err) == (2, True)


def test_count_says_why_nothing_follows_an_ending(cli):
    run = cli("count", "hanoi", "--depth", 2, "--start", "Disk peg becomes Right", "--json")
    assert (run.json["counts"], run.json["ended"]) == ([0, 0], True)
    assert "Solved in 0 moves" in run.err


@pytest.mark.parametrize("flags", [("--start", "B2 mark becomes O"), ("--moves", "b2")])
def test_an_expect_runs_from_the_worlds_own_start(cli, flags):
    assert cli("check", "tictactoe", *flags).code == 0


def test_a_broken_start_requirement_is_quoted(cli, write):
    world = write("w.sol", "players P.\nstate n: 0 to 3.\nstart requires n < 2.\ngoal P win if no.")
    assert cli("ask", world, "n").err == ""
    assert "start requires n < 2." in cli("ask", world, "n", "--start", "n becomes 2").err


def test_an_illegal_move_names_its_rule(cli):
    run = cli("ask", "chess", "time", "--moves", "e4 f5 Qh5 a7a6")
    assert "afterwards not its in-check" in run.err
