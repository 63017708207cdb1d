"""Plans and rounds in words, for the terminal and the studio."""

from collections.abc import Iterator, Sequence

from solworld.analysis.puzzles.plans import Plan, Round
from solworld.analysis.puzzles.possible import in_reading_order
from solworld.core.drawing import value_text
from solworld.core.position import Position, inside
from solworld.dsl.hints import counted
from solworld.support.text import plain_number

_MOST_PICK_MOVES = 6
_LONGEST_NAME = 16

_ADVICE = {
    "time": "give it more with --time",
    "nodes": "raise --nodes",
    "depth": "raise --depth",
    "memory": "raise --memory, or try --strategy idastar, which needs little",
}


def verdict_text(plan: Plan) -> str:
    """What was found, and what may be claimed for it."""
    if plan.reason:
        return f"There is no plan: this start breaks `{plan.reason}`"
    if plan.status == "unsolvable":
        return "There is no plan: every reachable world was tried."
    if plan.status == "not-found":
        advice = "; reorder goes back to those" if plan.strategy == "prune" else ""
        why = "it drops branches" if plan.strategy == "prune" else "an ending reads `repetitions`"
        return f"{plan.strategy} found no plan, but there may be one, as {why}{advice}."
    if plan.cost is None:
        advice = _ADVICE[plan.limit or "time"]
        if plan.limit == "memory" and plan.strategy in ("idastar", "iddfs", "prune", "reorder"):
            advice = advice.partition(",")[0]
        return f"{plan.strategy} stopped at its {plan.limit} limit, with no plan yet: {advice}."
    if not plan.moves:
        return "The start is already a goal."
    cost = "" if plan.cost == len(plan.moves) else f", at a cost of {plain_number(plan.cost)}"
    return f"Solved in {counted(len(plan.moves), 'move')}{cost}. {_claim(plan)}"


def _claim(plan: Plan) -> str:
    better = "shorter" if plan.cost == len(plan.moves) else "cheaper"
    if plan.optimal == "proved":
        return f"No plan is {better}."
    if plan.optimal == "if-admissible":
        return f"No plan is {better}, if the heuristics never overestimate."
    if plan.rounds:
        return f"It is the shortest among the branches kept; a {better} plan may exist."
    return f"A {better} plan may exist."


def round_text(number: int, round_: Round) -> str:
    """The time and the possible worlds, then the pick, then the move made certain."""
    picked = round_.picked
    state, names = _names(round_.possible, round_.start)
    heading = f"Round {number}, time {round_.time}: {counted(round_.worlds, 'possible world')}"
    if names:
        heading += f", with {state} {' '.join(sorted(names.values(), key=in_reading_order))}"
    lines = [heading]
    if round_.resumed:
        lines.append(f"  from a dropped branch, taken up again at time {round_.start_time}")
    if picked is None:
        return "\n".join([*lines, "  every branch comes to a dead end"])
    way = _shortened(round_.pick)
    pick = f"{names[picked]}, by {way}" if picked in names else way
    if round_.score is None:
        return "\n".join([*lines, f"  goal: {pick}" if round_.pick else "  the start is a goal"])
    lines.append(f"  pick: {pick} (score {round_.score + 0.0:.6g})")
    if round_.kept == 1:
        return "\n".join([*lines, f"  certain: {round_.committed}"])
    return "\n".join([*lines, f"  kept: {round_.committed} and {_others(round_.kept - 1)}"])


def _others(count: int) -> str:
    return "1 other branch" if count == 1 else f"{count:,} other branches"


def _shortened(moves: Sequence[str]) -> str:
    more = len(moves) - _MOST_PICK_MOVES
    if more <= 1:
        return ", ".join(moves)
    return f"{', '.join(moves[:_MOST_PICK_MOVES])} and {more:,} more"


def _names(worlds: Sequence[Position], start: Position) -> tuple[str, dict[Position, str]]:
    """Where one place is all that has changed, such as a robot's position, its values."""
    changes = [list(_changes(start, world)) for world in worlds]
    places = {place for change in changes for place, _ in change}
    if len(places) != 1 or not all(changes):
        return "", {}
    names = {world: change[0][1] for world, change in zip(worlds, changes, strict=True)}
    is_short = all(len(name) <= _LONGEST_NAME for name in names.values())
    return (places.pop(), names) if is_short else ("", {})


def _changes(before: Position, after: Position) -> Iterator[tuple[str, str]]:
    old, new = inside(before).state, inside(after).state
    for variable in inside(after).world.states:
        was, now = old[variable.index], new[variable.index]
        if variable.is_clock or was is now or was == now:
            continue
        if variable.subject is None:
            yield variable.name, value_text(variable.type, now)
            continue
        assert isinstance(was, tuple) and isinstance(now, tuple)
        for owner, former, value in zip(variable.subject.objects, was, now, strict=True):
            if former != value:
                yield f"{owner} {variable.name}", value_text(variable.type, value)
