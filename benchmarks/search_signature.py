"""Counts the nodes that the selective search takes to fixed depths, and times them.

    python benchmarks/search_signature.py

A mere speed-up leaves the signature as it is. Whatever changes it has changed the search or a
world's heuristics, and should first pass a test of search_features.py or `solworld match --sprt`.
"""

import time

import solworld
from solworld.core.position import inside
from solworld.interpreter.search.budget import Budget
from solworld.interpreter.search.games.searcher import make_searcher

RUY_LOPEZ = "e4 e5 Nf3 Nc6 Bb5 a6 Ba4 Nf6 O-O Be7 Re1 b5 Bb3 d6 c3 O-O h3"
SICILIAN = "e4 c5 Nf3 d6 d4 cxd4 Nxd4 Nf6 Nc3 g6 Be3 Bg7 f3 O-O Qd2 Nc6 Bc4"
BERLIN = "e4 e5 Nf3 Nc6 Bb5 Nf6 O-O Nxe4 d4 Nd6 Bxc6 dxc6 dxe5 Nf5 Qxd8+ Kxd8"

# By world: the depth, and the moves that lead to each position.
SEARCHES = {
    "chess-strong": (13, ["", RUY_LOPEZ, SICILIAN, BERLIN]),
    "chess": (9, ["", SICILIAN]),
    "connect4": (18, ["", "4 4 3"]),
    "othello": (15, [""]),
    "draughts": (16, [""]),
}


def main() -> None:
    total = 0
    for name, (depth, openings) in SEARCHES.items():
        start, nodes, seconds = solworld.load(name), 0, 0.0
        for moves in openings:
            node = inside(start.play(moves) if moves else start)
            searcher = make_searcher(node.machine)
            searcher.warm_up()
            started = time.process_time()
            nodes += searcher.search(node.packed, node.history, Budget(depth=depth)).nodes
            seconds += time.process_time() - started
        print(f"{name:14}{nodes:12,} nodes{nodes / seconds / 1e6:8.2f}M a CPU second")
        total += nodes
    print(f"{'signature':14}{total:12,}")


if __name__ == "__main__":
    main()
