"""The words that fit where the cursor stands."""

from collections.abc import Callable, Iterable, Iterator
from contextlib import suppress
from pathlib import Path
from typing import Literal, TypeAlias

from attrs import frozen

from solworld.dsl.checker.boards import direction_names, refuse_on_hexagons
from solworld.dsl.checker.chains import properties_for
from solworld.dsl.checker.options import OPTIONS, STRATEGIES
from solworld.dsl.checker.scope import Scope
from solworld.dsl.checker.widening import Mapped, Term
from solworld.dsl.diagnostics import InputError
from solworld.dsl.finding import includable
from solworld.dsl.source import Source
from solworld.dsl.syntax import nodes
from solworld.dsl.syntax.tokens import SENTENCE_FORMS
from solworld.editing.glossary import PHRASES, SHAPES
from solworld.editing.meanings import effect_meaning, effects_for, property_meaning, type_text
from solworld.editing.survey import Survey, chain_before, term_of
from solworld.editing.unfinished import Gap

Sort: TypeAlias = Literal["property", "variable", "kind", "object", "action", "keyword", "file"]

_WITH_PLAYER = ("action", "rule", "goal", "heuristic", "urgent")


@frozen
class Offer:
    text: str
    sort: Sort
    detail: str = ""
    notes: tuple[str, ...] = ()


def offers_for(gap: Gap, survey_with: Callable[[Source], Survey]) -> list[Offer]:
    """The likeliest first. `survey_with` checks the world with that text in place of the file's."""
    unique: dict[str, Offer] = {}
    for offer in _offers(gap, survey_with):
        unique.setdefault(offer.text, offer)
    return list(unique.values())


def _offers(gap: Gap, survey_with: Callable[[Source], Survey]) -> Iterator[Offer]:
    words = [token.span.text for token in gap.before]
    if words == ["include"]:
        yield from (Offer(f'"{name}"', "file") for name in includable(Path(gap.word.source.name)))
    elif words == ["grid"]:
        yield from _keywords(SHAPES)
    elif words == ["option"]:
        yield from _keywords(OPTIONS)
    elif words == ["option", "strategy"]:
        yield from _keywords(STRATEGIES)
    elif not words or (gap.word.column == 1 and "$END" in (gap.expected or {"$END"})):
        yield from (Offer(k, "keyword", notes=(f"`{form}`",)) for k, form in SENTENCE_FORMS.items())
    elif not gap.word.text or gap.word.text[0].isalpha():
        if gap.expected & {"WORD", "NAME"}:
            yield from _names(gap, words, survey_with(gap.filled()))
        is_type = words[-1] == ":" and words[0] == "state"
        keywords = sorted(word for word in gap.expected if word[0].islower())
        yield from _keywords(("set of", "truth") if is_type else keywords)


def _keywords(words: Iterable[str]) -> Iterator[Offer]:
    for word in words:
        if phrase := PHRASES.get(word):
            yield Offer(phrase.spelling, "keyword", phrase.form, (phrase.meaning,))
        else:
            yield Offer(word, "keyword")


def _names(gap: Gap, words: list[str], survey: Survey) -> Iterator[Offer]:
    trail = survey.trail(gap.word.source.name, gap.word.start + 1)
    scope = survey.scope_of(trail)
    if not scope:
        return
    actions = [Offer(action.name.text, "action") for action in survey.sentences(nodes.Action)]
    match words:
        case [keyword] if keyword in _WITH_PLAYER:
            yield Offer(scope.kinds.players.name, "kind")
            yield from (Offer(name, "object") for name in scope.kinds.players.objects)
        case (
            ["state" | "fact" | "define" | "effect" | "layout" | "links"]
            | ["lines", *_, "in"]
            | ["kind", _, "of"]
            | ["kind", _, "of", _, "by"]
            | [*_, "set", "of"]
        ):
            yield from (offer for offer in _capitalized(scope, gap) if offer.sort == "kind")
        case ["rule" | "urgent", _] | [*_, "can", "("] | ["chance", *_, "after"]:
            yield from actions
        case ["heuristic", _]:
            yield from (Offer(goal.name.text, "property") for goal in survey.sentences(nodes.Goal))
            yield from actions
        case _ if [type(node) for node in trail[-2:]] == [nodes.Track, nodes.Token]:
            yield from (Offer(name, "property") for name in scope.properties.state_names())
        case _:
            yield from _effects(survey, scope, trail)
            yield from _in_chain(scope, gap, trail)


def _effects(survey: Survey, scope: Scope, trail: list[nodes.Node]) -> Iterator[Offer]:
    match trail:
        case [*_, nodes.Do(), nodes.Chain() as chain, nodes.Step() as step, nodes.Token()]:
            for effect in effects_for(survey, scope, chain_before(chain, chain.steps.index(step))):
                if meaning := effect_meaning([effect], effect.name):
                    yield Offer(effect.name.text, "action", meaning.signature, meaning.notes)


def _in_chain(scope: Scope, gap: Gap, trail: list[nodes.Node]) -> Iterator[Offer]:
    match trail:
        case [*_, nodes.Chain() as chain, nodes.Step() as step, nodes.Token()]:
            before = chain_before(chain, chain.steps.index(step))
            if before is None:
                for name, bound in reversed(list(scope.names.items())):
                    yield Offer(name, "variable", type_text(bound.type))
                yield from _properties(scope, gap, None)
                yield from _capitalized(scope, gap)
            elif subject := term_of(scope, before):
                yield from _properties(scope, gap, subject)


def _properties(scope: Scope, gap: Gap, subject: Term | None) -> Iterator[Offer]:
    for name in properties_for(scope, subject):
        if meaning := property_meaning(scope, subject, nodes.Token(gap.word, "WORD", name)):
            with suppress(InputError):
                if not meaning.declarations:
                    refuse_on_hexagons(scope.kinds.shape, name, gap.word)
                yield Offer(name, "property", meaning.signature, meaning.notes)


def _capitalized(scope: Scope, gap: Gap) -> Iterator[Offer]:
    for name in [*scope.kinds.declared, *direction_names(scope.kinds.shape)]:
        term = term_of(scope, nodes.Name(gap.word, name))
        detail = type_text(term.type) if term and not isinstance(term, Mapped) else ""
        yield Offer(name, "kind" if scope.kinds.is_kind(name) else "object", detail)
