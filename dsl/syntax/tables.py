"""The grammar's LALR tables, as plain data in the cache.

Lark builds them. Importing it and loading its own cache would take as long as checking chess.
"""

import functools
import marshal
import sys
from pathlib import Path
from typing import Any, NamedTuple

from solworld.dsl import cache


class Reduction(NamedTuple):
    origin: str
    size: int
    builder: str | None  # None: its children take its place
    passes_one_on: bool  # an only child takes its place
    gaps: tuple[int, ...]  # how many absent children stand before each symbol, and after the last


class Tables(NamedTuple):
    """An action is the state to shift to, or the complement of a reduction's index."""

    actions: list[dict[str, int]]  # by state, then by the type of token
    gotos: list[dict[str, int]]  # by state, then by origin
    reductions: list[Reduction]
    starts: dict[str, tuple[int, int]]  # each start rule's first and last state


@functools.cache
def lalr_tables() -> Tables:
    grammar = Path(__file__).with_name("sol.lark").read_text(encoding="utf-8")
    key = ascii(("grammar", sys.version, cache.stamp(__file__), grammar))
    if (stored := cache.read(key)) is None:
        cache.write(key, stored := marshal.dumps(_built(grammar)))
    actions, gotos, reductions, starts = marshal.loads(stored)
    return Tables(actions, gotos, list(map(Reduction._make, reductions)), starts)


def _built(grammar: str) -> tuple[Any, ...]:
    import lark

    rules = ["sentence", "expression", "effects"]
    parser = lark.Lark(grammar, parser="lalr", lexer="basic", start=rules, keep_all_tokens=True)
    table = parser.parse_interactive("", start=rules[0]).parser_state.parse_conf.parse_table
    spellings = {terminal.name: terminal.pattern.value for terminal in parser.terminals}
    numbers = {rule: ~index for index, rule in enumerate(parser.rules)}
    actions: list[dict[str, int]] = [{} for _ in table.states]
    gotos: list[dict[str, int]] = [{} for _ in table.states]
    for state, row in table.states.items():
        for name, (_, target) in row.items():
            rows = actions if name.isupper() else gotos
            rows[state][str(spellings.get(name, name))] = numbers.get(target, target)
    starts = {rule: (table.start_states[rule], table.end_states[rule]) for rule in rules}
    return actions, gotos, [tuple(_reduction(rule)) for rule in parser.rules], starts


def _reduction(rule: Any) -> Reduction:
    origin, absent = str(rule.origin.name), rule.options.empty_indices
    gaps = "".join("?" if is_absent else "|" for is_absent in absent).split("|") if absent else ()
    builder = None if origin.startswith("_") else str(rule.alias or origin)
    passes_one_on = rule.options.expand1 and not rule.alias
    return Reduction(origin, len(rule.expansion), builder, passes_one_on, tuple(map(len, gaps)))
