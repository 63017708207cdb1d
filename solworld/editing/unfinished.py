"""Finishes the sentence that is being typed, so that the checker can say what fits in it."""

import re
from collections.abc import Sequence

from attrs import evolve, frozen

from solworld.dsl.source import Source, Span
from solworld.dsl.syntax.nodes import Token
from solworld.dsl.syntax.parser import what_may_follow
from solworld.dsl.syntax.tokens import SENTENCE_FORMS, starts_line, tokenize
from solworld.editing.glossary import PHRASES

_BLANK = "blank_"
# The tokens that lead soonest to a sentence's end, in the order tried, with a spelling of each.
_CLOSERS = {
    **{word: word for word in (")", "}", "else", "becomes", ":", "then", "is", "by", "be")},
    "NUMBER": "1",
    "LINES_IN": "in",
    **{word: word for word in ("in", "maximize", "requires", "if", "of")},
    "NAME": "Blank_",
    "WORD": _BLANK,
}
_MOST_CLOSERS = 60
_OPEN_COMMENT = re.compile(r"#[^\n]*\Z")


@frozen
class Gap:
    """The place where a word is being typed."""

    word: Span  # what has been typed of it
    before: Sequence[Token]  # its sentence so far
    expected: frozenset[str]  # the types of token that may stand there
    rest: int  # where the next sentence starts

    def filled(self) -> Source:
        """The text with a stand-in one character after the gap's start, its sentence finished."""
        source = self.word.source
        tokens = list(self.before)
        if "WORD" in self.expected:
            # Straight after `do`, a second name makes the first a subject, which gets a scope.
            tokens += [Token(self.word, "WORD", _BLANK)] * (2 if tokens[-1].type == "do" else 1)
        for _ in range(_MOST_CLOSERS):
            expected = what_may_follow(tokens)
            # After `is` a condition may be wanted, and the checker would stop at a number.
            closers = {"yes": "yes", **_CLOSERS} if tokens[-1].type == "is" else _CLOSERS
            type_ = next((type_ for type_ in closers if type_ in expected), None)
            if "$END" in expected or not type_:
                break
            tokens.append(Token(self.word, type_, closers[type_]))
        added = " ".join(token.text for token in tokens[len(self.before) :])
        text = f"{source.text[: self.word.start]} {added}.\n{source.text[self.rest :]}"
        return Source(source.name, text)


def gap_at(source: Source, offset: int) -> Gap | None:
    """None inside a comment or a number. A text that is being typed counts as the word."""
    tokens = tokenize(Source(source.name, source.text[:offset]))
    if _OPEN_COMMENT.search(source.text[tokens[-1].span.end if tokens else 0 : offset]):
        return None
    start = offset
    # A hyphen at the cursor is the start of the name's next part.
    typed = 2 if len(tokens) > 1 and _is_hyphenated(*tokens[-2:]) else 1
    if tokens and tokens[-1].span.end == offset:
        last = tokens[-typed]
        if last.type in ("NUMBER", "OPEN_PICTURE"):
            return None
        if last.type == "OPEN_TEXT" or last.span.text[0].isalpha():
            start = last.span.start
            del tokens[-typed:]
    before, expected = _sentence_so_far(tokens)
    return Gap(Span(source, start, offset), before, expected, _next_sentence(source, offset))


def _is_hyphenated(word: Token, sign: Token) -> bool:
    return word.span.text[0].islower() and sign.type == "-" and word.span.end == sign.span.start


def _opens_sentence(token: Token) -> bool:
    return token.type == "WORD" and token.text in SENTENCE_FORMS and starts_line(token.span)


def _sentence_so_far(tokens: list[Token]) -> tuple[list[Token], frozenset[str]]:
    """Sentences above may lack their full stops, so a keyword that starts a line may start it."""
    first = next((i + 1 for i in reversed(range(len(tokens))) if tokens[i].type == "."), 0)
    tokens = tokens[first:]
    starts = [index for index, token in enumerate(tokens) if index == 0 or _opens_sentence(token)]
    starts.sort(key=lambda index: (tokens[index].span.column, -index))
    for start in starts:
        for sentence in (_with_early_keywords(tokens[start:]), tokens[start:]):
            if expected := what_may_follow(sentence):
                return sentence, expected | _by_after(sentence)
    return tokens, frozenset()


def _with_early_keywords(sentence: list[Token]) -> list[Token]:
    """The parser knows these words for keywords by what follows, which has yet to be typed."""
    is_family = [token.text for token in sentence[:3:2]] == ["symbol", "in"]
    words = ("do", "as") if is_family else ("do",)
    return [evolve(t, type=t.text) if t.type == "WORD" and t.text in words else t for t in sentence]


def _by_after(sentence: list[Token]) -> set[str]:
    last = sentence[-1]
    is_open = last.text in PHRASES and what_may_follow([*sentence, Token(last.span, "by", "by")])
    return {"by"} if is_open else set()


def _next_sentence(source: Source, offset: int) -> int:
    for token in tokenize(source):
        if token.span.start >= offset:
            if token.type == ".":
                return token.span.end
            if _opens_sentence(token):
                return token.span.start
    return len(source.text)
