"""Checks the names in a `tracks` sentence. What the rules do to them needs the start as well."""

from collections.abc import Sequence
from typing import NoReturn

from solworld.dsl.checker.scope import Scope
from solworld.dsl.checker.widening import convert
from solworld.dsl.diagnostics import Diagnostic, InputError
from solworld.dsl.hints import check_each, fail, listing, place_of, quoted, suggest, warning
from solworld.dsl.limits import MAX_TABLES, MAX_TRACKED, MAX_TRACKED_VALUES
from solworld.dsl.model.expressions import StateVariable
from solworld.dsl.model.tracking import Track, Tracking, Way
from solworld.dsl.model.types import NumbersOf, ObjectOf, Scalar, SetOf, Value
from solworld.dsl.model.world import Heuristic, World
from solworld.dsl.syntax import nodes


def check_tracking(
    scope: Scope, node: nodes.Tracks, heuristic: Heuristic, earlier: Tracking | None
) -> Tracking:
    if heuristic.scores_moves:
        message = f"`{heuristic.target}` is an action, but tables estimate the way to a goal"
        fail(message, heuristic.span, "name the goal instead")
    if earlier:
        hint = f"list every table in the sentence at {place_of(earlier.span)}, between commas"
        fail("a second `tracks` sentence would count moves twice", heuristic.span, hint)
    if len(node.tables) > MAX_TABLES:
        message = f"this has more than the limit of {MAX_TABLES} tables"
        fail(message, node.span, "join some with `and`")
    helpers, *tables = check_each(
        lambda parts: tuple(check_each(lambda part: _track(scope, part), parts)),
        [node.helpers, *node.tables],
    )
    for helper in helpers:
        if helper.way is Way.ANY:
            fail("`any` cannot follow `with`", helper.span, "give it a table of its own")
    for table in tables:
        _require_distinct([*table, *helpers])
    return Tracking(heuristic.index, tuple(tables), helpers, heuristic.span)


def check_beside_others(world: World) -> list[Diagnostic]:
    if not (tracking := world.tracking):
        return []
    if not world.is_puzzle:
        hint = (
            "it needs one player, and no chance, payoff or secret; here, `maximize` or `minimize`"
        )
        fail("only a puzzle's heuristic can have `tracks`", tracking.span, hint)
    others = [m.heuristic for m in world.measures if m.heuristic.index != tracking.index]
    message = "this adds to the estimate of the `tracks` sentence, so the sum may be too high"
    hint = "remove one of them if plans must be the cheapest"
    return [warning(message, other.span, hint) for other in others[:1]]


def _track(scope: Scope, node: nodes.Track) -> Track:
    state = _state(scope, node)
    is_set = isinstance(state.type, SetOf)
    if _value_count(state) > MAX_TRACKED_VALUES:
        message = (
            f"`{state.name}` has more than the {MAX_TRACKED_VALUES:,} values that can be tracked"
        )
        fail(message, node.span, "track a state with a narrower range")
    if node.count is not None:
        if not (is_set or (state.subject and state.type is Scalar.TRUTH)):
            message = f"`any` needs a set, or a truth of each object, which `{state.name}` is not"
            fail(message, node.span, f"write `{state.name} in VALUES` or `{state.name} of OBJECTS`")
        if not (isinstance(count := node.count.value, int) and 1 <= count <= MAX_TRACKED):
            fail(
                f"`any` takes a whole number from 1 to {MAX_TRACKED}", node.count.span, "try 1 or 2"
            )
        return Track(state, Way.ANY, (True,), count, node.span)
    if node.chosen is None:
        if is_set:
            return Track(state, Way.VALUES, (True,), 0, node.span)
        objects = range(state.subject.size if state.subject else 1)
        return Track(state, Way.OBJECTS, tuple(objects), 0, node.span)
    if is_set or state.subject is None:
        hint = f"write just `{state.name}`" + f", or `any 2 of {state.name}`" * is_set
        what = "a set" if is_set else "one value, of the world"
        fail(f"`{state.name}` is {what}, so it takes no `in` or `of`", node.span, hint)
    if node.is_by_value:
        way, chosen = Way.VALUES, _values(scope, state, node.chosen)
    else:
        way, chosen = Way.OBJECTS, _members(scope, SetOf(state.subject), node.chosen)
    if not chosen:
        fail(f"{quoted(node.chosen.span.text)} is empty", node.chosen.span, "name what to track")
    return Track(state, way, chosen, 0, node.span)


def _state(scope: Scope, node: nodes.Track) -> StateVariable:
    properties, name = scope.properties, node.name
    owners = properties.owners_of(name.text)
    if node.subject:
        players = scope.kinds.players
        is_solver = players.objects == (node.subject.text,)
        kind = players if is_solver else scope.kinds.named(node.subject)
        owners = [owner for owner in owners if owner == kind.name]
    entries = [entry for owner in owners if (entry := properties.find(owner, name.text))]
    targets = [entry.checked.get(name.span).target for entry in entries]
    states = [target for target in targets if isinstance(target, StateVariable)]
    if not node.subject:
        states = [state for state in states if state.subject is None] or states
    if len(states) > 1:
        kinds = [state.subject.name for state in states if state.subject]
        message = f"{listing(kinds)} each have a state `{name.text}`"
        fail(message, name.span, f"say whose: `{kinds[0]} {name.text}`")
    if not states or states[0].is_clock:
        _refuse_as_state(scope, name)
    return states[0]


def _refuse_as_state(scope: Scope, name: nodes.Token) -> NoReturn:
    if name.text in scope.context.lost_words:
        raise InputError()
    known = scope.properties.state_names()
    hint = suggest(name.text, set(known) - {name.text}, f"the states are {listing(known)}")
    fail(f"only a `state` can be tracked, and `{name.text}` is not one", name.span, hint)


def _value_count(state: StateVariable) -> int:
    if isinstance(state.type, ObjectOf | SetOf):
        return state.type.kind.size
    return state.bounds.high - state.bounds.low + 1 if state.bounds else 2


def _values(scope: Scope, state: StateVariable, node: nodes.Expression) -> tuple[Value, ...]:
    if isinstance(state.type, ObjectOf):
        return _members(scope, SetOf(state.type.kind), node)
    if state.bounds is None:
        return (scope.evaluate(scope.truth(node), "what is tracked"),)
    if scope.value(node).type is Scalar.WHOLE:
        values: tuple[Value, ...] = (scope.whole_constant(node, "what is tracked"),)
    else:
        values = _members(scope, NumbersOf(Scalar.WHOLE), node)
    for value in values:
        if value not in range(state.bounds.low, state.bounds.high + 1):
            hint = f"its range is {state.bounds.low} to {state.bounds.high}"
            fail(f"`{state.name}` is never {value}", node.span, hint)
    return values


def _members(scope: Scope, type_: SetOf | NumbersOf, node: nodes.Expression) -> tuple[Value, ...]:
    members = scope.evaluate(scope.visiting(convert(scope.term(node), type_)), "what is tracked")
    assert isinstance(members, frozenset | Sequence)
    return tuple(sorted(set(members)))


def _require_distinct(tracks: Sequence[Track]) -> None:
    for place, track in enumerate(tracks):
        for other in tracks[:place]:
            if track.way is other.way is Way.ANY:
                fail("a table can have only one `any`", track.span, "put a comma between them")
            shares = track.way is not other.way or set(track.chosen) & set(other.chosen)
            if track.state is other.state and shares:
                message = f"this table already tracks {quoted(other.span.text)}"
                fail(message, track.span, "track each part once, or put a comma between them")
