"""Terms for all that can be reached from a set, and for the steps that it takes."""

from collections.abc import Callable

from solworld.interpreter.compiler import bitsets, large_sets
from solworld.interpreter.compiler import operations as ops
from solworld.interpreter.compiler import statements as do
from solworld.interpreter.compiler.arithmetic import less
from solworld.interpreter.compiler.large_sets import LargeSet, OfItem, Run
from solworld.interpreter.compiler.layout import words_for
from solworld.interpreter.compiler.optimisations import Optimisation
from solworld.interpreter.compiler.tables import fold
from solworld.interpreter.compiler.terms import INT, POINTER, ZERO, Term, constant, make, whole

# Runs a statement for each neighbour of an object.
Onward = Callable[[Term, OfItem], Term]


def reached(start: Term, wave: Term, onward: Term) -> Term:
    """Of a small kind. `onward` is the neighbours of all the members of the variable `wave`."""
    possible = start.high | onward.high
    return make(
        ops.FLOOD,
        start.sort,
        (start, onward),
        within=(0, possible),
        bound=(wave,),
        turns=possible.bit_count() or 1,
    )


def steps(start: Term, wave: Term, onward: Term, goal: Term, size: int) -> Term:
    """How many waves it takes to meet the goal, or else `size`."""
    args = (start, onward, goal)
    return make(ops.FLOOD, INT, args, size, within=(0, size), bound=(wave,), turns=size or 1)


def bounding(flood: Term, members: Term) -> Term | None:
    """Those of the members that a flood may pass, if its sources and its steps never change.

    What such a flood once reached, it reaches again so long as it may still pass it all.
    """
    start, onward, *goal = flood.args
    bound = {ops.INTERSECTION: bitsets.intersection, ops.DIFFERENCE: bitsets.difference}
    if goal or onward.op not in bound or flood.fallible or not Optimisation.RESUME.on:
        return None
    (steps, limit), restrict = onward.args, bound[onward.op]
    if steps.free != {flood.bound[0]} or flood.bound[0] in limit.free or not limit.free:
        return None
    has_fixed_sources = restrict(constant(start.high, start.sort), limit) is start
    return restrict(members, limit) if has_fixed_sources else None


def meeting(left: Term, right: Term) -> Term:
    """Whether two sets meet. A flood can stop as soon as they do, unless it is to be resumed."""
    for flood, goal in ((left, right), (right, left)):
        if flood.op is ops.FLOOD and bounding(flood, flood):
            break
        # A flood that many goals share, as the members of a loop do, is better made once.
        is_its_own = all(name.sort == POINTER for name in goal.free - flood.free)
        if flood.op is ops.FLOOD and is_its_own and not (flood.fallible or goal.fallible):
            (start, onward), size = flood.args, flood.high.bit_length()
            return less(steps(start, flood.bound[0], onward, goal, size), whole(size))
    return bitsets.meets(left, right)


def _breadth_first(
    start: LargeSet,
    onward: Onward,
    marks: Term,
    on_reaching: OfItem,
    on_leaving: Callable[[Term], Term],
) -> Term:
    """Marks what it reaches. `on_leaving` is given the queue, after the start and each member."""
    size = start.kind.size

    def search(queue: Term) -> Term:
        def reach(item: Term) -> Term:
            return do.block(do.line("_reach({0}, {1}, {2})", marks, queue, item), on_reaching(item))

        waiting = Run(do.listed(queue, (0, size - 1), size))
        return do.block(
            do.line(f"clear_words({{0}}, {words_for(size)})", marks),
            do.line("{0}[0] = 0", queue),
            start.visit(reach),
            on_leaving(queue),
            large_sets.visiting(waiting, lambda at: do.block(onward(at, reach), on_leaving(queue))),
        )

    return do.with_memory(size + 1, search)


def large_reached(start: LargeSet, onward: Onward) -> LargeSet:
    def fill(marks: Term) -> Term:
        return _breadth_first(start, onward, marks, lambda _: do.SKIP, lambda _: do.SKIP)

    return large_sets.stored(start.kind, do.filled(words_for(start.kind.size), fill))


def large_steps(start: LargeSet, onward: Onward, goal: LargeSet) -> Term:
    kind = start.kind

    # The tally holds the answer, the steps to the wave being reached, how many members have been
    # left, and how many will have been when that wave is whole. Emptying the queue ends the search.
    def fill(tally: Term) -> Term:
        def on_reaching(item: Term) -> Term:
            return do.when(goal.has(item), do.line("{0}[0] = min({0}[0], {0}[1])", tally))

        def on_leaving(queue: Term) -> Term:
            is_whole = "{0}[2] == {0}[3]"
            lines = (
                f"{{0}}[1] += int({is_whole})",
                f"{{1}}[0] = choose({is_whole} and {{0}}[0] < {kind.size}, 0, {{1}}[0])",
                f"{{0}}[3] = choose({is_whole}, {{1}}[0], {{0}}[3])",
                "{0}[2] += 1",
            )
            return do.block(*[do.line(line, tally, queue) for line in lines])

        return do.block(
            do.line("clear_words({0}, 4)", tally),
            do.line(f"{{0}}[0] = {kind.size}", tally),
            do.with_memory(
                words_for(kind.size),
                lambda marks: _breadth_first(start, onward, marks, on_reaching, on_leaving),
            ),
        )

    return fold(ops.LOAD, INT, do.filled(4, fill), ZERO, within=(0, kind.size))
