"""FEN, SAN and coordinates, with python-chess as the independent source."""

import pickle
import random
import subprocess
import sys
from pathlib import Path

import chess
import pytest

import solworld
from solworld.core.position import Position, inside
from solworld.formats.chess.boards import at_fen, fen_of
from solworld.formats.chess.men import is_chess
from solworld.formats.chess.notation import san_of, uci_of

WORLDS = Path(__file__).parents[2] / "semantics" / "worlds"
START = inside(solworld.load("chess"))
CASTLING = "r3k2r/8/8/8/8/8/8/R3K2R w KQkq - 0 1"
PROMOTING = "3r3k/4P3/8/8/8/8/8/K7 w - - 0 1"
QUEENS = "6k1/8/8/8/Q6Q/8/8/K6Q w - - 0 1"
PAWN_OR_BISHOP = "7k/8/8/8/2n5/1P1B4/8/K7 w - - 0 1"


def at(fen):
    return Position(at_fen(START, fen))


@pytest.mark.parametrize(
    "fen", [chess.STARTING_FEN, CASTLING, QUEENS, "4k3/PPP2p2/8/6P1/1p6/8/P4ppp/3K4 b - - 0 9"]
)
def test_random_games_are_spelled_and_read_as_python_chess_does(fen):
    board, node, chance = chess.Board(fen), at_fen(START, fen), random.Random(fen)
    while node.outcome is None and node.plies < 50:
        assert fen_of(node) == board.fen()
        assert at_fen(START, board.fen(en_passant="fen")).packed == node.packed
        moves = {uci_of(node, move): move for move in node.moves}
        assert moves.keys() == {move.uci() for move in board.legal_moves}
        for theirs in chance.sample(list(board.legal_moves), min(4, len(moves))):
            ours = moves[theirs.uci()]
            assert san_of(node, ours) == board.san(theirs)
            for text in (board.san(theirs), board.lan(theirs), theirs.uci()):
                assert node.read_move(text) == ours
        board.push(theirs)
        node = node.child(ours)
    assert node.plies > 0


@pytest.mark.parametrize(
    ("fen", "texts", "move"),
    [
        (chess.STARTING_FEN, "Nf3 nf3 NF3 ♘f3 Ngf3 Ng1-f3 g1-f3 G1F3 Nf3!? 1.Nf3", "move G1 F3"),
        (chess.STARTING_FEN, "e4 E4 Pe4 e2-e4 e2–e4", "move E2 E4"),
        (CASTLING, "O-O 0-0 o-o OO 0–0 e1g1 e1h1 O-O+", "castle East"),
        (CASTLING, "O-O-O 0-0-0 e1c1 e1a1", "castle West"),
        (PROMOTING, "e7e8n e8=N e8N e8(N) e8/N e8=n e7e8=N", "move E7 E8 Knight"),
        (PROMOTING, "exd8=Q+ ed8Q e7xd8=Q e:d8Q", "move E7 D8 Queen"),
        (QUEENS, "Qh4e4 Qh4-e4", "move H4 E4"),
        (QUEENS, "Q1e4 Qh1e4", "move H1 E4"),
        (PAWN_OR_BISHOP, "bxc4 bc4", "move B3 C4"),
        (PAWN_OR_BISHOP, "Bxc4 Bc4", "move D3 C4"),
    ],
)
def test_spellings(fen, texts, move):
    assert {text: at(fen).play(text).history for text in texts.split()} == dict.fromkeys(
        texts.split(), (move,)
    )


def test_a_line_may_have_numbers_and_mix_notations():
    plain = Position(START).play("e2e4 a7a6 e4e5 d7d5 e5d6")
    assert Position(START).play("1. e4 a6 2.e5 2... d5 3. exd6 e.p. *").history == plain.history
    assert Position(START).play("e4, move A7 A6, e4e5, d5, exd6").history == plain.history


@pytest.mark.parametrize(
    ("fen", "text", "words"),
    [
        (chess.STARTING_FEN, "Nf4", "not a legal move for White.*`Nf3`"),
        (chess.STARTING_FEN, "O-O", "not a legal move.*meets castles"),
        (
            "4k3/p7/8/7Q/8/8/8/K7 b - - 0 1",
            "a6",
            "for Black: it needs `afterwards not its in-check`",
        ),
        ("4k3/4n3/8/8/8/8/n7/K3R3 b - - 0 1", "Nd5", "From reach.*; or it needs `afterwards"),
        (chess.STARTING_FEN, "Cc3", "not a legal move"),
        (QUEENS, "Qe4", "could be 3 moves.*`Q1e4`, `Qae4` or `Qh4e4`"),
        (PROMOTING, "e8", "could be 4 moves.*`e8=Q`"),
        (PROMOTING, "e7e8", "could be 4 moves"),
        (PROMOTING, "e8=K", "not a legal move"),
        (PAWN_OR_BISHOP, "c4", "not a legal move"),
        (CASTLING, "Kg1", "not a legal move"),
    ],
)
def test_refused_moves(fen, text, words):
    with pytest.raises(solworld.InputError, match=f"(?s){words}"):
        at(fen).play(text)


@pytest.mark.parametrize(
    ("given", "read"),
    [
        ("7k/8/8/8/8/8/8/KR6", "7k/8/8/8/8/8/8/KR6 w - - 0 1"),
        ("“7k/8/8/8/8/8/8/KR6\xa0b – – 1 0”", "7k/8/8/8/8/8/8/KR6 b - - 1 1"),
        ("r3k3/8/8/8/8/8/8/3K3R w KQkq -", "r3k3/8/8/8/8/8/8/3K3R w q - 0 1"),
        (CASTLING.replace("KQkq", "HAha"), CASTLING),
        ("7k/8/8/3pP3/8/8/8/K7 w - d6 0 2", "7k/8/8/3pP3/8/8/8/K7 w - d6 0 2"),
        ("7k/8/8/K2pP2r/8/8/8/8 w - d6 0 2", "7k/8/8/K2pP2r/8/8/8/8 w - - 0 2"),  # pinned
        ("7k/8/8/3nP3/8/8/8/K7 w - d6 0 2", "7k/8/8/3nP3/8/8/8/K7 w - - 0 2"),  # no pawn passed
    ],
)
def test_loose_fens(given, read):
    assert fen_of(at_fen(START, given)) == read


@pytest.mark.parametrize(
    ("fen", "column", "words"),
    [
        (" ", 1, "is empty"),
        ("7k/8/8/8/8/8/K7 w", 1, "has 7 rows"),
        ("7k/8/8/8/9/8/8/K7 w", 10, "row 4 has 9 squares"),
        ("7k/8/8/8/3X4/8/8/K7 w", 11, "no man has the letter `X`"),
        ("7k/8/8/8/8/8/8/K7 x", 19, "not a side to move"),
        ("7k/8/8/8/8/8/8/K7 w KZ", 22, "not a right to castle"),
        ("7k/8/8/8/8/8/8/RK6 w A", 22, "no castling with a1"),
        ("7k/8/8/8/8/8/8/K7 w - e9", 23, "not a square"),
        ("7k/8/8/8/8/8/8/K7 w - - -1", 25, "cannot be the count"),
        ("7k/8/8/8/8/8/8/K7 w - - 0 " + "9" * 5000, 27, "cannot be the move number"),
        ("7k/8/8/8/8/8/8/K7 w - - 0 1 e2e4", 29, "follows the end"),
        ("8/8/8/8/8/8/8/K7 w", 1, "Black has 0 kings"),
        ("7k/8/8/8/8/8/8/KK6 w", 1, "White has 2 kings"),
        ("7k/8/8/8/8/8/8/K6R w", 1, "Black is in check"),
    ],
    ids=lambda value: str(value)[:30],
)
def test_refused_fens(fen, column, words):
    with pytest.raises(solworld.InputError, match=words) as caught:
        at(fen)
    assert caught.value.diagnostics[0].span.column == column


def test_the_fens_clock_counts_towards_fifty_moves():
    position = at("7k/8/8/8/8/8/8/KR6 w - - 99 80")
    assert (position.outcome, position.play("Rb2").outcome) == (None, ())


def test_flags_apply_in_order(cli):
    flags = ["--fen", CASTLING, "--start", "turn becomes Black", "--moves", "O-O-O Rb1"]
    assert cli("ask", "chess", "Black king", *flags, "--json").json["value"] == "C8"


def test_a_position_from_a_fen_pickles():
    copy = pickle.loads(pickle.dumps(at(CASTLING).play("O-O")))
    assert fen_of(inside(copy)) == "r3k2r/8/8/8/8/8/8/R4RK1 b kq - 1 1"


def test_a_variants_own_man_has_its_letter_and_its_start_does_not_undo_the_fen():
    start = inside(solworld.load(WORLDS / "fairy_chess.sol"))
    assert fen_of(start).startswith("rnbckbnr/")
    node = at_fen(start, "4k3/8/8/8/8/8/8/C2QK3 w - - 0 1")
    assert fen_of(node) == "4k3/8/8/8/8/8/8/C2QK3 w - - 0 1"
    assert Position(node).play("Cb3").history == ("move A1 B3",)
    assert san_of(node, node.read_move("a1f6")) == "Cf6+"


def test_a_variant_without_check_may_lose_its_kings():
    text = 'include "chess.sol". define Player in-check is no when yes.'
    position = solworld.load(text=text, fen="8/8/8/8/8/8/p7/R7 w", engine="python")
    assert position.play("Rxa2").history == ("move A1 A2",)


def test_other_worlds_are_not_chess(cli):
    for world in ("othello", WORLDS / "checkers.sol", WORLDS / "breakthrough.sol"):
        assert not is_chess(inside(solworld.load(world, engine="python")).world)
    run = cli("count", "tictactoe", "--depth", 1, "--fen", CASTLING)
    assert run.code == 2 and "is for chess" in run.err


def test_python_chess_is_not_needed():
    program = (
        "import sys; sys.modules['chess'] = None\n"
        "import solworld, solworld.uci.engine, solworld.agents.outside, solworld.analysis.suites\n"
        f"print(solworld.load('chess', fen={CASTLING!r}).play('O-O').history)"
    )
    run = subprocess.run([sys.executable, "-c", program], capture_output=True, text=True)
    assert run.stdout == "('castle East',)\n", run.stderr
