"""Writes worlds of any size, two or three shapes for each thing that can grow.

python benchmarks/large_worlds.py recipes 1000 > recipes.sol

Every sentence is drawn at random, from a fixed seed, so that no two are copies.
"""

import argparse
import math
from collections.abc import Iterator
from random import Random

Lines = Iterator[str]


def _map(rng: Random, towns: int) -> tuple[list[tuple[int, int]], dict[tuple[int, int], int]]:
    """Towns scattered over a lattice, and roads to some of their neighbours, each listed once."""
    side = math.isqrt(towns - 1) + 1
    sites = [
        (at % side * 10 + rng.randrange(7), at // side * 10 + rng.randrange(7))
        for at in range(towns)
    ]
    roads = {}
    for town in range(towns):
        has_east = town % side < side - 1
        ways = {1: has_east, side: town % side == 0 or rng.random() < 0.6}
        ways[side + 1] = has_east and rng.random() < 0.3
        for other in (town + step for step, is_built in ways.items() if is_built):
            if other < towns:
                length = math.dist(sites[town], sites[other]) * rng.uniform(1, 1.5)
                roads[town, other] = math.ceil(length)
    return sites, roads


def _rows(heading: str, rows: list[str]) -> str:
    return f"fact {heading} is\n  " + ",\n  ".join(rows) + "."


def _drivers(towns: int) -> Lines:
    yield "players Driver."
    yield "kind Town: " + " ".join(f"T{town}" for town in range(towns)) + "."
    yield "state Driver town: Town initially T0."
    yield f"goal Driver arrive if its town = T{towns - 1}."


def roads(rng: Random, towns: int) -> Lines:
    """As `worlds/roads.sol`: a number for each pair of towns, most of which are not listed."""
    sites, built = _map(rng, towns)
    yield from _drivers(towns)
    yield _rows("Town road(To: Town)", [f"T{a} T{b}: {miles}" for (a, b), miles in built.items()])
    flights = [f"T{at}: {int(math.dist(site, sites[-1]))}" for at, site in enumerate(sites)]
    yield _rows("Town as-the-crow-flies", flights)
    yield "define Town distance(To: Town) is its road(To) + To road(it)."
    yield "action Driver drive To in Town where its town distance(each) > 0"
    yield "  costs its town distance(To) then its town becomes To."
    yield "heuristic Driver arrive 1 minimize its town as-the-crow-flies."


def signposts(rng: Random, towns: int) -> Lines:
    """Each town has the set of its neighbours, and a toll."""
    neighbours: list[list[str]] = [[] for _ in range(towns)]
    for a, b in _map(rng, towns)[1]:
        neighbours[a].append(f"T{b}")
        neighbours[b].append(f"T{a}")
    yield from _drivers(towns)
    yield _rows("Town exits", [f"T{at}: {{{', '.join(to)}}}" for at, to in enumerate(neighbours)])
    yield _rows("Town toll", [f"T{at}: {rng.randint(1, 9)}" for at in range(towns)])
    yield "action Driver drive To in its town exits costs To toll then its town becomes To."


def _changed(place: str, amount: int) -> str:
    """The last release has no `grows by`."""
    return f"{place} becomes {place} {'+' if amount > 0 else '-'} {abs(amount)}"


def recipes(rng: Random, actions: int) -> Lines:
    """Crafting: each action uses up some items and makes others."""
    items = [f"Item{at}" for at in range(1, 41)]
    yield f"players Smith. kind Item {len(items)}. state Item stock: 0 to 15 initially 1."
    for number in range(actions):
        used = rng.randint(1, 3)
        amounts = [
            (item, rng.randint(1, 3)) for item in rng.sample(items, used + rng.randint(1, 2))
        ]
        tests = [f"{item} stock >= {amount}" for item, amount in amounts[:used]]
        tests += [f"{item} stock <= {15 - amount}" for item, amount in amounts[used:]]
        effects = [_changed(f"{item} stock", -amount) for item, amount in amounts[:used]]
        effects += [_changed(f"{item} stock", amount) for item, amount in amounts[used:]]
        yield f"action Smith make-{number} if {' and '.join(tests)}"
        yield f"  costs {rng.randint(1, 9)} then {', '.join(effects)}."
    yield "goal Smith rich if some I in Item: I stock >= 5."


def switches(rng: Random, actions: int) -> Lines:
    """A planning task with its actions written out: each needs some truths and changes others."""
    truths = [f"lamp-{at}" for at in range(60)]
    yield "players Robot."
    for at, truth in enumerate(truths):
        yield f"state {truth}: truth initially {'yes' if at % 2 else 'no'}."
    for number in range(actions):
        tests = [
            rng.choice(("", "not ")) + truth for truth in rng.sample(truths, rng.randint(1, 4))
        ]
        changed = rng.sample(truths, rng.randint(1, 4))
        effects = [f"{truth} becomes {rng.choice(('yes', 'no'))}" for truth in changed]
        yield f"action Robot flip-{number} if {' and '.join(tests)} then {', '.join(effects)}."
    yield "goal Robot done if lamp-0 and lamp-2 or lamp-4 and lamp-6 or lamp-8 and lamp-10."


_DIRECTIONS = ["North", "East", "South", "West", "NorthEast", "SouthWest", "NorthWest", "SouthEast"]


def spells(rng: Random, actions: int) -> Lines:
    """A duel on a board: each spell has its own price, targets and effects."""
    yield "players Red Blue. grid Square 6 by 6."
    yield "state Square owner: Player. state Square power: 0 to 7."
    yield "state Player mana: 0 to 31 initially 10. state Player life: 0 to 63 initially 30."
    for number in range(actions):
        price, way, amount = rng.randint(1, 9), rng.choice(_DIRECTIONS), rng.randint(1, 6)
        whose = rng.choice(("it", "its opponent", "nothing"))
        place = rng.choice(
            (
                f"each row {rng.choice(('=', '<=', '>='))} {rng.randint(2, 5)}",
                f"each column {rng.choice(('=', '<=', '>='))} {rng.randint(2, 5)}",
                f"each power {rng.choice(('=', '<', '>'))} {rng.randint(1, 5)}",
                f"each step({way}) owner = {rng.choice(('it', 'its opponent'))}",
            )
        )
        aimed = [
            f"S owner becomes it, S power becomes {amount}",
            f"S step({way}) owner becomes nothing",
            f"S power becomes (S power + {amount}) mod 8",
        ]
        plain = [
            _changed("its opponent life", -amount) + f" when its opponent life >= {amount}",
            _changed("its life", amount) + f" when its life <= {63 - amount}",
        ]
        is_aimed = rng.random() < 0.7
        target = f" S in Square where each owner = {whose} and {place}" * is_aimed
        effects = rng.sample(aimed, 1) * is_aimed + rng.sample(plain, rng.randint(1 - is_aimed, 1))
        yield f"action Player cast-{number}{target} if its mana >= {price}"
        yield f"  then its mana becomes its mana - {price}, {', '.join(effects)}."
    yield "action Player rest if its mana < 28 then its mana becomes its mana + 4."
    yield "goal Player win if its opponent life < 6."
    yield "heuristic Player win 1 maximize its life - its opponent life."


def _five_in_a_row() -> Lines:
    yield "players Black White. grid Square 8 by 8. lines Line of 5 in Square."
    yield "state Square stone: Player. define Player stones is Square where each stone = it."
    yield "action Player place S in Square where each stone = nothing then S stone becomes it."
    yield "goal Player win if some L in Line: L squares within its stones."


def _squares(rng: Random, count: int) -> list[str]:
    return [f"{'ABCDEFGH'[at % 8]}{at // 8 + 1}" for at in rng.sample(range(64), count)]


def _heuristic(rng: Random, value: str) -> str:
    aim = rng.choice(("maximize", "minimize"))
    return f"heuristic Player win {rng.randint(1, 999) / 100} {aim} {value}."


def patterns(rng: Random, heuristics: int) -> Lines:
    """As a learner writes them: what stands on two to four squares."""
    yield from _five_in_a_row()
    for _ in range(heuristics):
        squares, owners = _squares(rng, rng.randint(2, 4)), ("it", "its opponent", "nothing")
        tests = [f"{square} stone = {rng.choice(owners)}" for square in squares]
        yield _heuristic(rng, " and ".join(tests))


def features(rng: Random, heuristics: int) -> Lines:
    """As a person writes them: counts over regions, neighbours and distances."""
    yield from _five_in_a_row()
    for _ in range(heuristics):
        mine, theirs = rng.sample(("its stones", "its opponent stones"), 2)
        region = ", ".join(_squares(rng, rng.randint(3, 8)))
        way, other = rng.sample(_DIRECTIONS, 2)
        row, column, (square,) = rng.randint(1, 8), rng.randint(1, 8), _squares(rng, 1)
        value = rng.choice(
            (
                f"({mine} & {{{region}}}) size - ({theirs} & {{{region}}}) size",
                f"({mine} where each row >= {row} and each column <= {column}) size",
                f"({mine} where each step({way}) in {theirs} and each row != {row}) size",
                f"({mine} step({way}) & {theirs} step({other})) size when {square} stone = it",
                f"{{{region}}} within {mine}",
                f"sum S in {mine}: S manhattan({square})",
            )
        )
        yield _heuristic(rng, value)


SHAPES = {
    shape.__name__: shape
    for shape in (roads, signposts, recipes, switches, spells, patterns, features)
}


def large_world(shape: str, size: int) -> str:
    return "\n".join(SHAPES[shape](Random(size), size)) + "\n"


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("shape", choices=SHAPES)
    parser.add_argument("size", type=int)
    print(large_world(**vars(parser.parse_args())), end="")
