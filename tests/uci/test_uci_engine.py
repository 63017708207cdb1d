"""`solworld uci`, under python-chess's client and line by line."""

import sys
from pathlib import Path

import chess
import chess.engine
import pytest
from chess.engine import Limit, Mate

import solworld
from solworld.core.position import inside
from solworld.interpreter.native.libraries import Linker
from solworld.uci.engine import Engine
from solworld.uci.go import Go, read_go

LADDER = "7k/8/8/8/8/8/R7/1R2K3 w - - 0 1"
HILL = Path(__file__).parents[2] / "examples" / "chess" / "hill.sol"


@pytest.fixture(scope="module")
def engine():
    command = [sys.executable, "-m", "solworld", "uci", "chess"]
    with chess.engine.SimpleEngine.popen_uci(command, timeout=120) as running:
        yield running
        running.quit()
        assert running.returncode.result() == 0


@pytest.fixture
def say(cli):
    def lines_for(*commands, world="chess"):
        run = cli("uci", *filter(None, [world]), stdin="\n".join(commands))
        assert (run.code, run.err) == (0, "")
        return run.out.splitlines()

    return lines_for


def answers(lines):
    return [line.split()[1] for line in lines if line.startswith("bestmove")]


@pytest.mark.parametrize(
    "limit",
    [
        Limit(time=0.02),
        Limit(depth=3),
        Limit(nodes=1),
        Limit(white_clock=0.5, black_clock=0.5, white_inc=0.01, black_inc=0.01),
        Limit(white_clock=0.001, black_clock=500, remaining_moves=1),
    ],
)
def test_each_limit_gives_a_legal_move(engine, limit):
    assert engine.play(chess.Board(), limit).move in chess.Board().legal_moves


def test_info_lines(engine):
    board = chess.Board("4k3/pppp4/8/8/8/8/PPPP4/R3K3 w - - 0 1")
    info = engine.analyse(board, Limit(depth=4))
    assert info["depth"] == 4 and info["score"].white().score() == pytest.approx(500, abs=10)
    assert board.variation_san(info["pv"]) and {"nodes", "nps", "time"} <= info.keys()
    assert engine.analyse(board, Limit(nodes=2000))["nodes"] <= 2000


@pytest.mark.parametrize("limit", [Limit(depth=5), Limit(mate=2)])
def test_mates_are_counted_in_moves(engine, limit):
    board = chess.Board(LADDER)
    info = engine.analyse(board, limit)
    assert info["score"].relative == Mate(2)
    board.push(info["pv"][0])
    assert engine.analyse(board, Limit(depth=4))["score"].relative == Mate(-1)


def test_searchmoves_castling_and_promotion(engine):
    board = chess.Board("7k/P7/8/8/8/8/8/4K2R b K - 0 1")
    board.push_san("Kg7")
    for move in map(chess.Move.from_uci, ["e1g1", "a7a8n"]):
        assert engine.play(board, Limit(depth=2), root_moves=[move]).move == move


def test_infinite_analysis_with_options(engine):
    with engine.analysis(chess.Board(), options={"Hash": 1, "Threads": 2}) as analysis:
        assert any(info.get("depth", 0) >= 3 for info in analysis)
    assert analysis.wait().move in chess.Board().legal_moves


def test_a_game_with_pondering(engine):
    board, limit = chess.Board(), Limit(white_clock=0.5, black_clock=0.5)
    for _ in range(4):
        played = engine.play(board, limit, ponder=True, game="pondered")
        assert played.move in board.legal_moves
        board.push(played.move)
        board.push(played.ponder or next(iter(board.legal_moves)))


def test_it_is_ready_while_it_thinks_and_answers_only_when_stopped(say):
    lines = say(f"position fen {LADDER}", "go infinite", "isready", "stop", "stop", "isready")
    words = [line.split()[0] for line in lines if not line.startswith("info")]
    assert words == ["readyok", "bestmove", "readyok"]


@pytest.mark.parametrize("last", ["", "quit", "ucinewgame"])
def test_an_endless_search_ends_with_its_session(say, last):
    assert len(answers(say("go infinite", last))) == 1


def test_play_goes_on_in_draws_that_could_be_claimed(say):
    shuffle = "g1f3 g8f6 f3g1 f6g8 " * 3
    lines = say(
        f"position startpos moves {shuffle}",
        "go depth 2 searchmoves e2e4",
        "position fen 7k/8/8/8/8/8/8/K7 w - - 0 1",
        "go depth 2 searchmoves a1b1",
        "position fen q3k3/7p/8/3N4/8/8/7P/4K3 w - - 120 90",
        "go depth 4",
    )
    assert answers(lines) == ["e2e4", "a1b1", "d5c7"]


def test_there_is_no_move_after_mate_or_stalemate(say):
    stalemate = "position fen 7k/5Q2/8/8/8/8/8/K7 b - -"
    lines = say("position startpos moves f2f3 e7e5 g2g4 d8h4", "go depth 1", stalemate, "go")
    assert lines[::2] == ["info depth 0 score mate 0", "info depth 0 score cp 0"]
    assert answers(lines) == ["(none)", "(none)"]


def test_a_move_can_be_taken_back(say):
    go = "go depth 1 searchmoves a2a3 a7a6"
    lines = say(*(f"position startpos moves {m}\n{go}" for m in ("e2e4", "e2e4 e7e5", "d2d4", "")))
    assert answers(lines) == ["a7a6", "a2a3", "a7a6", "a2a3"]


def test_a_null_move_passes_the_turn(say):
    go = "go depth 1 searchmoves a2a3 a7a6"
    moves = ("0000", "0000 e7e5", "0000 e7e5 0000", "e2e4 f7f6 d1h5 0000")
    lines = say(*(f"position startpos moves {line}\n{go}" for line in moves))
    assert answers(lines) == ["a7a6", "a2a3", "a7a6", "(none)"]
    assert any("Black is in check" in line for line in lines)


def test_castling_as_the_king_taking_its_rook(say):
    ask = "position fen r3k3/8/8/8/8/8/8/4K2R w Kq - 0 1 moves e1h1\ngo depth 1 searchmoves e8a8"
    assert answers(say(ask, "setoption name UCI_Chess960 value true", ask)) == ["e8c8", "e8a8"]


def test_nothing_is_compiled_once_it_is_ready(monkeypatch):
    loaded, load, lines = [], Linker._library, []
    monkeypatch.setattr(Linker, "_library", lambda *given: loaded.append(given) or load(*given))

    def commands():
        before = len(loaded)
        yield from [f"position fen {LADDER}", "go mate 2", "go depth 2", "ucinewgame"]
        assert len(loaded) == before > 0

    Engine(inside(solworld.load("chess")), lines.append).serve(commands())
    assert any("score mate 2" in line for line in lines)


def test_junk_is_reported_and_survived(say):
    junk = ["", "\x1b[2J\0", "position", "position fen x", "setoption", "setoption name Hash value"]
    lines = say(*junk, "position startpos moves e2e5", "go", "\ufeffjoho isready")
    assert all(line.startswith("info string") and line.isprintable() for line in lines[:-2])
    assert lines[-2:] == ["bestmove (none)", "readyok"]
    lines = say("go depth x nodes -5 wtime 1e99 searchmoves", "go depth 0", "go wtime -9 btime -9")
    assert (
        all(chess.Board().parse_uci(move) for move in answers(lines)) and len(answers(lines)) == 3
    )


def test_a_run_time_error_still_gets_a_move(say, write):
    world = write("bad.sol", 'include "chess.sol". heuristic Player win 1 maximize 1 / (2 - time).')
    lines = say("go depth 3", world=world)
    assert any("zero" in line for line in lines) and chess.Board().parse_uci(*answers(lines))


def test_worlds(say, cli):
    assert say("uci", world=None)[0].endswith("chess-strong")
    lines = say("position startpos moves e2e3 d7d5 e1e2 c8g4 e2d3 g4d1", "go depth 2", world=HILL)
    assert answers(lines) == ["d3d4"]
    assert cli("uci", "tictactoe").code == 2


@pytest.mark.parametrize(("increment", "period"), [(0, None), (20, None), (2000, None), (0, 40)])
def test_a_clock_lasts_if_every_move_takes_all_that_it_may(increment, period):
    left, lag = 10_000, 0.005
    for move in range(150):
        to_go = period - move % period if period else 0
        go = read_go(f"wtime 9999999 btime {left:.0f} binc {increment} movestogo {to_go}".split())
        left -= 1000 * (go.seconds(1, 0.01)[1] + lag)
        assert left > 0, move
        left += increment + 10_000 * (to_go == 1)


def test_time_that_is_lost_outside_the_search_is_kept_back(say, monkeypatch):
    overheads = []
    monkeypatch.setattr(Go, "seconds", lambda go, turn, lag: overheads.append(lag) or (0, 0))
    turns = [("", 9000), ("e2e4 e7e5", 8700), ("e2e4 e7e5 a2a3 a7a6", 9500), ("", 100)]
    say(*(f"position startpos moves {moves}\ngo wtime {left} winc 100" for moves, left in turns))
    assert overheads == pytest.approx([0.01, 0.4, 0.36, 0.324])
