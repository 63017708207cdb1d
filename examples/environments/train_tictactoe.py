"""Learns tic-tac-toe by self-play with NumPy alone, then plays the agent `random`.

It is Q-learning with a table: a move is worth its reward, less the best reply.
"""

import numpy as np

import solworld

PLAYS, STEPS, EXPLORING, GAMES = 1000, 200, 0.5, 200


def main():
    start = solworld.load("tictactoe")
    env, generator = solworld.batch_env(start, PLAYS, seed=1), np.random.default_rng(1)
    encoding, values = env.encoding, np.zeros((3**9, 9))

    def rows(observations):
        """Reads the planes as a number in base 3."""
        planes = encoding.planes(observations)
        marks = planes[..., 0, :, :] + 2 * planes[..., 1, :, :]
        return (marks * 3 ** np.arange(9).reshape(3, 3)).sum(axis=(-2, -1)).astype(int)

    def worths(observations, masks):
        return np.where(masks, values[rows(observations)], -np.inf)

    now = env.reset()
    for _ in range(STEPS):
        noise = generator.random((PLAYS, 9)) * 100 * (generator.random((PLAYS, 1)) < EXPLORING)
        actions = (worths(now.observations, now.masks) + noise).argmax(axis=1)
        after = env.step(actions)
        reply = np.where(after.done, 0, worths(after.observations, after.masks).max(axis=1))
        reward = after.rewards[np.arange(PLAYS), now.players]
        values[rows(now.observations), actions] = reward - reply
        now = after

    def learner(position):
        action = worths(encoding.observe(position), encoding.mask(position)).argmax()
        return encoding.actions[action]

    results = []
    for game in range(GAMES):
        seats = (learner, "random") if game % 2 == 0 else ("random", learner)
        results.append(solworld.play(start, *seats, seed=game).payoffs[game % 2])
    wins, losses = results.count(1) / GAMES, results.count(-1) / GAMES
    print(f"Against random, from both seats: {wins:.0%} won, {losses:.0%} lost")
    return wins, losses


if __name__ == "__main__":
    main()
