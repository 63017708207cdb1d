"""True costs from the reference interpreter, to set the tables against."""

import heapq
from collections import defaultdict

import solworld
from solworld.core.position import inside
from solworld.dsl.diagnostics import PlayError
from solworld.dsl.model.tracking import DEAD_END


def tracking(world, tables, **given):
    """`world` is a name or a text."""
    plain = inside(solworld.load(world, **given)).world
    sentence = f"heuristic Player {plain.goals[0].name} 1 tracks {tables}.\n"
    return solworld.load(world, heuristics=sentence, **given)


def estimate(position):
    node = inside(position)
    return -node.machine.score(node.packed, 0)


def plan_costs(rules, most_worlds):
    """Each world met, with the cost of its cheapest plan among them or None; and if that is all."""
    reference = rules.reference
    timeless = rules.machine.exact_words == rules.machine.key_words

    def key(state):
        return rules.machine.key(rules.machine.pack(state)) if timeless else state

    start = reference.start()
    states, numbers, sources, goals = [start], {key(start): 0}, defaultdict(list), []
    for number, state in enumerate(states):
        try:
            if (outcome := reference.outcome(state)) is not None:
                goals += [number] * len(outcome)
            for move in reference.moves(state) if outcome is None and number < most_worlds else ():
                after = reference.play(state, move)
                if numbers.setdefault(key(after), len(states)) == len(states):
                    states.append(after)
                sources[numbers[key(after)]].append((reference.cost(state, move), number))
        except PlayError:
            continue
    costs, frontier = {}, [(0, goal) for goal in goals]
    while frontier:
        cost, number = heapq.heappop(frontier)
        if number not in costs:
            costs[number] = cost
            for price, source in sources[number]:
                heapq.heappush(frontier, (cost + price, source))
    return [(state, costs.get(number)) for number, state in enumerate(states)]


def require_admissible(rules, costs, tally):
    """`tally` counts what was really put to the test."""
    for state, cost in costs:
        guess = -rules.machine.score(rules.machine.pack(state), 0)
        assert cost is None or guess <= cost + 1e-9, (state, guess, cost)
        tally["dead ends"] += guess == DEAD_END
        tally["informed"] += cost is not None and guess > 0
        tally["exact"] += bool(cost) and guess == cost
