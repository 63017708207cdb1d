"""Plays `auto` against our own `mcts` and `selective`, with no heuristics and equal time.

Where there is chance `expectimax` stands in for `selective`, and where there are secrets `random`.
The two games of a pair have the same luck, with the seats swapped. `whist@random` names one
rival.
"""

import random
from functools import partial

from auto_games import (
    AUTO,
    RIVAL,
    Tally,
    random_outcome,
    read_arguments,
    run_match,
    without_heuristics,
)

import solworld
from solworld.agents.table import make_agent
from solworld.core.position import Position, inside

GAMES = (
    *("tictactoe", "connect4", "othello", "isolation", "chase", "chess", "hex", "go", "kalah"),
    *("quoridor", "draughts", "morris", "pig", "backgammon", "kuhn", "leduc", "whist"),
)
_LONGEST_GAME = 400  # moves, after which it counts as drawn


def play(start: Position, specs: tuple[str, str], tally: Tally, number: int) -> Position:
    agents = [make_agent(spec, seed=2 * number + side) for side, spec in enumerate(specs)]
    position, luck = start, random.Random(number // 2)
    for _ in range(_LONGEST_GAME):
        while position.chances:
            position = position.play(random_outcome(position, luck))
        if position.outcome is not None:
            break
        side = AUTO if position.turn == position.players[number % 2] else RIVAL
        position = position.play(tally.move_of(side, agents[side], position))
    return position


def main() -> None:
    args = read_arguments(__doc__, GAMES, 40)
    for entry in args.worlds:
        name, _, chosen = entry.partition("@")
        start = without_heuristics(solworld.load(name))
        traits = inside(start).world.traits
        other = "random" if traits.secrets else "expectimax" if traits.chance else "selective"
        for rival in [chosen] if chosen else ["mcts", other]:
            match = partial(play, start, (args.agent, rival))
            run_match(match, args.games, args.time).report(name, rival)


if __name__ == "__main__":
    main()
