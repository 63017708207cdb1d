"""Three evaluations of isolation, each searched to the same depth, in a round robin."""

import sys
from pathlib import Path

import solworld

GAMES = int(sys.argv[1]) if len(sys.argv) > 1 else 100  # for each pair
NAMES = ("chase", "room", "both")

agents = [f"alphabeta:heuristics={Path(__file__).with_name(name)}.sol" for name in NAMES]
played = solworld.match(
    solworld.load("isolation"), *agents, games=GAMES, depth=4, seed=1, workers=1
)

print(f"Wins in {GAMES} games against")
print(f"{'':6}", *(f"{name:>6}" for name in NAMES), "   Elo  95% interval")
for name, row, overall in zip(NAMES, played.table, played.standings, strict=True):
    low, high = overall.elo_interval
    wins = (f"{score.wins if score else '-':>6}" for score in row)
    print(f"{name:6}", *wins, f"{overall.elo:+6.0f}  {low:+.0f} to {high:+.0f}")
