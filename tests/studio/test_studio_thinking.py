"""Watching a search in a real browser."""

import pytest
from playwright.sync_api import expect

import solworld

# Left is worth 3 apples, and Right 2 pears.
ORCHARD = """
players Ann Bob.
kind Side: Left Right.
state chosen: Side.
action Ann go S in Side then chosen becomes S.
action Bob wait.
goal Player win if time > 50 and it = Ann.
# Apples.
heuristic Player win 1 maximize 3 when chosen = Left.
heuristic Player win 1 maximize 2 when chosen = Right.  # Pears.
"""


def test_a_slider_changes_the_move_and_the_download_keeps_it(visit, write):
    world = write("orchard.sol", ORCHARD)
    page = visit(world, "--depth", 1)
    expect(page.locator("#choice")).to_have_text("go Left")
    expect(page.locator(".points")).to_have_text(["3 →+3", "0 →0"])

    page.locator("[type=range]").nth(1).fill("80")  # twice as far along is eight times the weight
    expect(page.locator("#choice")).to_have_text("go Right")
    expect(page.locator(".points")).to_have_text(["0 →0", "2 →+16"])
    expect(page.locator(".move")).to_have_text(["go Right+16", "go Left+3"])

    with page.expect_download() as waiting:
        page.click("#download")
    assert waiting.value.suggested_filename == "orchard-heuristics.sol"
    saved = waiting.value.path()
    assert "win 8 maximize 2 when chosen = Right.  # Pears." in saved.read_text()
    assert solworld.best(solworld.load(world, heuristics=saved), depth=1).move == "go Right"

    page.click("#reset")
    expect(page.locator("#choice")).to_have_text("go Left")


def test_the_heat_map_line_and_tree(visit):
    page = visit("tictactoe", "--moves", "b2 b1", "--depth", 9)
    expect(page.locator("#score")).to_have_text("win in 5")
    # After an edge answers the centre, all but the opposite edge win. Top row first.
    labels = ["win", "draw", "win", "win", "win", "win", "win"]
    expect(page.locator(".cell.heated .label")).to_have_text(labels)
    page.keyboard.press("h")
    expect(page.locator(".cell.heated")).to_have_count(0)

    expect(page.locator("#line button")).to_have_count(5)
    page.locator("#line button").last.click()
    expect(page.locator('.cell[data-piece="X"]')).to_have_count(4)
    page.get_by_role("button", name="Back").click()
    expect(page.locator('.cell[data-piece="X"]')).to_have_count(1)

    page.get_by_role("tab", name="Tree").click()
    first_moves = page.locator("#branches > ul > li > ul > li")
    expect(first_moves).to_have_count(7)
    first_moves.last.locator(".fold").first.click()
    expect(first_moves.last.locator("li")).to_have_count(6)
    pruned = first_moves.last.locator("li.cut").first
    expect(pruned).to_contain_text("pruned")
    pruned.locator(".fold").click()
    expect(pruned.locator("li .node").first).to_be_visible()


@pytest.mark.parametrize("leaving", ["hints off", "tab left"])
def test_a_search_is_dropped_when_the_page_moves_on(visit, leaving):
    page = visit("connect4", "--time", 3600)
    expect(page.locator("#effort")).to_contain_text("depth")
    expect(page.locator("#thinking")).to_have_attribute("aria-busy", "true")
    searches = list(page.studio.server.jobs.running)
    if leaving == "hints off":
        page.uncheck("#hints")
    else:
        page.goto("about:blank")
    assert searches and all(cancel.wait(90) for cancel in searches)
