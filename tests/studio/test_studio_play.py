"""Making moves in a real browser."""

import re

from playwright.sync_api import expect

PEOPLE = ("--player", "X=human", "--player", "O=human")


def square(page, name):
    return page.locator(f'#board [data-key="{name}"]')


def expect_piece(page, name, text):
    expect(square(page, name)).to_have_attribute("data-piece", text)


def expect_moves(page, *moves):
    expect(page.locator("#history button:not(.later)")).to_have_count(len(moves))
    made = page.locator("#history button:not(.later)").evaluate_all("all => all.map(b => b.title)")
    assert tuple(made) == moves


def test_a_whole_game_of_tictactoe_by_clicks(visit):
    page = visit("tictactoe", *PEOPLE)
    for name, mark in zip(["B2", "B1", "A1", "C3", "A3", "A2", "C1"], "XOXOXOX", strict=True):
        square(page, name).click()
        expect_piece(page, name, mark)
    expect(page.locator("#status")).to_have_text("X wins")
    expect(page.locator(".cell.target")).to_have_count(0)

    page.click("#undo")
    expect_piece(page, "C1", "")
    page.reload()
    expect_piece(page, "A2", "O")
    page.click("#redo")
    expect(page.locator("#status")).to_have_text("X wins")


def test_an_agent_answers_and_undo_returns_to_the_persons_turn(visit):
    page = visit("tictactoe", "--depth", 9)
    expect(page.locator("#score")).to_have_text("draw")
    page.keyboard.press("ArrowUp")  # the first press enters the board, at A3
    page.keyboard.press("ArrowDown")
    page.keyboard.press("ArrowDown")
    page.keyboard.press("Enter")
    expect_moves(page, "place A1", "place B2")  # the only answer to a corner that does not lose
    page.keyboard.press("u")
    expect_moves(page)

    page.locator("#seats select").first.select_option("alphabeta")
    expect(page.locator("#status")).to_have_text("A draw")


def test_chess_promotion_and_castling(visit, write):
    rows = ["r...k...", ".P......", *["........"] * 5, "R...K..R"]
    picture = write("promotion.txt", "\n".join(rows))
    people = ("--player", "White=human", "--player", "Black=human")
    page = visit("chess", "--picture", picture, "--depth", 1, *people)
    square(page, "B7").click()
    expect(page.locator(".cell.target")).to_have_count(2)
    square(page, "A8").click()
    expect(page.locator("#choices button")).to_have_text(
        [re.compile(name) for name in ("Knight", "Bishop", "Rook", "Queen")]
    )
    page.locator("#choices button", has_text="Knight").click()
    expect_piece(page, "A8", "♘")

    page.fill("#typed input", "e8e9")
    page.keyboard.press("Enter")
    expect(page.locator("#problems")).to_contain_text("e8e9 is not a legal move")
    page.fill("#typed input", "e8e7")
    page.keyboard.press("Enter")
    expect_piece(page, "E7", "♚")
    square(page, "E1").click()
    square(page, "G1").click()
    expect_moves(page, "move B7 A8 Knight", "move E8 E7", "castle East")


def test_a_click_anywhere_in_a_column_drops_there(visit):
    page = visit("connect4", "--depth", 1, "--player", "Red=human", "--player", "Yellow=human")
    square(page, "C6").click()
    expect_piece(page, "C1", "●")
    square(page, "C1").click()
    expect_moves(page, "drop 3", "drop 3")


def test_the_board_takes_no_clicks_while_an_agent_thinks(visit):
    page = visit("connect4", "--player", "Yellow=selective:time=3600", "--time", 0.1)
    square(page, "D1").click()
    expect(page.locator("#status")).to_have_text("Yellow is thinking…")
    square(page, "D1").click()
    page.keyboard.press("p")
    square(page, "A1").click()
    expect_moves(page, "drop 4", "drop 1")


def test_a_hanoi_move_by_pegs_and_by_the_list(visit):
    page = visit("hanoi", "--set", "disks=2")
    expect(page.locator("#plan")).to_contain_text("Solved in 3 moves")
    page.locator('#figures [data-key="Left"]').click()
    page.locator('#figures [data-key="Middle"]').click()
    expect(page.locator("#states td")).to_have_text("Disk1 Middle, Disk2 Left")
    page.get_by_role("tab", name="Moves").click()
    page.locator(".move", has_text="move Left Right").click()
    expect(page.locator("#states td")).to_have_text("Disk1 Middle, Disk2 Right")
    page.click("#run")
    expect(page.locator("#status")).to_have_text("Solved in 3 moves")


def test_a_mazes_rounds_plan_and_tree(visit):
    page = visit("maze")
    page.get_by_role("tab", name="Rounds").click()
    expect(page.locator(".round b")).to_contain_text(["time 3: 5 possible", "time 6", "time 9"])
    first = page.locator(".round").first
    expect(first).to_contain_text("A2 A4 B1 B3 C2")
    expect(first).to_contain_text("certain: move North")
    first.click()
    expect(page.locator("#surface .ghost")).to_have_count(5)
    expect(page.locator("#surface .ghost.chosen")).to_have_attribute("cx", "1.5")  # B3
    expect(page.locator("#surface .ghost.chosen")).to_have_attribute("cy", "3.5")
    page.locator(".round").nth(1).click()
    expect_piece(page, "A2", "R")
    page.keyboard.press("Escape")
    expect_piece(page, "A1", "R")

    page.get_by_role("tab", name="Tree").click()
    expect(page.locator("#branches .cut .what")).to_have_text(["East"])

    page.keyboard.press("ArrowRight")
    page.keyboard.press("ArrowUp")
    expect_moves(page, "move East", "move North")
    page.select_option("#analyst", "astar")
    page.get_by_role("tab", name="Plan").click()
    expect(page.locator("#plan")).to_contain_text("Solved in 7 moves. No plan is shorter")
    page.locator("#plan button").last.click()
    expect(page.locator("#status")).to_have_text("Solved in 9 moves")


def test_a_large_map_has_an_overview_and_a_close_up(visit, write):
    rows = ["." * 199 + "E", *["." * 200] * 198, "R" + "." * 199]
    page = visit("grid", "--picture", write("field.txt", "\n".join(rows)))
    expect(page.locator("#score")).to_have_text("199 to go")
    expect(page.locator(".cell")).to_have_count(121)
    square(page, "B2").click()
    expect(page.locator("#score")).to_have_text("198 to go")
    size = page.locator("#overview canvas").bounding_box()["width"]
    page.locator("#overview canvas").click(position={"x": size - 5, "y": 5})
    expect(square(page, "GR200")).to_have_text("E")
