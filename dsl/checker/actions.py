"""Checks each action together with the rules, `urgent`s and heuristics that name it."""

from collections.abc import Sequence
from typing import NoReturn

from attrs import define, evolve, field

from solworld.dsl.checker.choices import check_choice, check_seen_by
from solworld.dsl.checker.effects import check_effect, in_order
from solworld.dsl.checker.heuristics import check_measure
from solworld.dsl.checker.scope import Scope
from solworld.dsl.checker.trees import connect, is_player, negation
from solworld.dsl.checker.usage import Usage
from solworld.dsl.checker.widening import (
    DECIMAL,
    as_number,
    widen,
)
from solworld.dsl.diagnostics import InputError
from solworld.dsl.hints import check_each, fail, listing, place_of
from solworld.dsl.limits import MAX_DEPTH
from solworld.dsl.model import effects as e
from solworld.dsl.model import expressions as x
from solworld.dsl.model.effects import Effect
from solworld.dsl.model.expressions import Expr, Variable
from solworld.dsl.model.types import ObjectOf
from solworld.dsl.model.walking import Node, walk
from solworld.dsl.model.world import Action, ActionParameter, Chance, Heuristic, Measure
from solworld.dsl.source import Span
from solworld.dsl.syntax import nodes


@define(eq=False)
class ActionDraft:
    """An action, gathering what other sentences add to it. `scope` sees its parameters."""

    sentence: nodes.Action
    player: int | None
    subject: Variable
    scope: Scope
    parameters: list[ActionParameter] = field(factory=list)
    conditions: list[Expr] = field(factory=list)
    late_conditions: list[Expr] = field(factory=list)  # the rules with `afterwards`
    cost: Expr | None = None
    seen_by: Expr | None = None
    effects: list[Effect] = field(factory=list)
    urgent: list[Expr] = field(factory=list)
    utilities: list[Measure] = field(factory=list)
    legality: list[Usage] = field(factory=list)
    consequences: list[Usage] = field(factory=list)

    @property
    def looking_ahead(self) -> Scope:
        return evolve(self.scope, no_afterwards=None)

    def admit(self, node: Node) -> Usage:
        return self.scope.context.analyser.admit(node)

    def allowed_by(self) -> list[Usage]:
        """All that is evaluated to tell whether a move is allowed."""
        looks_ahead = any(usage.looks_ahead for usage in self.legality)
        return self.legality + self.consequences if looks_ahead else self.legality

    def finish(self) -> Action:
        span = self.sentence.span
        return Action(
            self.sentence.name.text,
            self.player,
            self.subject,
            tuple(self.parameters),
            (*self.conditions, *self.late_conditions),
            self.cost,
            in_order(self.effects, span),
            connect(x.Or, self.urgent) if self.urgent else None,
            tuple(self.utilities),
            span,
            self.seen_by,
        )


class Actions:
    def __init__(self, scope: Scope) -> None:
        self._scope = scope
        self._drafts: list[ActionDraft] = []
        self._named: dict[str, list[ActionDraft]] = {}
        self._broken: set[str] = set(scope.context.lost_words)

    def declare(self, sentence: nodes.Action) -> None:
        name = sentence.name.text
        try:
            draft = self._draft(sentence)
        except InputError:
            self._broken.add(name)
            raise
        self._drafts.append(draft)
        self._named.setdefault(name, []).append(draft)
        parts = (_own_condition, _own_cost, _own_seen_by, _own_effect)
        check_each(lambda check: check(draft), parts)

    def amend(self, sentence: nodes.Requirement | nodes.Sequel | nodes.Urgent) -> None:
        for draft in self._drafts_for(sentence):
            player = self._scope.kinds.player(sentence.subject)
            is_mover = None
            if player is not None and draft.player is None and self._scope.kinds.players.size > 1:
                is_mover = is_player(draft.subject, player, sentence.subject.span)
            _amend(draft, sentence, is_mover)

    def weigh(self, sentence: nodes.Heuristic, heuristic: Heuristic, scope: Scope) -> None:
        """`scope` holds the properties that the heuristic sees."""
        for draft in self._drafts_for(sentence):
            inside = evolve(draft.looking_ahead, properties=scope.properties)
            draft.utilities.append(check_measure(inside, sentence, heuristic))

    def follow_with(self, chance: Chance) -> None:
        """An `after` chance holds the turn back, so `afterwards` asks if it has an outcome."""
        turn = self._scope.properties.turn
        for draft in self._named.get(chance.after or "", ()):
            draft.consequences.append(self._scope.context.analyser.usage(chance.has_outcome))
            for node in (node for effect in draft.effects for node in walk(effect)):
                if isinstance(node, e.Write) and node.state is turn:
                    message = f"`{chance.after}` cannot set `turn`: `{chance.name}` comes after it"
                    hint = f"set it in that chance, at {place_of(chance.span)}"
                    fail(message, node.span, hint)

    def finish(self) -> tuple[Action, ...]:
        depths: dict[ActionDraft, int] = {}
        for draft in self._drafts:
            self._depth(draft, [], depths)
        return tuple(draft.finish() for draft in self._drafts)

    def _draft(self, sentence: nodes.Action) -> ActionDraft:
        name, kinds = sentence.name, self._scope.kinds
        player = kinds.player(sentence.subject)
        for other in self._named.get(name.text, ()):
            if None in (player, other.player) or player == other.player:
                hint = f"rename one, or amend the one at {place_of(other.sentence.span)} by `rule`"
                fail(f"the action `{name.text}` is declared twice", name.span, hint)
        entry = self._scope.properties.find(kinds.players.name, name.text)
        if entry and isinstance(goal := entry.sentences[0], nodes.Goal):
            hint = f"rename one: the goal is at {place_of(goal.span)}"
            fail(f"`{name.text}` is the name of both an action and a goal", name.span, hint)
        subject = Variable("it", ObjectOf(kinds.players))
        draft = ActionDraft(sentence, player, subject, evolve(self._scope, it=subject))
        for choice in sentence.choices:
            _add_parameter(draft, choice)
        return draft

    def _drafts_for(self, sentence: nodes.Naming) -> Sequence[ActionDraft]:
        player, name = self._scope.kinds.player(sentence.subject), sentence.name
        named = self._named.get(name.text, [])
        drafts = [d for d in named if None in (player, d.player) or player == d.player]
        if not drafts and name.text not in self._broken:
            self._refuse_unknown(sentence, named)
        return drafts

    def _refuse_unknown(self, sentence: nodes.Naming, named: Sequence[ActionDraft]) -> NoReturn:
        name = sentence.name
        if named:
            owners = listing(draft.sentence.subject.text for draft in named)
            message = f"`{sentence.subject.text}` has no action `{name.text}`"
            fail(message, name.span, f"it is an action of {owners}")
        self._scope.refuse_as_action(name)

    def _depth(
        self, draft: ActionDraft, asking: list[ActionDraft], depths: dict[ActionDraft, int]
    ) -> int:
        """How deep telling whether a move is allowed can go. Refuses a cycle."""
        if draft in depths:
            return depths[draft]
        path = [*asking, draft]
        deepest = 0
        for usage in draft.allowed_by():
            deepest = max(deepest, usage.depth)
            for name, span in usage.asks.items():
                for asked in self._drafts if name is None else self._named.get(name, ()):
                    if asked in path:
                        _refuse_cycle(path[path.index(asked) :], span)
                    below = MAX_DEPTH if len(path) > MAX_DEPTH else self._depth(asked, path, depths)
                    deepest = max(deepest, usage.depth + below)
                if deepest > MAX_DEPTH:
                    message = (
                        f"actions ask about actions deeper than the limit of {MAX_DEPTH} levels"
                    )
                    fail(message, span, "state the condition itself in a `define`, and use that")
        depths[draft] = deepest
        return deepest


def _refuse_cycle(cycle: Sequence[ActionDraft], span: Span) -> NoReturn:
    first, *others = (draft.sentence.name.text for draft in cycle)
    through = listing([*others, span.text])
    message = f"whether `{first}` is allowed depends on `{first}` itself, through {through}"
    hint = "`mobility` and `stuck` ask about every action: ask about another with `can(NAME)`"
    fail(message, span, hint)


def _add_parameter(draft: ActionDraft, choice: nodes.Choice) -> None:
    parameter, draft.scope = check_choice(draft.scope, choice)
    draft.legality += [draft.admit(part) for part in (parameter.source, parameter.guard) if part]
    draft.parameters.append(parameter)


def _own_condition(draft: ActionDraft) -> None:
    if draft.sentence.condition:
        condition = draft.looking_ahead.truth(draft.sentence.condition)
        draft.legality.append(draft.admit(condition))
        draft.conditions.append(condition)


def _own_cost(draft: ActionDraft) -> None:
    if draft.sentence.cost:
        draft.cost = widen(as_number(draft.scope.term(draft.sentence.cost)), DECIMAL)
        draft.admit(draft.cost)


def _own_seen_by(draft: ActionDraft) -> None:
    if draft.sentence.seen_by:
        draft.seen_by = check_seen_by(draft.scope, draft.sentence.seen_by)


def _own_effect(draft: ActionDraft) -> None:
    if draft.sentence.effect:
        _add_effect(draft, check_effect(draft.scope, draft.sentence.effect))


def _add_effect(draft: ActionDraft, effect: Effect) -> None:
    draft.consequences.append(draft.admit(effect))
    draft.effects.append(effect)


def _amend(
    draft: ActionDraft,
    sentence: nodes.Requirement | nodes.Sequel | nodes.Urgent,
    is_mover: Expr | None,
) -> None:
    """`is_mover` is given when the sentence binds one player, and the action all."""
    if isinstance(sentence, nodes.Sequel):
        effect = check_effect(draft.scope, sentence.effect)
        _add_effect(draft, e.When(effect.span, is_mover, effect) if is_mover else effect)
        return
    condition = draft.looking_ahead.truth(sentence.condition)
    usage = draft.admit(condition)
    if isinstance(sentence, nodes.Urgent):
        draft.urgent.append(connect(x.And, [is_mover, condition]) if is_mover else condition)
        return
    if is_mover:
        condition = connect(x.Or, [negation(is_mover, is_mover.span), condition])
    draft.legality.append(usage)
    (draft.late_conditions if usage.looks_ahead else draft.conditions).append(condition)
