import io
import sys
from pathlib import Path

import pytest
from PIL import Image

import solworld

EXAMPLES = Path(__file__).parents[2] / "examples/textbook"
MARKUP = ["</script><img src=x onerror=alert(1)>", "<b>&amp;#panic()"]
HOSTILE = f"""players Ann. grid Square 3 by 1. state Square lit: truth.
    action Ann light S in Square where not each lit then S lit becomes yes.
    goal Ann win if (Square where each lit) size = 3.
    symbol "x" as "{MARKUP[0]}" is each lit.
    symbol "<i>" as "{MARKUP[1]}" is not each lit.
"""


@pytest.mark.parametrize("command", ["draw", "tree"])
@pytest.mark.parametrize(
    ("suffix", "start"),
    [("svg", b"<svg"), ("png", b"\x89PNG"), ("pdf", b"%PDF"), ("html", b"<!doc")],
)
def test_each_format_replaces_only_its_own_without_keeping_it(cli, write, command, suffix, start):
    path = write(f"figure.{suffix}", "mine")
    for moves in ("a1 b1 c1 a2 b2", "a1 b1 c1 a2 b2 a3"):
        assert cli(command, "tictactoe", "--moves", moves, "--output", path).code == 0
    (kept,) = [other for other in path.parent.iterdir() if other != path]
    assert kept.read_text() == "mine" and path.read_bytes().startswith(start)


def test_a_png_is_the_drawing_three_times_as_large(tmp_path):
    svg = solworld.draw(solworld.load("tictactoe").play("b2"), tmp_path / "board.png")
    image = Image.open(io.BytesIO((tmp_path / "board.png").read_bytes())).convert("RGB")
    assert f'width="{image.width // 3}" height="{image.height // 3}"' in svg
    pixels = {colour: count for count, colour in image.getcolors(1 << 16)}
    assert 0.7 < pixels[0xFF, 0xD9, 0x70] / (3 * 36) ** 2 < 0.95  # the yellow square, less its X


def test_markup_and_emoji_go_into_a_pdf(tmp_path):
    start = solworld.load(HOSTILE.replace(MARKUP[0], "🟥"), engine="python").play("a1")
    solworld.draw(start, tmp_path / "board.pdf")
    assert (tmp_path / "board.pdf").read_bytes().startswith(b"%PDF")


def test_only_png_and_pdf_need_the_extra(cli, tmp_path, monkeypatch):
    monkeypatch.setitem(sys.modules, "typst", None)
    assert "pip install typst" in cli("draw", "maze", "--output", tmp_path / "a.png").err
    assert cli("draw", "maze", "--output", tmp_path / "a.svg").code == 0


@pytest.mark.parametrize("suffix", ["svg", "html"])
def test_a_view_is_drawn_alike_whatever_it_hides(tmp_path, suffix):
    def drawn(card, viewer):
        position = solworld.load("kuhn", engine="python").play(f"deal King, deal {card}, bet")
        solworld.draw(position, path := tmp_path / f"kuhn.{suffix}", viewer=viewer)
        return path.read_bytes()

    assert drawn("Jack", "First") == drawn("Queen", "First")
    assert drawn("Jack", "Second") != drawn("Queen", "Second")


@pytest.fixture
def open_page(browser):
    """A page must raise no error, open no dialog, and load nothing."""
    page, faults = browser.new_page(), []
    page.on("pageerror", lambda error: faults.append(error.message))
    page.on("console", lambda line: faults.append(line.text))
    page.on("dialog", lambda dialog: faults.append(dialog.dismiss()))
    page.on("request", lambda r: r.is_navigation_request() or faults.append(r.url))

    def go(path):
        page.goto(path.as_uri())
        return page

    yield go
    page.close()
    assert faults == []


def shown(page, selector):
    return [
        " ".join(text.split()) for text in page.locator(f"{selector}:visible").all_text_contents()
    ]


def test_stepping_through_a_trace(open_page, tmp_path):
    start, path = solworld.load(EXAMPLES / "romania.sol", engine="python"), tmp_path / "trace.html"
    solworld.solve(start, trace=path)
    page = open_page(path)
    assert shown(page, ".open-list td:first-child") == ["Arad"]
    page.click("text=Next")
    page.keyboard.press("ArrowRight")
    assert shown(page, ".closed-list td:first-child") == ["Arad", "Sibiu"]
    assert shown(page, ".open-list td:nth-child(4)") == ["413", "415", "447", "449", "671"]
    assert [len(shown(page, f"circle.{role}")) for role in ("taken", "open", "closed")] == [1, 5, 1]
    page.keyboard.press("End")
    assert "at a cost of 418" in page.inner_text("main")


def test_stepping_through_a_tree(open_page, tmp_path):
    path = tmp_path / "tree.html"
    solworld.tree(solworld.load(EXAMPLES / "alphabeta.sol", engine="python"), output=path)
    page = open_page(path)
    assert (shown(page, "text.value"), shown(page, "text.window")) == ([], ["α -∞", "β +∞"])
    page.locator("input").fill("8")
    assert shown(page, ".frames p")[0].startswith("Cut off “go C2”, “go C3”: β 2 ≤ α 3")
    assert shown(page, "text.value") == ["3", "3", "12", "8", "2"]
    page.click("button:text('End')")
    assert shown(page, "text.value") == ["3", "3", "≤ 2", "2", "3", "12", "8", "2", "14", "5", "2"]


@pytest.mark.parametrize("command", ["solve --trace", "tree --output", "draw --moves a1 --output"])
def test_names_that_hold_markup_stay_text(cli, write, open_page, command):
    world, (name, *flags) = write("a&amp;b 'c'.sol", HOSTILE), command.split()
    path = world.with_name("page.html")
    assert cli(name, world, "--engine", "python", *flags, path).code == 0
    page = open_page(path)
    for _ in range(2):
        page.keyboard.press("ArrowRight")
    assert set(MARKUP) <= set(shown(page, "text"))
    assert page.locator("img, b, i").count() == 0
    assert name == "tree" or "a&amp;b 'c'" in page.title()
    assert name != "solve" or "<i> <i> <i>" in shown(page, "td")
