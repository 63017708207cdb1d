"""Making moves in a real browser."""

import re

from playwright.sync_api import expect

PEOPLE = ("--player", "X=human", "--player", "O=human")


def square(page, name):
    return page.locator(f'#board [data-key="{name}"]')


def expect_piece(page, name, text):
    expect(square(page, name)).to_have_attribute("data-piece", text)


def keys_of(page, selector):
    return page.locator(selector).evaluate_all("all => all.map(each => each.dataset.key)")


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
    assert keys_of(page, ".decisive") == ["A3", "B2", "C1"]

    page.click("#undo")
    expect_piece(page, "C1", "")
    page.click("#flip")
    page.reload()
    expect_piece(page, "A2", "O")
    assert keys_of(page, ".cell")[0] == "C1"

    # Neither a seat nor Restart loses the game, and a new move keeps it among the earlier.
    page.locator("#seats select").first.select_option("random")
    expect(page.locator("#status")).to_have_text("Paused. X to move")
    page.locator("#seats select").first.select_option("human")
    page.click("#redo")
    expect(page.locator("#status")).to_have_text("X wins")
    page.click("#restart")
    expect_moves(page)
    page.click("#redo")
    expect_moves(page, "place B2")
    square(page, "A1").click()
    expect_piece(page, "A1", "O")
    page.select_option("#earlier", label="7 moves, to C1")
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
    page.click("#run")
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
    expect(page.locator("#history button")).to_have_text(["1bxa8=N"])

    page.fill("#typed input", "e8e9")
    page.keyboard.press("Enter")
    expect(page.locator("#problems")).to_contain_text("e8e9 is not a legal move")
    page.fill("#typed input", "e8e7")
    page.keyboard.press("Enter")
    expect_piece(page, "E7", "♚")
    square(page, "E1").click()
    square(page, "G1").click()
    expect_moves(page, "move B7 A8 Knight", "move E8 E7", "castle East")


def test_columns_take_clicks_but_nothing_moves_for_an_agent_until_pause(visit):
    page = visit("connect4", "--player", "Yellow=selective:time=3600", "--time", 0.1)
    expect(page.locator("#files span")).to_have_text(list("1234567"))
    square(page, "D6").click()
    expect(page.locator("#status")).to_have_text("Yellow is thinking…")
    expect_piece(page, "D1", "●")
    expect(page.locator("#line button").first).to_be_enabled()
    expect(page.locator(".move:enabled, #best:enabled")).to_have_count(0)
    square(page, "D1").click()
    page.keyboard.press("b")
    page.fill("#typed input", "2")
    page.keyboard.press("Enter")

    page.uncheck("#hints")
    expect(page.locator("#choice")).to_have_text("Hints are off")
    expect(page.locator("#line button, .advice, .move.best, .heated")).to_have_count(0)
    page.click("#run")
    page.reload()
    expect(page.locator("#status")).to_have_text("Paused. Yellow to move")

    # A press outlasts the search's news, which would draw its button again.
    page.locator('.move[data-key="drop 1"]').hover()
    page.mouse.down()
    with page.expect_request(lambda request: '"world"' in (request.post_data or "")):
        page.keyboard.press("t")
    page.mouse.up()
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
    expect(page.locator("#seats select")).to_have_value("human")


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

    page.select_option("#analyst", "astar")
    expect(page.locator("#effort")).to_contain_text("astar")
    page.focus("#analyst")
    page.keyboard.press("ArrowRight")
    page.keyboard.press("ArrowUp")
    expect_moves(page, "move East", "move North")
    expect(page.locator("#analyst")).to_have_value("astar")
    page.get_by_role("tab", name="Plan").click()
    expect(page.locator("#plan")).to_contain_text("already made: Solved in")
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


def test_levels_keep_their_plays_and_a_longer_way_is_not_called_best(visit, write):
    rooms = "######\n#@ $.#\n######\n\n#####\n#@$.#\n#####\n"
    page = visit("sokoban", "--picture", write("two.xsb", rooms))
    expect(page.locator("#score")).to_have_text("2 to go")
    for key in ("ArrowRight", "ArrowLeft", "ArrowRight", "ArrowRight"):
        page.keyboard.press(key)
    expect(page.locator("#status")).to_have_text("Solved in 4 moves")
    expect(page.locator("#why")).to_have_text("The plan that astar found takes 2 moves.")
    page.select_option("#level", "2")
    expect(page.locator("#score")).to_have_text("1 to go")
    page.select_option("#level", "1")
    expect(page.locator("#status")).to_have_text("Solved in 4 moves")


def test_a_maze_that_fools_prune_opens_on_a_plan_and_the_seat_names_its_strategy(visit, write):
    rows = ["E" + "." * 39, "#" * 39 + ".", "." * 20 + "R" + "." * 19]
    page = visit("maze", "--picture", write("bend.txt", "\n".join(rows)))
    expect(page.locator("#score")).to_have_text("60 to go")
    page.click("#run")
    expect(page.locator("#seats select")).to_have_value("astar")


def test_every_move_has_a_button_and_a_phone_has_room(visit, write):
    world = """players Ann Bob. action Player say N in 1 to 30.
    goal Player win if time > 9 and it = Ann."""
    page = visit(write("say.sol", world), "--depth", 1)
    page.set_viewport_size({"width": 375, "height": 700})
    expect(page.locator(".choice")).to_have_count(30)
    page.get_by_role("tab", name="Tree").click()
    expect(page.locator("#tree-note")).to_contain_text("Every score is Ann's")
    page.locator("#branches li li li .fold").first.click()
    expect(page.locator("#branches li li li li .node").first).to_be_visible()
    boxes = page.locator("button:visible, select:visible").evaluate_all(
        "all => all.map(each => each.getBoundingClientRect())"
    )
    assert all(min(box["width"], box["height"]) >= 44 and box["right"] <= 375 for box in boxes)
