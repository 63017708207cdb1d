"""Colours `.sol` files wherever Pygments is used."""

import re
from collections.abc import Iterator

from pygments import token as colours
from pygments.lexer import Lexer
from pygments.token import _TokenType

from solworld.dsl.source import Source
from solworld.dsl.syntax.nodes import Token
from solworld.dsl.syntax.tokens import RESERVED, SENTENCE_FORMS, scan
from solworld.editing.glossary import BUILT_INS, PHRASES, marked

_FILLER = re.compile(r"#[^\n]*|[^#]+")
_BY_TYPE = {
    "NAME": colours.Name.Class,
    "NUMBER": colours.Number,
    "TEXT": colours.String.Double,
    "OPEN_TEXT": colours.String.Double,
    "PICTURE_TEXT": colours.String.Heredoc,
    "OPEN_PICTURE": colours.String.Heredoc,
    "STRAY": colours.Error,
    "TOO_LONG": colours.Error,
    **dict.fromkeys([*RESERVED, *PHRASES, "sum", "min", "max", "set", "of", "as"], colours.Keyword),
    "LINES_IN": colours.Keyword,
    **dict.fromkeys([*SENTENCE_FORMS, "KEYLESS_FACT"], colours.Keyword.Declaration),
    **dict.fromkeys(("yes", "no", "nothing"), colours.Keyword.Constant),
    **dict.fromkeys(("it", "its", "each"), colours.Name.Builtin.Pseudo),
    **dict.fromkeys(("not", "and", "or", "in", "within", "meets"), colours.Operator.Word),
    **dict.fromkeys(("div", "mod", "to"), colours.Operator.Word),
    **dict.fromkeys("(){},:.", colours.Punctuation),
}


class SolLexer(Lexer):
    """Uses the parser's own tokens, so `goal` is a keyword only where it starts a sentence."""

    name = "SOL"
    aliases = ("sol", "solworld")
    filenames = ("*.sol",)
    mimetypes = ("text/x-sol",)

    def get_tokens_unprocessed(self, text: str) -> Iterator[tuple[int, _TokenType, str]]:
        end = 0
        for sentence in _sentences(text):
            for token in marked(sentence):
                yield from _between(text, end, token.span.start)
                yield token.span.start, _colour(token), token.span.text
                end = token.span.end
        yield from _between(text, end, len(text))

    @staticmethod
    def analyse_text(text: str) -> float:
        """Solidity's files end in `.sol` too, and Pygments asks each lexer how sure it is."""
        starts = [line.partition(" ")[0] for line in text.splitlines()[:500]]
        return min(sum(start in SENTENCE_FORMS for start in starts) / 2, 1.0)


def _sentences(text: str) -> Iterator[list[Token]]:
    sentence: list[Token] = []
    for token in scan(Source("", text)):
        sentence.append(token)
        if token.type == ".":
            yield sentence
            sentence = []
    if sentence:
        yield sentence


def _colour(token: Token) -> _TokenType:
    if token.type == "WORD":
        return colours.Name.Builtin if token.text in BUILT_INS else colours.Name
    return _BY_TYPE.get(token.type, colours.Operator)


def _between(text: str, start: int, end: int) -> Iterator[tuple[int, _TokenType, str]]:
    """Only white space and comments stand between tokens."""
    for match in _FILLER.finditer(text, start, end):
        colour = colours.Comment.Single if match[0].startswith("#") else colours.Whitespace
        yield match.start(), colour, match[0]
