"""Exported pages played by clicks, as people play them. The library is the judge."""

import pytest

import solworld

WAITING = "body[data-may-move=true]"
SETTLED = "() => !document.querySelector('#status').textContent.includes('thinking')"


def history(page):
    return [text.strip() for text in page.locator("#history li").all_text_contents()]


def play_out(page, pick):
    """Clicks until the game ends."""
    while page.wait_for_function(SETTLED) and page.locator(WAITING).count():
        page.locator(pick).first.click()
    assert page.inner_text("#error") == ""
    return page.inner_text("#status")


def replayed(name, page):
    return solworld.load(name).play(", ".join(history(page)))


def click(page, *keys):
    for key in keys:
        page.click(f'[data-key="{key}"]')


def test_connect_four_on_a_phone_with_a_hint_an_undo_and_a_whole_game(opened):
    page = opened("connect4", "seed=1&pause=0&depth=6")
    page.set_viewport_size({"width": 360, "height": 640})
    assert page.evaluate("() => document.documentElement.scrollWidth") == 360
    click(page, "A6")  # anywhere in a column
    page.wait_for_selector("body[data-ply='2']")
    reply = solworld.best(solworld.load("connect4").play("1"), depth=6)
    assert history(page) == ["drop 1", reply.move]
    page.click("#ask")
    assert (
        page.inner_text("#hint button") == solworld.best(replayed("connect4", page), depth=6).move
    )
    assert page.inner_text("#hint code").startswith("heuristic ")
    page.click("#undo")
    assert history(page) == []
    assert play_out(page, ".cell.landing").split() == ["Yellow", "wins."]
    assert replayed("connect4", page).outcome == ("Yellow",)
    assert page.locator(".decisive").count() == 4


@pytest.mark.long
@pytest.mark.parametrize(("name", "pick"), [("hex", ".cell.landing"), ("pig", "#choices button")])
def test_a_whole_game_is_one_that_the_rules_allow(opened, name, pick):
    page = opened(name)
    status = play_out(page, pick)
    (winner,) = replayed(name, page).outcome
    assert status.split() == [winner, "wins."]
    assert name != "hex" or page.locator(".decisive").count() >= 11


def test_kuhn_poker_hides_a_card_from_a_person_and_from_the_computer(opened):
    page = opened("kuhn")
    assert history(page) == ["deal ?", "deal ?"]
    assert page.locator(".face.back").count() == 1
    status = play_out(page, "#choices button")
    assert page.locator(".face.back").count() == 0
    first, second = replayed("kuhn", page).payoffs
    assert status.split() == ["Over:", "First", f"{first:+g},", "Second", f"{second:+g}."]

    page.select_option(".seat:nth-child(2) select", "Person")
    page.click("#restart")
    for player in ("First", "Second"):
        assert page.locator("#view").is_hidden()
        page.click(f"text=I am {player}")
        assert page.locator(".face.back").count() == 1
        click(page, "pass")

    # Holding the Queen, it is told the same whichever card the other has.
    tasks = """async (card) => {
        const { cargo, game } = bench;
        game.goBack(0);
        ["deal Queen", `deal ${card}`].forEach(bench.play);
        let sent;
        const run = (task) => ((sent = { ...task, code: 0, image: 0 }), { line: [] });
        await modules["computer.js"].think(cargo, game, cargo.opponents.levels[0], 1, run);
        return JSON.stringify(sent);
    }"""
    page = opened("kuhn", bench=True)
    assert page.evaluate(tasks, "Jack") == page.evaluate(tasks, "King")


@pytest.mark.long
def test_a_solved_strategy_never_folds_the_best_card(opened):
    position = solworld.load("kuhn").play("deal Jack, deal King, bet")
    page = opened(position)
    page.click("#ask")
    assert page.inner_text("#hint").split() == ["bet", "It", "is", "the", "best", "play", "here."]


@pytest.mark.long
def test_a_pawn_is_promoted_to_the_man_that_is_chosen_and_chess_is_small(opened):
    assert len(solworld.export(solworld.load("chess")).encode()) < 1_000_000
    position = solworld.load("chess", fen="8/1P6/8/k7/8/8/8/4K2R w K - 0 1")
    page = opened(position)
    click(page, "B7", "B8")
    assert page.locator("#choices button").count() == 4
    page.click("#choices button:has-text('Knight')")
    assert page.get_attribute('[data-key="B8"]', "data-piece") == "♘"
    page.wait_for_selector("body[data-ply='2']")
    assert history(page)[1] in position.play("b8=N").moves


def test_a_sokoban_level_is_walked_by_keys_and_then_solved(opened):
    page = opened("sokoban")
    page.keyboard.press("ArrowRight")
    assert history(page) == ["walk East"]
    rest = solworld.solve(replayed("sokoban", page))
    page.click("#solve")
    page.wait_for_selector("text=Solved")
    assert page.inner_text("#status") == f"Solved in {1 + len(rest.moves)} moves."
    assert replayed("sokoban", page).outcome


def test_a_worlds_text_stays_text_and_its_errors_name_their_line(opened, tmp_path):
    path = tmp_path / "<img src=x onerror=alert(1)>.sol"
    path.write_text(
        "players One Two.\n"
        "kind Spot 2.\n"
        "layout Spot is its number by 1.\n"
        "state Spot pile: 0 to 2.\n"
        'symbol "a" as "</script><b>" is each pile = 0.\n'
        "action Player add S in Spot then S pile becomes S pile + 3.\n"
    )
    page = opened(solworld.load(path))
    assert page.title() == page.inner_text("h1") == path.stem
    assert page.locator(".look").first.inner_text() == "</script><b>"
    assert page.locator("img, #view b").count() == 0
    page.locator(".cell").first.click()
    assert f"{path.name}:6: 3 is outside the range of `pile`" in page.inner_text("#error")
    assert str(tmp_path) not in page.evaluate("() => document.documentElement.outerHTML")
