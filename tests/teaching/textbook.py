"""Searches as a textbook gives them, over plain dictionaries, and worlds generated for them.

A traced search yields, for each step: the event, the node taken, the open list and the closed list.
"""

import math
import random
from collections import namedtuple

Node = namedtuple("Node", "world g h f parent")
Graph = namedtuple("Graph", "roads estimates goal")


def random_graph(seed, size=9):
    """One-way roads with small costs, so that ties are common, and estimates that may be wrong."""
    draw, towns = random.Random(seed), [f"T{n}" for n in range(size)]
    roads = {
        a: {b: draw.randint(1, 6) for b in towns if a != b and draw.random() < 0.3} for a in towns
    }
    roads["T0"] = {
        b: draw.randint(1, 6) for b in sorted(draw.sample(towns[1:-1], 3), key=towns.index)
    }
    return Graph(roads, {town: draw.randint(0, 9) for town in towns} | {towns[-1]: 0}, towns[-1])


def graph_world(graph):
    roads = ", ".join(f"{a} {b}: {c}" for a, out in graph.roads.items() for b, c in out.items())
    return f"""players Driver. kind Town: {" ".join(graph.roads)}. state town: Town initially T0.
        fact Town road(To: Town) is {roads}.
        fact Town guess is {", ".join(f"{town}: {h}" for town, h in graph.estimates.items())}.
        action Driver drive To in Town where town road(each) > 0 costs town road(To)
          then town becomes To.
        goal Driver arrive if town = {graph.goal}.
        heuristic Driver arrive 1 minimize town guess."""


def best_first(graph, strategy, weight=1):
    def node(world, g, depth, parent):
        h = graph.estimates[world]
        return Node(
            world, g, h, {"bfs": depth, "greedy": h, "astar": g + weight * h}[strategy], parent
        )

    def rank(each):
        return each.f, each.h if strategy != "bfs" and weight else 0, [*met].index(each.world)

    met = {"T0": node("T0", 0, 0, None)}
    open_, closed = dict(met), {}
    while open_:
        taken = open_.pop(min(open_.values(), key=rank).world)
        closed[taken.world] = taken
        is_goal = taken.world == graph.goal
        for world, cost in () if is_goal else graph.roads[taken.world].items():
            if world not in met or (strategy == "astar" and taken.g + cost < met[world].g):
                met[world] = open_[world] = node(world, taken.g + cost, taken.f + 1, taken.world)
                closed.pop(world, None)
        lists = sorted(open_.values(), key=rank), [*closed.values()]
        yield "goal" if is_goal else "expanded", taken, *lists
        if is_goal:
            return


def depth_first(graph, strategy):
    """With a stack, and a table of the least that was paid to reach each world."""

    def node(world, g, path):
        h = graph.estimates[world]
        f = g + h if strategy == "idastar" else len(path)
        return Node(world, g, h, f, path[-1] if path else None), (*path, world)

    least = {}
    bound = {"dfs": math.inf, "iddfs": 0, "idastar": graph.estimates["T0"]}[strategy]
    while True:
        stack, closed, met, beyond = [node("T0", 0, ())], {}, set(), math.inf
        while stack:
            taken, path = stack.pop()
            world, paid = taken.world, {"dfs": 0, "iddfs": taken.f, "idastar": taken.g}[strategy]
            if paid > least.get(world, paid) or (world in met and paid == least[world]):
                event = "seen"
            elif met.add(world) or least.update({world: paid}) or taken.f > bound:
                event, beyond = "over-bound", min(beyond, taken.f)
            elif world == graph.goal:
                event = "goal"
            elif strategy == "iddfs" and taken.f == bound:
                event, beyond = "at-limit", bound + 1
            else:
                event, roads = "expanded", reversed(graph.roads[world].items())
                stack += [node(to, taken.g + cost, path) for to, cost in roads if to not in path]
            if event in ("goal", "expanded"):
                closed.pop(world, None)
                closed[world] = taken
            yield event, taken, [each for each, _ in reversed(stack)], [*closed.values()]
            if event == "goal":
                return
        if beyond == math.inf or closed.keys() == least.keys():
            return
        bound = beyond


def hill_climbing(graph, goes_back):
    """`prune` and `reorder`, one move ahead, for as long as that is all that they look."""
    node = Node("T0", 0, graph.estimates["T0"], graph.estimates["T0"], None)
    children = [
        Node(to, cost, graph.estimates[to], graph.estimates[to], "T0")
        for to, cost in graph.roads["T0"].items()
    ]
    yield "expanded", node, children, [node]
    ranked = sorted((each for each in children if graph.roads[each.world]), key=lambda n: n.h)
    if ranked:
        yield "picked", ranked[0], ranked if goes_back else ranked[:1], [node]


def random_tree(seed, has_chance=False):
    """A leaf is a number. Another node is a list, or for a chance a list of (odds, node) pairs."""
    draw = random.Random(seed)

    def grow(depth, may_be_chance):
        if depth == 0 or (depth < 3 and draw.random() < 0.15):
            return draw.randint(-5, 9)
        if may_be_chance and draw.random() < 0.3:
            return [(draw.randint(1, 3), grow(depth, False)) for _ in range(2)]
        return [grow(depth - 1, has_chance) for _ in range(draw.randint(2, 3))]

    return grow(3 if has_chance else 4, False)


def is_chance(tree):
    return isinstance(tree, list) and isinstance(tree[0], tuple)


def tree_world(tree):
    """The second child of the root's first is `N01`."""
    below, worth, odds = {}, {}, {"N": 0}

    def name(node, path):
        below[path] = []
        if isinstance(node, int):
            worth[path] = node
        for at, child in enumerate(node if isinstance(node, list) else ()):
            below[path].append(f"{path}{at}")
            odds[f"{path}{at}"], child = child if is_chance(node) else (0, child)
            name(child, f"{path}{at}")

    name(tree, "N")
    sets = {path: f"{{{', '.join(names)}}}" for path, names in below.items() if names}
    facts = {"below": sets, "worth": worth, "odds": odds}
    return "\n".join(
        [
            f"players Max Min. kind Node: {' '.join(below)}. state node: Node initially N.",
            *(
                f"fact Node {fact} is {', '.join(f'{k}: {v}' for k, v in pairs.items())}."
                for fact, pairs in facts.items()
            ),
            "action Player go To in node below then node becomes To.",
            "chance fall To in node below weighted by To odds then node becomes To."
            * any(odds.values()),
            "goal Player gain maximize if it = Max then node worth else -(node worth).",
        ]
    )


def alpha_beta(tree, seen, path="N", is_max=True, alpha=-math.inf, beta=math.inf):
    """Notes in `seen` the level, windows and value of each node that it looks at."""
    level, windows = None, []
    if isinstance(tree, int):
        value = tree
    elif is_chance(tree):
        level, total = "chance", sum(odds for odds, _ in tree)
        value = 0.0
        for at, (odds, child) in enumerate(tree):
            value += odds / total * alpha_beta(child, seen, f"{path}{at}", is_max)
    else:
        level, value = ("MAX", -math.inf) if is_max else ("MIN", math.inf)
        windows.append((alpha, beta))
        for at, child in enumerate(tree):
            found = alpha_beta(child, seen, f"{path}{at}", not is_max, alpha, beta)
            value = max(value, found) if is_max else min(value, found)
            alpha, beta = (max(alpha, value), beta) if is_max else (alpha, min(beta, value))
            windows.append((alpha, beta))
            if alpha >= beta:
                break
    seen[path] = level, windows, value
    return value
