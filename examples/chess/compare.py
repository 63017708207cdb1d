"""What one more heuristic, or one more goal, does to the computer's move."""

from pathlib import Path

import solworld

HERE = Path(__file__).parent
TRIALS = [
    ("", ["chess", HERE / "knights.sol"]),
    ("1. e3 d5 2. Ke2 Bg4+ 3. Kd3 Bxd1", ["chess", HERE / "hill.sol"]),
]

for moves, worlds in TRIALS:
    print(f"After {moves}:" if moves else "At the start:")
    for world in worlds:
        found = solworld.best(solworld.load(world).play(moves), "alphabeta", depth=4)
        verdict = found.result or f"score {found.score:g}"
        print(f"  {Path(world).stem:8} {found.move:11} {verdict}")
