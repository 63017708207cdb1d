"""Rows for poker. Run by itself, it has OpenSpiel judge the strategies that `solve` writes."""

import tempfile
from pathlib import Path
from typing import Any

import peers
from harness import Options, Row, Side, shipped, timed

import solworld
from solworld.agents.table import make_agent
from solworld.interpreter.search.budget import Budget
from solworld.interpreter.search.equilibrium.solver import WITHIN, Solver

# Our spellings of OpenSpiel's actions, in the order of its numbers.
_MOVES = {"kuhn": ["pass", "bet"], "leduc": ["fold", "call", "raise"]}
_ROUNDS_BETWEEN_CHECKS = 10


def judged_by_open_spiel(name: str, strategy: Path) -> tuple[float, float]:
    """The first player's value and the exploitability, of what the agent plays from this file."""
    spiel, agent = peers.module("pyspiel"), make_agent(f"equilibrium:file={strategy}")
    game, start = spiel.load_game(f"{name}_poker"), solworld.load(name)
    cards = [move.split()[1] for move in start.moves]
    table: dict[str, list[tuple[int, float]]] = {}

    def walk(state: Any, position: solworld.Position) -> None:
        if state.is_terminal():
            return
        spellings = _MOVES[name]
        if state.is_chance_node():
            spellings = [f"{position.moves[0].split()[0]} {card}" for card in cards]
        elif (known := state.information_state_string()) not in table:
            odds = dict(agent.choose(position.view(position.turn)).policy or ())
            table[known] = [(action, odds[spellings[action]]) for action in state.legal_actions()]
        successors = position.successors()
        for action in state.legal_actions():
            walk(state.child(action), successors[spellings[action]])

    walk(game.new_initial_state(), start)
    policy = spiel.TabularPolicy(table)
    value, _ = spiel.expected_returns(game.new_initial_state(), policy, -1, True)
    return value, spiel.exploitability(game, policy)


def _leduc(options: Options) -> list[Side]:
    """Ours measures its exploitability on the clock. The peer is told how many rounds it needs."""
    machine, spiel = shipped("leduc"), peers.module("pyspiel")
    game = spiel.load_game("leduc_poker")

    def ours() -> tuple[int, None]:
        solver = Solver(machine, machine.start, Budget())
        assert solver.walk() and solver.learn(WITHIN)
        return 1, None

    trial, rounds = spiel.CFRPlusSolver(game), 0
    while not rounds or spiel.exploitability(game, trial.average_policy()) > WITHIN:
        for _ in range(_ROUNDS_BETWEEN_CHECKS):
            trial.evaluate_and_update_policy()
        rounds += _ROUNDS_BETWEEN_CHECKS

    def peer() -> tuple[int, None]:
        solver = spiel.CFRPlusSolver(game)
        for _ in range(rounds):
            solver.evaluate_and_update_policy()
        return 1, None

    ours()
    return [timed(ours), timed(peer)]


ROWS = [Row("solve-leduc", None, "OpenSpiel CFRPlusSolver", 30, _leduc, most_repeats=3)]

if __name__ == "__main__":
    print("| World | Value | By OpenSpiel | Exploitability | By OpenSpiel |\n|---|---|---|---|---|")
    for world in _MOVES:
        with tempfile.TemporaryDirectory() as scratch:
            file = Path(scratch, "strategy.txt")
            found: Any = solworld.solve(solworld.load(world), output=file)
            value, exploitability = judged_by_open_spiel(world, file)
        figures = found.value[0], value, found.exploitability, exploitability
        print(f"| `{world}` | {' | '.join(f'{figure:.6f}' for figure in figures)} |")
