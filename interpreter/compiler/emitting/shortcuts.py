"""Tests that a set has a member, where a cheaper test often settles the matter."""

from collections.abc import Container
from functools import reduce
from typing import TYPE_CHECKING

from solworld.interpreter.compiler import bitsets
from solworld.interpreter.compiler import operations as ops
from solworld.interpreter.compiler.emitting.runs import in_a_row
from solworld.interpreter.compiler.optimisations import Optimisation
from solworld.interpreter.compiler.scheduling import costs_at_most
from solworld.interpreter.compiler.terms import Term

if TYPE_CHECKING:
    from solworld.interpreter.compiler.emitting.emitter import Emitter

# With less to spare, the branch costs what it saves.
_FEWEST_RAYS = 3
_LEAST_SPARED = 80


def occupied(out: "Emitter", test: Term) -> str | None:
    """None where there is no shortcut."""
    members = test.args[0]
    if members in out.known or test.fallible or not Optimisation.REORDER.on:
        return None
    if members.op is ops.UNION and (result := in_a_row(out, members)):
        return result
    if bound := _on_an_empty_board(members, out.known):
        result = out.assign(out.value(bitsets.occupied(bound)))
        head, rest = f"if {result}", members
    elif members.op is ops.UNION and not costs_at_most(_LEAST_SPARED, members.args[1:], out.known):
        result = out.assign(out.value(bitsets.occupied(members.args[0])))
        head, rest = f"if not {result}", members.args[1]
    else:
        return None
    with out.nested(head):
        out.value(rest)
        out.write(f"{result} = {out.work_out(bitsets.occupied(rest))}")
    return result


def _on_an_empty_board(members: Term, known: Container[Term]) -> Term | None:
    """For the targets that several rays meet, those that they would meet if nothing blocked."""
    if members.op is ops.INTERSECTION:
        for slide, targets in (members.args, members.args[::-1]):
            rays = _rays_of(slide)
            if sum(ray not in known for ray in rays) >= _FEWEST_RAYS:
                lines = reduce(bitsets.union, [ray.args[0] for ray in rays])
                return bitsets.intersection(lines, targets)
    return None


def _rays_of(members: Term) -> list[Term]:
    """Empty unless the set is just a union of rays, each added in its turn."""
    rays = []
    while members.op is ops.UNION:
        members, last = members.args
        rays.append(last)
    rays.append(members)
    return rays if all(ray.op in (ops.RAY_UP, ops.RAY_DOWN) for ray in rays) else []
