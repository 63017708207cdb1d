"""Generated dice games, and plain ways over the reference interpreter to value them."""

import itertools
import random

import numpy as np

from solworld.interpreter.values import CHANCE

NAMES = ["Ann", "Bob", "Cy"]


class TooLarge(Exception):
    pass


def dice_game(seed, players=None, payoffs=None, spots=None):
    """Moves round a ring. With `spots` play may come round again; else its fuel runs out."""
    rng = random.Random(seed)
    players = players or rng.choice([1, 2, 2, 3])
    payoffs = rng.random() < 0.5 if payoffs is None else payoffs
    size = spots or rng.randint(5, 9)

    def somewhere(extra="0"):
        return f"(spot * {rng.randint(0, 3)} + {extra} + {rng.randint(0, size)}) mod {size}"

    burn, fuelled = ("", "yes") if spots else (", fuel shrinks by 1", "fuel > 0")
    again = f", turn becomes it when N = {rng.randint(1, 4)}"
    lines = [
        f"players {' '.join(NAMES[:players])}.",
        f"state spot: 0 to {size - 1}.",
        "state fuel: 0 to 4 initially 4.",
        f"action Player walk if {fuelled} then spot becomes {somewhere()}{burn}.",
        f"action Player roll if {fuelled} and spot != {rng.randint(1, size)}"
        f" then spot becomes spot{burn}.",
        f"chance die N in 1 to 3 weighted by N * {rng.randint(0, 2)} + 0.5 after roll"
        f" then spot becomes {somewhere('N')}{again}.",
    ]
    if rng.random() < 0.4 and not spots:
        lines += [
            f"chance gust N in {{1, 1, 2}} if spot = {size - 3} then spot shrinks by N.",
            f"urgent Player roll if spot mod 3 = {rng.randint(0, 2)}.",
            "heuristic Player roll 1 maximize spot mod 2.",
        ]
    if payoffs:
        share = "its number" if rng.random() < 0.5 else "0"
        gain = f"((spot * 5 + {share} * {rng.randint(1, 3)}) mod 7 - 3)"
        lines += [
            f"end if spot >= {size - 2}.",
            f"goal Player gain maximize {gain} * (if it = Ann then 1 else -1).",
        ]
        if spots:
            lines[-1] = lines[-1].replace("its number", "0")
    else:
        goal = f"spot >= {size - 2} and (spot + turn number) mod {players} = its number - 1"
        lines.append(f"goal Player win if {goal}.")
    goal = "gain" if payoffs else "win"
    lines.append(f"heuristic Player {goal} 0.4 maximize {somewhere('its number')} - 2.")
    return "\n".join(lines)


def plain_expectimax(reference, state, me, depth, room):
    """`room` is an iterator with an item for each world that may be visited."""
    if next(room, None) is None:
        raise TooLarge
    if (payoffs := reference.payoffs(state)) is not None:
        return payoffs[me]

    def after(move, left):
        return plain_expectimax(reference, reference.play(state, move), me, left, room)

    if (actor := reference.actor(state)) == CHANCE:
        return sum(odds * after(move, depth) for move, odds in reference.chances(state).items())
    moves, values = reference.moves(state), []
    if depth <= 0:
        values.append(_guess(reference, state, me))
        moves = [move for move in moves if depth > -8 and reference.is_urgent(state, move)]
    values += [after(move, depth - 1) for move in moves]
    return max(values) if actor == me else min(values)


def _guess(reference, state, me):
    score, traits = reference.score(state, me), reference.world.traits
    if traits.payoffs:
        return reference.standing(state, me) + score
    squashed = score / (1 + abs(score))
    return squashed if traits.players > 1 else (1 + squashed) / 2


def backward_induction(reference, state):
    """Each player's payoff. A player with equal moves takes the first."""
    if (payoffs := reference.payoffs(state)) is not None:
        return np.array(payoffs)
    moves = reference.moves(state)
    after = [backward_induction(reference, reference.play(state, move)) for move in moves]
    if (actor := reference.actor(state)) == CHANCE:
        return np.dot(list(reference.chances(state).values()), after)
    return max(after, key=lambda payoffs: round(payoffs[actor], 10))


def value_by_every_strategy(reference, start):
    """The first player's, in a zero-sum game: each pair of strategies makes a Markov chain."""
    states, numbers, rows = [start], {_world(start): 0}, []
    for state in states:
        row = []
        for move in reference.moves(state) if reference.payoffs(state) is None else ():
            after = reference.play(state, move)
            if numbers.setdefault(_world(after), len(states)) == len(states):
                states.append(after)
            row.append(numbers[_world(after)])
        rows.append(row)
    actors = [reference.actor(state) for state in states]
    fixed = np.zeros((len(states), len(states)))
    for at, state in enumerate(states):
        if actors[at] == CHANCE:
            np.add.at(fixed[at], rows[at], list(reference.chances(state).values()))
        fixed[at, at] += actors[at] is None
    pays = np.array([(reference.payoffs(state) or [0])[0] for state in states])

    def strategies(player):
        own = [[(at, to) for to in rows[at]] for at in range(len(states)) if actors[at] == player]
        return itertools.product(*own)

    def value(steps):
        chain = fixed.copy()
        for step in steps:
            chain[step] = 1
        return np.linalg.matrix_power(chain, 2**14)[0] @ pays

    return max(min(value(mine + theirs) for theirs in strategies(1)) for mine in strategies(0))


def _world(state):
    return state[0], *state[2:]  # all but `time`
