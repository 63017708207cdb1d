"""From text to tokens, and which unreserved words are keywords where they stand."""

import re
import unicodedata
from collections.abc import Iterator, Sequence
from itertools import takewhile

from attrs import evolve

from solworld.dsl.hints import fail
from solworld.dsl.limits import MAX_NAME_LENGTH, MAX_TOKENS
from solworld.dsl.source import Source, Span
from solworld.dsl.syntax.nodes import Token

_RESERVED_WORDS = """
    it its each nothing yes no not and or in within meets to div mod if then else when where some
    every union let be for while repeat becomes is by initially costs requires afterwards after
    maximize minimize maximise minimise
"""
RESERVED = frozenset(_RESERVED_WORDS.split())

# For each keyword that starts a sentence, an example of its form.
SENTENCE_FORMS = {
    "players": "players White Black.",
    "kind": "kind Peg: Left Middle Right.` or `kind Disk 5.` or `kind Card of Rank by Suit.",
    "grid": "grid Square 7 by 6.` or `grid hexagon Cell 5.",
    "layout": "layout Pit is X by Y.",
    "links": "links Point is EXPR.",
    "lines": "lines Line of 4 in Square.",
    "state": "state Square mark: Player.` or `state pile: 0 to 21 initially 21.",
    "clock": "clock quiet.",
    "fact": "fact Man worth is Pawn: 1, Rook: 5.",
    "define": "define Player men(M: Man) is EXPR when COND.",
    "effect": "effect Pit lift(N: number) is EFFECTS.",
    "action": "action Player move From in SET, To in SET if COND costs EXPR then EFFECTS.",
    "chance": "chance die N in 1 to 6 if COND weighted by EXPR after ACTION then EFFECTS.",
    "rule": "rule Player move requires COND.` or `rule Player move then EFFECTS.",
    "goal": "goal Player win if COND.` or `goal Player win by most EXPR.",
    "end": "end if COND.",
    "draw": "draw if COND.",
    "heuristic": "heuristic Player win 10 maximize EXPR when COND.",
    "urgent": "urgent Player move if COND.",
    "symbol": 'symbol "P" as "p" is COND.` or `symbol N in 1 to 8 is COND.',
    "picture": 'picture """ROWS""".',
    "start": "start PLACE becomes EXPR.` or `start requires COND.",
    "option": "option max-time-ahead 3.",
    "expect": 'expect COND after "MOVES".',
    "include": 'include "chess.sol".',
}

# Where these sentences have their own name, which is never a keyword.
_NAME_PLACES = {"action": 2, "goal": 2, "chance": 1}
_VALUE_ENDS = ("NAME", "WORD", "NUMBER", "each", ")", "}")
_IN_A_CHAIN = ("NAME", "WORD", "it", "its", "each", "nothing")
_BEFORE_AN_EFFECT = ("then", ",", "(", ":", "is", "start")

# What word processors and other spellings put in place of a keyword or sign.
_STANDS_FOR = {
    "maximise": "maximize",
    "minimise": "minimize",
    "\u2013": "-",
    "\u2014": "-",
    "\u2212": "-",
}
_QUOTES = '"\u201c\u201d\u201e\u201f'
_TOKEN = re.compile(
    rf"""(?:\s+|\#[^\n]*)*+
    (?: (?P<name>(?:[a-z](?:\w+|-(?=\w))*+|[A-Z]\w*+)(?![^\0-\x7f]))
      | (?P<letter>[^\W\d_])
      | (?P<NUMBER>[0-9]+(?:\.[0-9]+)?(?:[eE][+-]?[0-9]+)?)
      | (?P<sign>!=|<=|>=|[-+*/&|=<>(){{}},:.\u2013\u2014\u2212])
      | (?P<PICTURE_TEXT>[{_QUOTES}]{{3}}.*?[{_QUOTES}]{{3}})
      | (?P<OPEN_PICTURE>[{_QUOTES}]{{3}}.*)
      | (?P<TEXT>"[^"\n]*"|[{_QUOTES}][^{_QUOTES}\n]*[{_QUOTES}]|\xab[^\xbb\n]*\xbb)
      | (?P<OPEN_TEXT>[{_QUOTES}][^\n]*?(?=\.?[ \t]*(?:\n|\Z)))
      | (?P<STRAY>.)
    )?""",
    re.VERBOSE | re.DOTALL,
)
_CAPITALIZED_TAIL = re.compile(r"\w*")
_LOWER_CASE_TAIL = re.compile(r"(?:\w+|[-\u2010\u2011](?=\w))*+")
_HYPHENS = str.maketrans("\u2010\u2011", "--")


def scan(source: Source) -> Iterator[Token]:
    """What is no token of SOL gets a type that no rule accepts, for the parser to report."""
    text = source.text
    position = 0
    known: dict[str, tuple[str, str]] = {}
    while (match := _TOKEN.match(text, position)) and (group := match.lastgroup):
        start, position = match.span(group)
        if group == "letter":  # it starts a name that the pattern alone cannot end
            group, position = "name", _end_of_name(text, start)
        if (written := text[start:position]) not in known:
            known[written] = _type_and_text(group, written)
        yield Token(Span(source, start, position), *known[written])


def tokenize(source: Source) -> list[Token]:
    tokens: list[Token] = []
    for token in scan(source):
        if token.type == "in" and tokens and tokens[-1].type == "not":
            token = Token(Span(source, tokens.pop().span.start, token.span.end), "not in", "not in")
        tokens.append(token)
        if len(tokens) > MAX_TOKENS:
            message = f"this file has more than the limit of {MAX_TOKENS:,} words and signs"
            fail(message, token.span, "state a rule once with a `define` instead of listing cases")
    return tokens


def _end_of_name(text: str, position: int) -> int:
    tail = _LOWER_CASE_TAIL if text[position].islower() else _CAPITALIZED_TAIL
    while match := tail.match(text, position + 1):
        position = match.end()
        if position == len(text) or not _joins_letters(text[position]):
            break
    return position


def _joins_letters(character: str) -> bool:
    """Vowel signs and joiners, which many scripts need inside a word and `\\w` leaves out."""
    return character in "\u200c\u200d" or unicodedata.category(character).startswith("M")


def _type_and_text(group: str, text: str) -> tuple[str, str]:
    if group in ("name", "NUMBER") and len(text) > MAX_NAME_LENGTH:
        return "TOO_LONG", text
    if group == "sign" or (group == "name" and text in RESERVED):
        return _STANDS_FOR.get(text, text), _STANDS_FOR.get(text, text)
    if group == "name":
        return "WORD" if text[0].islower() else "NAME", text.translate(_HYPHENS)
    quotes = {"TEXT": 1, "PICTURE_TEXT": 3}.get(group, 0)
    return group, text[quotes : len(text) - quotes]


def starts_line(span: Span) -> bool:
    return not span.source.text[span.start - span.column + 1 : span.start].strip()


def mark_keywords(tokens: Sequence[Token], *, is_sentence: bool) -> list[Token]:
    """The same tokens, with each unreserved word that is a keyword here given its own type."""
    marked = list(tokens)
    types = [token.type for token in tokens] + ["", "", ""]
    opening = tokens[0].text if is_sentence and types[0] == "WORD" else ""

    def mark(index: int, type_: str | None = None) -> None:
        marked[index] = evolve(tokens[index], type=type_ or tokens[index].text)

    for index, token in enumerate(tokens):
        if token.type != "WORD" or index == _NAME_PLACES.get(opening):
            continue
        match token.text:
            case "sum" | "min" | "max" if types[index + 1 : index + 3] == ["NAME", "in"]:
                mark(index)
            case "of" if index > 1 and tokens[index - 1].text == "set" and types[index - 2] == ":":
                mark(index - 1)
                mark(index)
            case "of" if index == 2 and (opening == "lines" or _pairs_kinds(opening, types)):
                mark(index)
            case "seen" | "weighted" | "grows" | "shrinks" if types[index + 1] == "by":
                if opening not in ("grid", "layout"):
                    mark(index)
            case "most" | "least" if opening == "goal" and index == 4 and types[3] == "by":
                mark(index)
    for index in _possible_dos(marked):
        mark(index)
    if opening == "symbol" and (place := _place_of_as(tokens)):
        mark(place)
    if opening == "heuristic":
        for index in _tracking_keywords(tokens):
            mark(index)
    if opening in SENTENCE_FORMS:
        mark(0, "KEYLESS_FACT" if opening == "fact" and types[1:3] == ["WORD", "is"] else None)
    if opening == "lines" and "in" in types:
        mark(len(types) - 1 - types[::-1].index("in"), "LINES_IN")
    return marked


def _tracking_keywords(tokens: Sequence[Token]) -> Iterator[int]:
    """Of a heuristic with `tracks` after its weight, outside brackets."""
    start = 5 if len(tokens) > 3 and tokens[3].type in ("+", "-") else 4
    if len(tokens) <= start or (tokens[start].type, tokens[start].text) != ("WORD", "tracks"):
        return
    yield start
    depth, wants_name = 0, True
    for index in range(start + 1, len(tokens)):
        token = tokens[index]
        depth += (token.type in ("(", "{")) - (token.type in (")", "}"))
        is_keyword = token.text in ("of", "with") and not wants_name
        is_keyword |= token.text == "any" and "NUMBER" in [t.type for t in tokens[index + 1 :][:1]]
        if is_keyword := is_keyword and depth == 0 and token.type == "WORD":
            yield index
        opens_a_part = token.type in (",", "and") or (is_keyword and token.text == "with")
        ends_any = is_keyword and token.text == "of" and tokens[index - 2].text == "any"
        ends_any &= tokens[index - 1].type == "NUMBER"
        wants_name = opens_a_part or ends_any or (wants_name and token.type == "NAME")


def _pairs_kinds(opening: str, types: Sequence[str]) -> bool:
    return opening == "kind" and types[3] == "NAME"


def _place_of_as(tokens: Sequence[Token]) -> int | None:
    """The keyword in `symbol "P" as` or `symbol N in SET as EXPR is`, not a property in SET."""
    head = list(takewhile(lambda token: token.type != "is", tokens))
    last_use = max(
        (i for i, token in enumerate(head[1:], 1) if token.text == head[1].text), default=0
    )
    for index, token in enumerate(head):
        if (token.type, token.text) != ("WORD", "as"):
            continue
        if index == 2:
            return index
        before, after = head[index - 1].type, head[min(index + 1, len(head) - 1)].type
        if before in _VALUE_ENDS and index + 1 < len(head):
            may_follow_property = after in ("WORD", "(", "-")
            if may_follow_property and (before == "NUMBER" or index < last_use):
                return index
            if after in ("NAME", "NUMBER", "if", "let"):
                return index
    return None


def _possible_dos(tokens: Sequence[Token]) -> Iterator[int]:
    """Each `do` that a chain follows which changes no place, where an effect might start.

    Only the parser knows whether one does start there; if not, it takes the word as a name.
    """
    stop = "$END"  # the type of the first token after the chain that runs on from here
    outside: list[str] = []  # the same, after each bracket that is closed further on
    is_chain_next = False
    for index in reversed(range(len(tokens))):
        type_ = tokens[index].type
        if (type_, tokens[index].text) == ("WORD", "do") and is_chain_next:
            is_first = index == 0 or tokens[index - 1].text in _BEFORE_AN_EFFECT
            if is_first and stop in ("$END", "then", ",", "when"):
                yield index
        if type_ in (")", "}"):
            outside.append(stop)
        elif type_ in ("(", "{"):
            stop = outside.pop() if outside else stop
        elif type_ not in _IN_A_CHAIN:
            stop = type_
        is_chain_next = type_ in (*_IN_A_CHAIN, "(", "{")
