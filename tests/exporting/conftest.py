"""Exported pages, opened from files in a browser that has no network."""

import pytest

import solworld
from solworld.exporting.exporting import export

PATIENCE = 90_000  # milliseconds; only a failure or a very busy machine waits so long

# The page's own modules, on a game of the test's.
BENCH = """async () => {
    const cargo = await modules["cargo.js"].unpack(document.querySelector("#cargo").textContent);
    const game = await modules["game.js"].startGame(cargo);
    const { Workers, think } = modules["computer.js"];
    const workers = new Workers(document.querySelector("#worker").textContent);
    window.bench = {
        cargo, game,
        play: (name) => game.play(game.movesIn(game.state).find((m) => m.name === name).code),
        think: (level) => think(cargo, game, level, null, workers.run),
        position: (viewer) => modules["position.js"].positionOf(game, cargo.scenery, viewer),
    };
}"""


@pytest.fixture
def opened(browser, tmp_path):
    """Exports a position and gives its page, which must raise no error and ask for nothing."""
    context = browser.new_context(offline=True, reduced_motion="reduce")
    context.set_default_timeout(PATIENCE)
    page, faults, files = context.new_page(), [], []
    page.on("pageerror", lambda error: faults.append(error.stack))
    page.on("console", lambda line: line.type == "error" and faults.append(line.text))
    page.on("request", lambda r: r.url.startswith(("blob:", *files)) or faults.append(r.url))

    def go(position, options="seed=1&pause=0", bench=False):
        path = tmp_path / f"{len(files)}.html"
        export(solworld.load(position) if isinstance(position, str) else position, path)
        files.append(path.as_uri())
        page.goto(f"{path.as_uri()}#{options}")
        page.wait_for_selector("body[data-ply], #error:not(:empty)")
        if bench:
            page.evaluate(BENCH)
        return page

    yield go
    context.close()
    assert faults == []
