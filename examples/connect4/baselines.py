"""Connect four's own heuristics, at four depths, against two players that have none."""

import sys

import solworld

GAMES = int(sys.argv[1]) if len(sys.argv) > 1 else 100
OPPONENTS = ("random", "last-minute")

start = solworld.load("connect4")
print(f"Wins-draws-losses in {GAMES} games")
print(f"{'':18}", *(f"{opponent:>12}" for opponent in OPPONENTS))
for depth in (1, 2, 4, 6):
    player = f"alphabeta:depth={depth}"
    row = f"{player:18}"
    for opponent in OPPONENTS:
        # The opponents' own dice vary the games, and a random opening can be lost already.
        played = solworld.match(start, player, opponent, games=GAMES, opening=0, seed=1, workers=1)
        row += f"{played.wins[0]}-{played.draws}-{played.wins[1]}".rjust(13)
    print(row)
