"""Checks `heuristic` sentences."""

from collections.abc import Sequence

from solworld.dsl.checker.expressions import check_number
from solworld.dsl.checker.scope import Scope
from solworld.dsl.checker.trees import connect, is_player
from solworld.dsl.checker.widening import as_number, empty
from solworld.dsl.diagnostics import Diagnostic, InputError
from solworld.dsl.hints import fail, listing, suggest, warning
from solworld.dsl.model import expressions as x
from solworld.dsl.model.world import Heuristic, Measure
from solworld.dsl.syntax import nodes


def check_heading(
    scope: Scope, sentence: nodes.Heuristic, index: int, goals: Sequence[nodes.Goal]
) -> Heuristic:
    """All of a heuristic but what it measures."""
    name, actions = sentence.name, scope.context.action_names
    player = scope.kinds.player(sentence.subject)
    goal_names = [goal.name.text for goal in goals]
    if name.text not in actions and name.text not in goal_names:
        if name.text in scope.context.lost_words:
            raise InputError()
        known = list(dict.fromkeys([*goal_names, *sorted(actions)]))
        hint = suggest(name.text, known, f"the goals and actions are {listing(known)}")
        fail(f"unknown goal or action `{name.text}`", name.span, hint)
    weight = nodes.Number(sentence.weight.span, float(sentence.weight.value))
    check_number(scope, weight)
    sign = -1 if sentence.minimizes else 1
    scores_moves = name.text in actions
    return Heuristic(
        index, name.text, scores_moves, player, weight.value, sign, sentence.span, weight.span
    )


def check_measure(scope: Scope, sentence: nodes.Heuristic, heuristic: Heuristic) -> Measure:
    assert scope.it
    value = as_number(scope.term(sentence.value))
    guards = [scope.truth(sentence.guard)] if sentence.guard else []
    if heuristic.player is not None and scope.kinds.players.size > 1:
        guards.insert(0, is_player(scope.it, heuristic.player, sentence.subject.span))
    if guards:
        zero = empty(value.type, value.span)
        value = x.If(value.type, value.span, connect(x.And, guards), value, zero)
    scope.context.analyser.admit(value)
    return Measure(heuristic, scope.it, value)


def warn_of_no_estimate(measures: Sequence[Measure]) -> list[Diagnostic]:
    """In a puzzle the negated score, floored at 0, is the estimate, so rewards alone give none."""
    heuristics = [measure.heuristic for measure in measures]
    if not heuristics or any(h.sign < 0 or h.weight < 0 for h in heuristics):
        return []
    message = "this puzzle's heuristics only `maximize`, so they estimate no cost still to pay"
    hint = "`minimize` what is left to do, such as a distance or a count of things out of place"
    return [warning(message, heuristics[0].span, hint)]
