"""Fits the weights and tables of chess-strong.sol to games that it plays against itself.

    python benchmarks/refit_chess.py --output refitted.sol

It is `solworld tune --by positions`, which takes tables only from a heuristics file. So the world
is turned into one, and the result back into a world, in which only numbers differ.
"""

import argparse
import re
import tempfile
from pathlib import Path

import solworld
from solworld.core.position import Position, inside
from solworld.dsl.loading import find_world
from solworld.lab.rewriting import heuristics_text

HIDDEN = "#hidden "
INCLUDED = "# From chess.sol, and left as they are:\n"
STEERING = "cornering"  # It leads the way in games that are all won, so results cannot weigh it.


def with_own_heuristics(world: Path, folder: Path) -> tuple[Position, list[int]]:
    """The world with a heuristics file that says the same, and the numbers of those to fit."""
    text = world.read_text("utf-8")
    own = re.sub(r"^(?=include|option|expect)", HIDDEN, text, flags=re.MULTILINE)
    included = heuristics_text(inside(solworld.load("chess")).rules.checked)
    (path := folder / "heuristics.sol").write_text(own + INCLUDED + included, "utf-8")
    firsts = [line for line in text.splitlines() if line.startswith("heuristic ")]
    fitted = [number for number, line in enumerate(firsts, 1) if STEERING not in line]
    return solworld.load(world, heuristics=path), fitted


def as_world(heuristics: str) -> str:
    return heuristics.partition(INCLUDED)[0].replace(HIDDEN, "")


def main() -> None:
    parser = argparse.ArgumentParser(
        description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter
    )
    parser.add_argument("--output", type=Path, required=True, metavar="FILE")
    parser.add_argument("--world", default="chess-strong", help="or a changed copy of it")
    parser.add_argument("--games", type=int, default=3000)
    parser.add_argument("--test-games", type=int, default=400)
    parser.add_argument("--nodes", type=int, default=1000, help="a move")
    parser.add_argument("--workers", type=int)
    parser.add_argument("--seed", type=int, default=1)
    settings = vars(parser.parse_args())
    output, world = settings.pop("output"), find_world(settings.pop("world"))
    with tempfile.TemporaryDirectory() as folder:
        start, own = with_own_heuristics(world, Path(folder))
        tuning = solworld.tune(start, by="positions", only=own, max_moves=240, **settings)
    output.write_text(as_world(tuning.text), "utf-8")
    low, high = tuning.match.elo_interval
    print(f"{tuning.games} games; {tuning.match.elo:+.0f} Elo ({low:+.0f} to {high:+.0f})")


if __name__ == "__main__":
    main()
