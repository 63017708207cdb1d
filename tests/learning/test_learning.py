"""`learn`, on games whose right heuristic is known. With no time it still does its least work."""

import json

import pytest

import solworld
from solworld.cli.main import main

# The best move always takes the largest prize that is left.
GATHERING = """
players Left Right.
kind Bin 12.
state Bin owner: Player.
fact Bin prize is Bin1: 9, Bin2: 1, Bin3: 7, Bin4: 2, Bin5: 8, Bin6: 1, Bin7: 3, Bin8: 6.
define Player bins is Bin where each owner = it.
define ratio is 12 div (time - 3).
action Player take B in Bin where each owner = nothing then B owner becomes it.
goal Player win by most its bins prize sum.
"""
NO_CHOICE = """
players Left Right.
state pile: 0 to 5 initially 5.
action Player take if pile > 0 then pile shrinks by 1.
goal Player win if its opponent stuck.
"""


def interrupted_at(words):
    def on_progress(progress):
        if words in progress.stage:
            raise KeyboardInterrupt

    return on_progress


def test_ctrl_c_keeps_the_best_so_far_and_a_record_resumes(tmp_path):
    """`ratio` divides by zero in some positions, and must only be left out."""
    game, output, record = solworld.load(text=GATHERING), tmp_path / "out.sol", tmp_path / "record"
    given = {"minutes": 0, "sentences": 2, "workers": 1, "seed": 1, "record": record}
    with pytest.raises(KeyboardInterrupt):
        solworld.learn(game, output=output, on_progress=interrupted_at("round 2"), **given)
    text = output.read_text()
    assert "cut short" in text and 1 <= text.count("\nheuristic ") <= 2 and "ratio" not in text
    learnt = solworld.load(text=GATHERING, heuristics=output)
    assert solworld.best(learnt, "alphabeta", depth=1).move == "take Bin1"

    stages = []

    def watch(progress):
        stages.append(progress.stage)
        interrupted_at("playing with")(progress)

    with pytest.raises(KeyboardInterrupt):
        solworld.learn(game, on_progress=watch, **given)
    assert stages[-1].startswith("round 2: playing") and not any("fitting" in s for s in stages)

    stored = json.loads(record.read_text())
    for change, message in [({"best": {"Model": 3}}, "damaged"), ({"version": 2}, "version 2")]:
        record.write_text(json.dumps(stored | change))
        with pytest.raises(solworld.InputError, match=message):
            solworld.learn(game, **given)


def test_where_nothing_helps_it_says_so_and_writes_nothing(tmp_path, capsys):
    world, output = tmp_path / "world.sol", tmp_path / "out.sol"
    world.write_text(NO_CHOICE)
    flags = ["--output", str(output), "--minutes", "0", "--workers", "1", "--json"]
    assert main(["learn", str(world), *flags]) == 0
    found = json.loads(capsys.readouterr().out)
    assert (found["output"], found["heuristics"]) == (None, [])
    assert found["verdict"].startswith("Nothing helped") and not output.exists()


def test_a_puzzle_gets_an_estimate(tmp_path):
    found = solworld.learn(solworld.load("hanoi"), output=tmp_path / "out.sol", minutes=1)
    assert found.heuristics[0].source.split()[0] == "heuristic" and found.match is None
    plan = solworld.solve(solworld.load("hanoi", heuristics=tmp_path / "out.sol"))
    assert plan.cost == 2 ** solworld.load("hanoi").ask("Disk size") - 1


def test_inputs_and_strangers_files_are_left_alone(tmp_path):
    world, notes = tmp_path / "world.sol", tmp_path / "notes.txt"
    world.write_text(GATHERING)
    notes.write_text("mine")
    game = solworld.load(world)
    for given, message in [
        ({"output": world}, "is an input"),
        ({"record": notes}, "not a record of learning"),
        ({"minutes": -1}, "`minutes`"),
        ({"sentences": 0}, "`sentences`"),
    ]:
        with pytest.raises(solworld.InputError, match=message):
            solworld.learn(game, **given)
    assert (world.read_text(), notes.read_text()) == (GATHERING, "mine")


def test_a_file_may_ask_auto_for_mcts(tmp_path):
    path = tmp_path / "own.sol"
    path.write_text("option search mcts.\nheuristic Player win 1 maximize its discs size.")
    assert solworld.best(solworld.load("connect4", heuristics=path), nodes=200).agent == "mcts"


def test_tuning_by_positions_mends_a_table_and_keeps_the_rest_of_the_file(tmp_path):
    path = tmp_path / "own.sol"
    rows = ", ".join(f"Bin{number}: 10" for number in range(1, 13))
    path.write_text(
        f"# Mine.\nfact Bin guess is {rows}.\n"
        "heuristic Player win 1 maximize its bins guess sum - its opponent bins guess sum.\n"
    )
    game = solworld.load(text=GATHERING, heuristics=path)
    given = {"games": 600, "test_games": 40, "nodes": 12, "workers": 1, "seed": 1}
    found = solworld.tune(game, by="positions", **given)
    comment, table, *_ = found.text.split("\n")
    worths = [int(row.split(":")[1].strip(" .")) for row in table.split(",")]
    assert comment == "# Mine." and worths[0] > worths[6] > worths[11]
    assert found.match.wins[0] > found.match.wins[1]


@pytest.mark.long
@pytest.mark.parametrize("keep", [False, True])
def test_a_whole_run_on_workers(tmp_path, keep):
    path = tmp_path / "own.sol"
    path.write_text("heuristic Player win 1 maximize its discs size.  # a poor idea\n")
    game, output = solworld.load("othello", heuristics=path), tmp_path / "out.sol"
    found = solworld.learn(game, output=output, minutes=1, sentences=3, keep=keep, workers=2)
    assert 1 <= len(found.heuristics) <= 3 and all(h.lead > 0 for h in found.heuristics)
    assert output.read_text().count("# Worth ") == len(found.heuristics)
    assert ("a poor idea" in found.text) == keep
    assert found.match.wins[0] > found.match.wins[1]


@pytest.mark.long
@pytest.mark.parametrize(
    "text",
    [
        GATHERING.replace("Left Right", "Left Middle Right"),
        GATHERING + "state Player wish: Bin seen by it.\n"
        "chance wishing P in Player, B in Bin if P wish = nothing then P wish becomes B.",
    ],
    ids=["three players", "secrets"],
)
def test_a_run_reaches_its_final_match(text):
    found = solworld.learn(solworld.load(text=text), minutes=0, sentences=2, workers=1, seed=1)
    assert found.games > 0 and found.match.games


@pytest.mark.long
def test_it_learns_on_a_dask_cluster():
    from distributed import LocalCluster

    game, quiet = solworld.load(text=GATHERING), {"host": "127.0.0.1", "dashboard_address": None}
    with LocalCluster(n_workers=1, threads_per_worker=1, **quiet) as cluster:
        found = solworld.learn(game, minutes=0.2, scheduler=cluster.scheduler_address, seed=1)
    assert found.games > 0 and found.match.games
