"""Turns of phrase from English and from other languages, and how SOL says the same."""

import re
from collections.abc import Sequence

from solworld.dsl.syntax.nodes import Token

_SHAPES = {"NAME": "N", "NUMBER": "0", "TEXT": "T"}
_WORD = r"[^\W\dA-Z][\w-]*"
_BINDER = "(?:some|every|sum|min|max|union|for|repeat)"
_TOKENS_AFTER = 4

# A pattern reads a sentence as its words and signs, with N for a Capitalized name, 0 for a number,
# T for a text and ! where parsing stopped. W matches a lower-case word.
_PHRASES = {
    r"^(action|rule|goal|heuristic|urgent) ! (W)": r"say whose it is first: `\1 Player \2 …`",
    r"^(goal|action) N ! (if|then|N)\b": r"give the \1 a lower-case name after its subject",
    r"^chance ! N (W)": r"a chance has no subject: `chance \1 …`; `it` is the player to act",
    r"^chance W (N in .* , )?! W in": "a parameter's name is Capitalized",
    r"^chance .* ! costs": "a chance costs nothing: give its odds with `weighted by`",
    r"^chance .* ! (if|weighted|after|seen)": "the order is `if`, `weighted`, `after`, `seen`",
    r"^action .* ! weighted": "only a `chance` has odds; a `heuristic` can favour a move",
    r"^action .*(! seen|(costs|by) [^!]*! (if|costs))": "the order is `if`, `costs`, `seen by`",
    r"^state .* seen by .* ! initially": "`initially` comes before `seen by`",
    r"^(define|fact|clock) .* ! seen by": "only a `state`, `action` or `chance` can be `seen by`",
    r"\b(hidden|visible|known|secret|private) ! (by|to|from)": "say who sees it: `seen by it`",
    r"^goal N W by ! ": "write `by most EXPR` or `by least EXPR`",
    r"^goal N W ! (most|least)": r"write `by \1 EXPR`",
    r"^kind N of N ! (and|,|N)": "write `by` between the two kinds: `kind Card of Rank by Suit.`",
    r"^start ! if": "write `start requires COND.`",
    r"\b(grows|shrinks|weighted|seen) ! (N|0|its?)\b": r"write `\1 by …`",
    r"\b(increases|rises|gains|goes up) ! by": "write `PLACE grows by EXPR`",
    r"\b(decreases|falls|drops|goes down) ! by": "write `PLACE shrinks by EXPR`",
    r"\brepeat (! 0|! W|N ! times)": "write `repeat N in 1 to 3: EFFECT`",
    r"\bwhile [^:]*[\w)}] ! (then|becomes|grows|shrinks|N|its?|$)": "write `while COND: EFFECT`",
    r"^heuristic N ! [-+0]": "name the goal or action that it serves, before the weight",
    r"^heuristic N W ! tracks": "put a weight before it: `heuristic Solver order 1 tracks …`",
    r"^heuristic N W 0 tracks .*!": "write `tile in 1 to 4`, `peg of Disk` or `any 2 of boxes`",
    r"^heuristic N W ! m..imi[sz]e": "put a weight before it: `heuristic Player win 10 …`",
    r"^heuristic N W ! (W|N|\()": "a weight is a plain number: multiply in the expression instead",
    r"^players N( N)* ! and": "spaces separate these names: `players White Black.`",
    r"^grid ! 0": "name its squares' kind first: `grid Square 8 by 8.`",
    r"^grid N 0 (! 0|x ! 0|x\d+ !)": "write `by` between the columns and the rows: `8 by 8`",
    r"^lines ! of": "name their kind first: `lines Line of 3 in Square.`",
    r"^kind N (N ! N|! is|! =)": "a colon comes before the objects: `kind Peg: Left Right.`",
    r"^kind N : ! 0": "for numbered objects, give the count with no colon: `kind Disk 5.`",
    r"^(state|fact|define) (W) ! (?!is\b)W": "a subject is a Capitalized kind, and a name one word",
    r"^state N W ! \(": "a state takes no parameters: store a `set of Kind`, or use several states",
    r"^state .*: W of ! N": "a state holds several objects as a `set of Kind`",
    r"^(define|fact|effect) (N )?W( \(.*\))? ! [=:]": "`is` comes before the value",
    r"^(define|fact|effect) (N )?W \([^)]* N ! [,)]": "a parameter has a type: `(S: Square)`",
    r"^fact .* is (.* )?N (0 !|! =)": "a colon stands between a row's keys and its value",
    r"^action N W (N in .* , )?! W in": "a parameter's name is Capitalized",
    r"^action N W (! \(|N ! )": "an action's parameter names its choices: `N in 1 to 3`",
    r"^action N W ! (:|.*becomes)": "`then` comes before the effects",
    r"^rule N W ! (if|when)": "a rule's condition follows `requires`",
    r"^(goal N W|draw|end|urgent N W) ! when": "this condition follows `if`",
    r"^(define|heuristic) .*[\w)}] ! if": "a condition on the whole sentence follows `when`",
    r"^symbol N ! (is|as)": 'a symbol stands in double quotes: `symbol "X" is …`',
    r"^option W ! ([=:]|is)": "the value follows the name directly: `option depth 3.`",
    r"^(include|expect .* after) ! (W|N|0)": 'put it in double quotes, `"…"`',
    r"initially ! (is|=)": "the value follows `initially` directly",
    r"becomes .* when .* ! else": "write `PLACE becomes if COND then A else B`, or a second `when`",
    r"(becomes|grows|shrinks) .*[\w)}] ! if": "an effect's condition follows `when`",
    r"for ! (each|every) ": "write `for X in SET: EFFECT`",
    r"\b(all|each|forall) ! N in": "write `every X in SET: COND`",
    r"\b(any|exists) ! N in": "write `some X in SET: COND`",
    r"\b(no|none) ! N in": "write `not some X in SET: COND`",
    r"\bcount ! N in": "write `(SET where COND) size`",
    rf"\b({_BINDER}) N (in [^:]*)?! , N": r"each name needs its own: `\1 X in A: \1 Y in B: …`",
    rf"\b({_BINDER}) N ! :": r"name the member and its set: `\1 X in SET: …`",
    r"\b(some|every) N in [^:]* where [^:]*!": r"a colon comes before the test: `\1 X in A: …`",
    rf"\b({_BINDER}) N in [^:]*[\w)}}] ! (N|its?|each|not|$)": r"a colon follows the set of `\1`",
    r"\b(contains|has|includes) ! (N|its?|each)\b": "write `X in SET`, or `A within B` for sets",
    r"(W) of ! (N|its?|each)\b": r"a property follows its subject: `X \1`",
    r"\b(step|slide|leap|shift|manhattan) ! (N|0)": r"arguments stand in brackets: `\1(…)`",
    r"! is (not )?empty": "compare a set with `= {}`, and an object with `= nothing`",
    r"! (is not|not =)": "write `!=`",
    r"(=|in|becomes|[({,]) ! T": "an object's name takes no quotes",
    r"0 ! , 0": "a number has no commas, and its decimal point is `.`",
}


def hint_for_phrase(tokens: Sequence[Token], stuck_at: int) -> str | None:
    """Of a long sentence, only the opening and the words near the slip count."""
    shapes = [_SHAPES.get(token.type, token.text) for token in tokens[: stuck_at + _TOKENS_AFTER]]
    shapes.insert(stuck_at, "!")
    text = " ".join(shapes if len(shapes) < 60 else [*shapes[:4], "…", *shapes[-50:]]) + " "
    for pattern, hint in _PHRASES.items():
        if match := re.search(re.sub(r"(?<!\\)W", lambda _: _WORD, pattern), text):
            return match.expand(hint)
    return None
