"""Files as people and other programs save them: nothing in one is dropped or merged in silence."""

import re
from pathlib import Path

import pytest

import solworld
from solworld.dsl.diagnostics import Diagnostic
from solworld.dsl.source import Source
from solworld.formats import xsb
from solworld.formats.levels import level_file

ROOM = "######\n#@ $.#\n######\n"
DRAWN = "######/#@ $.#/######"
TALL = "#####\n#@  #\n# $.#\n#   #\n#####\n"


@pytest.fixture(autouse=True)
def among_the_files(monkeypatch):
    monkeypatch.chdir(Path(__file__).parent / "files" / "faults")


def solved(cli, world, picture, *flags):
    return cli("solve", world, "--picture", picture, "--json", *flags)


def costs(run):
    return [row["cost"] for row in run.json["results"]]


def rooms(text):
    """Each level's rows joined by `/`, or its error."""
    file = level_file(Source("levels", text))

    def refuse_plain_text(picture):
        if isinstance(picture, Source):
            raise solworld.InputError(Diagnostic("no picture", None, ""))
        return "/".join(picture.rows)

    def room(level):
        try:
            return file.load(refuse_plain_text, level, False)
        except solworld.InputError as error:
            return error.diagnostics[0].message

    return [room(level) for level in range(1, len(file.titles()) + 1)]


# Sokoban.


@pytest.mark.parametrize(
    ("name", "expected"),
    [
        ("bracket-groups.xsb", [2, 1]),
        ("collection.slc", [1, 2]),
        ("latin-1.xsb", [1]),
    ],
)
def test_collections(cli, name, expected):
    assert costs(solved(cli, "sokoban", name, "--levels", "all")) == expected
    assert solved(cli, "sokoban", name, "--level", len(expected)).json["cost"] == expected[-1]


def test_one_bad_level_costs_the_others_nothing(cli):
    run = solved(cli, "sokoban", "one-bad-level.xsb", "--levels", "all")
    assert (run.code, run.json["solved"], costs(run)) == (2, 2, [1, None, 2])
    assert run.json["results"][1]["error"] == "one-bad-level.xsb:7: this level has no keepers"
    run = cli("solve", "sokoban", "--picture", "one-bad-level.xsb", "--levels", "2-3")
    assert "no keepers" in run.out and "Solved 1 of 2 levels" in run.out


def test_a_file_is_cut_into_levels_once(cli, write, monkeypatch):
    calls, levels_in = [], xsb.levels_in
    monkeypatch.setattr(xsb, "levels_in", lambda source: calls.append(1) or levels_in(source))
    path = write("many.xsb", f"{ROOM}\n" * 5)
    assert costs(solved(cli, "sokoban", path, "--levels", "all")) == [2] * 5
    assert len(calls) == 1


@pytest.mark.parametrize(
    "text",
    [
        f"## Level 1\n{ROOM}## Level 2\n{ROOM}",
        f"### First ###\n{ROOM}### Second ###\n{ROOM}### The end ###\n",
        f"#1\n{ROOM}# 2\n{ROOM}",
        f"########\n# Mine #\n########\n\n{ROOM}Title: a\nAuthor: me @ home\n\n{ROOM}rR\n",
        f"{ROOM}------\n{ROOM}------\n",
        f":: Wall...: #  # :...Wall ::\n:: 3#4-p.# ::\n\n{ROOM}\nSolution\nr1R\n\n{ROOM}",
        "6#|#@-$.#|6#\n2(3#)|#p-b.#|3(2(#))|\n",
        f"######   Level 1\n#@ $.# ; start\n######  by me\n\n{ROOM}",
        f"######\n; a remark\n#@ $.#\n######\n\n{ROOM}",
        (ROOM * 2).replace("\n", "\n\n"),
        "Mine\n<?xml version='1.0' encoding='ISO-8859-1'?><SokobanLevels><Title>é &amp;</Title>"
        + "<Level Id='a'>\n <L>######</L>\n <L><![CDATA[#@ $.#]]></L><L>&#35;#####</L></Level>" * 2
        + "</SokobanLevels>",
    ],
)
def test_titles_and_notes_wherever_people_put_them(text):
    assert rooms(text) == [DRAWN, DRAWN]


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        (f"{ROOM}-\n###\n#*#\n###\n", [f"{DRAWN}//###/#*#/###"]),
        ("6#|#@-$.#|6#|-|3#\n", [f"{DRAWN}//###"]),
        (f"#@$.#\n\n; 2\n{ROOM}", ["#@$.#", DRAWN]),
        ("5B\nB@$.B\n5B\n", ["*****/*@$.*/*****"]),
        (TALL.replace("#   #", "# x #") + "\n" + ROOM, ["'x' is not a Sokoban square", DRAWN]),
        (TALL.replace("# $.#", "# box #") + "\n" + ROOM, ["'o' is not a Sokoban square", DRAWN]),
        (f"2(3#|#@$.#|6#\n\n{ROOM}", ["this level has a `(` that is never closed", DRAWN]),
        (f"999(999(999(#)))|#@$.#|6#\n\n{ROOM}", ["this level is too large", DRAWN]),
        (ROOM.replace("@", " ") + "\n" + ROOM, ["this level has no keepers", DRAWN]),
    ],
)
def test_no_row_or_level_is_dropped(text, expected):
    assert rooms(text) == expected


def test_a_level_without_a_keeper_is_not_drawn_into_the_one_before():
    text = ROOM + "\n" + ROOM.replace("@", " ")
    assert solworld.load("sokoban", picture=text, engine="python").ask("Square size") == 18


@pytest.mark.parametrize(
    ("text", "words"),
    [
        ("<SokobanLevels>\n<Level><L>#####</L>", "2:20: error: this collection is not XML"),
        ("<SokobanLevels>\n<Level><L>#@x.#</L></Level></SokobanLevels>", "2:13: error: 'x' is"),
        ('<!DOCTYPE a [<!ENTITY b "#">]>\n<SokobanLevels></SokobanLevels>', "declares an entity"),
        ("<SokobanLevels>\n</SokobanLevels>", "holds no level"),
    ],
)
def test_a_bad_collection(text, words):
    with pytest.raises(solworld.InputError, match=words):
        solworld.load("sokoban", picture=text)


def test_titles():
    text = f"; Mine\n\n; One\n{ROOM}\n'Two'\n{ROOM}Author: me\n\n{ROOM}\n{ROOM}Title: Four\n"
    assert level_file(Source("levels", text)).titles() == ["One", "Two", None, "Four"]
    assert level_file(Source("slc", Path("collection.slc").read_text())).titles() == ["one", "two"]


def test_lurd_with_run_lengths():
    start = solworld.load("sokoban", engine="python")
    assert start.play("2(r)2u lLdlDluRd2R") == start.play("rruulLdlDluRdRR")
    for text, words in [("2(r", "never closed"), ("r*r", "has `\\*`"), ("9999999r", "too large")]:
        with pytest.raises(solworld.InputError, match=words):
            start.play(text)


def test_an_expect_speaks_of_the_worlds_own_start(cli):
    assert cli("check", "sokoban", "--picture", "bracket-groups.xsb").code == 0


# Starts that cannot be solved.


@pytest.mark.parametrize(
    ("world", "name", "words"),
    [("sokoban", "more-boxes.xsb", "boxes size"), ("fifteen", "swapped-tiles.txt", "inversions")],
)
def test_an_unsound_start_is_answered_at_once(cli, world, name, words):
    run = solved(cli, world, name, "--nodes", 100)
    assert (run.code, run.json["status"], run.json["expanded"]) == (1, "unsolvable", 0)
    assert words in run.json["reason"]
    assert words in cli("solve", world, "--picture", name).out


@pytest.mark.parametrize(
    ("world", "more"), [("eight", {}), ("fifteen", {}), ("fifteen", {"gap-place": 1})]
)
@pytest.mark.parametrize(("columns", "rows"), [(2, 3), (3, 2)])
def test_parity_holds_in_just_the_boards_that_slides_reach(world, more, columns, rows):
    goal = (0, 1, 2, 3, 4, 5) if more else (1, 2, 3, 4, 5, 0)
    reached, pending = {goal}, [goal]
    while pending:
        board = pending.pop()
        gap = board.index(0)
        for at in range(6):
            if abs(at // columns - gap // columns) + abs(at % columns - gap % columns) == 1:
                slid = tuple({0: board[at], board[at]: 0}.get(tile, tile) for tile in board)
                pending += [slid] * (slid not in reached)
                reached.add(slid)
    assert len(reached) == 360
    for board in sorted(reached)[::120]:
        for tiles in (board, tuple({1: 2, 2: 1}.get(tile, tile) for tile in board)):
            text = (("{} " * columns + "\n") * rows).format(*tiles)
            sizes = {"columns": columns, "rows": rows} | more
            start = solworld.load(world, picture=text, set=sizes, engine="python")
            assert (solworld.solve(start, nodes=0).reason is None) == (tiles in reached)


# Tiles and maps.


def test_a_board_of_another_size_gets_the_flags_that_solve_it(cli):
    flags = re.search("`(--set [^`]*)`", solved(cli, "fifteen", "three-by-two.txt").err)[1]
    assert solved(cli, "fifteen", "three-by-two.txt", *flags.split()).json["cost"] == 1


def test_a_damaged_board_keeps_its_number(cli, write):
    path = write(
        "tiles.txt", "1 2 3\n4 x 6\n7 8 5\n\n1 2 3\n4 5 6\n7 0 8\n3\n1 2 3\n4 5 6\n0 7 8\n"
    )
    assert costs(solved(cli, "eight", path, "--levels", "all")) == [None, 1, 2]


def test_a_column_of_notes_hides_no_board(cli, write):
    path = write("tiles.csv", "1,2,3,easy\n4,5,6,easy\n7,0,8,easy\n\n1 2 3 4 5 6 0 7 8\n")
    assert costs(solved(cli, "eight", path, "--levels", "all")) == [1, 2]


def test_water_is_crossed_but_not_entered(cli, write):
    assert costs(solved(cli, "grid", "water.map.scen", "--levels", "all")) == [4]
    write("water.map", Path("water.map").read_text())
    lines = ["0 0 4 0 4", "0 0 0 2 2", "0 0 0 1 1"]
    text = "version 1\n".join(f"0 water.map 5 3 {line}\n" for line in lines)
    run = solved(cli, "grid", write("joined.scen", text), "--levels", "all")
    assert [row["status"] for row in run.json["results"]] == ["solved", "unsolvable", "error"]
    assert "shore" in run.err


@pytest.mark.parametrize("strategy", ["bfs", "astar", "idastar", "greedy", "reorder"])
def test_a_plan_within_a_depth(cli, strategy):
    plan = cli("solve", "within-depth.sol", "--depth", 3, "--strategy", strategy, "--json").json
    assert (plan["moves"], plan["cost"]) == (["jump", "step"], 11)


# Chess.


def test_a_null_move_is_named(cli):
    run = cli("ask", "chess", "Black king", "--pgn", "null-move.pgn")
    assert run.code == 2 and "null-move.pgn:4:35: error: `--` is a null move" in run.err


def test_games_without_tags_or_results_are_kept_apart(cli):
    assert cli("ask", "chess", "time", "--pgn", "two-tagless-games.pgn").out.strip() == "4"
    assert solworld.load("chess", pgn="two-tagless-games.pgn", level=2).history[0] == "move D2 D4"


@pytest.mark.parametrize(
    ("moves", "words"),
    [
        ("1. e4 Z0", "null move"),
        ("1. e4 0000", "null move"),
        ("1. Nf3 Nf6 2. e4 e5 3. Be2 Be7 4... O-O", "White's is missing"),
        ("1. Nf3 Nf6 2. e4 e5 3. Be2 Be7 4. a3 5. O-O", "Black's is missing"),
        ("1. e4 { never closed", "comment is never closed"),
        ("1. e4 (1. d4", "variation is never closed"),
        ("1. e4 ) e5 *", "closes no variation"),
    ],
)
def test_a_damaged_game_costs_the_next_nothing(moves, words):
    text = f'[Event "a"]\n\n{moves}\n\n[Event "b"]\n\n1. d4 {{ good }} 1. ... d5 (1... --) 1 - 0\n'
    with pytest.raises(solworld.InputError, match=words):
        solworld.load("chess", pgn=text)
    assert solworld.load("chess", pgn=text, level=2).history == ("move D2 D4", "move D7 D5")


def test_a_mate_by_count(cli):
    run = cli("suite", "chess", "mate-by-count.epd", "--depth", 2)
    assert run.code == 0 and "1 of 1 passed" in run.out


def test_one_bad_position_costs_the_others_nothing(cli, write):
    fen = "6k1/5ppp/8/8/8/8/8/R3K3 w - -"
    path = write("some.epd", f'{fen} bm Qa8;\n{fen} id "no semicolon" bm Ra2\n{fen} BM Ra8#;\n')
    run = cli("suite", "chess", path, "--depth", 2, "--json")
    statuses = [row["status"] for row in run.json["positions"]]
    assert (run.code, statuses) == (2, ["error", "failed", "passed"])
