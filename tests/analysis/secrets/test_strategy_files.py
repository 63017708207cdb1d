import re
from pathlib import Path

import pytest

import solworld
from solworld.agents.table import make_agent

VERSION_1 = Path(__file__).with_name("kuhn-version1.txt")


@pytest.fixture(scope="module")
def kuhn():
    return solworld.load("kuhn")


def policy(position, moves, file=None):
    agent = make_agent(f"equilibrium:file={file}" if file else "equilibrium")
    here = position.play(moves)
    return dict(agent.choose(here.view(here.turn)).policy)


@pytest.mark.parametrize("file", [None, VERSION_1])
def test_the_agent_plays_kuhns_solution_on_its_own_card_alone(kuhn, file):
    """The second player's strategy is unique: bluff a Jack, and call with a Queen, a third."""
    bluff = policy(kuhn, "deal Queen, deal Jack, pass", file)
    assert bluff == pytest.approx({"pass": 2 / 3, "bet": 1 / 3}, abs=0.01)
    assert bluff == policy(kuhn, "deal King, deal Jack, pass", file)
    assert policy(kuhn, "deal Jack, deal Queen, bet", file)["bet"] == pytest.approx(1 / 3, abs=0.01)
    assert policy(kuhn, "deal Jack, deal King, bet", file)["bet"] == pytest.approx(1, abs=0.01)


def test_the_agent_mixes_as_its_policy_says(kuhn):
    agent, view = (
        make_agent("equilibrium", 1),
        kuhn.play("deal King, deal Jack, pass").view("Second"),
    )
    assert 70 < [agent(view) for _ in range(300)].count("bet") < 130


def test_a_row_names_only_what_tells_it_from_the_others(kuhn, tmp_path):
    solworld.solve(kuhn, output=tmp_path / "kuhn.txt")
    rows = [
        row.split("|") for row in (tmp_path / "kuhn.txt").read_text().splitlines() if "|" in row
    ]
    assert len(rows) == 1 + 12
    assert rows[2][1].strip() == "deal ? (First card = Jack); deal ?; First pass; Second bet"


@pytest.mark.parametrize(
    "resaved",
    [
        lambda text: text.replace("\n", " \r\n").encode("utf-8-sig"),
        lambda text: text.replace("\n", "\r").encode("utf-16"),
        lambda text: re.sub(" {2,}", "\t", text).replace("; ", ";\xa0").strip().encode(),
        lambda text: re.sub(r"(?m)^(.*\|.*)$", r"| \1 |\n|---|---|---|", text).encode(),
        lambda text: re.sub(r"(\d)\.(\d)", r"\1,\2", text).encode(),
        lambda text: "\n".join(
            sorted(text.splitlines(), key=lambda x: ("|" in x) * len(x))
        ).encode(),
    ],
)
def test_a_file_means_the_same_after_an_editor_has_saved_it(kuhn, tmp_path, resaved):
    (file := tmp_path / "resaved.txt").write_bytes(resaved(VERSION_1.read_text()))
    moves = "deal Queen, deal Jack, pass, bet"
    assert policy(kuhn, moves, file) == policy(kuhn, moves, VERSION_1)


def test_people_can_write_their_own(kuhn, write):
    file = write(
        "mine.txt",
        "solworld strategy 1\nFirst | deal ? (First card = Queen); deal ? | bet: 1\n"
        "First | deal ?; deal ? | pass: 75%; bet: 1/4 # hm",
    )
    assert policy(kuhn, "deal King, deal Jack", file) == {"pass": 0.75, "bet": 0.25}
    assert policy(kuhn, "deal Queen, deal Jack", file) == {"pass": 0, "bet": 1}
    with pytest.raises(solworld.InputError, match="no row for what Second knows"):
        policy(kuhn, "deal King, deal Jack, bet", file)


@pytest.mark.parametrize(
    ("text", "complaint"),
    [
        ("", "not a strategy"),
        ("solworld strategy 2", "upgrade solworld"),
        ("First | deal ?; deal ?", "three columns"),
        ("First | deal ? (First card); deal ? | bet: 1", "not a step"),
        ("First | deal ?; deal ? | bet: much", "not a move and its probability"),
        ("First | deal ?; deal ? | bet: 0.5", "add up to 0.5"),
        ("First | deal ?; deal ? | bet: 0.5; bet: 0.5", "given twice"),
        ("First | deal ?; deal ? | bet: 1\nFirst | deal ?;deal ? | pass: 1", "mine.txt:3:1"),
        ("First | deal ?; deal ? | raise: 1", "illegal here"),
    ],
)
def test_a_mistake_is_named(kuhn, write, text, complaint):
    file = write("mine.txt", f"solworld strategy 1\n{text}" if "|" in text else text)
    with pytest.raises(solworld.InputError, match=complaint):
        policy(kuhn, "deal King, deal Jack", file)


def test_solving_again_replaces_its_own_file_but_keeps_an_edited_one(cli, tmp_path):
    file = tmp_path / "kuhn.txt"
    for within in (0.1, 0.01):
        cli("solve", "kuhn", "--within", within, "--output", file)
    assert list(tmp_path.iterdir()) == [file]
    file.write_text(edited := file.read_text().replace("pass: ", "pass:  "))
    assert "kuhn.1.txt" in cli("solve", "kuhn", "--output", file).err
    assert (tmp_path / "kuhn.1.txt").read_text() == edited
