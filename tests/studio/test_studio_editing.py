"""Saving a world while its page is open."""

from playwright.sync_api import expect

from solworld.dsl.finding import find_world
from solworld.interpreter.native.kernels import NativeKernel
from solworld.studio.thinking import Thinking

TICTACTOE = find_world("tictactoe").read_text(encoding="utf-8")
PEOPLE = ("--player", "X=human", "--player", "O=human", "--depth", 1)


def test_an_error_shows_in_place_while_the_last_good_world_stays_usable(visit, write):
    page = visit(write("mine.sol", TICTACTOE), *PEOPLE)
    page.click('[data-key="A1"]')
    expect(page.locator("#status")).to_have_text("O to move")

    write("mine.sol", TICTACTOE + "draw if emty size = 0.\n")
    line = TICTACTOE.count("\n") + 1
    expect(page.locator("#problems .where")).to_have_text(f"mine.sol:{line}:9")
    expect(page.locator("#problems mark")).to_have_text("emty")
    page.get_by_role("tab", name="Source").click()
    expect(page.locator(f'.row[data-line="{line}"] + .remark')).to_contain_text("mean empty?")
    page.click('[data-key="B2"]')
    expect(page.locator('[data-key="B2"]')).to_have_attribute("data-piece", "O")

    write("mine.sol", TICTACTOE + "rule Player place requires S != B2.\n")
    expect(page.locator("#status")).to_have_text("The new rules took back 1 move. O to move")
    expect(page.locator("#problems")).to_be_empty()
    expect(page.locator(".cell.target")).to_have_count(7)
    expect(page.locator("#redo")).to_be_disabled()

    write("mine.sol", TICTACTOE + "draw if 1 div (time - 1) = 7.\n")
    expect(page.locator("#problems")).to_contain_text("zero")
    expect(page.locator("#status")).to_have_text("The new rules took back 2 moves. X to move")
    write("mine.sol", TICTACTOE)
    expect(page.locator('[data-key="B2"]')).to_have_attribute("data-piece", "O")


def test_a_world_that_checks_but_cannot_start_leaves_the_last_good_one(studio, write):
    served = studio(write("mine.sol", TICTACTOE))
    question = served.question("position")
    write("mine.sol", TICTACTOE + "draw if 1 div time = 7.\n")
    (fault,) = served.answers({"ask": "world"})[0]["faults"]
    assert "zero" in fault["message"]
    assert served.answers(question)[0]["moveCount"] == 9


def test_a_world_that_starts_broken_and_its_includes_are_watched(visit, write):
    page = visit(write("mine.sol", 'include "part.sol".\n'), "--depth", 1)
    expect(page.locator("#problems")).to_contain_text("cannot find part.sol")
    write("part.sol", TICTACTOE)
    page.locator("input.weight").first.fill("7")
    page.keyboard.press("Enter")

    write("part.sol", TICTACTOE.replace("place 1000", "place 900"))
    expect(page.locator("input.weight").nth(2)).to_have_value("900")
    expect(page.locator("input.weight").first).to_have_value("7")


def test_a_missing_include_is_noticed_when_it_appears_in_a_subfolder(studio, write, tmp_path):
    (tmp_path / "parts").mkdir()
    served = studio(write("mine.sol", 'include "parts/rules".\n'))
    assert "world" not in served.answers({"ask": "world"})[0]
    write("parts/rules.sol", TICTACTOE)
    assert served.answers({"ask": "world"})[0]["world"]["players"] == ["X", "O"]


def test_no_shipped_world_stands_in_for_a_local_one(studio, write, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    served = studio("maze")
    assert served.answers({"ask": "world"})[0]["world"]["players"] == ["Robot"]
    write("maze.sol", TICTACTOE)
    assert served.answers({"ask": "world"})[0]["world"]["players"] == ["X", "O"]
    (tmp_path / "maze.sol").unlink()  # as an editor may, while it saves
    told = served.answers({"ask": "world"})[0]
    assert told["faults"] and told["world"]["players"] == ["X", "O"]


def test_a_run_time_error_names_its_moves(visit, write):
    world = """players Me. state n: 0 to 1.
    action Me add then n becomes n + 1.
    goal Me win if time > 5."""
    page = visit(write("count.sol", world))
    expect(page.locator("#problems")).to_contain_text("after the moves: add, add")
    expect(page.locator("#problems .where")).to_contain_text("count.sol:2")


def test_a_symbol_that_holds_markup_is_text(visit, write):
    markup = "<img/src=x/onerror=alert(1)><b>"
    world = f'# {markup}\nsymbol "%" as "{markup}" is each mark = X.\n' + TICTACTOE
    page = visit(write("mine.sol", world), *PEOPLE)
    page.click('[data-key="B2"]')
    expect(page.locator('[data-key="B2"] .look')).to_have_text(markup)
    page.get_by_role("tab", name="Source").click()
    expect(page.locator(".row").first).to_have_text(f"# {markup}")
    write("mine.sol", f'include "{markup}".\n')
    expect(page.locator("#problems pre")).to_have_text(f'include "{markup}".')
    expect(page.locator("main img, #problems img, #board b")).to_have_count(0)


def test_a_question_that_waits_is_answered_with_or_without_a_save(studio, write):
    served = studio(write("mine.sol", TICTACTOE))
    waiting = {"ask": "world", "waits": True}
    waiting["revision"] = served.answers({"ask": "world"})[0]["revision"]
    assert served.answers(waiting) == [{}]
    write("mine.sol", TICTACTOE.replace("place 1000", "place 900"))
    assert 900 in [each["weight"] for each in served.answers(waiting)[0]["world"]["heuristics"]]


def test_one_ply_is_told_before_a_timed_search_waits_for_tuned_code(studio, write, monkeypatch):
    events, warm_up, progress = [], NativeKernel.warm_up, Thinking._progress

    def warming_up(kernel, *, tuned):
        events.append("tuned" if tuned else "quick")
        warm_up(kernel, tuned=tuned)

    monkeypatch.setattr(NativeKernel, "warm_up", warming_up)
    monkeypatch.setattr(Thinking, "_progress", lambda *it: events.append("told") or progress(*it))
    served = studio(write("mine.sol", TICTACTOE))
    told = served.answers(served.question("think", agent="selective", seconds=60, depth=3))
    assert events[:3] == ["quick", "told", "tuned"]
    assert [each["thought"]["depth"] for each in told if "thought" in each] == [1, 2, 3, 3]
