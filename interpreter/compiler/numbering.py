"""Gives each move and outcome one number, whatever the state and the player.

A move as `candidates` lists it is bit fields, which are quick to take apart but leave gaps, and
whose ranges are one player's. Its number has a digit for each parameter, over every player's range.
"""

import inspect
import math
from collections import defaultdict
from collections.abc import Sequence

from solworld.dsl.model.world import Chance
from solworld.interpreter.compiler import arithmetic as calc
from solworld.interpreter.compiler import runtime
from solworld.interpreter.compiler import statements as do
from solworld.interpreter.compiler.choices import Argument
from solworld.interpreter.compiler.exporter import Exporter, keep
from solworld.interpreter.compiler.logic import select
from solworld.interpreter.compiler.moves import ActionMoves
from solworld.interpreter.compiler.terms import INT, ZERO, Term, whole

_MOST_NUMBERS = 2**62


def write_numbering(out: Exporter) -> dict[str, int | bool]:
    alike: dict[tuple[object, ...], list[ActionMoves]] = defaultdict(list)
    for moves in sorted(out.all_moves, key=lambda moves: moves.index):
        alike[_spelling(moves)].append(moves)
    digits = {spelling: _digits(group) for spelling, group in alike.items()}
    firsts, total, of_actions = {}, 0, 0
    for spelling, group in alike.items():
        firsts[spelling] = total
        total += math.prod(size for _, size in digits[spelling])
        if not isinstance(group[0].action, Chance):
            of_actions = total

    def exact(cell: Term, moves: ActionMoves, arguments: Sequence[Argument]) -> Term:
        number = ZERO
        for (base, size), argument in zip(digits[_spelling(moves)], arguments, strict=True):
            digit = select(argument.is_present, calc.subtract(argument.value, whole(base)), ZERO)
            number = calc.add(calc.multiply(number, whole(size)), digit)
        return keep(cell, calc.add(number, whole(firsts[_spelling(moves)])))

    def hashed(cell: Term, moves: ActionMoves, arguments: Sequence[Argument]) -> Term:
        words = [whole(alike[_spelling(moves)][0].index), *words_of_arguments(arguments)]
        return do.block(*[do.line("{0}[0] = _hashed({0}[0], {1})", cell, word) for word in words])

    number_of = exact
    if total > _MOST_NUMBERS:
        number_of, total, of_actions = hashed, 0, 0
        out.module.functions.append(inspect.getsource(runtime._hashed))
    out.returning(
        "move_number",
        [out.move],
        INT,
        lambda cell: out.for_the_move(lambda moves, chosen: number_of(cell, moves, chosen)),
    )
    constants = {"ACTION_NUMBERS": of_actions, "MOVE_NUMBERS": total}
    for spelling, group in alike.items():  # for `search.stepping.numbers`, which reads them back
        constants[f"NUMBERED_{group[0].index}"] = True
        for at, (base, size) in enumerate(digits[spelling]):
            place = f"{group[0].index}_{at}"
            constants[f"LOW_{place}"], constants[f"HIGH_{place}"] = base, base + size - 1
            constants[f"OPTIONAL_{place}"] = _may_be_absent(group, at)
    return constants


def words_of_arguments(arguments: Sequence[Argument]) -> list[Term]:
    return [word for each in arguments for word in (calc.to_whole(each.is_present), each.value)]


def _spelling(moves: ActionMoves) -> tuple[object, ...]:
    action = moves.action
    return type(action), action.name, *[parameter.variable.type for parameter in action.parameters]


def _digits(group: Sequence[ActionMoves]) -> list[tuple[int, int]]:
    """For each parameter, the value whose digit is 0, and how many digits there are."""
    digits = []
    for at in range(len(group[0].extents)):
        base = min(moves.extents[at].low for moves in group) - _may_be_absent(group, at)
        digits.append((base, max(moves.extents[at].high for moves in group) - base + 1))
    return digits


def _may_be_absent(group: Sequence[ActionMoves], at: int) -> bool:
    return any(moves.action.parameters[at].guard for moves in group)
