"""EPD and PGN files, `suite`, and the chess examples."""

import io
import runpy
from pathlib import Path

import chess.pgn
import pytest

import solworld
from solworld.core.position import inside
from solworld.dsl.loading import load_world
from solworld.dsl.source import Source
from solworld.formats.chess.boards import fen_of
from solworld.formats.chess.pgn import is_bare_game_of_ours, pgn_text
from solworld.formats.chess.variants import is_plain_chess

FILES = Path(__file__).parent / "files"
EXAMPLES = Path(__file__).parents[3] / "examples" / "chess"
SUITE, GAMES = FILES / "suite.epd", FILES / "games.pgn"

SAVINGS = {
    "bom-crlf": lambda text: text.replace("\n", "\r\n").encode("utf-8-sig"),
    "utf-16": lambda text: text.encode("utf-16"),
    "title": lambda text: f"My collection\n\n{text.rstrip()}".encode(),
    "word": lambda text: text.replace(' "', "\xa0“").replace('"]', "”]").encode(),
}


def fen(**flags):
    return fen_of(inside(solworld.load("chess", **flags)))


def their_games(text):
    stream = io.StringIO(text)
    return list(iter(lambda: chess.pgn.read_game(stream), None))


@pytest.mark.parametrize("saving", SAVINGS)
def test_games_and_positions_by_level_however_they_were_saved(saving, tmp_path):
    path = tmp_path / "échecs"
    path.write_bytes(SAVINGS[saving](GAMES.read_text()))
    expected = [game.end().board().fen() for game in their_games(GAMES.read_text())]
    assert [fen(pgn=path, level=level) for level in (1, 2, 3)] == expected
    assert fen(picture=path) == expected[0]
    path.write_bytes(SAVINGS[saving](SUITE.read_text()))
    assert fen(picture=path, level=2) == "q3k3/7p/8/3N4/8/8/7P/4K3 w - - 0 1"


def test_epd_may_give_the_clocks_as_operations():
    assert fen(picture="7k/8/8/8/8/8/8/KR6 b - - hmvc 7; fmvn 30;\n").endswith(" b - - 7 30")


def test_labelled_and_damaged_lines_keep_their_numbers():
    board = "7k/8/8/8/8/8/8/KR6"
    text = f"See a.org/b\n1. {board} w\n7k/8/8/?/8 w\n#{board} w\nFEN: {board} b\nx,{board} b - -,y"
    assert [fen(picture=text, level=level).split()[1] for level in (1, 3, 4)] == ["w", "b", "b"]
    with pytest.raises(solworld.InputError, match=":3:1: error: this FEN has 5 rows"):
        fen(picture=text, level=2)


def test_a_game_from_an_older_database_is_in_latin_1(tmp_path):
    path = tmp_path / "old.pgn"
    path.write_bytes('[White "Réti"]\n\n1. Nf3 *\n'.encode("latin-1"))
    assert solworld.load("chess", pgn=path).history == ("move G1 F3",)


@pytest.mark.parametrize(
    ("text", "line", "words"),
    [
        ("1. e4 e5\n2. Ke3 *", 2, "`Ke3` is not a legal move for White"),
        ("1. e4 e9 2. d5", 1, "`e9` is not a legal move for Black"),
        ("1. e4\n{ open", 2, "comment is never closed"),
        ("1. e4\n(1. d4 e5 *", 2, "variation is never closed"),
        ("1. e4 )", 1, "closes no variation"),
        ('[Event "x"]\n[Site "y]\n1. e4', 2, "tag is not whole"),
        ('[Event "x"]\n[FEN "8/8 w"]\n*', 2, "has 2 rows"),
        ('[Variant "Atomic"]\n1. e4', 1, "not plain chess"),
        ("1. f3 e5 2. g4 Qh4\n3. a3", 2, "after the game is won"),
        pytest.param("e4 " * 20_001, 1, "longer than the limit", id="endless"),
        ("{ nothing }", 1, "holds no game"),
    ],
)
def test_refused_games(text, line, words):
    with pytest.raises(solworld.InputError, match=words) as caught:
        solworld.load("chess", pgn=text + "\n")
    assert caught.value.diagnostics[0].span.line == line


@pytest.mark.parametrize(("file", "holds"), [(SUITE, "5 positions"), (GAMES, "3 games")])
@pytest.mark.parametrize("level", [0, 9, 2**62])
def test_a_level_that_is_not_there(file, holds, level):
    with pytest.raises(solworld.InputError, match=holds):
        solworld.load("chess", picture=file, level=level)


def test_a_game_goes_on_past_a_draw_that_nobody_claimed():
    position = solworld.load("chess", pgn="1. Nf3 Nf6 Ng1 Ng8 Nf3 Nf6 Ng1 Ng8 e4 *\n")
    assert (position.previous.outcome, position.outcome) == ((), None)


@pytest.mark.parametrize("level", [1, 2, 3])
def test_written_games_are_what_python_chess_writes(level):
    text = pgn_text(inside(solworld.load("chess", pgn=GAMES, level=level)), {"White": "human"})
    (game,), original = their_games(text), their_games(GAMES.read_text())[level - 1]
    exporter = chess.pgn.StringExporter(headers=False, comments=False, variations=False)
    assert text.split("\n\n")[1].split()[:-1] == original.accept(exporter).split()[:-1]
    assert game.headers["Result"] == game.end().board().result()
    assert game.end().board().fen() == original.end().board().fen()
    assert (game.headers["White"], game.headers["Black"], game.errors) == ("human", "?", [])


def test_names_stay_text():
    name = 'a"]\n[Result "0-1"] \\ \x1b[2J'
    text = pgn_text(inside(solworld.load("chess").play("e4")), {"White": name})
    assert r'[White "a\"]\\n[Result \"0-1\"] \\ \\x1b[2J"]' in text.splitlines()
    assert their_games(text)[0].headers["Result"] == "*"
    assert solworld.load("chess", pgn=text).history == ("move E2 E4",)


def test_only_other_rules_make_a_variant():
    def is_plain(text):
        return is_plain_chess(load_world(Source("mine.sol", text)).world)

    assert is_plain('include "chess-strong.sol". start D1 man becomes Rook.')
    assert not is_plain('include "chess.sol". rule Player castle requires no.')
    assert not is_plain('include "chess.sol". fact Player home is White: 2.')
    assert not is_plain('include "chess.sol". end if time > 9.')
    won = solworld.load(EXAMPLES / "hill.sol").play("e3 a6 Ke2 a5 Kd3 a4 Kd4")
    text = pgn_text(inside(won), {})
    assert '[Variant "hill"]' in text and text.endswith("4. Kd4 1-0\n")
    assert solworld.load(EXAMPLES / "hill.sol", pgn=text) == won


def test_play_records_and_resumes_but_knows_its_own_games(cli, tmp_path):
    path, auto = tmp_path / "game.pgn", ["--auto", "--depth", 1, "--max-moves", 2, "--json"]
    cli("play", "chess", "--moves", "e4", "--record", path, *auto)
    moves = cli("play", "--resume", path, "--record", path, *auto).json["moves"]
    assert len(moves) == 5 == len(list(their_games(path.read_text())[0].mainline_moves()))
    assert is_bare_game_of_ours(Source("ours", path.read_text()))
    for text in (path.read_text() * 2, path.read_text() + "{ my note }", GAMES.read_text(), "[x"):
        assert not is_bare_game_of_ours(Source("other", text))


def test_a_variants_own_action_is_written_and_read_back():
    world = 'include "chess.sol".\naction Player drop S in {D6} then S owner becomes it, '
    world += "S man becomes Knight."
    text = pgn_text(inside(solworld.load(world, engine="python").play("drop D6")), {})
    assert text.endswith("1. dropD6+ *\n")
    assert solworld.load(world, engine="python", pgn=text).history == ("drop D6",)


def test_games_are_not_a_suite(cli):
    run = cli("suite", "chess", GAMES)
    assert run.code == 2 and "holds games" in run.err


def test_a_suite_that_passes(cli):
    run = cli("suite", "chess", SUITE, "--depth", 4, "--json")
    assert (run.code, run.json["passed"], run.json["failed"]) == (0, 5, 0)
    assert run.json["positions"][1] == {
        "level": 2,
        "id": "fork; royal",
        "status": "passed",
        "expected": "bm Nc7+",
        "found": "Nc7+",
    }


@pytest.mark.parametrize(
    ("operations", "flags", "code", "words"),
    [
        ("bm Ra2 Ra3;", [], 1, "FAILED  Ra8#, mate in 1  (expected bm Ra2 Ra3)"),
        ("am a1a8;", [], 1, "FAILED"),
        ("dm 1;", ["--agent", "random"], 1, "FAILED"),
        (";D1 16 ;D2 1", [], 1, "(expected D2 1)"),
        (";D1 16 ;D9 1", ["--nodes", 100], 3, "stopped by --nodes"),
        ("", [], 0, "1 position had nothing to be judged by."),
        ("bm Qa8;", [], 2, ":1:36: error: `Qa8` is not a legal move"),
        ("bm;", [], 2, "`bm` has no move"),
        ("dm two;", [], 2, "`dm` needs one whole number"),
    ],
)
def test_a_suites_verdicts(cli, write, operations, flags, code, words):
    path = write("one.epd", f"6k1/5ppp/8/8/8/8/8/R3K3 w Q - \t {operations}")
    run = cli("suite", "chess", path, *(flags or ["--depth", 2]))
    assert run.code == code and words in run.out + run.err


def test_the_examples_change_the_move(cli, capsys):
    runpy.run_path(str(EXAMPLES / "compare.py"))
    rows = [line.split() for line in capsys.readouterr().out.splitlines() if line[0] == " "]
    plain, knights, unaware, hill = rows
    assert knights[2:4] in (["B1", "C3"], ["G1", "F3"]) and plain[1:4] != knights[1:4]
    assert hill[2:5] == ["D3", "D4", "win"] and "win" not in unaware
    assert cli("check", EXAMPLES / "hill.sol").code == 0
