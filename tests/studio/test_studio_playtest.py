"""The playtest panel."""

from playwright.sync_api import expect

WORLD = """players First Second.
action Player wait.
goal First win if time = 1.
draw if time = 9.
"""


def test_the_panel_gives_a_verdict_and_a_report(visit, write):
    page = visit(write("unfair.sol", WORLD))
    page.get_by_role("tab", name="Playtest").click()
    panel = page.locator("#playtest")
    panel.locator("option:checked").evaluate("option => { option.value = 0; }")
    panel.get_by_role("button", name="Playtest").click()
    expect(panel).to_contain_text("With perfect play First wins")
    expect(panel).to_contain_text("unfair.sol:4 never held")
    with page.expect_download() as saved:
        panel.get_by_role("button", name="Download the report").click()
    assert "Playtest of unfair" in saved.value.path().read_text("utf-8")
