import re

import pytest
from lab_support import COINS, count_games

import solworld
from solworld.core.position import inside
from solworld.lab.rewriting import heuristics_text

BAD = """\
# My first try.
define Player lead is its wealth - its opponent wealth.

heuristic Player win -2 maximize its lead.   # is the sign right?
# Odd coins are lucky.
heuristic Player win
  50.0 maximize (its coins where each number mod 2 = 1) size.
"""
QUICK = ("--agent", "greedy", "--workers", 1, "--seed", 1)


def text_of(position, *arguments, **keywords):
    return heuristics_text(inside(position).rules.checked, *arguments, **keywords)


def weights_of(position):
    return [heuristic.weight for heuristic in inside(position).world.heuristics]


def without_weights(text):
    return re.sub(r"-?[0-9.]+(?= m..imize)", "W", text)


def test_tuning_mends_bad_weights_and_changes_nothing_else(cli, write, tmp_path, monkeypatch):
    given, output = write("bad.sol", BAD), tmp_path / "tuned.sol"
    inside(solworld.load(COINS, heuristics=given)).machine.program  # noqa: B018
    monkeypatch.delattr("solworld.interpreter.compiler.writing.write_part")
    flags = ("--heuristics", given, "--output", output, "--games", 400, "--json")
    found = cli("tune", COINS, *flags, *QUICK).json
    assert found["elo_interval"][0] > 100 and found["games"] <= 400
    assert given.read_text() == BAD
    assert without_weights(output.read_text()) == without_weights(BAD)
    lead, luck = weights_of(solworld.load(COINS, heuristics=output))
    assert [lead, luck] == [weight["after"] for weight in found["heuristics"]]
    assert lead > 0 and abs(luck) < 5 * lead
    assert sorted(tmp_path.iterdir()) == [given, output]


def test_an_interrupted_run_goes_on_to_the_same_result(tmp_path):
    position, record = solworld.load(COINS, heuristics=BAD), tmp_path / "games"
    options = {"games": 100, "test_games": 10, "seed": 3, "workers": 1}

    def interrupt(progress):
        if progress.played == 37:
            raise KeyboardInterrupt

    with pytest.raises(KeyboardInterrupt):
        solworld.tune(position, "greedy", record=record, on_progress=interrupt, **options)
    assert count_games(record) == 37
    resumed = solworld.tune(position, "greedy", record=record, **options)
    assert resumed == solworld.tune(position, "greedy", **options)
    assert count_games(record) == resumed.games + 10


def test_the_command_keeps_a_record_when_interrupted(cli, tmp_path, monkeypatch):
    def interrupt(*arguments, **keywords):
        raise KeyboardInterrupt

    arguments = ("tune", COINS, "--output", tmp_path / "tuned.sol", "--games", 24, *QUICK)
    with monkeypatch.context() as patch:
        patch.setattr("solworld.lab.tuning.play_match", interrupt)
        run = cli(*arguments)
    assert run.code == 130 and "tuned.sol.games" in run.err
    assert count_games(tmp_path / "tuned.sol.games") == 24
    assert cli(*arguments).code == 0
    assert [path.name for path in tmp_path.iterdir()] == ["tuned.sol"]


def test_no_gain_is_reported_as_none(cli, tmp_path):
    output = tmp_path / "tuned.sol"
    run = cli("tune", COINS, "--output", output, "--games", 16, "--only", 2, *QUICK)
    assert "do not show a gain" in run.out and "kept" in run.out
    assert weights_of(solworld.load(COINS, heuristics=output))[0] == 1


def test_a_search_leaves_move_heuristics_alone_and_greedy_tunes_them():
    position = solworld.load(COINS, heuristics=BAD + "heuristic Player take 1 maximize C number.")

    def tuned(agent):
        found = solworld.tune(position, agent, games=8, test_games=1, workers=1, depth=1)
        return [weight.is_tuned for weight in found.heuristics]

    assert (tuned("alphabeta"), tuned("greedy")) == ([True, True, False], [False, False, True])


def test_a_world_gives_its_heuristics_with_their_comments():
    assert text_of(solworld.load(COINS), [-0.00002, 3e20]) == (
        "# Money is what counts.\n"
        "heuristic Player win -0.00002 maximize its wealth - its opponent wealth.  # the lead\n"
        "heuristic Player win 300000000000000000000 maximize time.\n"
    )


def test_included_heuristics_are_merged_and_included_defines_stay_included(write):
    write("terms.sol", "define two is 2.\n")
    write("more.sol", "# More.\nheuristic Player win 7 maximize time.\n")
    own = 'include "terms.sol".\nheuristic Player win+1 maximize two.\n'
    plain = solworld.load(COINS, heuristics=write("plain.sol", own))
    assert text_of(plain, [4], keep_includes=True) == own.replace("+1", " 4")
    nested = solworld.load(COINS, heuristics=write("nested.sol", own + 'include "more.sol".'))
    text = text_of(nested, [4, 5], keep_includes=True)
    assert "# More." in text and weights_of(solworld.load(COINS, heuristics=text)) == [4, 5]


def test_no_input_can_be_the_output(cli, write, tmp_path):
    base = write("base.sol", COINS.read_text())
    world, given = write("world.sol", 'include "base.sol".'), write("bad.sol", BAD)
    (tmp_path / "link.sol").symlink_to(given)
    for output in (world, base, given, tmp_path / "link.sol"):
        run = cli("tune", world, "--agent", f"greedy:heuristics={given}", "--output", output)
        assert run.code == 2 and "is an input" in run.err
    assert given.read_text() == BAD and len(list(tmp_path.iterdir())) == 4


@pytest.mark.parametrize(
    ("arguments", "complaint"),
    [
        (["maze"], "solworld audit"),
        (["maze", "--output", "tuned.sol"], "tuning is for games"),
        ([COINS], "--output"),
        ([COINS, "--output", "absent/tuned.sol"], "cannot write absent"),
        ([COINS, "--output", "."], "cannot write"),
        ([COINS, "--output", "tuned.sol", "--only", "1,3"], "no heuristic 3"),
        ([COINS, "--output", "tuned.sol", "--agent", "random"], "pays no heed"),
        ([COINS, "--output", "tuned.sol", "--heuristics", "none.sol"], "has no `heuristic`"),
    ],
)
def test_bad_input_is_explained(cli, write, tmp_path, monkeypatch, arguments, complaint):
    monkeypatch.chdir(tmp_path)
    empty = write("none.sol", "")
    run = cli("tune", *arguments)
    assert run.code == 2 and complaint in run.err and list(tmp_path.iterdir()) == [empty]


def test_a_file_in_the_way_is_kept(cli, write, tmp_path):
    other = write("other.sol", "# Another world of mine.\n")
    run = cli("tune", COINS, "--output", other, "--games", 8, "--test-games", 1, *QUICK)
    assert "other.1.sol" in run.err and "heuristic" in other.read_text()
    assert (tmp_path / "other.1.sol").read_text() == "# Another world of mine.\n"
