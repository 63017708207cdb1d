"""What chess-strong.sol knows."""

import functools
import re

import chess
import pytest
from game_support import game

import solworld
from solworld.core.position import Position, inside
from solworld.dsl.loading import find_world
from solworld.formats.chess.boards import at_fen
from solworld.interpreter.search.budget import Budget
from solworld.interpreter.search.games.searcher import make_searcher

FENS = [
    "r3k2r/p1ppqpb1/bn2pnp1/3PN3/1p2P3/2N2Q1p/PPPBBPPP/R3K2R w KQkq - 0 1",
    "8/2p5/3p4/KP5r/1R3p1k/8/4P1P1/8 w - - 0 1",
    "8/5k2/8/1P6/8/6p1/8/K7 b - - 0 1",
    "8/3b1k2/8/1P6/P7/2B5/8/K7 w - - 0 1",
    "8/8/8/4k3/8/8/8/KBN5 w - - 0 1",
]


@functools.cache
def start():
    return inside(solworld.load("chess-strong"))


def score(fen, player=0):
    node = at_fen(start(), fen)
    return node.machine.score(node.packed, player)


def test_it_adds_no_rule():
    keywords = re.findall(r"^[a-z]+", find_world("chess-strong").read_text("utf-8"), re.MULTILINE)
    assert set(keywords) == {"include", "option", "define", "fact", "heuristic", "expect"}


@pytest.mark.parametrize("fen", FENS)
def test_it_judges_both_colours_alike(fen):
    assert score(fen) == pytest.approx(score(chess.Board(fen).mirror().fen(), 1))
    assert score(fen) == pytest.approx(-score(fen, 1), abs=4)  # chess.sol's centre is one-sided


@pytest.mark.parametrize(
    ("king", "turn", "runs"), [(5, "w", True), (5, "b", False), (6, "b", True)]
)
def test_the_rule_of_the_square(king, turn, runs):
    """The pawn on a4 needs four moves, and the king stands on f8 or g8."""
    node = at_fen(start(), f"{king}k{7 - king}/8/8/8/P7/8/8/7K {turn} - - 0 1")
    assert Position(node).ask("White runaway") == runs


def test_a_bishop_without_pawns_is_worth_less_than_a_pawn():
    assert score("4k3/4r3/8/8/8/8/3R4/2BK4 w - - 0 1") < 1000


@pytest.mark.parametrize("men", ["R7", "Q7", "2BB4"])
def test_it_mates_a_bare_king(men):
    node = at_fen(start(), f"8/8/8/4k3/8/8/{men}/7K w - - 0 1")
    searcher = make_searcher(node.machine)
    while node.outcome is None:
        node = node.child(searcher.search(node.packed, node.history, Budget(nodes=20_000)).move)
    assert node.outcome == (0,)


@pytest.mark.parametrize("men", ["P6k/8/8/8/8/8/8/K7", "7k/8/8/8/8/8/8/KR5P"])
def test_it_scores_pictures_that_no_game_reaches(men):
    rows = re.sub(r"\d", lambda digit: "." * int(digit[0]), men).replace("/", "\n")
    world = game("chess-strong", picture=rows)
    assert world.machine.score(world.machine.start, 0) > 0
