"""A loop that paints each member, or what lies at a fixed offset from it, as writes to planes."""

from solworld.interpreter.compiler import bitsets
from solworld.interpreter.compiler import operations as ops
from solworld.interpreter.compiler import statements as do
from solworld.interpreter.compiler.lanes import Lanes
from solworld.interpreter.compiler.terms import FALSE, STATEMENT, TRUE, Term, make

_Strokes = list[tuple[int, Term]]  # each has its offset from the members


def painted_at_once(lanes: Lanes, members: Term, statement: Term) -> Term | None:
    if statement.fallible or not lanes.are_the_items():
        return None
    if (strokes := _strokes(lanes, members, statement)) is None:
        return None
    # Of two members that paint one object, the later has the lesser offset, and its write stands.
    return do.block(*[stroke for _, stroke in sorted(strokes, key=lambda pair: -pair[0])])


def _strokes(lanes: Lanes, members: Term, statement: Term) -> _Strokes | None:
    if statement.op is ops.PAINT:
        return _painting(lanes, members, statement)
    if statement.op is ops.SELECT and statement.args[2] is do.SKIP:
        condition, then, _ = statement.args
        if (chosen := lanes.truth(condition)) is None:
            return None
        return _strokes(lanes.within(chosen), bitsets.intersection(members, chosen), then)
    if statement.op is not ops.BLOCK:
        return None
    strokes: _Strokes = []
    for part in statement.args:
        if (more := _strokes(lanes, members, part)) is None:
            return None
        strokes += more
    return strokes


def _painting(lanes: Lanes, members: Term, paint: Term) -> _Strokes | None:
    pointer, objects, is_set = paint.args
    is_own = objects is bitsets.singleton(lanes.item, lanes.sort)
    offsets = {0: lanes.all} if is_own else lanes.offsets(objects)
    if not offsets or len(offsets) > 1:
        return None
    [(offset, able)] = offsets.items()

    def stroke(painters: Term, bit: Term) -> tuple[int, Term]:
        targets = bitsets.shifted(painters, offset)
        return offset, make(ops.PAINT, STATEMENT, (pointer, targets, bit), paint.data)

    members = bitsets.intersection(members, able)
    if not lanes.varies(is_set):
        return [stroke(members, is_set)]
    if (setters := lanes.truth(is_set)) is None:
        return None
    return [stroke(members, FALSE), stroke(bitsets.intersection(members, setters), TRUE)]
