"""Checks how play ends: `goal`, `draw` and `end` sentences."""

from collections.abc import Sequence
from functools import partial, reduce

from attrs import evolve

from solworld.dsl.checker.chances import Chances
from solworld.dsl.checker.lazy import Lazy
from solworld.dsl.checker.scope import Scope
from solworld.dsl.checker.trees import compare, connect, first_that_holds, is_player, negation
from solworld.dsl.checker.widening import DECIMAL, TRUTH, WHOLE, as_number, empty, unify, widen
from solworld.dsl.diagnostics import InputError
from solworld.dsl.hints import check_each, counted, fail, place_of, warning
from solworld.dsl.model import expressions as x
from solworld.dsl.model.expressions import Define, Expr, FoldKind, Op, Variable
from solworld.dsl.model.types import ObjectOf, SetOf
from solworld.dsl.source import Span
from solworld.dsl.syntax import nodes

_RANKING_AIMS = ("most", "least")
_PAYOFF_AIMS = ("maximize", "minimize")


class Endings:
    """A goal is also a property, so each part is checked when it is first needed."""

    def __init__(
        self,
        scope: Scope,
        chances: Chances,
        goals: Sequence[nodes.Goal],
        stops: Sequence[nodes.Draw | nodes.End],
    ) -> None:
        self._scope, self._chances = scope, chances
        self._it = Variable("it", ObjectOf(scope.kinds.players))
        self._inside = evolve(scope, it=self._it)
        self._ranking = [goal for goal in goals if goal.aim in _RANKING_AIMS]
        self._paying = [goal for goal in goals if goal.aim in _PAYOFF_AIMS]
        self._conditional: dict[str, list[nodes.Goal]] = {}
        for goal in goals:
            if goal.aim == "if":
                self._conditional.setdefault(goal.name.text, []).append(goal)
        nesting = scope.context.nesting
        self._stops = {
            stop: Lazy(type(stop).__name__.lower(), nesting, partial(self._stop, stop))
            for stop in stops
        }
        self._rankings = Lazy("by most", nesting, self._check_rankings)
        # The `if` sentences of a goal that also has a `by most` are not its whole property.
        self._partial = {
            name: Lazy(f"{name} if", nesting, partial(self._declared_alternatives, name))
            for name in self._conditional.keys() & {goal.name.text for goal in self._ranking}
        }
        self.pending: x.StateVariable | None = None

    @property
    def conditional_names(self) -> list[str]:
        return list(self._conditional)

    def property_of(self, sentences: Sequence[nodes.Goal]) -> Define:
        """What `White win` or `First profit` reads."""
        name, span = sentences[0].name, sentences[0].span
        if name.text in ("lose", "loses", "loss") and not self._paying:
            message = f"a player whose goal holds wins, even if the goal is named `{name.text}`"
            hint = "say when the other player wins, or for a puzzle's dead end write `draw if …`"
            self._scope.context.warnings.append(warning(message, name.span, hint))
        if self._paying:
            check_each(self._refuse_beside_payoffs, sentences)
            parts = unify(check_each(self._share_of_payoff, sentences), "the payoffs")
            return Define(name.text, self._it, (), _total(parts), span)
        if all(sentence.aim == "if" for sentence in sentences):
            return self._alternatives(name.text)
        wins: Expr = x.And(TRUTH, span, self._is_settled_by_rank(span), self._ranks_first(span))
        if name.text in self._conditional:
            wins = x.Or(TRUTH, span, _of(self._conditions(name.text), self._it, span), wins)
        return Define(name.text, self._it, (), wins, span)

    def goal(self, name: str) -> Define:
        """The `goal … if` sentences of one name."""
        goal = self._conditions(name)
        self._scope.context.analyser.admit(goal.body, may_repeat=True)
        return goal

    def stop(self, sentence: nodes.Draw | nodes.End) -> Expr:
        return self._stops[sentence].get(sentence.span)

    def rankings(self) -> tuple[Define, ...]:
        if self._paying or not self._ranking:
            return ()
        return self._rankings.get(self._ranking[0].span)

    def payoff(self) -> Define | None:
        if not self._paying:
            return None
        span, names = self._paying[0].span, dict.fromkeys(goal.name.text for goal in self._paying)
        parts = [_of(self._property(name, span), self._it, span) for name in names]
        total = _total([widen(part, DECIMAL) for part in parts])
        self._scope.context.analyser.admit(total)
        return Define("payoff", self._it, (), total, span)

    def _stop(self, sentence: nodes.Draw | nodes.End) -> Expr:
        if isinstance(sentence, nodes.Draw) and self._paying:
            hint = "write `end if`: the payoffs tell how play came out"
            fail("a world with payoffs has no `draw`", sentence.span, hint)
        condition = self._scope.truth(sentence.condition)
        self._scope.context.analyser.admit(condition, may_repeat=True)
        return condition

    def _refuse_beside_payoffs(self, sentence: nodes.Goal) -> None:
        if sentence.aim not in _PAYOFF_AIMS:
            place = place_of(self._paying[0].span)
            message = f"a world with a payoff, as at {place}, has no other sort of goal"
            fail(message, sentence.span, "stop play with `end if`, and add a win to the payoff")

    def _property(self, name: str, needed_at: Span) -> Define:
        entry = self._scope.properties.find(self._scope.kinds.players.name, name)
        target = entry.checked.get(needed_at).target if entry else None
        if not isinstance(target, Define):  # the name is that of a state or a fact too
            raise InputError()
        return target

    def _conditions(self, name: str) -> Define:
        span = self._conditional[name][0].name.span
        return (
            self._partial[name].get(span) if name in self._partial else self._property(name, span)
        )

    def _is_subject(self, sentence: nodes.Goal) -> Expr | None:
        """Whether `it` is the one player that the sentence binds, if it binds just one."""
        player = self._scope.kinds.player(sentence.subject)
        if player is None or self._scope.kinds.players.size == 1:
            return None
        return is_player(self._it, player, sentence.subject.span)

    def _alternatives(self, name: str) -> Define:
        def alternative(sentence: nodes.Goal) -> Expr:
            condition, is_subject = self._inside.truth(sentence.value), self._is_subject(sentence)
            return connect(x.And, [is_subject, condition]) if is_subject else condition

        sentences = self._conditional[name]
        body = connect(x.Or, check_each(alternative, sentences))
        return Define(name, self._it, (), body, sentences[0].span)

    def _declared_alternatives(self, name: str) -> Define:
        goal = self._alternatives(name)
        self._scope.context.analyser.declare(goal)
        return goal

    def _signed(self, sentence: nodes.Goal) -> Expr:
        value = as_number(self._inside.term(sentence.value))
        if sentence.aim in ("least", "minimize"):
            return x.Apply(value.type, value.span, Op.NEGATE, (value,))
        return value

    def _share_of_payoff(self, sentence: nodes.Goal) -> Expr:
        value, is_subject = self._signed(sentence), self._is_subject(sentence)
        self._scope.context.analyser.admit(value, compiled=False)
        if not is_subject:
            return value
        return x.If(value.type, value.span, is_subject, value, empty(value.type, value.span))

    def _check_rankings(self) -> tuple[Define, ...]:
        """Each player's first `by most` is compared with the others' first, and so on."""
        kinds, first = self._scope.kinds, self._ranking[0]
        if kinds.players.size == 1:
            hint = f"for the best score, write `goal Player {first.name.text} maximize EXPR.`"
            fail(f"`by {first.aim}` compares players, and there is only one", first.span, hint)
        values = dict(zip(self._ranking, check_each(self._signed, self._ranking), strict=True))
        of_each = [
            [goal for goal in self._ranking if kinds.player(goal.subject) in (None, player)]
            for player in range(kinds.players.size)
        ]
        for name, goals in zip(kinds.players.objects, of_each, strict=True):
            if len(goals) < len(longest := max(of_each, key=len)):
                has = counted(len(goals), "number")
                message = f"`{name}` has {has} to be compared by, and another has {len(longest)}"
                fail(message, longest[-1].span, "give each player as many, or write `Player`")
        return tuple(
            self._ranking_of({goal: values[goal] for goal in goals})
            for goals in zip(*of_each, strict=True)
        )

    def _ranking_of(self, values: dict[nodes.Goal, Expr]) -> Define:
        """One number for each player, from the sentences that bind one and any that binds all."""
        goals = sorted(values, key=lambda goal: self._is_subject(goal) is None)
        *numbers, otherwise = unify([values[goal] for goal in goals], "the numbers compared")
        cases = list(zip(filter(None, map(self._is_subject, goals)), numbers, strict=False))
        body = first_that_holds(cases, otherwise, goals[0].span)
        ranking = Define(goals[0].name.text, self._it, (), body, goals[0].span)
        self._scope.context.analyser.admit(body, may_repeat=True)
        self._scope.context.analyser.declare(ranking)
        return ranking

    def _is_settled_by_rank(self, span: Span) -> Expr:
        """Play has ended, and no `goal … if` or `draw` holds."""
        player = Variable("player", self._it.type)
        turn = x.ReadState(player.type, span, self._scope.properties.turn, None)
        goes_on = connect(x.Or, [*self._chances.due(turn), x.Can(TRUTH, span, turn, None)])
        ends = [self.stop(stop) for stop in self._stops if isinstance(stop, nodes.End)]
        others = [self.stop(stop) for stop in self._stops if isinstance(stop, nodes.Draw)]
        for name in self._conditional:
            holds = _of(self._conditions(name), player, span)
            others.append(self._among_players(FoldKind.SOME, player, holds))
        if self.pending:
            pending = x.ReadState(WHOLE, span, self.pending, None)
            others.insert(0, compare(Op.NOT_EQUAL, pending, empty(WHOLE, span), span))
        is_over = connect(x.Or, [*ends, negation(goes_on, span)])
        return connect(x.And, [*(negation(other, span) for other in others), is_over])

    def _ranks_first(self, span: Span) -> Expr:
        other = Variable("other", self._it.type)
        is_unbeaten = negation(self._beats(other, self._it, span), span)
        return x.And(
            TRUTH,
            span,
            self._among_players(FoldKind.EVERY, other, is_unbeaten),
            self._among_players(FoldKind.SOME, other, self._beats(self._it, other, span)),
        )

    def _beats(self, one: Variable, other: Variable, span: Span) -> Expr:
        cases = []
        for ranking in self.rankings():
            numbers = _of(ranking, one, span), _of(ranking, other, span)
            cases.append(
                (compare(Op.NOT_EQUAL, *numbers, span), compare(Op.GREATER, *numbers, span))
            )
        return first_that_holds(cases, empty(TRUTH, span), span)

    def _among_players(self, kind: FoldKind, player: Variable, holds: Expr) -> Expr:
        players = self._scope.kinds.players
        everyone = x.AllOf(SetOf(players), holds.span, players)
        return x.Fold(TRUTH, holds.span, kind, player, everyone, holds)


def _of(define: Define, player: Variable, span: Span) -> Expr:
    return x.Call(define.body.type, span, define, x.Name(player.type, span, player), ())


def _total(numbers: Sequence[Expr]) -> Expr:
    return reduce(lambda total, n: x.Apply(n.type, n.span, Op.ADD, (total, n)), numbers)
