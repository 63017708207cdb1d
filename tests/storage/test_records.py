"""Saving a play, and going on from it."""

import re
import shutil
from pathlib import Path

import chess.pgn
import pytest

FILES = Path(__file__).parent / "files"
PEOPLE = ("--player", "X=human", "--player", "O=human")
NIM = """
players A B.
state pile: 0 to 9 initially 9.
action Player take N in 1 to 3 if N <= pile then pile becomes pile - N.
goal Player win if pile = 0 and turn != it.
"""
DICE = """
players A.
state throws: 0 to 12.
state total: 0 to 72.
action A roll if throws < 12 then throws grows by 1.
chance die N in 1 to 6 after roll then total grows by N.
goal A score maximize total.
"""
SAVED = "solworld record 1\nworld: tictactoe\nplayer: X=human\nplayer: O=human\nmove: place B2\n"


@pytest.fixture(autouse=True)
def own_folder(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)


def resumed(cli, path, *flags):
    return cli("play", "--resume", path, "--max-moves", 0, "--json", *flags)


def test_a_stored_record_of_version_1_still_plays(cli):
    """Never regenerate this file: it stands for those that users have kept."""
    run = cli("play", "--resume", FILES / "version-1.txt", "--json", stdin="east\n")
    assert "warning" not in run.err
    assert run.json["moves"] == ["move North", "move North", "move East", "move East"]
    assert run.json["winners"] == ["Robot"]


def test_the_record_is_whole_after_each_move(cli, monkeypatch):
    typed, seen = iter(["b2", "a1", "undo", "quit"]), []

    def answer(prompt):
        seen.append(Path("game.txt").read_text().count("move:"))
        return next(typed)

    monkeypatch.setattr("builtins.input", answer)
    cli("play", "tictactoe", *PEOPLE, "--record", "game.txt")
    assert seen == [0, 1, 2, 0]
    assert [path.name for path in Path().iterdir()] == ["game.txt"]


def test_save_then_resume_keeps_seats_and_budget(cli):
    cli("play", "tictactoe", "--player", "X=human", "--depth", 1, stdin='b2\nsave "my game.txt"\n')
    before = Path("my game.txt").read_text()
    out = cli("play", "--resume", "my game.txt", stdin="c2\n").out
    assert "(X: human, O: auto)" in out
    assert "3. X: place C2" in out
    assert "(depth 1, " in out
    assert Path("my game.txt").read_text() == before
    assert "(depth 2, " in cli("play", "--resume", "my game.txt", "--auto", "--depth", 2).out


def test_settings_and_starts_are_saved(cli):
    flags = ("--set", "disks=2", "--start", "Disk1 peg\n  becomes Middle")
    played = cli("play", "hanoi", *flags, "--record", "r.txt", "--json").json
    again = resumed(cli, "r.txt").json
    assert (again["moves"], again["winners"]) == (played["moves"], ["Monk"])
    assert len(played["moves"]) == 2


def test_a_record_moves_with_its_world_or_without(cli, write):
    Path("é 棋").mkdir()
    world = write("é 棋/nim.sol", NIM)
    cli("play", world, "--moves", "take 3", "--max-moves", 0, "--record", "é 棋/r.txt")
    shutil.copy("é 棋/r.txt", "alone.txt")
    assert resumed(cli, "alone.txt").json["moves"] == ["take 3"]
    shutil.move("é 棋", "moved")
    assert resumed(cli, "moved/r.txt").json["moves"] == ["take 3"]
    assert "is no longer there" in resumed(cli, "alone.txt").err
    assert resumed(cli, "alone.txt", "moved/nim.sol").json["moves"] == ["take 3"]


def test_a_changed_world_is_reported(cli, write):
    cli("play", write("nim.sol", NIM), "--moves", "take 3", "--max-moves", 0, "--record", "r.txt")
    write("nim.sol", NIM.replace("\n", "  \r\n\t"))
    assert resumed(cli, "r.txt").err == ""
    write("nim.sol", NIM.replace("1 to 3", "1 to 4"))
    run = resumed(cli, "r.txt")
    assert "has changed since this play was saved" in run.err
    assert run.json["moves"] == ["take 3"]
    write("nim.sol", NIM.replace("1 to 3", "1 to 2"))
    run = resumed(cli, "r.txt")
    assert run.code == 2
    assert "has changed since this play was saved, and move 1 is no longer legal" in run.err


@pytest.mark.parametrize("name", ["notes.txt", "notes.pgn"])
def test_another_file_is_kept_under_another_name(cli, write, name):
    spare = Path(name.replace(".", ".1."))
    write(name, "my thesis\n")
    assert spare.name in cli("play", "chess", "--max-moves", 0, "--record", name).err
    assert spare.read_text() == "my thesis\n"
    spare.unlink()
    write(name, "my novel\n")
    assert spare.name in cli("play", "chess", "--player", "White=human", stdin=f"save {name}\n").err
    assert spare.read_text() == "my novel\n"


def test_an_earlier_play_is_set_aside_unless_resumed(cli, write):
    write("game.txt", SAVED)
    cli("play", "--resume", "game.txt", "--record", "game.txt", stdin="a1\n")
    assert not Path("game.1.txt").exists()
    assert "game.1.txt" in cli("play", "tictactoe", *PEOPLE, "--record", "game.txt").err
    assert resumed(cli, "game.1.txt").json["moves"] == ["place B2", "place A1"]


def test_a_failed_save_does_not_end_the_game(cli):
    run = cli("play", "tictactoe", *PEOPLE, "--json", stdin="save no/folder.txt\nsave\nb2\n")
    assert "cannot write no/folder.txt" in run.err
    assert run.json["moves"] == ["place B2"]


def test_pgn_goes_out_and_comes_back(cli):
    cli("play", "chess", "--moves", "e4 c5 Nf3", "--max-moves", 0, "--record", "game.pgn")
    with open("game.pgn") as file:
        moves = [move.uci() for move in chess.pgn.read_game(file).mainline_moves()]
    assert moves == ["e2e4", "c7c5", "g1f3"]
    resumed(cli, "game.pgn", "--record", "game.txt")
    Path("game.pgn").unlink()
    run = resumed(cli, "game.txt")
    assert (run.json["moves"], run.err) == (["move E2 E4", "move C7 C5", "move G1 F3"], "")


def test_a_latin_1_pgn_with_an_unclaimed_draw_resumes(cli, write):
    moves = "1. Nf3 Nf6 2. Ng1 Ng8 3. Nf3 Nf6 4. Ng1 Ng8 5. e4 *"
    Path("game.pgn").write_bytes(f'[Site "Zürich"]\n\n{moves}\n'.encode("latin-1"))
    resumed(cli, "game.pgn", "--record", "game.txt")
    heuristics = write("h.sol", "heuristic Player win 1 maximize its pieces size.")
    assert resumed(cli, "game.txt", "--heuristics", heuristics).json["moves"][8:] == ["move E2 E4"]


@pytest.mark.parametrize(
    "data",
    [
        SAVED.encode("utf-8-sig"),
        SAVED.encode("utf-16"),
        SAVED.replace("\n", "\r\n").rstrip().encode(),
        SAVED.replace(" ", "\t").encode(),
        SAVED.replace(" ", "\xa0").encode(),
        ("\n# mine\n" + SAVED.replace("move: place B2", "  Move : b2  ")).encode(),
    ],
)
def test_records_as_people_save_them(cli, data):
    Path("r.txt").write_bytes(data)
    assert resumed(cli, "r.txt").json["moves"] == ["place B2"]


@pytest.mark.parametrize(
    ("text", "words"),
    [
        ("", "this is not a saved play"),
        (SAVED.replace("1", "2"), "r.txt:1:1: error: this record is of version 2"),
        ("solworld record 1\n", "names no world"),
        (SAVED + "move:", "r.txt:6:1: error: this line is not `key: value`"),
        (SAVED + "mvoe: a1", "did you mean `move`?"),
        (SAVED + "move: b2", "r.txt:6:7: error: `b2` is not a legal move"),
        (SAVED + 'move: "a1', "cannot be read"),
        (SAVED + "world: chess", "given twice"),
        (SAVED + "level: two", "not a whole number"),
        (SAVED + "budget: time=nan", "not a number of seconds"),
        (SAVED + "budget: speed=1", "no budget `speed`"),
        (SAVED + "player: Z=human", "no player `Z`"),
        (SAVED + "player: O=uci:command=stockfish", "cannot seat an outside engine"),
    ],
)
def test_damaged_records(cli, write, text, words):
    write("r.txt", text)
    run = resumed(cli, "r.txt")
    assert run.code == 2
    assert words in run.err


def test_resuming_into_a_record_keeps_its_notes(cli, write):
    path = write("game.txt", f"# With Ann\n{SAVED}  # The centre!\n")
    for move in ("a1", "c3"):
        cli("play", "--resume", path, "--record", path, stdin=f"{move}\n")
    lines = path.read_text().splitlines()
    assert lines[-5:-2] == ["# With Ann", "move: place B2", "# The centre!"]
    assert len([line for line in lines if line[0] == "#"]) == 3
    assert list(Path().iterdir()) == [Path("game.txt")]


def test_resuming_into_a_pgn_keeps_its_tags_and_a_copy_of_its_comments(cli, write):
    text = '[Event "Club"]\n[White "A \\"B\\""]\n[ECO "B20"]\n[Result "1-0"]\n\n1. e4 {mine} 1-0\n'
    path = write("game.pgn", text)
    run = cli("play", "--resume", path, "--record", path, "--auto", "--depth", 1, "--max-moves", 1)
    lines = path.read_text().splitlines()
    assert {*text.splitlines()[:3], '[Result "*"]'} <= set(lines)
    assert "game.1.pgn" in run.err and Path("game.1.pgn").read_text() == text


@pytest.mark.parametrize("seed", [[], ["--seed", 7]])
def test_a_resumed_play_has_the_same_luck(cli, write, seed):
    world = write("dice.sol", DICE)
    cli("play", world, "--player", "A=random", "--max-moves", 6, "--record", "r.txt", *seed)
    text = Path("r.txt").read_text()
    saved = re.findall("move: (.*)", text)
    (given,) = re.findall("seed: (.*)", text)
    whole = cli("play", world, "--player", "A=random", "--seed", given, "--json").json["moves"]
    assert whole[: len(saved)] == saved and any(move.startswith("die") for move in saved)
    assert cli("play", "--resume", "r.txt", "--json").json["moves"] == whole
