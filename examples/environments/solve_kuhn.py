"""Runs OpenSpiel's CFR+ on the shipped Kuhn poker, whose value to the first player is -1/18."""

from open_spiel.python.algorithms import cfr, expected_game_score, exploitability

import solworld


def main():
    game = solworld.openspiel_game(solworld.load("kuhn"))
    solver = cfr.CFRPlusSolver(game)
    for _ in range(100):
        solver.evaluate_and_update_policy()
    policy = solver.average_policy()
    value, _ = expected_game_score.policy_value(game.new_initial_state(), [policy, policy])
    gap = exploitability.exploitability(game, policy)
    print(f"Value {value:.5f} (-1/18 is {-1 / 18:.5f}), exploitability {gap:.5f}")
    return value, gap


if __name__ == "__main__":
    main()
