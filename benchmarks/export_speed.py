"""Times an exported page's search in Chromium beside the same search in machine code.

    python benchmarks/export_speed.py [--runs 3] [WORLD:DEPTH ...]

It fails if the two differ in their move or their nodes. The page's first search has code that the
browser has not optimised yet, so it is shown apart. It needs playwright, and chromium on PATH.
"""

import argparse
import shutil
import sys
import tempfile
from pathlib import Path

from playwright.sync_api import sync_playwright

import solworld

CASES = ["connect4:16", "chess:11", "othello:11", "2048:6"]

SEARCH = """async ([depth, runs]) => {
    const { Workers, think } = modules["computer.js"];
    const cargo = await modules["cargo.js"].unpack(document.querySelector("#cargo").textContent);
    const game = await modules["game.js"].startGame(cargo);
    const workers = new Workers(document.querySelector("#worker").textContent);
    const [level, found] = [{ depth, seconds: Infinity, isExact: true }, []];
    while (found.length < runs) found.push(await think(cargo, game, level, null, workers.run));
    return found;
}"""


def compare(page, folder, name, depth, runs):
    position = solworld.load(name)
    while position.chances:
        position = position.play(position.moves[0])
    path = Path(folder, f"{name}.html")
    size = len(solworld.export(position, path).encode())
    native = min(
        (solworld.best(position, depth=depth) for _ in range(runs)), key=lambda b: b.seconds
    )
    page.goto(path.as_uri())
    first, *later = page.evaluate(SEARCH, [depth, runs + 1])
    seconds = min(found["seconds"] for found in later)
    is_same = (first["move"]["name"], first["nodes"]) == (native.move, native.nodes)
    print(
        f"| {name} | {size / 1000:,.0f} kB | {depth} | {native.nodes:,} | {native.seconds:.2f} s "
        f"| {seconds:.2f} s | {native.seconds / seconds:.2f} "
        f"| {native.seconds / first['seconds']:.2f} |{'' if is_same else ' DIFFERS'}",
        flush=True,
    )
    return is_same


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("cases", nargs="*", default=CASES, metavar="WORLD:DEPTH")
    parser.add_argument("--runs", type=int, default=3)
    args = parser.parse_args()
    with sync_playwright() as playwright, tempfile.TemporaryDirectory() as folder:
        browser = playwright.chromium.launch(executable_path=shutil.which("chromium"))
        page = browser.new_context(offline=True).new_page()
        print(
            "| World | File | Depth | Nodes | Native | Page | Share of native | In a first search |"
        )
        cases = (case.rpartition(":") for case in args.cases)
        agreed = [compare(page, folder, name, int(depth), args.runs) for name, _, depth in cases]
    return not all(agreed)


if __name__ == "__main__":
    sys.exit(main())
