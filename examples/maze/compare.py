"""A robot in three mazes: which distance guides it better, and how far ahead it needs to look.

Manhattan distance saves most of A*'s work in room.txt, and none among the walls of detour.txt.
There, a short look ahead commits `prune` to a way that proves longer. In trap.txt, a look of one
or two moves leads it into the dead end, from which only `reorder` comes back.
"""

from pathlib import Path

import solworld

HERE = Path(__file__).parent
TIMES_AHEAD = [1, 2, 3, 6]


def maze(picture, heuristic):
    return solworld.load("maze", picture=HERE / picture, heuristics=HERE / f"{heuristic}.sol")


def length(plan):
    return len(plan.moves) if plan.status == "solved" else "none"


ROW = "{:<10}  {:<9}  {:>5}  {:>8}  {:>8}"
print("A*")
print(ROW.format("maze", "heuristic", "moves", "expanded", "informed"))
for picture in ["room.txt", "detour.txt"]:
    for heuristic in ["euclidean", "manhattan"]:
        start = maze(picture, heuristic)
        plan = solworld.solve(start, "astar")
        informed = f"{solworld.audit(start).informed:.0%}"
        print(ROW.format(picture, heuristic, length(plan), plan.expanded, informed))

ROW = "{:<10}  {:<9}  {:<8}" + "  {:>4}" * len(TIMES_AHEAD) + "  {:>8}"
print("\nMoves in the plan, by max-time-ahead")
print(ROW.format("maze", "heuristic", "strategy", *TIMES_AHEAD, "shortest"))
for picture, heuristic, strategy in [
    ("detour.txt", "euclidean", "prune"),
    ("detour.txt", "manhattan", "prune"),
    ("trap.txt", "euclidean", "prune"),
    ("trap.txt", "euclidean", "reorder"),
]:
    start = maze(picture, heuristic)
    plans = [solworld.solve(start, strategy, max_time_ahead=ahead) for ahead in TIMES_AHEAD]
    shortest = length(solworld.solve(start, "bfs"))
    print(ROW.format(picture, heuristic, strategy, *map(length, plans), shortest))
