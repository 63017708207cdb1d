"""Hexagons, laid-out boards and a player's view, as text and as SVG."""

import io
from xml.etree import ElementTree

import pytest

import solworld
from solworld.cli.board import show
from solworld.core.board_svg import position_svg
from solworld.core.drawing import Sight, picture_of
from solworld.core.position import inside
from solworld.interpreter.values import HIDDEN

STONES = """
players Black White. state Cell stone: Player.
action Player place C in Cell then C stone becomes it.
goal Player win if no.
symbol "X" is each stone = Black. symbol "O" is each stone = White.
"""


@pytest.fixture
def load(tmp_path):
    def loaded(text, **options):
        (tmp_path / "t.sol").write_text(text, encoding="utf-8")
        return solworld.load(tmp_path / "t.sol", engine="python", **options)

    return loaded


def shown(drawn):
    show(drawn, stream := io.StringIO())
    return stream.getvalue().splitlines()


def svg_parts(drawn, tag):
    return ElementTree.fromstring(position_svg(drawn)).findall(f".//{{*}}{tag}")


@pytest.mark.parametrize(
    ("grid", "picture"),
    [
        ("rhombus Cell 3 by 2", " . X .\n. O ."),
        ("triangle Cell 3", "  .\n . X\n. O ."),
        ("hexagon Cell 2", " . .\n. X .\n O ."),
    ],
)
def test_a_picture_of_hexagons_reads_back_and_gives_the_size(load, grid, picture):
    position = load(f"grid {grid}. {STONES}").play("b2 b1")
    assert position.picture == picture
    again = load(f"grid {grid.split()[0]} Cell. {STONES}", picture=picture)
    assert again.ask("Cell") == position.ask("Cell")
    assert again.ask("Cell where each stone = White") == ("B1",)


def test_the_terminal_labels_hexagons_and_squares(load):
    hexagon = load(f"grid hexagon Cell 2. {STONES}").play("b2")
    assert shown(inside(hexagon)) == ["    . . 3", "   . X . 2", "  A . . 1", "   B C"]
    squares = load(f"grid Cell 2 by 2. {STONES}").play("b2")
    assert shown(inside(squares)) == ["  2 . X", "  1 . .", "    A B"]


def test_a_laid_out_kind_takes_symbols_and_links(load):
    layout = "layout Cell is (its number - 1) mod 2 by (its number - 1) div 2."
    position = load(f"kind Cell 4. {layout} links Cell is its next. {STONES}").play("cell2")
    assert position.picture == ".---.\n  \\\n.---X"
    assert "".join(shown(inside(position))).count("Cell") == 4
    circles = svg_parts(inside(position), "circle")
    assert [circle.get("class") for circle in circles] == [None, "changed", None, None]


def test_with_no_symbols_each_object_shows_its_states():
    assert solworld.load("kalah", engine="python").play("pit3").picture.splitlines() == [
        "    4   4   4   4   4   4",
        "0                           1",
        "    4   4   0   5   5   5",
    ]


def test_objects_too_close_for_text_are_listed(load):
    text = """players P. kind Dot 3. state Dot n: 0 to 1. action P wait. goal P done if no.
    layout Dot is (if it = Dot3 then 900 else its number / 1000) by 0."""
    assert load(text).picture == "n: Dot1 0, Dot2 0, Dot3 0"


def test_a_symbol_shows_the_value_of_an_expression(load):
    text = """players P. grid Cell 3 by 1. state Cell rank: 0 to 3 initially its column.
    action P wait. goal P done if no. symbol N in 1 to 3 as 2 power(N) is each rank = N."""
    position = load(text)
    assert (position.picture, shown(inside(position))[0]) == ("1 2 3", "  1 2 4 8")


@pytest.mark.parametrize(
    "board",
    [
        "grid Cell 3 by 1. SYMBOLS",
        "grid rhombus Cell 3 by 1. SYMBOLS",
        "kind Cell 3. layout Cell is its number by 1. SYMBOLS",
        "kind Cell 3. layout Cell is its number by 1.",
        "kind Cell 3.",
    ],
)
def test_a_hidden_value_is_drawn_as_a_question_mark(load, board):
    symbols = 'symbol "*" is each mine. symbol "F" is each number = 3.'
    text = (
        "players P. state Cell mine: truth. state code: 0 to 9. action P wait. goal P done if no."
    )
    node = inside(load(text + board.replace("SYMBOLS", symbols)))
    sight = Sight(node.world, (*node.state[:2], (True, HIDDEN, HIDDEN), HIDDEN))
    # A symbol that is seen to hold is shown, though an earlier one might hold too.
    unknown = 2 if "SYMBOLS" in board else 3
    assert "".join(shown(sight)).count("?") == unknown
    assert "".join(part.text for part in svg_parts(sight, "text")).count("?") == unknown
    assert picture_of(sight).count("?") == unknown - board.startswith("grid")


def test_a_table_of_cards_has_headings_and_other_long_names_take_two_lines(load):
    rules = "players P. action P wait. goal P done if no."
    cards = "kind Rank: Two Ace. kind Suit: Clubs Hearts. kind Card of Rank by Suit."
    table = load(f"{rules} {cards} layout Card is its rank number by its suit number.")
    assert shown(inside(table)) == ["  Hearts   .   .", "   Clubs   .   .", "          Two Ace"]
    trays = load(f"{rules} kind Tray: WhiteOff Bar. layout Tray is its number by 1.")
    assert shown(inside(trays)) == ["    .    .", "  White Bar", "   Off"]


def test_the_caption_tells_of_a_chance_and_of_payoffs():
    position = solworld.load("kuhn", engine="python")
    assert svg_parts(inside(position), "text")[-1].text == "A chance is due"
    while position.outcome is None:
        position = position.play(next(iter(position.chances or position.moves)))
    assert svg_parts(inside(position), "text")[-1].text.startswith("Payoffs: First ")
