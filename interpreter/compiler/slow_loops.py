"""Says why a loop has no set-at-a-time form, and what to write instead."""

from solworld.dsl.diagnostics import Diagnostic
from solworld.dsl.model.types import Kind
from solworld.dsl.model.world import World
from solworld.dsl.source import Span
from solworld.interpreter.compiler import operations as ops
from solworld.interpreter.compiler.layout import MAX_BITSET
from solworld.interpreter.compiler.terms import FLOAT, INT, STATEMENT, TRUE, Term, subterms


def slow_spot(
    world: World, span: Span, kind: Kind | None, item: Term, test: Term, value: Term
) -> Diagnostic:
    """`kind` is that of the items, unless they are numbers. `test` is what has no fast form of the
    condition on them, and `value` what each that passes it gives."""
    hint = _hint(world, kind, item, value if test is TRUE else test, is_test=test is not TRUE)
    return Diagnostic("this runs as a loop", span, hint, "warning")


def _hint(world: World, kind: Kind | None, item: Term, body: Term, is_test: bool) -> str:
    repeated = [term for term in subterms(body) if item in term.free]
    operations = {term.op for term in repeated}
    is_lines = any(lines.kind is kind for lines in world.lines)
    if kind is None:
        return "numbers are taken one at a time: use a shorter range, a formula or a set of objects"
    if kind.size > MAX_BITSET and not is_lines:
        return (
            f"{kind.name} has more than {MAX_BITSET} objects, so its sets are taken a member at a "
            "time: start from a small set, such as a state or one square's neighbours"
        )
    if ops.FLOOD in operations:
        return (
            "each member has a `spread`, `follow` or `distance` of its own: make one from the "
            "whole set, as in `SET spread(D, Through)`, and test members against that"
        )
    if any(term.calls and term.sort != STATEMENT for term in repeated):
        return (
            "moves are listed or made for each member: ask `mobility`, `can` or `afterwards` "
            "once, outside the loop, or last of an action's conditions"
        )
    if checks := [term for term in repeated if term.op is ops.GUARD]:
        cause = checks[0].data.message.replace("{value}", "a number")
        return f"each member is checked for an error ({cause}): rule it out, or narrow the ranges"
    if operations & {ops.LOOP, ops.EACH}:
        return "it holds another loop that depends on the member: work that out once, outside it"
    if body.sort == STATEMENT:
        return (
            "each member is written by itself: a whole set is written at once only in a state "
            "with at most 8 values, at each member or a fixed step from it"
        )
    if body.sort == FLOAT:
        return "decimals are taken one at a time, in order: use whole numbers, and divide last"
    if any(_is_indirect(term, item) for term in repeated):
        return (
            "it reads a state with many values, member by member: a state with at most 8 values, "
            "or one `set of` state for the world, is read a whole set at a time"
        )
    if is_test:
        return "tests of `each` against states, sets and constants run a whole set at a time"
    if body.sort == INT:
        return (
            "the value is worked out for each member: a fact, a count of neighbours or a state "
            "with few values is taken for the whole set at once"
        )
    return "each member's set is worked out by itself: `step`, `shift` and `slide` move a whole set"


def _is_indirect(term: Term, item: Term) -> bool:
    """Whether it reads memory at a place that the item decides."""
    return term.op in (ops.LOAD, ops.LOAD_BITS, ops.EXTRACT) and item in term.args[1].free
