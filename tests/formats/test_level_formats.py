from pathlib import Path

import pytest

import solworld
from solworld.dsl.decoding import read_source
from solworld.dsl.diagnostics import InputError
from solworld.dsl.loading import find_world, load_world
from solworld.dsl.source import Source
from solworld.formats import lurd
from solworld.formats.levels import load_with_level
from solworld.interpreter.reference import Reference

FILES = Path(__file__).parent / "files"
MAP = (FILES / "yard.map").read_text()


def drawn(world, picture, level=None, gap="", **options):
    """The starting position as the world draws it, with its rows joined by `/`."""
    world = find_world(world) if isinstance(world, str) else world
    source = read_source(picture) if isinstance(picture, Path) else Source("level", picture)
    checked = load_with_level(lambda p: load_world(world, picture=p), source, level, **options)
    reference = Reference(checked.world)
    rows = reference.draw(reference.start())
    return "/".join(gap.join(s.spelling if s else "." for s in row) for row in rows)


def refusal(*arguments):
    with pytest.raises(InputError) as caught:
        drawn(*arguments)
    diagnostic = caught.value.diagnostics[0]
    assert diagnostic.hint
    place = f"{diagnostic.span.line}:{diagnostic.span.column}: " if diagnostic.span else ""
    return place + diagnostic.message


@pytest.mark.parametrize(
    ("level", "picture"),
    [
        (None, "#####/#@$.#/#####"),
        (2, "  ####/###  #/#. $ #/# *@ #/######"),
        (3, "######/#+$ *#/# $ .#/#    #/######"),
    ],
)
def test_a_sokoban_collection(level, picture):
    assert drawn("sokoban", FILES / "levels.xsb", level) == picture


@pytest.mark.parametrize(
    "text",
    [
        "#1\n\t######\n\t#@ $.#  \n\t######",
        "Level 1\r\n######\r\n#p_b.#\r\n######\r\n",
        "##########\n\n; a rule above\n6#\n#@-$.#\n6#\n",
    ],
)
def test_other_spellings_of_a_sokoban_level(text):
    assert drawn("sokoban", text) == "######/#@ $.#/######"


@pytest.mark.parametrize(
    ("text", "level", "message"),
    [
        ("; 1\n#####\n#@x.#\n#####", 1, "3:3: 'x' is not a Sokoban square"),
        ("; 1\n#####\n#@$.#x\n#   #\n#####", 1, "3:6: 'x' is not a Sokoban square"),
        ("; 1\n######\n#@\t$.#\n######", 1, "3:3: a tab in a level"),
        ("; 1\n#####\n# $.#\n#####", 1, "2:1: this level has no keepers"),
        ("; 1\n#####\n#@$+#\n#####", 1, "2:1: this level has 2 keepers"),
        ("; 1\n9999999#\n#@$.#\n#####", 1, "2:1: this level is too large"),
        ("; 1\n#####\n#@$.#\n#####", 2, "there is no level 2: level holds 1 level"),
        ("; 1\n#####\n#@$.#\n#####", 0, "there is no level 0"),
    ],
)
def test_a_bad_sokoban_level(text, level, message):
    assert refusal("sokoban", text, level).startswith(message)


def test_lurd():
    moves = ["walk West", "push North", "push East", "walk South"]
    assert lurd.to_lurd(moves) == "lURd"
    assert lurd.to_lurd(["move North"]) is None


@pytest.mark.parametrize("solution", ["rruulLdlDluRdRR", "rruu lldl\ndlur drr"])
def test_moves_in_lurd(solution):
    position = solworld.load("sokoban", engine="python")
    assert position.play(solution).outcome == ("Keeper",)
    assert position.play("u").history == ("push North",)
    with pytest.raises(InputError, match="`South` is not a legal move"):
        position.play("ld")


@pytest.mark.parametrize("name", ["yard.map.scen", "yard.map"])
@pytest.mark.parametrize(
    ("level", "picture"),
    [
        (None, "R.#../.E#../..#../....."),
        (2, "R.#.E/..#../..#../....."),
        (3, "..#../..#../..#*./....."),
    ],
)
def test_a_scenario_on_its_map(name, level, picture):
    assert drawn("grid", FILES / name, level) == picture


def test_a_map_alone():
    bare = "..#../..#../..#../....."
    assert drawn("maze", MAP) == bare
    assert drawn("grid", FILES / "yard.map", is_placed=True) == bare


@pytest.mark.parametrize(
    ("text", "level", "message"),
    [
        (MAP.replace("width 5\n", ""), None, "1:1: this map's header is incomplete"),
        (MAP.replace("height 4", "height 5"), None, "8:1: this map has 4 rows"),
        (MAP.replace("..W.S", "..W."), None, "7:1: this row has 4 squares"),
        (MAP.replace("W", "?"), None, "7:3: '?' is not a kind of terrain"),
        (MAP, 1, "level is a map alone"),
    ],
)
def test_a_bad_map(text, level, message):
    assert refusal("grid", text, level).startswith(message)


@pytest.mark.parametrize(
    ("line", "message"),
    [
        ("0 yard.map 5 4 2 0 0 0 1", "2:1: this scenario's start, (2, 0), is not on open ground"),
        ("0 yard.map 5 4 0 0 0 4 1", "2:1: this scenario's goal, (0, 4), is not on open ground"),
        ("0 yard.map 4 5 0 0 0 1 1", "2:1: this scenario is for a map of 4 by 5"),
        ("0 yard.map 5 4 0 0", "2:1: this line is not a scenario"),
        ("0 lawn.map 5 4 0 0 0 1 1", "2:1: there is no map"),
        ("", "1:1: this file holds no scenarios"),
    ],
)
def test_a_bad_scenario(tmp_path, line, message):
    (tmp_path / "yard.map").write_text(MAP)
    (tmp_path / "some.scen").write_text(f"version 1\n{line}\n")
    assert refusal("grid", tmp_path / "some.scen").startswith(message)


@pytest.mark.parametrize(
    ("level", "picture"),
    [
        (None, "1 2 3 4/5 6 7 8/9 10 11 12/13 14 _ 15"),
        (2, "4 1 2 3/_ 5 6 7/8 9 10 11/12 13 14 15"),
        (3, "1 2 3 4/5 6 7 8/9 10 _ 11/13 14 15 12"),
    ],
)
def test_a_list_of_sliding_puzzles(level, picture):
    assert drawn("fifteen", FILES / "tiles.txt", level, " ") == picture


@pytest.mark.parametrize(
    "text",
    [
        "4 1 2 0 5 3 7 8 6",
        "[4, 1, 2, 0, 5, 3, 7, 8, 6]",
        "17.\t4 1 2 0 5 3 7 8 6  # five moves",
        "4;1;2;9;5;3;7;8;6",
        "Puzzle 1\n3\n4,1,2\n0,5,3\n7,8,6",
        "4 1 2\n_ 5 3\n7 8 6",
    ],
)
def test_other_spellings_of_a_sliding_puzzle(text):
    assert drawn("eight", text) == "412/_53/786"


@pytest.mark.parametrize(
    ("text", "message"),
    [
        ("4 1 2 0 5 3 7 8 4", "1:17: 4 is in this position twice"),
        ("4 1 2 0 5 3 7 8 16", "1:17: a board of 9 squares has no such tile"),
        ("4 1 2 0 5 3 7 8", "1:1: 8 numbers do not fill a square board"),
        ("4 1 2\n0 5\n3 7 8 6", "2:1: this row has 2 numbers"),
    ],
)
def test_a_bad_sliding_puzzle(text, message):
    assert refusal("eight", text).startswith(message)


def test_a_worlds_own_symbols_come_first():
    world = Source(
        "digits.sol",
        """players Solver. grid Square. state Square digit: 0 to 3.
        action Solver wait. goal Solver done if no. symbol N in 0 to 3 is each digit = N.""",
    )
    assert drawn(world, "0 1\n2 3") == "01/23"


def test_a_plain_picture_has_one_level():
    assert drawn("maze", "R # E", 1) == "R#E"
    assert refusal("maze", "R # E", 2) == "there is no level 2: level holds 1 picture"


def test_a_map_and_its_scenarios_find_each_other_in_any_letter_case(tmp_path):
    for name in ("yard.map", "yard.map.scen"):
        (tmp_path / name.upper()).write_bytes((FILES / name).read_bytes())
    expected = drawn("grid", FILES / "yard.map.scen", 2)
    assert drawn("grid", tmp_path / "YARD.MAP", 2) == expected
    assert drawn("grid", tmp_path / "YARD.MAP.SCEN", 2) == expected
