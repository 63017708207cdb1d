"""Values come from the literature on the two pokers, and from algebra for the small worlds."""

import pytest
from poker_rows import judged_by_open_spiel

import solworld

PENNIES = """
players Left Right.
state Player coin: 0 to 3 seen by it.
action Player show N in 1 to 3 seen by it then its coin becomes N.
end if Right coin != 0.
define prize is if Left coin = Right coin then Left coin else 0.
goal Player gain maximize if it = Left then prize else 5 - prize.
"""
MONTY = """
players Guest.
kind Door 3.
state car: Door seen by nothing.
state chosen: Door.
state shown: Door.
chance hide D in Door if car = nothing then car becomes D.
action Player pick D in Door - shown then chosen becomes D.
chance open D in Door - car - chosen if shown = nothing after pick then shown becomes D.
end if time = 2.
goal Player win if time = 2 and chosen = car.
"""
# The order in which the two numbers are written would give the secret away.
SHUFFLED = """
players Guest.
state secret: 0 to 2 seen by nothing.
state said: 0 to 2.
chance hide N in 1 to 2 if secret = 0 weighted by N then secret becomes N.
action Player say N in {secret, 3 - secret} then said becomes N.
end if said != 0.
goal Player right maximize if said = secret then 1 else 0.
"""


@pytest.mark.parametrize(
    ("name", "value", "states", "plays"), [("kuhn", -1 / 18, 6, 30), ("leduc", -0.0856, 468, 5520)]
)
def test_the_pokers(cli, name, value, states, plays):
    run = cli("solve", name, "--json")
    assert (run.code, run.json["status"], run.json["plays"]) == (0, "solved", plays)
    assert run.json["value"] == pytest.approx([value, -value], abs=1e-4)
    assert run.json["information_states"] == [states, states]
    assert 0 < run.json["exploitability"] <= 0.001


@pytest.mark.parametrize(
    ("name", "within"), [("kuhn", 0.05), pytest.param("leduc", 0.001, marks=pytest.mark.long)]
)
def test_open_spiel_finds_the_same_exploitability_in_the_file(tmp_path, name, within):
    pytest.importorskip("pyspiel")
    found = solworld.solve(solworld.load(name), within=within, output=tmp_path / "strategy.txt")
    judged = judged_by_open_spiel(name, tmp_path / "strategy.txt")
    assert judged == pytest.approx((found.value[0], found.exploitability), rel=0.01)


@pytest.mark.parametrize("engine", ["native", "python"])
@pytest.mark.parametrize(
    ("text", "value", "states"),
    [(PENNIES, (6 / 11, 5 - 6 / 11), (1, 1)), (MONTY, (2 / 3,), (7,)), (SHUFFLED, (2 / 3,), (1,))],
    ids=["constant-sum", "monty-hall", "move-order"],
)
def test_small_worlds(text, value, states, engine):
    found = solworld.solve(solworld.load(text=text, engine=engine), within=1e-4)
    assert found.value == pytest.approx(value, abs=2 * found.exploitability + 1e-12)
    assert found.information_states == states
    assert found.exploitability <= (1e-4 if len(value) == 2 else 0)


def test_a_budget_gives_an_honest_limit(cli, tmp_path):
    file = tmp_path / "strategy.txt"
    for bound in (["--nodes", 100], ["--depth", 3], ["--time", 0]):
        run = cli("solve", "leduc", *bound, "--output", file, "--json")
        assert (run.code, run.json["status"], run.json["value"]) == (3, "limit", None)
        assert f"--{run.json['limit']}" == bound[0]
    assert not file.exists()
    early = cli("solve", "leduc", "--nodes", 100_000, "--json").json
    assert early["status"] == "limit" and early["nodes"] <= 100_000
    assert 0 < abs(early["value"][0] + 0.0856) <= 2 * early["exploitability"]
    assert "Not solved" in cli("solve", "leduc", "--nodes", 100_000).out


def test_memory_bounds_the_plays(cli, write):
    large = write("large.sol", PENNIES.replace("3", "300"))
    run = cli("solve", large, "--memory", 1, "--json")
    assert (run.code, run.json["limit"]) == (3, "memory") and run.json["nodes"] < 300 * 300


@pytest.mark.parametrize(
    ("world", "flags", "reason"),
    [
        ("whist", [], "too large to solve"),
        ("kuhn", ["--moves", "deal King"], "solved from its start"),
        ("kuhn", ["--within", 0], "`within` cannot be 0"),
        ("kuhn", ["--output", "absent/strategy.txt"], "cannot write"),
        (PENNIES.replace("5 - prize", "prize"), [], 'not after "show 1, show 2"'),
        (PENNIES.replace("Left Right", "Left Middle Right"), [], "at most 2 players"),
        (PENNIES.replace("Right coin != 0", "time = 5000"), [], "more than 1,000 steps"),
        (PENNIES.replace("becomes N", "becomes N + 1"), [], "after the moves: show"),
    ],
    ids=["large", "moves", "within", "output", "general-sum", "three", "endless", "fault"],
)
def test_what_cannot_be_solved_is_refused(cli, write, world, flags, reason):
    run = cli("solve", write("world.sol", world) if "\n" in world else world, *flags)
    assert (run.code, run.out) == (2, "") and reason in run.err


def test_a_lone_players_strategy_switches_doors(tmp_path):
    start = solworld.load(text=MONTY)
    solworld.solve(start, output=tmp_path / "doors.txt")
    position = start.play("hide Door1, pick Door2, open Door3")
    for spec in ("equilibrium", f"equilibrium:file={tmp_path / 'doors.txt'}"):
        assert solworld.agent(spec)(position.view("Guest")) == "pick Door1"
