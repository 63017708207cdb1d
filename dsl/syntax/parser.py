"""Parses a sentence at a time, so that one mistake does not hide the next."""

from collections.abc import Sequence
from functools import lru_cache
from typing import Any

from attrs import define, evolve, field

from solworld.dsl.diagnostics import Diagnostic, InputError
from solworld.dsl.limits import MAX_ERRORS
from solworld.dsl.source import Source, Span
from solworld.dsl.syntax import nodes
from solworld.dsl.syntax.building import build
from solworld.dsl.syntax.mistakes import Stuck, explain, missing_stop
from solworld.dsl.syntax.nodes import Token
from solworld.dsl.syntax.planning import plan_for
from solworld.dsl.syntax.tokens import SENTENCE_FORMS, mark_keywords, starts_line, tokenize

# Without one of these sentences, most of what the checker could say would be wrong.
_FOUNDATIONS = ("players", "kind", "grid", "layout", "lines", "include", "picture")
_DECLARATIONS = ("state", "clock", "fact", "define", "effect", "action", "chance", "goal")
_MOST_SPLITS_TRIED = 3
_LONGEST_REMEMBERED = 1000


@define
class ParsedFile:
    source: Source
    sentences: list[nodes.Sentence] = field(factory=list)
    errors: list[Diagnostic] = field(factory=list)
    # What the sentences that did not parse may have declared: not to be reported as unknown.
    lost_words: set[str] = field(factory=set)
    can_be_checked: bool = True


def parse_file(source: Source) -> ParsedFile:
    parsed = ParsedFile(source)
    tokens = tokenize(source)
    start = 0
    for end in [i for i, token in enumerate(tokens) if token.type == "."] + [len(tokens)]:
        stop = tokens[end] if end < len(tokens) else None
        rest = tokens[start:end]
        if stop and not rest:
            message = "this full stop ends no sentence"
            parsed.errors.append(Diagnostic(message, stop.span, "remove it"))
        while rest and len(parsed.errors) < MAX_ERRORS:
            rest = _take_sentence(parsed, rest, stop)
        if len(parsed.errors) >= MAX_ERRORS:
            parsed.can_be_checked = False
            break
        start = end + 1
    return parsed


def parse_expression(source: Source) -> nodes.Expression:
    expression: nodes.Expression = _parse_fragment(source, "expression")
    return expression


def parse_effects(source: Source) -> nodes.Effect:
    effect: nodes.Effect = _parse_fragment(source, "effects")
    return effect


def what_may_follow(tokens: Sequence[Token]) -> frozenset[str]:
    """The types of token that can go on with this start of a sentence; `$END` if it can end."""
    result = _parse([*tokens, Token(tokens[-1].span, "STRAY", "")], "sentence")
    expected: frozenset[str] = result.expected
    return expected if result.index == len(tokens) else frozenset()


def _parse_fragment(source: Source, rule: str) -> Any:
    tokens = tokenize(source)
    if tokens and tokens[-1].type == ".":
        tokens.pop()
    result = _parse(tokens, rule)
    if isinstance(result, Stuck):
        raise InputError(explain(result, source, rule))
    return result


def _take_sentence(parsed: ParsedFile, tokens: list[Token], stop: Token | None) -> list[Token]:
    """Adds the first sentence of `tokens`, or its error. Gives back those that follow it."""
    result = _parse(tokens, "sentence")
    if not isinstance(result, Stuck):
        if stop is None:
            parsed.errors.append(missing_stop(tokens[-1]))
        end = (stop or tokens[-1]).span.end
        parsed.sentences.append(evolve(result, span=Span(parsed.source, result.span.start, end)))
        return []
    for split in _possible_starts(tokens, result.index):
        if not isinstance(sentence := _parse(tokens[:split], "sentence"), Stuck):
            parsed.errors.append(missing_stop(tokens[split - 1]))
            parsed.sentences.append(sentence)
            return tokens[split:]
    parsed.errors.append(explain(result, parsed.source, "sentence"))
    openings = [0] + [i for i, token in enumerate(tokens) if i and _may_open(token)]
    for index in openings:
        parsed.lost_words.update(token.text for token in tokens[index : index + 4])
        if tokens[index].text in _FOUNDATIONS or tokens[index].text not in SENTENCE_FORMS:
            parsed.can_be_checked = False
    lacks_name = tokens[0].text in _DECLARATIONS and "WORD" not in [t.type for t in tokens[1:3]]
    if lacks_name or any(token.type == "OPEN_PICTURE" for token in tokens):
        parsed.can_be_checked = False
    return []


def _may_open(token: Token) -> bool:
    return token.type == "WORD" and token.text in SENTENCE_FORMS


def _possible_starts(tokens: Sequence[Token], stuck_at: int) -> list[int]:
    """Where a second sentence may begin, the likeliest first."""
    indices = [i for i, token in enumerate(tokens[: stuck_at + 1]) if i and _may_open(token)]
    indices = indices[:MAX_ERRORS]
    on_new_lines = [i for i in indices if starts_line(tokens[i].span)]
    nearby = [i for i in indices if stuck_at - 3 <= i < len(tokens) - 1 and stuck_at < len(tokens)]
    return (on_new_lines or nearby)[:_MOST_SPLITS_TRIED]


def _parse(tokens: Sequence[Token], rule: str) -> Any:
    """The node for `rule`, or a `Stuck`."""
    tokens = mark_keywords(tokens, is_sentence=rule == "sentence")
    planned = _remembered_plan if len(tokens) <= _LONGEST_REMEMBERED else plan_for
    plan, index, expected = planned(tuple([token.type for token in tokens]), rule)
    return build(plan, tokens) if plan else Stuck(tokens, index, expected)


# Sentences share their shapes, and an edit changes few of them.
_remembered_plan = lru_cache(maxsize=1024)(plan_for)
