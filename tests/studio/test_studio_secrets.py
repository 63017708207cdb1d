"""Cards, dice and other boards in a real browser, and what a page is never sent."""

import json
import re

from playwright.sync_api import expect

import solworld
from solworld.core.node import past_chance
from solworld.core.position import Position, inside

CARD = re.compile(r"[A-Z][a-z]+(?:Clubs|Diamonds|Hearts|Spades)")
# Keeps each piece of each answer as it arrives, those of dropped requests included.
LISTEN = """
window.heard = [];
const ask = window.fetch;
window.fetch = async (...all) => {
  const response = await ask(...all);
  const at = heard.push("") - 1;
  const keep = new WritableStream({ write: (text) => void (heard[at] += text) });
  response.clone().body.pipeThrough(new TextDecoderStream()).pipeTo(keep).catch(() => {});
  return response;
};
"""


def dealt(world, seed):
    return Position(past_chance(inside(solworld.load(world)), seed))


def test_a_page_is_sent_no_hidden_card_in_a_hand_of_whist(visit):
    deal = dealt("whist", 3)
    own, other = set(deal.ask("North hand")), set(deal.ask("South hand"))
    page = visit("whist", "--seed", 3, "--nodes", 60, script=LISTEN)
    expect(page.locator(".face.back")).to_have_count(13)
    made = page.locator("#history button:not(.later, .luck)")

    def expect_no_leak():
        heard = page.evaluate("heard.splice(0, heard.length, ...heard.map(() => ''))")
        played = CARD.findall(" ".join(made.evaluate_all("all => all.map(each => each.title)")))
        assert set(played) <= own | other
        sent = set(CARD.findall(" ".join(text for text in heard if '"sources"' not in text)))
        assert sent and sent <= own | set(played)

    for trick in range(13):
        expect(page.locator(".playing.target").first).to_be_visible()
        if trick in (0, 11):
            expect(page.locator(".playing.heated").first).to_be_visible()
            page.fill("#typed input", "lead nonsense")
            page.keyboard.press("Enter")
            page.get_by_role("button", name="Dismiss").click()
        if trick == 11:
            page.get_by_role("tab", name="Tree").click()
            expect(page.locator("#branches .node").first).to_be_visible()
            page.get_by_role("tab", name="Moves").click()
        if trick == 6:
            page.click("#undo")
            expect(page.locator("#history .later").first).to_be_visible()
            page.click("#redo")
            expect(page.locator("#history .later")).to_have_count(0)
        expect_no_leak()
        card = page.locator(".playing.target").last
        name = card.get_attribute("data-key")
        card.click()
        expect(page.locator(f'#history [title$="{name}"]')).to_have_count(1)
    expect(page.locator("#status")).to_contain_text("wins")


def test_equal_views_get_equal_answers_and_no_question_gets_more(studio):
    def answers(second_card):
        served = studio("kuhn", "--moves", f"deal Queen, deal {second_card}", "--nodes", 200)
        sat = served.ask("sit", viewer=0)
        here = {"table": sat["table"], "moves": sat["line"]}
        bet = sat["line"] + served.ask("move", text="bet", **here)["moves"]
        there = here | {"moves": bet}
        assert served.ask("sit", **here)["viewer"] == 0
        assert list(served.answers(served.question("think", agent="mcts", **there))[0]) == ["step"]
        told = [served.ask("position", cursor=cursor, **there) for cursor in range(4)]
        told += [served.ask("tree", treeDepth=2, **at) for at in (here, there)]
        told += [served.ask("think", agent="mcts", isHint=True, **at) for at in (here, there)]
        told += [served.ask("move", text="bet", **there)]
        told += [served.ask("position", **here | {"moves": ["deal King"]})]
        assert ["problems" in each for each in told[4:]] == [False, True, False, True, True, True]
        return json.dumps(told)

    assert answers("Jack") == answers("King")


def test_a_run_time_error_gives_no_secret_away(studio, write, capsys):
    world = """players Ann Bob. state Player pin: 0 to 99 seen by it. state total: 0 to 9.
    chance draw N in {73} if Bob pin = 0 then Bob pin becomes N.
    action Player add then total becomes Bob pin. goal Player win if time > 3 and it = Ann."""
    served = studio(write("pins.sol", world))
    table = served.ask("sit", viewer=0)["table"]
    line = served.ask("position", table=table, draws=True)["drawn"]
    line += served.ask("move", table=table, moves=line, text="add")["moves"]
    (fault,) = served.ask("position", table=table, moves=line)["fault"]
    assert fault["line"] == 3 and "73" not in json.dumps(fault | {"path": ""})
    assert "73" in capsys.readouterr().err


def test_two_people_hand_the_screen_over_and_get_their_payoffs(visit):
    people = ("--player", "First=human", "--player", "Second=human")
    page = visit("kuhn", "--moves", "deal King, deal Jack", "--nodes", 50, *people)
    faces = page.locator(".face:visible .corner")
    expect(faces).to_have_text(["K"])
    page.locator(".choice", has_text="bet").click()
    expect(page.locator("#curtain")).to_contain_text("Hand the screen to Second")
    expect(faces).to_have_count(0)
    page.reload()
    page.get_by_role("button", name="I am Second").click()
    expect(faces).to_have_text(["J"])
    page.locator(".choice", has_text="bet").click()
    expect(faces).to_have_text(["K", "J"])
    expect(page.locator(".tally")).to_have_text(["+2", "−2"])


def test_dice_hexagons_and_links(visit):
    page = visit("pig", "--seed", 1, "--depth", 1)
    page.locator(".choice", has_text="roll").click()
    face = page.locator("#history .luck").inner_text().removeprefix("die ")  # a 6, so First goes on
    expect(page.locator(".die i")).to_have_count(int(face))

    page = visit("hex", "--set", "side=2", "--nodes", 200, "--player", "Black=human")
    expect(page.locator("#reason")).to_contain_text("auto picked")
    expect(page.locator(".plate")).to_have_count(4)
    page.click('.cell[data-key="B1"]')
    expect(page.locator('.cell[data-piece="○"]')).to_have_count(1)

    page = visit("morris", "--depth", 1)
    expect(page.locator(".link")).to_have_count(32)
    page.click('.cell[data-key="D2"]')
    expect(page.locator('.cell[data-key="D2"]')).to_have_attribute("data-piece", "○")
