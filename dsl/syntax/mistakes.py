"""Words a syntax error: what was found, what could stand there, and the likely slip."""

import unicodedata
from collections.abc import Sequence

from attrs import frozen

from solworld.dsl.diagnostics import Diagnostic
from solworld.dsl.hints import CLOSE, nearest, quoted, suggest
from solworld.dsl.limits import MAX_NAME_LENGTH
from solworld.dsl.source import Source, Span
from solworld.dsl.syntax.nodes import Token
from solworld.dsl.syntax.phrases import hint_for_phrase
from solworld.dsl.syntax.tokens import RESERVED, SENTENCE_FORMS

_COMPARATORS = {"=", "!=", "<", "<=", ">", ">=", "in", "not in", "within", "meets"}
_CONTINUATIONS = _COMPARATORS | {"+", "-", "*", "/", "&", "|", "div", "mod", "to", "where"}
_CONTINUATIONS |= {"and", "or", "WORD", "("}
_VALUE_STARTS = {"NAME", "NUMBER", "it", "its", "each", "nothing", "yes", "no", "not", "(", "{"}
_DESCRIPTIONS = {
    "NAME": "a Capitalized name",
    "WORD": "a lower-case name",
    "NUMBER": "a number",
    "TEXT": "a text in quotes",
    "PICTURE_TEXT": "a text in triple quotes",
    "LINES_IN": "`in`",
}
# Habits from other languages, by the text at or just before the place where parsing stopped.
_HABITS = {
    "==": "equality is a single `=`",
    "&&": "write `and`",
    "||": "write `or`",
    "<>": "write `!=`",
    "=<": "write `<=`",
    "=>": "write `>=`",
    ":=": "write `becomes`",
    "+=": "write `PLACE grows by N`",
    "-=": "write `PLACE shrinks by N`",
    "//": "a comment starts with `#`, and whole division is `div`",
    "/*": "a comment starts with `#`",
    "**": "write `2 power(N)`",
    "()": "a property with no arguments takes no brackets",
    "!": "write `not`",
    "%": "write `mod`",
    "^": "write `2 power(N)`",
    ";": "a sentence ends with a full stop, and commas separate effects",
    "[": "a set stands in `{…}`, and arguments in `(…)`",
    "'": 'text stands in double quotes, `"…"`; a property follows its subject after a space',
    "\u2018": 'text stands in double quotes, `"…"`',
    "\u2019": 'text stands in double quotes, `"…"`; a property follows its subject after a space',
    "_": "a name starts with a letter",
    "\u2260": "write `!=`",
    "\u2264": "write `<=`",
    "\u2265": "write `>=`",
    "\xd7": "write `*`, or `by` in a grid's size",
}
# What people start a sentence with, and SOL's keyword for it.
_SYNONYMS = {
    **dict.fromkeys(("board", "map"), "grid"),
    **dict.fromkeys(("import", "use", "extends"), "include"),
    **dict.fromkeys(("initially", "init", "setup"), "start"),
    **dict.fromkeys(("var", "variable", "property"), "state"),
    **dict.fromkeys(("let", "const", "constant", "function", "def"), "define"),
    **dict.fromkeys(("type", "enum", "piece", "pieces"), "kind"),
    **dict.fromkeys(("win", "lose", "score", "payoff"), "goal"),
    **dict.fromkeys(("random", "dice", "roll", "deal"), "chance"),
    **dict.fromkeys(("procedure", "macro"), "effect"),
    **dict.fromkeys(("finish", "stop"), "end"),
    **dict.fromkeys(("assert", "test"), "expect"),
    "move": "action",
}
_FRAGMENT_FORMS = {
    "expression": "an expression reads like `Robot position` or `Square size > 4`",
    "effects": "an effect reads `PLACE becomes EXPR`, and commas separate several",
}


@frozen
class Stuck:
    """Parsing stopped at `tokens[index]`, or at their end, where only `expected` could follow."""

    tokens: Sequence[Token]
    index: int
    expected: frozenset[str]


def missing_stop(last: Token) -> Diagnostic:
    end = Span(last.span.source, last.span.end, last.span.end)
    hint = f"add `.` after {quoted(last.span.text[-20:])} on line {end.line}"
    return Diagnostic("this sentence lacks its full stop", end, hint)


def explain(stuck: Stuck, source: Source, rule: str) -> Diagnostic:
    tokens, index = stuck.tokens, stuck.index
    ending = "the full stop" if rule == "sentence" else "the end"
    wanted = _describe_expected(stuck.expected, ending)
    hint: str | None
    if index == len(tokens):
        end = tokens[-1].span.end if tokens else 0
        hint = _unclosed(tokens) or hint_for_phrase(tokens, index) or _likely_slip(stuck)
        hint = hint or _form(tokens, rule)
        message = (
            f"expected {wanted} before {'the sentence ends' if rule == 'sentence' else ending}"
        )
        return Diagnostic(message, Span(source, end, end), hint)
    token = tokens[index]
    if diagnostic := _bad_token(token):
        return diagnostic
    if index == 0 and rule == "sentence":
        return _bad_opening(token)
    unclosed = _unclosed(tokens) if stuck.expected & {")", "}"} else None
    hint = _habit(token) or _doubled(stuck) or unclosed or hint_for_phrase(tokens, index)
    hint = hint or _likely_slip(stuck) or _gap(stuck) or _form(tokens, rule)
    return Diagnostic(f"expected {wanted}, but found {quoted(token.span.text)}", token.span, hint)


def _bad_token(token: Token) -> Diagnostic | None:
    match token.type:
        case "OPEN_PICTURE":
            return Diagnostic("this picture is never closed", token.span, 'end it with `""".`')
        case "OPEN_TEXT":
            return Diagnostic("this text is never closed", token.span, 'add `"` on the same line')
        case "TOO_LONG":
            message = f"this is longer than the limit of {MAX_NAME_LENGTH} characters"
            return Diagnostic(message, token.span, "shorten it")
        case "STRAY":
            name = unicodedata.name(token.text, f"U+{ord(token.text):04X}").lower()
            message = f"{quoted(token.text)} ({name}) has no meaning here"
            return Diagnostic(message, token.span, _HABITS.get(token.text, "remove it"))
    return None


def _bad_opening(token: Token) -> Diagnostic:
    source, start = token.span.source, token.span.start
    keywords = "a sentence starts with one of: " + ", ".join(SENTENCE_FORMS)
    if source.text[max(start - 2, 0) : start] == ".." and token.type != "WORD":
        hint = "a range is written `0 to 9`"
    elif start > 0 and source.text[start - 1] == ".":
        hint = "a full stop ends a sentence: write `S mark`, not `S.mark`, and `0.5`, not `.5`"
    elif keyword := _SYNONYMS.get(token.text):
        hint = f"did you mean `{keyword}`? It reads like `{SENTENCE_FORMS[keyword]}`"
    elif token.type in RESERVED or token.type in _CONTINUATIONS - {"WORD"} or token.type == ",":
        hint = "if this goes on with the sentence before, remove the full stop between them"
    elif token.type == "NAME" and token.text.lower() not in SENTENCE_FORMS:
        hint = keywords
    else:
        hint = _habit(token) or suggest(token.text, SENTENCE_FORMS, keywords)
    if token.type == "/":
        hint = _HABITS["/*"]
    return Diagnostic(f"a sentence cannot start with {quoted(token.span.text)}", token.span, hint)


def _describe_expected(expected: frozenset[str], ending: str) -> str:
    if "some" in expected:
        return "a value"
    if "for" in expected:
        return "an effect"
    if "nothing" in expected:
        return "a key or `:`" if ":" in expected else "a key"
    # An operator could always go on with a value; what would close it tells more.
    shown = expected - _CONTINUATIONS if "*" in expected or "becomes" in expected else expected
    shown -= {"grows", "shrinks"}
    names = sorted(_DESCRIPTIONS.get(type_, f"`{type_}`") for type_ in shown - {"$END"})
    names += [ending] * ("$END" in expected)
    if not names:
        return "an operator"
    return " or ".join(filter(None, [", ".join(names[:-1]), names[-1]]))


def _habit(token: Token) -> str | None:
    text, start = token.span.source.text, token.span.start
    pairs = (text[start : start + 2], text[max(start - 1, 0) : start + 1])
    return next((_HABITS[pair] for pair in pairs if len(pair) == 2 and pair in _HABITS), None)


def _doubled(stuck: Stuck) -> str | None:
    texts = [token.span.text for token in stuck.tokens[max(stuck.index - 1, 0) : stuck.index + 1]]
    is_doubled = len(texts) == 2 and texts[0] == texts[1] and texts[0] not in ")}"
    is_doubled = is_doubled and "by" not in stuck.expected  # `grid Square 8 8`
    return f"{quoted(texts[0])} stands twice" if is_doubled else None


def _gap(stuck: Stuck) -> str | None:
    """For a token that is fine in itself, where something before it is missing."""
    if stuck.index == 0:
        return None
    before, found = stuck.tokens[stuck.index - 1 : stuck.index + 1]
    pair = f"between {quoted(before.span.text)} and {quoted(found.span.text)}"
    if "some" in stuck.expected:
        return f"something is missing {pair}"
    if "*" in stuck.expected and found.type in _VALUE_STARTS:
        return f"an operator{' or a comma' * (',' in stuck.expected)} may be missing {pair}"
    return None


def _unclosed(tokens: Sequence[Token]) -> str | None:
    opened: list[Token] = []
    for token in tokens:
        if token.type in ("(", "{"):
            opened.append(token)
        elif token.type in (")", "}") and opened:
            opened.pop()
    if not opened:
        return None
    span = opened[-1].span
    return f"the `{span.text}` at line {span.line}, column {span.column} is never closed"


def _likely_slip(stuck: Stuck) -> str | None:
    expected, before = stuck.expected, stuck.tokens[: stuck.index]
    token = stuck.tokens[stuck.index] if stuck.index < len(stuck.tokens) else None
    found, text = (token.type, token.text) if token else ("$END", "")
    previous = before[-1].type if before else ""
    if "else" in expected:
        return "an `if … then …` that gives a value needs its `else`"
    if "becomes" in expected and found in ("=", "is"):
        return "an effect reads `PLACE becomes EXPR`"
    if "becomes" in expected and found in ("$END", ",", "then", "when"):
        return (
            _misspelt_keyword(stuck) or "write `PLACE becomes EXPR`, or `do NAME` for an `effect`"
        )
    if found in _COMPARATORS and "and" in expected:
        return "comparisons don't chain: join two with `and`"
    if found == "is" and "=" in expected:
        return "compare with `=`"
    if "for" in expected and found == "let":
        return "a `let` stands after a `then`; elsewhere, bracket it with the effects that use it"
    if "for" in expected and found == "if":
        return "an effect takes its condition last: `EFFECT when COND`"
    if found in ("while", "repeat") and "some" in expected:
        return f"`{text}` starts an effect; for a value, use a binder such as `sum`, or `follow`"
    if found in ("becomes", "grows", "shrinks") and "and" in expected:
        return "a comma or `then` separates effects, and `then` comes before the first"
    if found == "," and "NAME" in expected and previous == "NAME":
        return "spaces separate these names, not commas"
    if found in RESERVED and _wants_only("WORD", expected):
        return f"a name must stand here, and `{text}` is reserved"
    if found == "WORD" and _wants_only("NAME", expected):
        return f"kinds, objects and parameters are Capitalized: `{text[0].upper()}{text[1:]}`"
    if found == "NAME" and expected == {"WORD"}:
        return f"properties, actions and goals are in lower case: `{text.lower()}`"
    if found in (")", "}") and ")" not in expected and "}" not in expected and "*" in expected:
        return f"this `{found}` closes nothing"
    return _misspelt_keyword(stuck)


def _wants_only(type_: str, expected: frozenset[str]) -> bool:
    return type_ in expected and expected <= {type_, "NAME", "TEXT", "$END"}


def _misspelt_keyword(stuck: Stuck) -> str | None:
    """A misspelt keyword passes for a property, so parsing may stop a word later."""
    keywords = [word for word in stuck.expected if word.isalpha() and word.islower()]
    keywords += ["becomes", "then", "where", "grows", "shrinks"]
    for token in reversed(stuck.tokens[max(stuck.index - 1, 0) : stuck.index + 1]):
        may_be_keyword = token.type in ("WORD", "NAME") and len(token.text) > 2
        if may_be_keyword and (keyword := nearest(token.text, keywords, CLOSE)):
            return f"did you mean `{keyword}` for `{token.text}`?"
    return None


def _form(tokens: Sequence[Token], rule: str) -> str:
    if rule != "sentence":
        return _FRAGMENT_FORMS[rule]
    return f"this sentence reads like `{SENTENCE_FORMS[tokens[0].text]}`"
