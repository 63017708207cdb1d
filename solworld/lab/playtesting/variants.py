"""The worlds that a playtest sets side by side."""

import math
from collections import Counter
from collections.abc import Mapping, Sequence
from itertools import product

from attrs import evolve

from solworld.core.node import Node
from solworld.core.position import Position, inside
from solworld.dsl.hints import fail, quoted
from solworld.formats.notations import rules_for

MOST_VARIANTS = 24


def variants_of(
    positions: Sequence[Position], vary: Mapping[str, Sequence[object]]
) -> list[tuple[str, Position]]:
    """Each world under each choice of the constants, with a name."""
    for name, values in vary.items():
        if isinstance(values, str) or not values:
            fail(f"{quoted(name)} has no list of values to vary over", None, "give one or more")
    if (count := len(positions) * math.prod(map(len, vary.values()))) > MOST_VARIANTS:
        message = f"these are {count:,} variants, and a playtest takes {MOST_VARIANTS}"
        fail(message, None, "vary one constant at a time")
    stems = Counter(inside(position).rules.name for position in positions)
    found = []
    for number, position in enumerate(positions, 1):
        stem = inside(position).rules.name
        stem = stem if stems[stem] == 1 else f"{stem} ({number})"
        for choice in product(*vary.values()):
            settings = dict(zip(vary, map(_text, choice), strict=True))
            words = [stem] if len(positions) > 1 or not vary else []
            words += [f"{name}={value}" for name, value in settings.items()]
            found.append((" ".join(words), _under(position, settings) if vary else position))
    return found


def _text(value: object) -> str:
    return "yes" if value is True else "no" if value is False else str(value)


def _under(position: Position, settings: Mapping[str, str]) -> Position:
    node = inside(position)
    if node.lineage()[0].packed != node.machine.start:
        fail("a constant cannot be varied from this start", None, "give it with `--moves`")
    recipe = node.rules.checked.recipe
    recipe = evolve(recipe, settings=tuple({**dict(recipe.settings), **settings}.items()))
    rules = rules_for(recipe.load(), node.rules.engine)
    return Position(Node(rules, rules.machine.start)).play(*node.line)
