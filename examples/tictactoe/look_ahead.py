"""The same evaluation, searched 2 plies and 9 plies deep, against random and perfect play."""

import sys
from pathlib import Path

import solworld

GAMES = int(sys.argv[1]) if len(sys.argv) > 1 else 200
PLAYERS = {"random": "random", "2 plies": "alphabeta:depth=2", "9 plies": "alphabeta:depth=9"}

start = solworld.load("tictactoe", heuristics=Path(__file__).with_name("pairs.sol"))


def perfect(position: solworld.Position) -> str:
    return solworld.solve(position).move


print(f"Wins-draws-losses in {GAMES} games")
print(f"{'':10}{'against random':>16}{'against perfect':>17}")
for name, player in PLAYERS.items():
    row = f"{name:10}"
    for opponent, width in [("random", 16), (perfect, 17)]:
        # With no random opening, nobody starts from a lost position.
        played = solworld.match(start, player, opponent, games=GAMES, opening=0, seed=1, workers=1)
        row += f"{played.wins[0]}-{played.draws}-{played.wins[1]}".rjust(width)
    print(row)
