"""Finds the test for so many in a row, whose directions one vector can try at once."""

from typing import TYPE_CHECKING, NamedTuple

from solworld.interpreter.compiler import operations as ops
from solworld.interpreter.compiler.terms import Term

if TYPE_CHECKING:
    from solworld.interpreter.compiler.emitting.emitter import Emitter

_WAYS = (3, 4)  # on hexagons and on squares
_EVERY_PLACE = 2**64 - 1
_MAX_DEPTH = 8


class _Shape(NamedTuple):
    """The places among `starts` from which each offset leads to one of the members."""

    members: Term | None
    offsets: frozenset[int]
    starts: int


def in_a_row(out: "Emitter", starts: Term) -> str | None:
    """Whether a set is occupied, if it is of the starts of equally long runs in one word."""
    parts = [starts]
    while parts[0].op is ops.UNION and len(parts) <= _WAYS[-1]:
        parts[:1] = parts[0].args
    if starts.sort.width != 1 or len(parts) not in _WAYS or any(p in out.known for p in parts):
        return None
    shapes = [_shape(part, _MAX_DEPTH) for part in parts]
    members, length = shapes[0].members, len(shapes[0].offsets)
    if members is None or length < 3:
        return None
    steps = masks = 0
    for way, shape in enumerate(shapes):
        step = max(shape.offsets, default=0) // (length - 1)
        if shape.members is not members or shape.offsets != {step * at for at in range(length)}:
            return None
        if not 0 < step * (length - 1) < 64:
            return None
        steps, masks = steps | step << 64 * way, masks | shape.starts << 64 * way
    arguments = f"{length}, bits({steps:#x}, 4), bits({masks:#x}, 4)"
    return out.assign(f"has_run({out.value(members)}, {arguments})")


def _shape(term: Term, depth: int) -> _Shape:
    if term.is_constant:
        return _Shape(None, frozenset(), term.data)
    if depth and term.op is ops.DOWN and term.args[1].is_constant:
        (members, offsets, starts), by = _shape(term.args[0], depth - 1), term.args[1].data
        return _Shape(members, frozenset(offset + by for offset in offsets), starts >> by)
    if depth and term.op is ops.INTERSECTION:
        left, right = (_shape(part, depth - 1) for part in term.args)
        if right.members in (None, left.members):
            return _Shape(left.members, left.offsets | right.offsets, left.starts & right.starts)
    return _Shape(term, frozenset({0}), _EVERY_PLACE)
