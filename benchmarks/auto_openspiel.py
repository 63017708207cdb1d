"""Plays `auto`, with no heuristics, against OpenSpiel's C++ `MCTSBot` at equal time.

The bot has one random rollout a simulation, a UCT constant of 1.4, and backs up proofs. The two
games of a pair have the same luck, with the seats swapped.
"""

import random
from functools import partial
from typing import Any

import peers
from auto_games import AUTO, RIVAL, Tally, read_arguments, run_match, without_heuristics
from openspiel_adapter import Adapter
from openspiel_boards import Go, Hex
from openspiel_games import Backgammon, ConnectFour, Kalah

from solworld.agents.base import Agent
from solworld.agents.table import make_agent
from solworld.core.position import Position

ADAPTERS = {
    "hex": Hex(9),
    "go": Go(9),
    "kalah": Kalah(),
    "connect4": ConnectFour(),
    "backgammon": Backgammon(),
}


def their_action(game: Any, state: Any, tally: Tally, seed: int) -> int:
    spiel = peers.module("pyspiel")
    with tally.thinking(RIVAL) as seconds:
        evaluator, policy = spiel.RandomRolloutEvaluator(1, seed), spiel.ChildSelectionPolicy.UCT
        bot = spiel.MCTSBot(game, evaluator, 1.4, 10**9, 1000, True, seed, False, policy, seconds)
        root = bot.mcts_search(state)
        if not root.children:  # Its first simulation does not expand the root.
            root = spiel.MCTSBot(game, evaluator, 1.4, 2, 1000, True, seed, False).mcts_search(
                state
            )
        return int(root.best_child().action)


def our_turn(
    adapter: Adapter, agent: Agent, tally: Tally, position: Position, state: Any
) -> tuple[Position, Any]:
    if isinstance(adapter, Backgammon):
        while position.outcome is None and not position.chances:
            position = position.play(tally.move_of(AUTO, agent, position))
        return position, adapter.after_turn(state, position)
    move = tally.move_of(AUTO, agent, position)
    (action,) = (each for each in state.legal_actions() if adapter.spell(state, each) == move)
    return position.play(move), state.child(action)


def play(adapter: Adapter, start: Position, spec: str, tally: Tally, number: int) -> Position:
    game = peers.module("pyspiel").load_game(adapter.game)
    position, state = start, game.new_initial_state()
    agent, luck, seeds = make_agent(spec, number), random.Random(number // 2), random.Random(number)
    while not state.is_terminal():
        if state.is_chance_node():
            (action,) = luck.choices(*zip(*state.chance_outcomes(), strict=True))
        elif state.current_player() == number % 2:
            position, state = our_turn(adapter, agent, tally, position, state)
            continue
        else:
            action = their_action(game, state, tally, seeds.getrandbits(31))
        position = position.play(*adapter.moves(position, state, action))
        state.apply_action(action)
    if any(state.returns()):  # OpenSpiel's Go is drawn when a position comes round again
        adapter.compare_end(position, state)
    return position


def main() -> None:
    args = read_arguments(__doc__, list(ADAPTERS), 100)
    for name in args.worlds:
        adapter = ADAPTERS[name]
        match = partial(play, adapter, without_heuristics(adapter.start()), args.agent)
        run_match(match, args.games, args.time).report(name, "MCTSBot")


if __name__ == "__main__":
    main()
