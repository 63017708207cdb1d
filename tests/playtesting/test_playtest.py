"""`playtest`, on worlds whose answers are known."""

import json
import math
from functools import cache

import pytest

import solworld
from solworld.lab.playtesting.estimates import share_of

QUICK = {"workers": 1, "seed": 1}
FLAGS = ("--workers", 1, "--seed", 1)
# A pile that is no multiple of 3 is a win for whoever is to take.
NIM = """players First Second.
define size is 7.
state pile: 0 to 20 initially size.
state last: Player.
action Player take N in 1 to 2 then pile shrinks by N, last becomes it.
rule Player take requires N <= pile.
goal Player win if pile = 0 and last = it.
"""
PLANTED = f"""{NIM}rule Player take requires pile < 15.
goal Player win if pile = 19.
action Player resign if pile > 10.
draw if pile = 18.
end if time > 50.
chance storm if pile = 17 then pile becomes 3.
"""
COIN = """players Ann Ben.
state winner: Player.
action Player call N in 1 to 3.
chance flip P in Player if time = 4 and winner = nothing then winner becomes P.
goal Player win if winner = it.
"""
LEDGE = """players Robot.
state at: 0 to 9.
action Player walk if at < 3 then at grows by 1.
action Player jump if at = 1 then at becomes 5.
action Player crawl if at >= 5 then at becomes 11 - at.
goal Player home if at = 3.
"""


def findings(found, topic):
    return [claim.finding for claim in found.verdict if claim.topic == topic]


@cache
def random_noughts(board=(0,) * 9, mover=1):
    """The chances of X, O and a draw, and the moves to come, by going through every game."""
    lines = ["012", "345", "678", "036", "147", "258", "048", "246"]
    if any(all(board[int(at)] == -mover for at in line) for line in lines):
        return (mover < 0, mover > 0, 0, 0)
    free = [at for at in range(9) if not board[at]]
    after = [random_noughts((*board[:at], mover, *board[at + 1 :]), -mover) for at in free]
    *chances, moves = [sum(c) / len(free) for c in zip(*after, strict=True)] or (0, 0, 1, -1)
    return (*chances, moves + 1)


def covered(game, games, seed):
    found = solworld.playtest(game, agent="random", games=games, skill=False, seed=seed, workers=1)
    intervals = [*(s.interval for s in found.seats), found.draw_interval, found.length.interval]
    return [a <= truth <= b for truth, (a, b) in zip(random_noughts(), intervals, strict=True)]


def test_random_noughts_and_crosses():
    assert random_noughts() == pytest.approx((0.585, 0.288, 0.127, 7.626), abs=5e-4)
    assert all(covered(solworld.load("tictactoe"), 400, 2))


@pytest.mark.long
def test_intervals_cover_at_their_rate(monkeypatch):
    # These two take most of the time, and have no say in the figures.
    monkeypatch.setattr("solworld.lab.playtesting.observing.lead_changes", lambda *_: 0)
    monkeypatch.setattr("solworld.lab.playtesting.playtests.proof_of", lambda *_: None)
    game = solworld.load("tictactoe")
    hits = [sum(column) for column in zip(*(covered(game, 50, s) for s in range(200)), strict=True)]
    assert all(181 <= count <= 198 for count in hits)  # 190, within three deviations


@pytest.mark.parametrize("truth", [0.127, 0.288, 0.585])
def test_a_share_s_interval_by_the_binomial(truth):
    hits = [k for k in range(201) if (i := share_of(k, 200).interval)[0] <= truth <= i[1]]
    rate = sum(math.comb(200, k) * truth**k * (1 - truth) ** (200 - k) for k in hits)
    assert rate == pytest.approx(0.95, abs=0.012)


def test_planted_sentences_are_found(cli, write):
    world = write("nim.sol", PLANTED)
    found = cli(
        "playtest", world, "--games", 30, "--agent", "random", "--no-skill", *FLAGS, "--json"
    )
    assert [(each["line"], each["source"]) for each in found.json["unused"]] == [
        *enumerate(PLANTED.splitlines()[7:], 8)
    ]
    assert [(each["line"], each["share"]) for each in found.json["endings"]] == [(7, 1)]
    assert found.json["choices"]["high"] == 2 and found.json["variants"] == []


def test_a_first_player_win():
    found = solworld.playtest(solworld.load(text=NIM), games=40, nodes=64, **QUICK)
    assert (found.proof.winner, found.proof.move) == ("First", "take 1")
    assert [(each.move, each.share) for each in found.openings] == [("take 1", 1), ("take 2", 0)]
    assert [findings(found, topic) for topic in ("balance", "skill", "openings", "unused")] == [
        *(["yes"], ["yes"], ["yes"], ["no"])
    ]


def test_two_games_bear_no_claim():
    found = solworld.playtest(solworld.load(text=NIM), games=2, nodes=64, **QUICK)
    assert findings(found, "balance") == findings(found, "openings") == ["unknown"]


def test_a_coin_flip_has_no_skill():
    found = solworld.playtest(solworld.load(text=COIN), games=72, nodes=16, **QUICK)
    assert findings(found, "skill") == ["no"] and findings(found, "balance") == ["unknown"]
    assert found.lead_changes.mean < 0.2


def test_variants_side_by_side_and_resumed(cli, write, tmp_path):
    record = tmp_path / "nim.games"
    command = ("playtest", write("nim.sol", NIM), "--vary", "size=7,6", "--nodes", 64, "--no-skill")
    cli(*command, "--games", 8, "--record", record, *FLAGS)
    resumed = cli(*command, "--games", 16, "--record", record, "--workers", 1, "--json").json
    fresh = cli(*command, "--games", 16, "--seed", 1, "--workers", 2, "--json").json
    assert [each["seats"][0]["share"] for each in fresh["variants"]] == [1, 0]
    for found in (resumed, fresh):
        for part in (found, *found["variants"]):
            del part["seconds"]
    assert resumed == fresh
    shown = cli(*command, "--minutes", 0, "--record", record, "--workers", 1).out
    assert "First does worse with size=6 against size=7: -100.0 points" in shown
    assert sum(json.loads(line).get("series") == "self-play" for line in record.open()) == 16


@pytest.mark.long
def test_go_s_balance_moves_with_komi():
    """On 16 points, a komi of 16.5 either way settles the game, and one of 0.5 does not."""
    go, vary = solworld.load("go", set={"side": 4}), {"komi": [0.5, -16.5, 16.5]}
    found = solworld.playtest(go, vary=vary, games=24, nodes=32, skill=False, **QUICK)
    level, *settled = (each.seats[0].share for each in found.variants)
    assert 0 < level < 1 and settled == [1, 0]
    assert [claim.text.split()[2] for claim in found.comparison] == ["better", "worse"]


def test_secrets_and_payoffs():
    found = solworld.playtest(
        solworld.load("kuhn"), agent="random", games=300, skill=False, **QUICK
    )
    low, high = found.seats[0].payoff_interval
    assert (
        low < 0.125 < high and found.unused == ()
    )  # an eighth of a chip, by the five lines of play


def test_a_puzzle_s_plan_and_dead_ends():
    found = solworld.playtest(solworld.load(text=LEDGE), games=20, max_moves=10, **QUICK)
    plan = found.plan
    assert (plan.moves, plan.turnings, plan.dead_ends) == (("walk",) * 3, 1, 1)
    assert plan.first_dead_end == ("walk", "jump") and plan.choices.high == 2
    assert found.cut_off + found.seats[0].share * 20 == 20


@pytest.mark.parametrize(
    ("flags", "words"),
    [
        (("--vary", "size"), "is not NAME=A,B,C"),
        (("--vary", "sise=1,2"), "size"),
        (("--vary", "size=" + ",".join(map(str, range(30)))), "a playtest takes 24"),
        (("--output", "report.pdf"), "end its name in `.html`"),
        (("--set", "size=0"), "play is over"),
    ],
)
def test_refusals(cli, write, flags, words):
    run = cli("playtest", write("nim.sol", NIM), *flags)
    assert run.code == 2 and words in run.err


def test_the_page_keeps_markup_as_text(cli, write, browser, tmp_path):
    markup = "<img src=x onerror=alert(1)>"
    rules = 'grid Square 1 by 1.\nsymbol "<b>" is pile > 3.\ndraw if # </td><script>\n pile = 18.'
    world, report = write(f"{markup}.sol", NIM + rules), tmp_path / "report.html"
    assert cli("playtest", world, "--games", 8, "--nodes", 16, "--output", report, *FLAGS).code == 0
    page, events = browser.new_page(), []
    page.on("request", lambda request: request.url == report.as_uri() or events.append(request.url))
    for name in ("pageerror", "dialog", "console"):
        page.on(name, lambda event: events.append(event))
    page.goto(report.as_uri())
    assert page.inner_text("h1") == f"Playtest of {markup}"
    assert "</td><script>" in page.inner_text(".verdict")
    assert (page.locator("img").count(), page.locator("script").count()) == (0, 1)
    game = page.locator(".stepper").first
    assert "<b>" in game.locator(".frames > :not(.off)").text_content()
    game.get_by_text("Next").click()
    assert game.locator(".frames > :not(.off) code").inner_text().startswith("take")
    page.close()
    assert events == []
