"""The Learn button."""

import re

from playwright.sync_api import expect

import solworld

PLACE = re.compile(r"hanoi-learnt\.sol:\d+")


def test_what_is_learnt_is_written_and_put_in_use(visit, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    page = visit("hanoi", "--set", "disks=4")
    page.click("#learn")
    expect(page.locator("#learning")).to_contain_text("Now using hanoi-learnt.sol")
    expect(page.locator(".heuristic code").first).to_have_attribute("title", PLACE)
    learnt = solworld.load("hanoi", set={"disks": 4}, heuristics="hanoi-learnt.sol")
    assert solworld.solve(learnt).cost == 15
