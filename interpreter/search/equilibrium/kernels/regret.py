"""Kernel code: counterfactual regret minimisation on a sequence form.

The players learn in turn. Regrets are discounted and never negative, and the answer is an average
that favours later rounds: DCFR+, with some of the prediction of PCFR+. A *plan* gives each sequence
the product of its moves' probabilities.
"""

from solworld.interpreter.kernel.intrinsics import Floats, Record, Words, atomic_load, inline, sqrt
from solworld.interpreter.kernel.world import PLAYERS
from solworld.interpreter.search.equilibrium.kernels.form import (
    EMPTY_SEQUENCES,
    END,
    FIRST,
    PARENT,
    PLAYER,
    SEQUENCE_BITS,
    STRIDE,
    Form,
)

ARRAYS = 5  # of `Learning`, each with a number for every sequence

# How much of the last round's regret is expected again. With none, a game of one simultaneous move
# took 80 times the rounds to reach 0.00001; with all of it, Leduc poker took 1.7 times.
_OPTIMISM = 0.3
_ROUNDS_BETWEEN_MEASURES = 10
_SEQUENCE_MASK = (1 << SEQUENCE_BITS) - 1


class Learning(Record):
    form: Form
    policy: Floats  # each move's probability at its information state
    plan: Floats
    average: Floats  # of the plans
    regrets: Floats
    gains: Floats
    rounds: int
    value: float  # the first player's, when both follow the average
    exploitability: float
    stop: Words


def learn(run: Learning, within: float, most_rounds: int) -> None:
    """Leaves the average in `policy`, with its value and exploitability."""
    for player in range(EMPTY_SEQUENCES):
        run.plan[player] = 1.0
        run.average[player] = 1.0
    for player in range(PLAYERS):
        _regret(run, player, 0.0)  # with no gains yet, every move is as likely
        _follow(run, player, 1.0)
    if PLAYERS == 1:
        _weigh(run, 0, run.average)
        run.value = _reply(run, 0)
        return
    _measure(run)
    while run.exploitability > within and _may_go_on(run, most_rounds):
        for _ in range(_ROUNDS_BETWEEN_MEASURES):
            if _may_go_on(run, most_rounds):
                _play_round(run)
        _measure(run)
    _adopt_average(run)


def _may_go_on(run: Learning, most_rounds: int) -> bool:
    return run.rounds < most_rounds and atomic_load(run.stop, 0) == 0


def _play_round(run: Learning) -> None:
    age = float(run.rounds) * sqrt(float(run.rounds))
    run.rounds += 1
    for player in range(2):
        _weigh(run, player, run.plan)
        _regret(run, player, age / (age + 1.5))
        _follow(run, player, 5.0 / float(run.rounds + 4))  # round N counts as about N**4


@inline
def _weigh(run: Learning, player: int, other: Floats) -> None:
    """What the plays that end with each of the player's sequences gain, against the other plan."""
    gains, ends, payoffs = run.gains, run.form.ends, run.form.payoffs
    for sequence in range(run.form.sequences):
        gains[sequence] = 0.0
    if player == 0:
        for play in range(run.form.plays):
            end = ends[play]
            gains[end & _SEQUENCE_MASK] += payoffs[play] * other[end >> SEQUENCE_BITS]
    else:
        for play in range(run.form.plays):
            end = ends[play]
            gains[end >> SEQUENCE_BITS] -= payoffs[play] * other[end & _SEQUENCE_MASK]


def _regret(run: Learning, player: int, discount: float) -> None:
    """From the last choices to the first, favours each move by how much better it has done."""
    gains, policy, regrets = run.gains, run.policy, run.regrets
    for number in range(run.form.states.size - 1, -1, -1):
        state = run.form.states.entries[number * STRIDE :]
        if state[PLAYER] != player:
            continue
        first, end = state[FIRST], state[END]
        expected, total = 0.0, 0.0
        for move in range(first, end):
            expected += policy[move] * gains[move]
        gains[state[PARENT]] += expected
        for move in range(first, end):
            regrets[move] = max(0.0, regrets[move] * discount + gains[move] - expected)
            policy[move] = max(0.0, regrets[move] + _OPTIMISM * (gains[move] - expected))
            total += policy[move]
        for move in range(first, end):
            policy[move] = policy[move] / total if total > 0.0 else 1.0 / float(end - first)


def _follow(run: Learning, player: int, share: float) -> None:
    """Works out the player's plan, and gives it that share of the average."""
    plan, average = run.plan, run.average
    for number in range(run.form.states.size):
        state = run.form.states.entries[number * STRIDE :]
        if state[PLAYER] == player:
            for move in range(state[FIRST], state[END]):
                plan[move] = plan[state[PARENT]] * run.policy[move]
                average[move] = average[move] * (1.0 - share) + plan[move] * share


def _reply(run: Learning, player: int) -> float:
    """What the best reply to the plan last weighed gains. A lone player adopts it."""
    gains = run.gains
    for number in range(run.form.states.size - 1, -1, -1):
        state = run.form.states.entries[number * STRIDE :]
        if state[PLAYER] == player:
            best = state[FIRST]
            for move in range(state[FIRST], state[END]):
                best = move if gains[move] > gains[best] else best
            gains[state[PARENT]] += gains[best]
            if PLAYERS == 1:
                for move in range(state[FIRST], state[END]):
                    run.policy[move] = 1.0 if move == best else 0.0
    return gains[player]


def _measure(run: Learning) -> None:
    gained = 0.0
    for player in range(2):
        _weigh(run, player, run.average)
        if player == 0:
            value = 0.0
            for sequence in range(run.form.sequences):
                value += run.gains[sequence] * run.average[sequence]
            run.value = value
        gained += _reply(run, player)
    run.exploitability = max(0.0, gained / 2.0)


def _adopt_average(run: Learning) -> None:
    """A state that the average never reaches keeps the latest policy."""
    for number in range(run.form.states.size):
        state = run.form.states.entries[number * STRIDE :]
        total = 0.0
        for move in range(state[FIRST], state[END]):
            total += run.average[move]
        if total > 0.0:
            for move in range(state[FIRST], state[END]):
                run.policy[move] = run.average[move] / total
