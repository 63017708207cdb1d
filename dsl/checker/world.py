"""Checks a whole world, going on past an error to report the others."""

from collections.abc import Callable, Iterable, Mapping, Sequence
from functools import cached_property, partial
from typing import TypeVar

from attrs import evolve, frozen

from solworld.dsl.checker.actions import Actions
from solworld.dsl.checker.chances import Chances
from solworld.dsl.checker.constants import Evaluator
from solworld.dsl.checker.effects import check_effect, declare_effect
from solworld.dsl.checker.endings import Endings
from solworld.dsl.checker.expressions import checker_for
from solworld.dsl.checker.heuristics import check_heading, check_measure, warn_of_no_estimate
from solworld.dsl.checker.kinds import Kinds
from solworld.dsl.checker.layouts import check_boards
from solworld.dsl.checker.options import check_option
from solworld.dsl.checker.painting import Painter, warn_of_overwriting
from solworld.dsl.checker.properties import Entry, Properties, part_facts
from solworld.dsl.checker.scope import CheckerFor, Context, Scope
from solworld.dsl.checker.states import check_initially, check_secret, require_small
from solworld.dsl.checker.symbols import check_symbols, spellings_of
from solworld.dsl.checker.tracking import check_beside_others, check_tracking
from solworld.dsl.checker.workload import require_quick
from solworld.dsl.diagnostics import Diagnostic, InputError
from solworld.dsl.hints import fail, warning
from solworld.dsl.limits import MAX_CHANCES, MAX_ERRORS
from solworld.dsl.model.board import Board
from solworld.dsl.model.effects import Effect
from solworld.dsl.model.expressions import Expr, StateVariable, Variable
from solworld.dsl.model.tracking import Tracking
from solworld.dsl.model.types import Bounds, ObjectOf
from solworld.dsl.model.world import (
    DEALING,
    Expectation,
    Heuristic,
    Measure,
    Secret,
    StartRequirement,
    Symbol,
    World,
)
from solworld.dsl.pictures import Drawing, PictureRows, cut, drawing_of, is_one_character
from solworld.dsl.source import Source, Span
from solworld.dsl.syntax import nodes
from solworld.dsl.syntax.parser import ParsedFile, parse_effects

S = TypeVar("S", bound=nodes.Sentence)
T = TypeVar("T")
R = TypeVar("R")


@frozen
class Inputs:
    """Files are in their order: each before all that it includes."""

    files: Sequence[ParsedFile]
    heuristics: Sequence[ParsedFile]
    settings: Mapping[str, str]
    picture: Source | PictureRows | None
    starts: Sequence[Source]


def sentences_of(files: Iterable[ParsedFile], sort: type[S]) -> list[S]:
    return [s for file in files for s in file.sentences if isinstance(s, sort)]


class WorldChecker:
    def __init__(self, inputs: Inputs, checker_for: CheckerFor = checker_for) -> None:
        """Every expression goes through `checker_for`, where an editor can watch them pass."""
        self._inputs = inputs
        self._files = inputs.files
        every_file = [*inputs.files, *inputs.heuristics]
        self._errors = dict.fromkeys(error for file in every_file for error in file.errors)
        actions = frozenset(action.name.text for action in self._all(nodes.Action))
        lost_words = frozenset(word for file in every_file for word in file.lost_words)
        chances = frozenset(chance.name.text for chance in self._all(nodes.Chance))
        context = Context(checker_for, actions, lost_words, chances)
        self._properties = Properties(context)
        self.scope: Scope = self._properties.scope
        self._kinds = context.kinds = Kinds(self.scope, self._picture_size)
        context.evaluator, context.spare_evaluator = Evaluator(self._kinds), Evaluator(self._kinds)
        self._actions = Actions(self.scope)
        self._tracking: Tracking | None = None

    def check(self) -> World:
        """The world, with no digest yet. Raises every error found."""
        span = self._declare()
        chance_checker = Chances(self.scope, self._all(nodes.Chance), self._has_secrets())
        stops: list[nodes.Draw | nodes.End] = [*self._all(nodes.Draw), *self._all(nodes.End)]
        endings = Endings(self.scope, chance_checker, self._all(nodes.Goal), stops)
        self.scope.context.check_goal = endings.property_of
        pending, streak = self._hidden_states()
        endings.pending = pending
        effects = self._each(partial(declare_effect, self.scope), self._all(nodes.NamedEffect))
        kinds = [kind for found in self._each(Kinds.resolve, [self._kinds]) for kind in found]
        targets = self._each(self._target, self._properties.entries())
        states = [target for target in targets if isinstance(target, StateVariable)]
        self._each(require_small, [states])
        self._each(lambda effect: effect.get(span), effects)
        secrets = self._each(self._secret, self._properties.entries())
        initially = self._each(self._initially, self._properties.entries())
        self._each(self._actions.declare, self._all(nodes.Action))
        amendments = (nodes.Requirement, nodes.Sequel, nodes.Urgent)
        naming = self._all(nodes.Naming)
        self._each(self._actions.amend, [s for s in naming if isinstance(s, amendments)])
        chances = self._each(chance_checker.check, self._all(nodes.Chance))
        self._each(self._actions.follow_with, chances)
        heuristics, measures = self._heuristics()
        actions = self._each(Actions.finish, [self._actions])
        goals = self._each(endings.goal, endings.conditional_names)
        draws = self._each(endings.stop, self._all(nodes.Draw))
        ends = self._each(endings.stop, self._all(nodes.End))
        rankings = self._each(Endings.rankings, [endings])
        payoffs = self._each(Endings.payoff, [endings])
        requirements = self._each(self._start_requirement, self._all(nodes.StartRequirement))
        boards = self._each(self._boards, [self._all(nodes.Layout)])
        symbols, picture = self._symbols_and_picture()
        starts = self._starts(picture)
        options = self._options()
        expectations = self._each(self._expectation, sentences_of(self._files[:1], nodes.Expect))
        self._stop_if_wrong()
        world = World(
            players=self._kinds.players,
            kinds=tuple(kinds),
            lines=tuple(self._kinds.lines_of(k) for k in kinds if self._kinds.is_lines(k)),
            states=(*states, *filter(None, (pending, streak))),
            actions=actions[0],
            goals=tuple(goals),
            draws=tuple(draws),
            heuristics=heuristics,
            measures=measures,
            symbols=symbols,
            initially=tuple(filter(None, initially)),
            picture=picture,
            starts=starts,
            options=options,
            expectations=tuple(expectations),
            warnings=(),
            span=span,
            digest="",
            boards=boards[0],
            chances=tuple(chances),
            pending=pending,
            streak=streak,
            ends=tuple(ends),
            rankings=rankings[0],
            payoff=payoffs[0],
            secrets=tuple(filter(None, secrets)),
            start_requirements=tuple(requirements),
            tracking=self._tracking,
        )
        self.scope.context.warnings += check_beside_others(world)
        if world.traits.is_puzzle:
            self.scope.context.warnings += warn_of_no_estimate(measures)
        return evolve(world, warnings=tuple(self._in_reading_order(self.scope.context.warnings)))

    def _all(self, sort: type[S]) -> list[S]:
        return sentences_of(self._files, sort)

    def _each(self, check: Callable[[T], R], items: Iterable[T]) -> list[R]:
        """The results for the items that pass; the others' errors are kept for later."""
        results = []
        for item in items:
            try:
                results.append(check(item))
            except InputError as error:
                self._errors.update(dict.fromkeys(error.diagnostics))
                if len(self._errors) >= MAX_ERRORS:
                    self._stop_if_wrong()
        return results

    def _stop_if_wrong(self) -> None:
        if self._errors:
            raise InputError(*self._in_reading_order(self._errors)[:MAX_ERRORS]) from None

    def _in_reading_order(self, diagnostics: Iterable[Diagnostic]) -> list[Diagnostic]:
        ranks = {f.source: i for i, f in enumerate([*self._files, *self._inputs.heuristics])}

        def place(diagnostic: Diagnostic) -> tuple[int, int]:
            span = diagnostic.span
            return (ranks.get(span.source, len(ranks)), span.start) if span else (len(ranks), 0)

        return sorted(dict.fromkeys(diagnostics), key=place)

    def _declare(self) -> Span:
        """Enters every name. Gives the place of the `players` sentence."""
        if not all(file.can_be_checked for file in [*self._files, *self._inputs.heuristics]):
            self._stop_if_wrong()
        known_errors = len(self._errors)
        self._each(self._kinds.declare, sentences_of(reversed(self._files), nodes.Sentence))
        if not self._all(nodes.Players):
            hint = "add `players White Black.`, or for a puzzle `players Robot.`"
            start = Span(self._files[0].source, 0, 0)
            self._errors[Diagnostic("this world has no `players` sentence", start, hint)] = None
        if len(self._errors) > known_errors:
            self._stop_if_wrong()
        self._properties.declare_built_in(self._kinds.players, self._kinds.span)
        self._declare_properties(self._properties, self._files)
        self._each(self._properties.override, [self._inputs.settings])
        return self._kinds.span

    def _declare_properties(self, properties: Properties, files: Sequence[ParsedFile]) -> None:
        parts = [
            fact for kind in sentences_of(files, nodes.PairedKind) for fact in part_facts(kind)
        ]
        for sentence in [*parts, *sentences_of(files, nodes.Property)]:
            if not self._each(properties.declare, [sentence]):
                self.scope.context.lost_words |= {sentence.name.text}

    def _target(self, entry: Entry) -> object:
        span = entry.sentences[0].name.span if entry.sentences else self._kinds.span
        return entry.checked.get(span).target

    def _initially(self, entry: Entry) -> Effect | None:
        sentence = entry.sentences[0] if entry.sentences else None
        if not (isinstance(sentence, nodes.State) and sentence.initially):
            return None
        state = self._target(entry)
        assert isinstance(state, StateVariable)
        effect = check_initially(self.scope, state, sentence.initially)
        require_quick(self.scope, effect)
        return effect

    def _secret(self, entry: Entry) -> Secret | None:
        sentence = entry.sentences[0] if entry.sentences else None
        if not (isinstance(sentence, nodes.State) and sentence.seen_by):
            return None
        state = self._target(entry)
        assert isinstance(state, StateVariable)
        return check_secret(self.scope, state, sentence.seen_by)

    def _has_secrets(self) -> bool:
        sorts = nodes.State, nodes.Action, nodes.Chance
        return any(isinstance(s, sorts) and s.seen_by for s in self._all(nodes.Sentence))

    def _hidden_states(self) -> tuple[StateVariable | None, StateVariable | None]:
        """`World.pending` and `World.streak`, each only where it is needed."""
        chances, pending, streak = self._all(nodes.Chance), None, None
        may_deal = any(not chance.after for chance in chances)
        has_conditions = any(goal.aim == "if" for goal in self._all(nodes.Goal))
        has_conditions |= bool(self._all(nodes.Draw) or self._all(nodes.End))
        if any(chance.after for chance in chances) or (may_deal and has_conditions):
            bounds = Bounds(DEALING, len(chances))
            pending = self._properties.hidden_state("pending chance", bounds, is_clock=False)
        if may_deal:
            bounds = Bounds(0, MAX_CHANCES)
            streak = self._properties.hidden_state("chances in a row", bounds, is_clock=True)
        return pending, streak

    def _test(self, node: nodes.Expression) -> Expr:
        """A condition that only the reference interpreter works out."""
        condition = self.scope.truth(node)
        self.scope.context.analyser.admit(condition, may_repeat=True)
        require_quick(self.scope, condition)
        return condition

    def _start_requirement(self, sentence: nodes.StartRequirement) -> StartRequirement:
        return StartRequirement(self._test(sentence.condition), sentence.span)

    def _expectation(self, sentence: nodes.Expect) -> Expectation:
        moves = sentence.moves.text if sentence.moves else ""
        return Expectation(self._test(sentence.condition), moves, sentence.span)

    def _heuristics(self) -> tuple[tuple[Heuristic, ...], tuple[Measure, ...]]:
        scope, files = self.scope, self._inputs.heuristics
        if files:
            self._each(_require_in_heuristics_file, sentences_of(files, nodes.Sentence))
            overlay = Properties(scope.context, self._properties)
            self._declare_properties(overlay, files)
            self._each(self._target, overlay.entries())
            scope = overlay.scope
            if not sentences_of(files, nodes.Heuristic):
                message = "this file has no `heuristic` sentences, so the world now has none"
                hint = "add one, or leave the file out to use the world's own"
                scope.context.warnings.append(warning(message, Span(files[0].source, 0, 0), hint))
        goals = self._all(nodes.Goal)
        measures = []

        def check(item: tuple[int, nodes.Heuristic]) -> Heuristic:
            index, sentence = item
            heuristic = check_heading(scope, sentence, index, goals)
            if isinstance(sentence.value, nodes.Tracks):
                self._tracking = check_tracking(scope, sentence.value, heuristic, self._tracking)
                sentence = evolve(sentence, value=nodes.Number(sentence.value.span, 0))
            if heuristic.scores_moves:
                self._actions.weigh(sentence, heuristic, scope)
            else:
                inside = evolve(scope, it=Variable("it", ObjectOf(self._kinds.players)))
                measures.append(check_measure(inside, sentence, heuristic))
            return heuristic

        sentences = sentences_of(files or self._files, nodes.Heuristic)
        return tuple(self._each(check, enumerate(sentences))), tuple(measures)

    @cached_property
    def _drawing(self) -> Drawing | None:
        given = self._inputs.picture
        if isinstance(given, PictureRows):
            return drawing_of(given)
        pictures = self._all(nodes.Picture)
        if not given and not pictures:
            return None
        symbols = self._all(nodes.Symbol)
        texts = [text for s in symbols if not s.values for text in (s.spelling, s.display) if text]

        def all_are_characters() -> bool:
            spellings = (text for symbol in symbols for text in spellings_of(self.scope, symbol))
            return all(map(is_one_character, spellings))

        span = Span(given, 0, len(given.text)) if given else pictures[0].drawing
        return cut(span, {text.text for text in texts}, all_are_characters)

    def _boards(self, layouts: Sequence[nodes.Layout]) -> tuple[Board, ...]:
        return check_boards(self.scope, layouts, self._all(nodes.Links))

    def _picture_size(self, grid: Span) -> tuple[int, int]:
        if not self._drawing:
            hint = "write `grid Square 8 by 8.`, add a `picture`, or give one with `--picture`"
            fail("this grid has no size, and there is no picture to give it one", grid, hint)
        return self._drawing.width, len(self._drawing.rows)

    def _symbols_and_picture(self) -> tuple[tuple[Symbol, ...], Effect | None]:
        sentences = self._all(nodes.Symbol)
        layouts = self._all(nodes.Layout)
        families = self._each(lambda s: check_symbols(self.scope, s, layouts), sentences)
        symbols = tuple(symbol for family in families for symbol in family)
        self._warn_of_repeats("picture", self._all(nodes.Picture))
        if len(families) < len(sentences) or "symbol" in self.scope.context.lost_words:
            return symbols, None

        def paint(symbols: Sequence[Symbol]) -> Effect | None:
            return Painter(self.scope, self._drawing, symbols).effect() if self._drawing else None

        return symbols, next(iter(self._each(paint, [symbols])), None)

    def _starts(self, picture: Effect | None) -> tuple[Effect, ...]:
        sentences = sentences_of(reversed(self._files), nodes.Start)
        own = self._each(lambda sentence: check_start(self.scope, sentence.effect), sentences)
        if picture and self._inputs.picture:
            self.scope.context.warnings += warn_of_overwriting(picture, own)
        given = self._each(lambda s: check_start(self.scope, parse_effects(s)), self._inputs.starts)
        return (*own, *given)

    def _options(self) -> dict[str, int | float | str | bool]:
        sentences = self._all(nodes.Option)
        if files := self._inputs.heuristics:  # the search goes with the heuristics that it uses
            sentences = [sentence for sentence in sentences if not _names_search(sentence)]
            sentences += filter(_names_search, sentences_of(files, nodes.Option))
        values = self._each(lambda s: (s.name.text, check_option(self.scope, s)), sentences)
        options = dict(reversed(values))
        for name in options:
            self._warn_of_repeats(f"option {name}", [s for s in sentences if s.name.text == name])
        return options

    def _warn_of_repeats(self, what: str, sentences: Sequence[nodes.Sentence]) -> None:
        for first, second in zip(sentences, sentences[1:], strict=False):
            if first.span.source is second.span.source:
                message = (
                    f"this `{what}` is not used: the one on line {first.span.line} comes first"
                )
                self.scope.context.warnings.append(warning(message, second.span, "remove one"))


def check_start(scope: Scope, node: nodes.Effect) -> Effect:
    effect = check_effect(scope, node)
    scope.context.analyser.admit(effect, compiled=False)
    require_quick(scope, effect)
    return effect


def _names_search(sentence: nodes.Sentence) -> bool:
    return isinstance(sentence, nodes.Option) and sentence.name.text == "search"


def _require_in_heuristics_file(sentence: nodes.Sentence) -> None:
    if _names_search(sentence):
        return
    if not isinstance(sentence, nodes.Heuristic | nodes.Define | nodes.Fact | nodes.Include):
        message = "a heuristics file holds only `heuristic`, `define`, `fact` and `option search`"
        fail(message, sentence.span, "to change the rules, write a world that `include`s this one")
